culet_add_test(shapes SOURCES test_shapes.c LIBRARIES culet_scenes)
culet_add_test(city SOURCES test_city.c LIBRARIES culet_scenes culet_support culet)
culet_add_test(city_faces SOURCES test_city_faces.c LIBRARIES culet_scenes culet)
culet_add_test(city_plan SOURCES test_city_plan.c LIBRARIES culet_scenes culet)
culet_add_test(cad SOURCES test_cad.c LIBRARIES culet_scenes culet_support culet)

if(CULET_BUILD_APPS)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    add_test(NAME kit_city COMMAND Python3::Interpreter -B -m unittest -v test_kit_city
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(kit_city PROPERTIES
        ENVIRONMENT "CULET=$<TARGET_FILE:culet_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli"
        SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endif()
