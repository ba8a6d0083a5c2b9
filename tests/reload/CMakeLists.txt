if(NOT CULET_BUILD_APPS OR NOT CULET_SHADER_RELOAD)
    return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME shader_reload COMMAND Python3::Interpreter -B test_reload.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(shader_reload PROPERTIES
    COST 30
    LABELS unsanitized
    SKIP_RETURN_CODE 77
    ENVIRONMENT "CULET=$<TARGET_FILE:culet_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/viewer")
