# One program, so that its tests share their pipelines.
culet_add_test(views BOTH_RASTERIZERS
    SOURCES clipping.c instances.c options.c outputs.c panorama.c test_views.c LIBRARIES studio)
