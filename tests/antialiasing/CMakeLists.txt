culet_add_test(antialiasing BOTH_RASTERIZERS
    SOURCES antialiasing.c samples.c temporal.c LIBRARIES studio)

if(CULET_BUILD_APPS)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME antialiasing_command COMMAND Python3::Interpreter -B -m unittest -v test_command
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(antialiasing_command PROPERTIES LABELS unsanitized ENVIRONMENT
        "CULET=$<TARGET_FILE:culet_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endif()
