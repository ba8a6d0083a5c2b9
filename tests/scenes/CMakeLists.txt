culet_add_test(shapes SOURCES test_shapes.c LIBRARIES culet_scenes)
culet_add_test(city SOURCES test_city.c LIBRARIES culet_scenes culet_support culet)
culet_add_test(city_faces SOURCES test_city_faces.c LIBRARIES culet_scenes culet)
culet_add_test(city_plan SOURCES test_city_plan.c LIBRARIES culet_scenes culet)
