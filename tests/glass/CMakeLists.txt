culet_add_test(glass BOTH_RASTERIZERS SOURCES test_glass.c order.c solid_parts.c transmission.c
    LIBRARIES studio)
