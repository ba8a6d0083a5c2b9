add_executable(test_acceptance playback.c test_acceptance.c)
culet_configure_target(test_acceptance)
set_target_properties(test_acceptance PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_acceptance PRIVATE cmocka::cmocka culet_scenes culet_support)
target_compile_definitions(test_acceptance PRIVATE
    DEFAULT_ASSETS="${PROJECT_SOURCE_DIR}/../shared/assets")

foreach(family capacity walls cameras transforms views lifetimes shadows sections open duplex)
    culet_test_both_rasterizers(acceptance_${family} test_acceptance ${family})
endforeach()
set_tests_properties(acceptance_duplex acceptance_duplex_compute
    PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED")
