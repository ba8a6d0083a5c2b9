culet_add_test(lamps BOTH_RASTERIZERS SOURCES main.c test_culling.c test_shadows.c LIBRARIES studio)
