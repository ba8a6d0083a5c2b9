culet_add_test(shapes SOURCES test_shapes.c LIBRARIES culet_scenes)
