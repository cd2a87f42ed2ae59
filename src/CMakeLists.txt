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

find_package(Threads REQUIRED)

add_layer(base ABOVE m USES Threads::Threads)
add_layer(image ABOVE base USES stb::image deflate::deflate)
add_layer(model ABOVE image USES cglm::cglm)
add_layer(formats ABOVE model USES cglm::cglm jansson::jansson)
add_layer(app ABOVE formats USES jansson::jansson)
target_compile_definitions(app PRIVATE MOTER_VERSION="${PROJECT_VERSION}")

add_executable(moter_program $<TARGET_OBJECTS:app>)
target_link_libraries(moter_program PRIVATE app)
set_target_properties(moter_program PROPERTIES OUTPUT_NAME moter)
