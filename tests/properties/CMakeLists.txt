# For dice.h.
include_directories(../random)

culet_add_test(barriers SOURCES test_barriers.c sync_model.c LIBRARIES core_internals)
culet_add_test(history BOTH_RASTERIZERS SOURCES test_history.c LIBRARIES core_fixture)
culet_add_test(slivers BOTH_RASTERIZERS SOURCES test_slivers.c LIBRARIES core_fixture)
culet_add_test(hzb SOURCES test_hzb.c pyramid.c LIBRARIES core_fixture core_internals)
culet_add_test(footprint SOURCES test_footprint.c pyramid.c true_box.c
    LIBRARIES core_fixture core_internals)

culet_add_shaders(test_footprint DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} SHADERS probe.slang)
