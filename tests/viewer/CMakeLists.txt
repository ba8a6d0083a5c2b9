culet_add_test(viewer_refinement SOURCES refinement.c LIBRARIES culet_viewer)
culet_add_test(viewer_parts SOURCES parts.c LIBRARIES culet_viewer)

find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_test(NAME viewer COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_viewer.py -v)
foreach(name cooked models)
    add_test(NAME viewer_${name}
        COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py -v)
endforeach()
set_tests_properties(viewer viewer_cooked viewer_models PROPERTIES COST 30 SKIP_RETURN_CODE 77
    ENVIRONMENT "CULET=$<TARGET_FILE:culet_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
