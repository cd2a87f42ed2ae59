cmake_minimum_required(VERSION 4.4)
project(moter VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Viewer, renderer and converter for vertex-keyframe animation")

set(oldest_GNU 16)
set(oldest_Clang 22)
if(CMAKE_C_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_C_COMPILER_ID}}")
    message(FATAL_ERROR "moter needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, and "
        "${CMAKE_C_COMPILER} is version ${CMAKE_C_COMPILER_VERSION}. "
        "Set CC to another, and configure a fresh build folder.")
endif()

option(MOTER_TESTS "Build the tests" OFF)
option(MOTER_STRICT "Treat compiler warnings in src/ as errors" OFF)
set(MOTER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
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
