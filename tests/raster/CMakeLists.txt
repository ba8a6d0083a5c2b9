add_library(showroom STATIC showroom.c)
culet_configure_target(showroom)
target_include_directories(showroom PUBLIC ../random)
target_link_libraries(showroom PUBLIC core_fixture)

culet_add_test(raster_coverage SOURCES test_coverage.c LIBRARIES showroom)
culet_add_test(raster_keys SOURCES test_keys.c LIBRARIES showroom)
culet_add_test(raster_needles SOURCES test_needles.c LIBRARIES showroom oracle)
culet_add_test(raster_portable SOURCES test_portable.c LIBRARIES showroom core_internals)
# They test shaders, which no sanitizer sees.
set_tests_properties(raster_coverage raster_keys raster_needles raster_portable
    PROPERTIES LABELS unsanitized)
culet_add_test(batches BOTH_RASTERIZERS SOURCES test_batches.c LIBRARIES showroom core_internals)
culet_add_test(worlds BOTH_RASTERIZERS SOURCES test_worlds.c LIBRARIES showroom)
