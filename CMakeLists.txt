cmake_minimum_required(VERSION 3.22)
project(moter VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Viewer, renderer and converter for vertex-keyframe animation")

option(MOTER_TESTS "Build the tests" OFF)
option(MOTER_STRICT "Treat compiler warnings in src/ as errors" OFF)
set(MOTER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_definitions(_GNU_SOURCE)
add_link_options(LINKER:--as-needed)
include(GNUInstallDirs)

add_subdirectory(third_party)

if(MOTER_SANITIZE)
    add_compile_options(-g -fsanitize=${MOTER_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${MOTER_SANITIZE})
endif()

add_subdirectory(src)
if(NOT MOTER_SANITIZE)
    add_subdirectory(assets/packaging)
endif()

if(MOTER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
