add_library(lod_fixture STATIC shapes.c silhouette.c)
culet_configure_target(lod_fixture)
target_link_libraries(lod_fixture PUBLIC core_fixture culet_import)

foreach(part choice cook honesty)
    culet_add_test(lod_${part} SOURCES test_${part}.c LIBRARIES lod_fixture)
endforeach()
target_link_libraries(test_lod_cook PRIVATE meshoptimizer::meshoptimizer)
