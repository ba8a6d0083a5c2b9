add_library(oracle STATIC oracle.c)
culet_configure_target(oracle)
target_link_libraries(oracle PUBLIC culet)

culet_add_test(oracle SOURCES test_oracle.c LIBRARIES oracle)
culet_add_test(random BOTH_RASTERIZERS
    SOURCES batches.c checks.c crowd.c decor.c shapes.c stage.c test_random.c viewers.c world.c
    LIBRARIES oracle culet_support)
