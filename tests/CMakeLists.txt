# Tests are many and short, so they are quicker to build than to optimise.
add_compile_options(-O1 -Wall -Wextra $<$<BOOL:${MOTER_STRICT}>:-Werror>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC formats cmocka::cmocka jansson::jansson)
target_compile_definitions(test_support PUBLIC PROJECT_FOLDER="${PROJECT_SOURCE_DIR}"
                           MOTER_PROGRAM="$<TARGET_FILE:moter_program>")

# Every C file in the folder is one test program.
function(add_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    foreach(source ${sources})
        get_filename_component(name ${source} NAME_WE)
        add_executable(${folder}_${name} ${source})
        target_link_libraries(${folder}_${name} PRIVATE test_support ${ARGN})
        set_target_properties(${folder}_${name} PROPERTIES
                              RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        add_test(NAME ${folder}/${name} COMMAND ${folder}_${name})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 240
            ENVIRONMENT TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/tsan.supp)
    endforeach()
endfunction()

add_tests(unit)
add_tests(command)
add_tests(window app x11::x11)
add_tests(audio audio openal::openal sndfile::sndfile)
add_tests(gl app cglm::cglm)
target_link_options(gl_crowds PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

# Compiled here for the warnings and clang-tidy. package/check.sh links it and runs it.
add_library(example OBJECT ${PROJECT_SOURCE_DIR}/docs/example/game.c)
target_link_libraries(example PRIVATE base cglm::cglm glfw::glfw)

# Every C file in fuzz/ is one libFuzzer program. Other presets only compile them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
foreach(source ${fuzz_sources})
    get_filename_component(name ${source} NAME_WE)
    if(MOTER_SANITIZE MATCHES fuzzer)
        add_executable(fuzz_${name} ${source})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${source})
    endif()
    target_link_libraries(fuzz_${name} PRIVATE test_support)
endforeach()

# For peers/compare.sh, which builds them.
add_executable(write_mesh EXCLUDE_FROM_ALL peers/write_mesh.c)
target_link_libraries(write_mesh PRIVATE app)
add_executable(immediate_mode EXCLUDE_FROM_ALL peers/immediate_mode.c)
target_compile_options(immediate_mode PRIVATE -O2)
target_link_libraries(immediate_mode PRIVATE egl::egl GL m)
