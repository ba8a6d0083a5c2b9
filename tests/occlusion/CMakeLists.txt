culet_add_test(occlusion BOTH_RASTERIZERS SOURCES test_occlusion.c LIBRARIES studio)
