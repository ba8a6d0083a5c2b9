// Skins and morph targets, seen in a model's bounds.
#include "fixture.h"

#include "model/node.h"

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
    model_affine placed = model_object_transform(&model->pose, &model->nodes[0], 0);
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

// Every part follows the last two joints alone.
static void parts_carry_only_the_joints_that_they_use(void **state)
{
    (void)state;
    enum { COUNT = 3000, A = COUNT - 1, B = COUNT - 2 };
    fixture file = fixture_triangle();
    const char *shorts = "{'type': 'VEC4', 'count': 3, 'componentType': 5123}";
    fixture_accessor(&file, (uint16_t[12]){A, [4] = A, [8] = A}, 24, shorts);
    fixture_accessor(&file, (uint16_t[12]){B, [4] = B, [8] = B}, 24, shorts);
    FLOATS(&file, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    fixture_merge(&file, "{'scenes': [], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, "
                         "'JOINTS_0': 1, 'WEIGHTS_0': 3}},"
                         " {'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]}]}");
    json_t *nodes = json_array(), *joints = json_array();
    for (int i = 0; i < COUNT; i++) {
        json_array_append_new(
            nodes, json_pack("{sisis[iii]}", "mesh", 0, "skin", 0, "translation", 0, 0, i));
        json_array_append_new(joints, json_integer(i));
    }
    json_object_set_new(file.json, "nodes", nodes);
    json_object_set_new(file.json, "skins", json_pack("[{so}]", "joints", joints));
    culet_model *model = fixture_load(&file);
    assert_int_equal(model->geometries[0].desc.joint_count, 1);
    assert_bounds(model, (double[]){0, 0, B, 1, 1, A});
    culet_model_destroy(model);
}

// All points are at the origin. Each target lifts two of them, far apart, by 1 and by -2.
static void sparse_targets_stay_sparse(void **state)
{
    (void)state;
    enum { TARGETS = 1000 };
    fixture file = fixture_triangle();
    fixture_view(&file, (uint16_t[]){7, 19999}, 4);
    fixture_view(&file, (float[]){0, 1, 0, 0, -2, 0}, 24);
    fixture_merge(
        &file,
        "{'accessors': [{'type': 'VEC3', 'componentType': 5126, 'count': 20000},"
        " {'type': 'VEC3', 'componentType': 5126, 'count': 20000, 'sparse': {'count': 2,"
        "  'indices': {'bufferView': 1, 'componentType': 5123}, 'values': {'bufferView': 2}}}]}");
    json_t *targets = json_array(), *weights = json_array();
    for (int i = 0; i < TARGETS; i++) {
        json_array_append_new(targets, json_pack("{si}", "POSITION", 1));
        json_array_append_new(weights, json_real(0.5));
    }
    json_object_set_new(file.json, "meshes",
                        json_pack("[{so s[{si so s{si}}]}]", "weights", weights, "primitives",
                                  "mode", 0, "targets", targets, "attributes", "POSITION", 0));
    culet_model *model = fixture_load(&file);
    const culet_morph_target *last = &model->geometries[0].desc.targets[TARGETS - 1];
    assert_int_equal(last->vertex_count, 2);
    assert_memory_equal(last->vertices, ((uint32_t[]){7, 19999}), 8);
    assert_bounds(model, (double[]){0, -TARGETS, 0, 0, TARGETS / 2.0, 0});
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
        cmocka_unit_test(parts_carry_only_the_joints_that_they_use),
        cmocka_unit_test(sparse_targets_stay_sparse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
