add_library(culet_scenes STATIC
    acceptance/cameras.c
    acceptance/capacity.c
    acceptance/fixtures.c
    acceptance/lifetimes.c
    acceptance/open.c
    acceptance/script.c
    acceptance/sections.c
    acceptance/shadows.c
    acceptance/transforms.c
    acceptance/views.c
    acceptance/walls.c
    builtin_list.c
    cad/bays.c
    cad/cad.c
    cad/equipment.c
    cad/parts.c
    city/building.c
    city/building_models.c
    city/cameras.c
    city/city.c
    city/generate.c
    city/houses.c
    city/kit.c
    city/layout.c
    city/materials.c
    city/site.c
    city/squares.c
    city/street_lights.c
    city/street_models.c
    city/streets.c
    city/towers.c
    expectations.c
    framing.c
    lighting.c
    model_set.c
    object_rules.c
    outline.c
    scene.c
    shapes.c
    terrain/terrain.c
    view_set.c
)
culet_configure_target(culet_scenes)
target_include_directories(culet_scenes PUBLIC
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(culet_scenes PUBLIC culet culet_import PRIVATE culet_support)
