add_library(oracle STATIC
    caps.c caster.c lens.c oracle.c panorama.c solids.c surfaces.c triangles.c)
culet_configure_target(oracle)
target_link_libraries(oracle PUBLIC culet)

culet_add_test(oracle SOURCES test_oracle.c LIBRARIES oracle)

add_library(random_tester OBJECT
    checks.c crowd.c decor.c new_views.c picks.c rigs.c shapes.c stage.c test_random.c traits.c
    viewers.c world.c)
culet_configure_target(random_tester)
target_link_libraries(random_tester PUBLIC cmocka::cmocka oracle culet_support)

# The import library is not linked for Windows, so test_random places no models. The tests run
# test_random_models, which does.
add_executable(test_random no_import.c)
add_executable(test_random_models carts.c hierarchies.c)
foreach(program test_random test_random_models)
    culet_configure_target(${program})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_libraries(${program} PRIVATE random_tester)
endforeach()
target_link_libraries(test_random_models PRIVATE culet_import)
target_compile_definitions(test_random_models PRIVATE CART="${CMAKE_CURRENT_SOURCE_DIR}/cart.gltf")

# Making pipelines takes most of the time. Effects, which the fifth renderer has, are the same
# kernels with either rasterizer.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
    culet_test_both_rasterizers(random test_random_models --seed 512 --renderers 1 --frames 150)
else()
    culet_test_both_rasterizers(random test_random_models --renderers 4)
    add_test(NAME random_effects COMMAND test_random_models --seed 1024 --renderers 1 --frames 100)
    set_tests_properties(random_effects PROPERTIES
        COST 60 ENVIRONMENT_MODIFICATION CULET_TEST_RASTER=set:compute)
endif()
set_tests_properties(random random_compute PROPERTIES COST 60)
