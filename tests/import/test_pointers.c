// KHR_animation_pointer, seen halfway between two keys.
#include "fixture.h"

#include "model/light.h"

#include <stdio.h>

#define LIGHT "/extensions/KHR_lights_punctual/lights/1/"
#define EMISSIVE_UVS "/materials/1/emissiveTexture/extensions/KHR_texture_transform/"

// The accessors of the keys. Halfway, they are 0.5, (2, 3), (0.25, 0.5, 0.75) and that with 0.5.
enum { TIMES = 1, SCALAR, VEC2, VEC3, VEC4 };

// Only the second material, light and cameras are shown, so their places differ from their indices.
static fixture with_keys(void)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 2);
    FLOATS(&file, "SCALAR", 0.25f, 0.75f);
    FLOATS(&file, "VEC2", 1, 1, 3, 5);
    FLOATS(&file, "VEC3", 0, 0, 0.5f, 0.5f, 1, 1);
    FLOATS(&file, "VEC4", 0, 0, 0.5f, 0, 0.5f, 1, 1, 1);
    fixture_png(&file, 1, 1, (uint8_t[]){1, 2, 3, 4});
    fixture_merge(&file,
                  "{'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'camera': 1},"
                  "  {'camera': 2, 'extensions': {'KHR_lights_punctual': {'light': 1}}}],"
                  " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]}],"
                  " 'materials': [{}, {'alphaMode': 'MASK', 'alphaCutoff': 0.1, 'emissiveTexture': "
                  "{'index': 0}}],"
                  " 'cameras': [{}, {'type': 'perspective', 'perspective': {'yfov': 1, 'znear': "
                  "0.1, 'zfar': 9}},"
                  "  {'type': 'orthographic', 'orthographic': {'xmag': 2, 'ymag': 2, 'znear': 0, "
                  "'zfar': 9}}],"
                  " 'extensions': {'KHR_lights_punctual': {'lights': [{}, {'type': 'spot'}]}}}");
    return file;
}

static culet_model *load_halfway(fixture *file)
{
    culet_model *model = fixture_load(file);
    assert_null(culet_model_omission(model, 0));
    assert_int_equal(culet_model_pose(model, 0, 1, NULL), CULET_OK);
    return model;
}

static void nodes_move_as_with_plain_channels(void **state)
{
    (void)state;
    fixture file = with_keys();
    FLOATS(&file, "VEC4", 0, 0, 0, 1, 0, 0, 1, 0);
    fixture_pointer(&file, "/nodes/0/translation", TIMES, VEC3);
    fixture_pointer(&file, "/nodes/0/scale", TIMES, VEC3);
    fixture_pointer(&file, "/nodes/0/rotation", TIMES, VEC4 + 1);
    culet_model *model = load_halfway(&file);
    assert_bounds(model, (double[]){-0.25, 0.5, 0.75, 0.25, 0.75, 0.75});
    culet_model_destroy(model);
}

