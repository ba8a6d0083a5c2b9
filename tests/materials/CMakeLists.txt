culet_add_test(materials
    SOURCES main.c model.c test_lobes.c test_furnace.c test_occlusion.c test_tangents.c tiles.c
    LIBRARIES studio)
