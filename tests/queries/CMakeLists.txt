# Cameras, picking, coverage and textures that change.
function(add_query_test name)
    culet_add_test(${name} ${ARGN} SOURCES test_${name}.c LIBRARIES core_fixture)
    target_include_directories(test_${name} PRIVATE ../random)
endfunction()

add_query_test(alone BOTH_RASTERIZERS)
add_query_test(alone_random BOTH_RASTERIZERS)
foreach(part crowd decor no_import rigs shapes stage traits viewers world)
    target_sources(test_alone_random PRIVATE ../random/${part}.c)
endforeach()
target_link_libraries(test_alone_random PRIVATE oracle)
# Other tests have the validation layer check the same shaders.
set_property(TEST alone_random alone_random_compute APPEND PROPERTY ENVIRONMENT_MODIFICATION
    VK_KHRONOS_VALIDATION_CHECK_SHADERS=set:false
    VK_KHRONOS_VALIDATION_MESSAGE_ID_FILTER=set:VALIDATION-SETTINGS)

add_query_test(camera_helpers)
add_query_test(picks BOTH_RASTERIZERS)
add_query_test(pixel_counts)
add_query_test(video BOTH_RASTERIZERS)