// The first target pushes along X and the second along Z. Node 1 has weights of its own.
static void weights_move_together_or_alone(void **state)
{
    (void)state;
    const struct {
        const char *pointer;
        int values;
        double bounds[6];
    } cases[] = {
        {"/nodes/0/weights", VEC4 + 3, {0, 0, 0, 3, 1, 3}},
        {"/nodes/0/weights/1", SCALAR, {0, 0, 0, 1, 1, 0.5}},
        {"/nodes/1/weights/0", SCALAR, {0, 0, 0, 1.5, 1, 0}},
        {"/meshes/0/weights", VEC4 + 3, {0, 0, 0, 3, 1, 3}},
        {"/meshes/0/weights/1", SCALAR, {0, 0, 0, 1, 1, 0.5}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = with_keys();
        FLOATS(&file, "VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0);
        FLOATS(&file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
        FLOATS(&file, "SCALAR", 1, 1, 3, 5);
        fixture_merge(
            &file,
            "{'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0, 0]}], 'meshes': [{'primitives':"
            " [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 6}, {'POSITION': 7}]}]}]}");
        fixture_pointer(&file, cases[i].pointer, TIMES, cases[i].values);
        culet_model *model = load_halfway(&file);
        assert_bounds(model, cases[i].bounds);
        assert_int_equal(culet_model_pose(model, CULET_ANIMATION_NONE, 0, NULL), CULET_OK);
        assert_bounds(model, (double[]){0, 0, 0, 1, 1, 0});
        culet_model_destroy(model);
    }
}

static void every_factor_of_a_material_moves(void **state)
{
    (void)state;
    fixture file = with_keys();
    const char *scalars[] = {"pbrMetallicRoughness/metallicFactor",
                             "pbrMetallicRoughness/roughnessFactor",
                             "alphaCutoff",
                             "normalTexture/scale",
                             "occlusionTexture/strength",
                             "extensions/KHR_materials_emissive_strength/emissiveStrength"};
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        char pointer[96];
        snprintf(pointer, sizeof pointer, "/materials/1/%s", scalars[i]);
        fixture_pointer(&file, pointer, TIMES, SCALAR);
    }
    fixture_pointer(&file, "/materials/1/pbrMetallicRoughness/baseColorFactor", TIMES, VEC4);
    fixture_pointer(&file, "/materials/1/emissiveFactor", TIMES, VEC3);
    fixture_pointer(&file, EMISSIVE_UVS "offset", TIMES, VEC2);
    fixture_pointer(&file, EMISSIVE_UVS "scale", TIMES, VEC2);
    fixture_pointer(&file, EMISSIVE_UVS "rotation", TIMES, SCALAR);
    fixture_pointer(&file, "/materials/0/alphaCutoff", TIMES, SCALAR);
    culet_model *model = load_halfway(&file);
    culet_model_material material;
    assert_true(culet_model_get_material(model, 0, &material));
    const culet_material_desc *desc = &material.desc;
    ASSERT_FLOATS(desc->base_color, 0.25f, 0.5f, 0.75f, 0.5f);
    ASSERT_FLOATS(desc->emissive, 0.125f, 0.25f, 0.375f);
    assert_true(desc->metallic == 0.5f && desc->roughness == 0.5f && desc->alpha_cutoff == 0.5f);
    assert_true(desc->normal_scale == 0.5f && desc->occlusion_strength == 0.5f);
    ASSERT_FLOATS(desc->maps[CULET_MAP_EMISSIVE].transform, 2 * cosf(0.5f), -2 * sinf(0.5f),
                  3 * sinf(0.5f), 3 * cosf(0.5f), 2, 3);
    ASSERT_FLOATS(desc->maps[CULET_MAP_NORMAL].transform, 1, 0, 0, 1, 0, 0);

    assert_int_equal(culet_model_pose(model, CULET_ANIMATION_NONE, 0, NULL), CULET_OK);
    assert_true(culet_model_get_material(model, 0, &material));
    assert_true(desc->metallic == 1 && desc->alpha_cutoff == 0.1f);
    culet_model_destroy(model);
}

static void lights_change_and_hide(void **state)
{
    (void)state;
    fixture file = with_keys();
    FLOATS(&file, "SCALAR", 0.5f, 0);
    fixture_pointer(&file, LIGHT "color", TIMES, VEC4);
    fixture_pointer(&file, LIGHT "intensity", TIMES, SCALAR);
    fixture_pointer(&file, LIGHT "range", TIMES, SCALAR);
    fixture_pointer(&file, LIGHT "spot/outerConeAngle", TIMES, SCALAR);
    fixture_pointer(&file, LIGHT "spot/innerConeAngle", TIMES, VEC4 + 1);
    fixture_pointer(&file, "/nodes/1/extensions/KHR_node_visibility/visible", TIMES, VEC4 + 1);
    culet_model *model = load_halfway(&file);
    culet_light_desc light = model_posed_light(&model->layout, 0);
    ASSERT_FLOATS(light.color, 0.125f, 0.25f, 0.375f);
    assert_true(light.range == 0.5f && light.outer_angle == 0.5f && light.inner_angle == 0.25f);

    assert_int_equal(culet_model_pose(model, 0, 2, NULL), CULET_OK);
    light = model_posed_light(&model->layout, 0);
    ASSERT_FLOATS(light.color, 0, 0, 0);
    assert_true(culet_model_get_camera(model, 1, &(culet_model_camera){0}));
    culet_model_destroy(model);
}

static void lenses_change_while_they_are_valid(void **state)
{
    (void)state;
    fixture file = with_keys();
    fixture_pointer(&file, "/cameras/1/perspective/aspectRatio", TIMES, SCALAR);
    fixture_pointer(&file, "/cameras/1/perspective/znear", TIMES, SCALAR);
    fixture_pointer(&file, "/cameras/1/perspective/zfar", TIMES, TIMES);
    fixture_pointer(&file, "/cameras/1/perspective/yfov", TIMES, SCALAR);
    fixture_pointer(&file, "/cameras/2/orthographic/xmag", TIMES, TIMES);
    fixture_pointer(&file, "/cameras/2/orthographic/ymag", TIMES, SCALAR);
    culet_model *model = load_halfway(&file);
    culet_model_camera eye, plan;
    assert_true(culet_model_get_camera(model, 0, &eye));
    assert_true(culet_model_get_camera(model, 1, &plan));
    assert_true(eye.aspect == 0.5 && eye.camera.fov_y == 0.5);
    assert_true(eye.camera.near_plane == 0.5 && eye.camera.far_plane == 1);
    assert_true(plan.aspect == 2 && plan.camera.ortho_height == 1);

    // Here the far plane is nearer than the near one.
    assert_int_equal(culet_model_pose(model, 0, 0.1, NULL), CULET_OK);
    assert_true(culet_model_get_camera(model, 0, &eye));
    assert_true(eye.camera.near_plane == 0.1 && eye.camera.far_plane == 9);
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_move_as_with_plain_channels),
        cmocka_unit_test(weights_move_together_or_alone),
        cmocka_unit_test(every_factor_of_a_material_moves),
        cmocka_unit_test(lights_change_and_hide),
        cmocka_unit_test(lenses_change_while_they_are_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
