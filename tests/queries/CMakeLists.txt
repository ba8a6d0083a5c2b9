# Cameras, picking, coverage and textures that change.
function(add_query_test name)
    culet_add_test(${name} ${ARGN} SOURCES test_${name}.c LIBRARIES core_fixture)
    target_include_directories(test_${name} PRIVATE ../random)
endfunction()

add_query_test(camera_helpers)
add_query_test(picks BOTH_RASTERIZERS)
add_query_test(pixel_counts)
add_query_test(video BOTH_RASTERIZERS)
