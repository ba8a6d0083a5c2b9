// Skins and morph targets, seen in a model's bounds.
#include "fixture.h"

#include "model.h"

#define SKINNED                                                                                    \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2,"     \
    " 'JOINTS_1': 3, 'WEIGHTS_1': 4}}]}]"
#define BYTES "{'type': 'VEC4', 'count': 3, 'componentType': 5121}"

// The first vertex follows joint 0, the second joint 1, and the third both alike.
static fixture skinned_triangle(void)
{
    fixture file = fixture_triangle();
    fixture_accessor(&file, (uint8_t[]){0, 99, 99, 99, 0, 0, 0, 1, 0, 0, 0, 0}, 12, BYTES);
    FLOATS(&file, "VEC4", 1, 0, 0, 0, 0, 0, 0, 0.5f, 3, 0, 0, 0);
    fixture_accessor(&file, (uint8_t[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0}, 12, BYTES);
    FLOATS(&file, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0);
    fixture_merge(&file, "{" SKINNED ", 'skins': [{'joints': [1, 2]}]}");
    return file;
}

static void joints_place_a_mesh_and_its_node_does_not(void **state)
{
    (void)state;
    fixture file = skinned_triangle();
    const float binds[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1};
    fixture_accessor(&file, binds, sizeof binds,
                     "{'type': 'MAT4', 'count': 2, 'componentType': 5126}");
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 1, 0, 0, 1.5f, 4, 0);

    // The skeleton is far away, and outside the scene.
    fixture_merge(
        &file,
        "{'skins': [{'joints': [1, 2], 'inverseBindMatrices': 5}],"
        " 'nodes': [{'mesh': 0, 'skin': 0, 'translation': [7, 7, 7], 'scale': [0, 0, 0]},"
        "  {'translation': [1e9, 0, 0], 'children': [2], 'mesh': 0}, {'translation': [1, 0, 0]}],"
        " 'animations': [{'samplers': [{'input': 6, 'output': 7}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(model->info.objects, 1);
    assert_bounds(model, (double[]){1e9, 0, 0, 1e9 + 1, 1, 0});
    assert_int_equal(culet_model_pose(model, 0, 0.25, NULL), CULET_OK);
    assert_bounds(model, (double[]){1e9, 0, 0, 1e9 + 1.125, 1.5, 0});
    assert_int_equal(culet_model_pose(model, CULET_ANIMATION_NONE, 0, NULL), CULET_OK);
    assert_bounds(model, (double[]){1e9, 0, 0, 1e9 + 1, 1, 0});
    culet_model_destroy(model);
}

static void a_mirrored_skeleton_mirrors_the_instance(void **state)
{
    (void)state;
    fixture file = skinned_triangle();
    fixture_merge(
        &file, "{'nodes': [{'mesh': 0, 'skin': 0}, {'scale': [-2, 1, 1], 'children': [2]}, {}]}");
    culet_model *model = fixture_load(&file);
    assert_bounds(model, (double[]){-2, 0, 0, 0, 1, 0});
    gltf_affine placed = gltf_object_transform(&model->nodes[0], 0);
    assert_true(placed.axes[0][0] * placed.axes[1][1] * placed.axes[2][2] < 0);
    culet_model_destroy(model);
}

static void a_skin_needs_every_joint_in_use(void **state)
{
    (void)state;
    fixture file = skinned_triangle();
    fixture_merge(&file, "{'nodes': [{'mesh': 0, 'skin': 0}, {}], 'skins': [{'joints': [1]}]}");
    fixture_refuse(&file, CULET_ERROR_FORMAT,
                   "nodes[0].skin: has 1 joints, but the mesh uses joint 1");
}

// Five targets: the first lifts the last vertex by 1, and the fifth pushes all along Z by 1.
static fixture morphing_triangle(void)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "VEC3", 0, 0, 0, 0, 0, 0, 0, 1, 0);
    FLOATS(&file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
    fixture_merge(
        &file, "{'meshes': [{'weights': [2, 0, 0, 0, 0], 'primitives': [{'attributes':"
               " {'POSITION': 0}, 'targets': [{'POSITION': 1}, {}, {}, {}, {'POSITION': 2}]}]}]}");
    return file;
}

static void each_node_has_its_own_weights(void **state)
{
    (void)state;
    fixture file = morphing_triangle();
    fixture_merge(&file,
                  "{'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{'mesh': 0},"
                  " {'mesh': 0, 'weights': [0, 0, 0, 0, -3]}, {'mesh': 0, 'weights': [0]}]}");
    culet_model *model = fixture_load(&file);
    assert_bounds(model, (double[]){0, 0, -3, 1, 3, 0});
    assert_int_equal(model->posed_mesh_count, 2);
    culet_model_destroy(model);
}

static void weights_are_animated(void **state)
{
    (void)state;
    fixture file = morphing_triangle();
    FLOATS(&file, "SCALAR", 0, 2);
    FLOATS(&file, "SCALAR", 0, 0, 0, 0, 0, 1, 0, 0, 0, 8);
    FLOATS(&file, "SCALAR", 9, 9, 9, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, // arriving, value, leaving
           0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 9, 9, 9, 9, 9);
    fixture_merge(&file,
                  "{'animations': [{'samplers': [{'input': 3, 'output': 4}],"
                  "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]},"
                  " {'samplers': [{'input': 3, 'output': 5, 'interpolation': 'CUBICSPLINE'}],"
                  "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(culet_model_pose(model, 0, 0.5, NULL), CULET_OK);
    assert_bounds(model, (double[]){0, 0, 2, 1, 1.25, 2});
    assert_int_equal(culet_model_pose(model, 1, 1, NULL), CULET_OK);
    assert_bounds(model, (double[]){0, 0, 1, 1, 1.5, 1});
    assert_int_equal(culet_model_pose(model, CULET_ANIMATION_NONE, 0, NULL), CULET_OK);
    assert_bounds(model, (double[]){0, 0, 0, 1, 3, 0});
    culet_model_destroy(model);
}

static void vertices_that_overflow_are_outside_the_bounds(void **state)
{
    (void)state;
    fixture file = morphing_triangle();
    FLOATS(&file, "VEC3", 0, 0, 0, 0, 0, 0, 0, 3e38F, 0);
    FLOATS(&file, "VEC3", 0, 3e38F, 0, 0, 3e38F, 0, 0, 3e38F, 0);
    fixture_merge(&file, "{'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'weights': [9, 0]},"
                         " {'mesh': 0, 'weights': [0, 9]}], 'meshes': [{'primitives': [{"
                         " 'attributes': {'POSITION': 0},"
                         " 'targets': [{'POSITION': 3}, {'POSITION': 4}]}]}]}");
    culet_model *model = fixture_load(&file);
    assert_bounds(model, (double[]){0, 0, 0, 1, 0, 0});
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_place_a_mesh_and_its_node_does_not),
        cmocka_unit_test(a_mirrored_skeleton_mirrors_the_instance),
        cmocka_unit_test(a_skin_needs_every_joint_in_use),
        cmocka_unit_test(each_node_has_its_own_weights),
        cmocka_unit_test(weights_are_animated),
        cmocka_unit_test(vertices_that_overflow_are_outside_the_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
