add_library(lod_fixture STATIC shapes.c silhouette.c)
culet_configure_target(lod_fixture)
target_link_libraries(lod_fixture PUBLIC core_fixture culet_import)

foreach(part choice cook honesty)
    culet_add_test(lod_${part} SOURCES test_${part}.c LIBRARIES lod_fixture)
endforeach()
target_link_libraries(test_lod_cook PRIVATE meshoptimizer::meshoptimizer)

# These reach into the import library.
add_library(hierarchy_fixture STATIC cuts.c surfaces.c)
culet_configure_target(hierarchy_fixture)
target_include_directories(hierarchy_fixture PUBLIC ${PROJECT_SOURCE_DIR}/import)
target_link_libraries(hierarchy_fixture PUBLIC
    cmocka::cmocka culet_import meshoptimizer::meshoptimizer)

target_link_libraries(test_lod_honesty PRIVATE hierarchy_fixture)
set_tests_properties(lod_honesty PROPERTIES LABELS unsanitized)

foreach(part hierarchy page)
    culet_add_test(lod_${part} SOURCES test_${part}.c LIBRARIES hierarchy_fixture)
endforeach()
target_link_options(test_lod_hierarchy PRIVATE LINKER:--wrap=calloc)
