if(NOT CULET_BUILD_APPS)
    return()
endif()

culet_add_test(cli_options SOURCES options.c LIBRARIES culet_command)
culet_add_test(cli_files SOURCES files.c LIBRARIES culet_command)
target_link_options(test_cli_files PRIVATE LINKER:--wrap=platform_replace_file)
culet_add_test(cli_framing SOURCES framing.c LIBRARIES culet_command)
culet_add_test(cli_job_queue SOURCES job_queue.c LIBRARIES culet_command)
culet_add_test(cli_glob SOURCES glob.c LIBRARIES culet_support)
culet_add_test(cli_compare SOURCES compare.c LIBRARIES culet_command)
culet_add_test(cli_summary SOURCES summary.c LIBRARIES culet_command)

# The linker puts the test between the command and the library, to plant faults.
culet_add_test(cli_verify SOURCES verify.c LIBRARIES culet_command)
target_link_options(test_cli_verify PRIVATE
    LINKER:--wrap=culet_readback_take,--wrap=culet_view_stats
    LINKER:--wrap=culet_renderer_create,--wrap=culet_renderer_destroy)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
function(add_command_test name tests)
    add_test(NAME cli_${name} COMMAND Python3::Interpreter -B -m unittest -v ${tests}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(cli_${name} PROPERTIES
        ENVIRONMENT "CULET=$<TARGET_FILE:culet_cli>;${ARGN}")
    if(NOT name STREQUAL bad_files)
        set_tests_properties(cli_${name} PROPERTIES LABELS unsanitized)
    endif()
endfunction()

foreach(name annotations bad_files bench cameras command contents cooked diagnostics city formats
    framed inputs lenses look poses)
    add_command_test(${name} test_${name})
endforeach()

# These read files that are kept outside the repository. The long ones are dealt into shares.
add_command_test(real_scenes test_real_scenes.RealScenes)
add_command_test(partly_solid test_real_scenes.PartlySolid)
set(needing_files cli_real_scenes cli_partly_solid)
foreach(share 1 2 3 4)
    add_command_test(references_${share} test_real_scenes.References SHARE=${share}/4)
    add_command_test(every_file_${share} test_real_scenes.EveryFile SHARE=${share}/4)
    list(APPEND needing_files cli_references_${share} cli_every_file_${share})
endforeach()
set_tests_properties(${needing_files} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
