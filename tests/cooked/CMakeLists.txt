# The tests of the readers use this too, on each model that they load.
add_library(cooked_compare STATIC compare.c)
culet_configure_target(cooked_compare)
target_include_directories(cooked_compare PUBLIC .)
target_link_libraries(cooked_compare PRIVATE cmocka::cmocka culet_import)
target_include_directories(cooked_compare PRIVATE ${PROJECT_SOURCE_DIR}/import)

foreach(part damage golden memory writing)
    culet_add_test(cooked_${part} SOURCES test_${part}.c sample.c ../import/fixture.c
        LIBRARIES cooked_compare culet_import_objects)
    target_include_directories(test_cooked_${part} PRIVATE ../import ../random)
    target_compile_definitions(test_cooked_${part} PRIVATE
        FOLDER="${CMAKE_CURRENT_BINARY_DIR}/${part}/"
        GOLDEN="${CMAKE_CURRENT_SOURCE_DIR}/version1.culet")
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${part})
endforeach()
target_link_options(test_cooked_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

add_executable(test_cooked_samples test_samples.c)
culet_configure_target(test_cooked_samples)
set_target_properties(test_cooked_samples PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(test_cooked_samples PRIVATE cmocka::cmocka cooked_compare culet_import_objects)
target_compile_definitions(test_cooked_samples PRIVATE FOLDER="${CMAKE_CURRENT_BINARY_DIR}/")
set(assets ${PROJECT_SOURCE_DIR}/../shared/assets)
add_test(NAME cooked_samples COMMAND test_cooked_samples ${PROJECT_SOURCE_DIR}/examples
    ${PROJECT_SOURCE_DIR}/tests/random ${assets}/format)
set_tests_properties(cooked_samples PROPERTIES LABELS unsanitized)
