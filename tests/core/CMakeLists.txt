add_library(core_fixture STATIC fixture.c)
culet_configure_target(core_fixture)
target_include_directories(core_fixture PUBLIC .)
target_link_libraries(core_fixture PUBLIC culet culet_support cmocka::cmocka)

culet_add_test(clusters BOTH_RASTERIZERS SOURCES test_clusters.c LIBRARIES core_fixture)
culet_add_test(diagnostics BOTH_RASTERIZERS SOURCES test_diagnostics.c LIBRARIES core_fixture)
culet_add_test(drivers SOURCES test_drivers.c LIBRARIES core_fixture)
culet_add_test(edits BOTH_RASTERIZERS SOURCES test_edits.c LIBRARIES core_fixture)
culet_add_test(lenses BOTH_RASTERIZERS SOURCES test_lenses.c LIBRARIES core_fixture)
culet_add_test(move_sets SOURCES test_move_sets.c LIBRARIES core_fixture)
culet_add_test(pictures BOTH_RASTERIZERS SOURCES test_pictures.c LIBRARIES core_fixture)
culet_add_test(window SOURCES test_window.c LIBRARIES core_fixture)

# For tests of the library's inner parts.
add_library(core_internals INTERFACE)
target_include_directories(core_internals INTERFACE $<TARGET_PROPERTY:culet,INCLUDE_DIRECTORIES>)
target_include_directories(core_internals SYSTEM INTERFACE ${CULET_VMA_INCLUDE_DIR})
target_link_libraries(core_internals INTERFACE culet)

culet_add_test(captures BOTH_RASTERIZERS SOURCES test_captures.c LIBRARIES core_fixture core_internals)
culet_add_test(graph SOURCES test_graph.c LIBRARIES core_internals)
culet_add_test(ranges SOURCES test_ranges.c LIBRARIES core_internals)
