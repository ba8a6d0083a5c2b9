add_library(studio STATIC reference.c studio.c)
culet_configure_target(studio)
target_include_directories(studio PUBLIC . ../random)
target_link_libraries(studio PUBLIC core_fixture)

foreach(name IN ITEMS light linear maps cutouts surfaces lines poses shadows replay misuse)
    culet_add_test(shading_${name} BOTH_RASTERIZERS SOURCES test_${name}.c LIBRARIES studio)
endforeach()
