# Lets a test find the environment's software driver and validation layer.
function(use_bundled_vulkan test)
    if(CULET_VULKAN_DATA_DIR)
        set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT_MODIFICATION
            VK_ADD_DRIVER_FILES=path_list_append:${CULET_VULKAN_DATA_DIR}/icd.d
            VK_ADD_LAYER_PATH=path_list_append:${CULET_VULKAN_DATA_DIR}/explicit_layer.d)
    endif()
endfunction()

# add_example(NAME [LIBRARIES ...] [ARGUMENTS ...]): build/examples/NAME, which a test runs.
function(add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;ARGUMENTS")
    add_executable(${name} ${name}.c)
    culet_configure_target(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE culet ${arg_LIBRARIES})
    add_test(NAME example_${name} COMMAND ${name} ${arg_ARGUMENTS})
    use_bundled_vulkan(example_${name})
endfunction()

# An engine compiles its shaders in its own way, so this does without Culet's shader rules.
add_custom_command(OUTPUT materials_spirv.h
    COMMAND ${CULET_SLANGC} ${CMAKE_CURRENT_SOURCE_DIR}/materials.slang
        -target spirv -profile spirv_1_6 -O0 -fp-mode precise
        -fvk-use-entrypoint-name -fvk-use-scalar-layout
        -source-embed-style u32 -source-embed-name materials_spirv -o materials_spirv.h
    DEPENDS materials.slang
    VERBATIM)
add_library(example_engine STATIC engine.c materials.c materials_spirv.h)
culet_configure_target(example_engine)
target_include_directories(example_engine PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
find_package(Vulkan 1.3 REQUIRED)
target_link_libraries(example_engine PUBLIC culet Vulkan::Vulkan)

add_example(first_picture)
add_example(moving_instances ARGUMENTS 10000 3)
add_example(host_device LIBRARIES example_engine)
add_example(visibility LIBRARIES example_engine)
add_example(readback)
add_example(batch)
if(CULET_BUILD_IMPORT)
    add_example(levels LIBRARIES culet::import)
    add_example(lighting LIBRARIES culet::import)
    add_example(sprites LIBRARIES culet::import)
    add_example(placements LIBRARIES culet::import ARGUMENTS ${CMAKE_CURRENT_SOURCE_DIR}/pyramid.obj)
    add_example(cad_session LIBRARIES culet::import)
    target_sources(cad_session PRIVATE cad_viewer.c)
endif()

function(has_numpy result python)
    execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE status OUTPUT_QUIET
        ERROR_QUIET)
    if(NOT status EQUAL 0)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

if(CULET_BUILD_APPS)
    find_program(CULET_NUMPY_PYTHON python3 VALIDATOR has_numpy)
    if(CULET_NUMPY_PYTHON)
        add_test(NAME example_depth_and_ids
            COMMAND ${CULET_NUMPY_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/depth_and_ids.py
                $<TARGET_FILE:culet_cli> builtin:open --count 200 --size 160x90)
    else()
        add_test(NAME example_depth_and_ids
            COMMAND ${CMAKE_COMMAND} -E echo "skipped: no python3 has NumPy")
    endif()
    set_tests_properties(example_depth_and_ids PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped")
endif()
