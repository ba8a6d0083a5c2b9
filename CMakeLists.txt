cmake_minimum_required(VERSION 3.25)
project(culet VERSION 0.1.0 LANGUAGES C CXX)

option(CULET_BUILD_IMPORT "Build the glTF import library" ON)
option(CULET_BUILD_APPS "Build the culet command" ${PROJECT_IS_TOP_LEVEL})
option(CULET_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CULET_WERROR "Treat warnings as errors" OFF)
set(CULET_VULKAN_DATA_DIR "" CACHE PATH
    "A share/vulkan folder whose drivers and layers the programs use besides those of the system")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/Shaders.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(CULET_BUILD_IMPORT)
    add_subdirectory(import)
endif()
if(CULET_BUILD_APPS)
    add_subdirectory(apps)
endif()
if(CULET_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
