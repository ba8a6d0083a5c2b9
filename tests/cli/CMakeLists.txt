if(NOT CULET_BUILD_APPS)
    return()
endif()

culet_add_test(cli_options SOURCES options.c LIBRARIES culet_command)
culet_add_test(cli_files SOURCES files.c LIBRARIES culet_command)
culet_add_test(cli_framing SOURCES framing.c LIBRARIES culet_command)
culet_add_test(cli_compare SOURCES compare.c LIBRARIES culet_command)
culet_add_test(cli_summary SOURCES summary.c LIBRARIES culet_command)

# The linker puts the test between the command and the library, to plant faults.
culet_add_test(cli_verify SOURCES verify.c LIBRARIES culet_command)
target_link_options(test_cli_verify PRIVATE
    LINKER:--wrap=culet_readback_take,--wrap=culet_view_stats
    LINKER:--wrap=culet_renderer_create,--wrap=culet_renderer_destroy)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name bench command diagnostics city real_scenes)
    add_test(NAME cli_${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT CULET=$<TARGET_FILE:culet_cli>)
endforeach()
set_tests_properties(cli_real_scenes PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
