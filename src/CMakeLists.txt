set(warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wformat=2 -Wvla -Wundef
    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings $<$<BOOL:${MOTER_STRICT}>:-Werror>)

# A layer is one folder. Its headers are reached through a link that only the layers which name it
# have on their include path, so including against the order fails to compile.
function(add_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;USES")
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
    add_library(${name} STATIC ${sources})
    set_target_properties(${name} PROPERTIES OUTPUT_NAME layer_${name})
    target_include_directories(${name} PUBLIC ${headers} include)
    target_compile_options(${name} PRIVATE ${warnings} -fno-math-errno)
    target_link_libraries(${name} PUBLIC ${layer_ABOVE} PRIVATE ${layer_USES})
endfunction()

# Gives the layer a table of the files that match the pattern, with paths relative to `root`.
function(embed layer name root glob pattern)
    file(${glob} files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${pattern})
    list(FILTER files EXCLUDE REGEX "/[.#][^/]*$|~$") # what editors leave behind
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed.cmake)
    add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DROOT=${root} "-DFILES=${files}"
                -DOUTPUT=${source} -P ${script})
    target_sources(${layer} PRIVATE ${source})
endfunction()

find_package(Threads REQUIRED)

add_layer(base ABOVE m USES Threads::Threads)
add_layer(image ABOVE base USES stb::image deflate::deflate cgif::cgif)
add_layer(model ABOVE image USES cglm::cglm meshoptimizer::meshoptimizer)
add_layer(formats ABOVE model USES cglm::cglm jansson::jansson zip::zip)
add_layer(render ABOVE model glad::glad USES cglm::cglm stb::truetype)
add_layer(audio ABOVE base USES openal::openal sndfile::sndfile)
add_layer(platform ABOVE render USES glfw::glfw egl::egl)
add_layer(app ABOVE formats platform audio
          USES cglm::cglm jansson::jansson glfw::glfw openal::openal sndfile::sndfile zip::zip
               meshoptimizer::meshoptimizer ${CMAKE_DL_LIBS})
target_compile_definitions(app PRIVATE MOTER_VERSION="${PROJECT_VERSION}")

# The names under which app/late/ loads these.
foreach(name glfw openal sndfile zip meshoptimizer)
    find_library(${name}_FILE ${name} HINTS ${${name}_LIBRARY_DIRS} REQUIRED)
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${name}_FILE} OUTPUT_VARIABLE headers)
    string(REGEX MATCH "SONAME +([^\n]+)" _ "${headers}")
    string(TOUPPER ${name}_SONAME macro)
    target_compile_definitions(app PRIVATE ${macro}="${CMAKE_MATCH_1}")
endforeach()

set(shaders ${PROJECT_SOURCE_DIR}/shaders)
set(assets ${PROJECT_SOURCE_DIR}/assets)
cmake_path(GET DEJAVU_FONT PARENT_PATH fonts)
embed(render EMBEDDED_SHADERS ${shaders} GLOB ${shaders}/*)
embed(app EMBEDDED_SHADER_EXAMPLES ${shaders} GLOB_RECURSE ${shaders}/examples/*)
embed(app EMBEDDED_SCENE ${assets}/scene GLOB ${assets}/scene/*)
embed(app EMBEDDED_ICON ${assets} GLOB ${assets}/icon.png)
embed(app EMBEDDED_FONT ${fonts} GLOB ${DEJAVU_FONT})

add_executable(moter_program $<TARGET_OBJECTS:app>)
target_link_libraries(moter_program PRIVATE app)
set_target_properties(moter_program PROPERTIES OUTPUT_NAME moter)

if(NOT MOTER_SANITIZE)
    include(cmake/libraries.cmake)
endif()
