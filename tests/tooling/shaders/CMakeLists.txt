cmake_minimum_required(VERSION 3.25)
project(shader_layout C)
include(../../../cmake/Shaders.cmake)

add_executable(agreeing embedded.c)
culet_add_shaders(agreeing DIRECTORY ${PROJECT_SOURCE_DIR} SHADERS sum.slang)

# Each definition makes C alone see another struct.
foreach(fault wrong_offset wrong_member_size wrong_tail)
    add_library(${fault} OBJECT)
    culet_add_shaders(${fault} DIRECTORY ${PROJECT_SOURCE_DIR} SHADERS sum.slang)
    string(TOUPPER ${fault} definition)
    target_compile_definitions(${fault} PRIVATE ${definition})
endforeach()

add_library(unshared OBJECT)
culet_add_shaders(unshared DIRECTORY ${PROJECT_SOURCE_DIR} SHADERS unshared.slang)
