// Models in a renderer, seen in its ID picture.
#include "fixture.h"

#include "bundled_vulkan.h"

enum { COLUMNS = 8, CELL = 8, WIDTH = COLUMNS * CELL };

typedef struct stage {
    culet_renderer *renderer;
    culet_view view;
} stage;

// The view shows x from 0 to COLUMNS and y from 0 to 1.
static int open_stage(void **state)
{
    static stage opened;
    *state = &opened;
    culet_error error;
    if (culet_renderer_create(&(culet_renderer_desc){.error = &error}, &opened.renderer))
        fail_msg("%s", error.message);
    culet_camera camera = {.position = {COLUMNS / 2.0, 0.5, 5}, .ortho_height = 1, .far_plane = 10};
    opened.view = culet_view_create(
        opened.renderer, &(culet_view_desc){.width = WIDTH, .height = CELL, .camera = camera});
    return CULET_IS_NULL(opened.view);
}

static int close_stage(void **state)
{
    culet_renderer_destroy(((stage *)*state)->renderer);
    return 0;
}

// Looks at the lower left of each unit square, which a triangle placed there covers.
static void assert_ids(const stage *on, const uint32_t expected[COLUMNS])
{
    uint32_t ids[CELL][WIDTH];
    assert_int_equal(culet_render(on->renderer, &on->view, 1), CULET_OK);
    assert_int_equal(culet_view_read(on->renderer, on->view, CULET_IDS, ids, sizeof ids), CULET_OK);
    for (int column = 0; column < COLUMNS; column++)
        assert_int_equal(ids[CELL - 2][column * CELL + 1], expected[column]);
}

// Object 1 stands at x = 7, and 2 and 3 at 0 and 1 under a node that slides 3 to the right.
// Objects 4 and 5 show their backs at 2 and 5; only 5 is double-sided. Object 6, at 6, is glass.
static culet_model *load_row(void)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "VEC3", 0, 0, 0, 1, 0, 0);
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 0, 0, 0, 3, 0, 0);
    fixture_merge(
        &file,
        "{'scenes': [{'nodes': [2, 3, 4, 5, 0]}], 'nodes': [{'mesh': 0, 'translation': [7, 0, 0]},"
        "  {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': "
        "1}}}},"
        "  {'children': [1]}, {'mesh': 0, 'translation': [2, 0, 0], 'rotation': [1, 1, 0, 0]},"
        "  {'mesh': 1, 'translation': [5, 0, 0], 'rotation': [1, 1, 0, 0]},"
        "  {'mesh': 2, 'translation': [6, 0, 0]}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}, {'attributes': {'POSITION': "
        "0}}]},"
        "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]},"
        "  {'primitives': [{'attributes': {'POSITION': 0}, 'material': 1}]}],"
        " 'materials': [{'doubleSided': true}, {'alphaMode': 'BLEND',"
        " 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.5]}}],"
        " 'animations': [{'samplers': [{'input': 2, 'output': 3}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]}");
    return fixture_load(&file);
}

static const uint32_t at_rest[COLUMNS] = {2, 3, 0, 0, 0, 5, 0, 1};
static const uint32_t slid[COLUMNS] = {0, 0, 0, 2, 3, 5, 0, 1};
static const uint32_t nothing[COLUMNS] = {0};

static void objects_appear_move_and_go(void **state)
{
    const stage *on = *state;
    culet_model *model = load_row();
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_ERROR_ARGUMENT);
    assert_ids(on, at_rest);
    assert_int_equal(culet_model_pose(model, 0, 1, NULL), CULET_OK);
    assert_ids(on, slid);
    culet_model_detach(model);
    assert_ids(on, nothing);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    assert_ids(on, slid);
    culet_model_detach(model);
    culet_model_destroy(model);
}

static void destroyed_instances_are_passed_over(void **state)
{
    const stage *on = *state;
    culet_model *model = load_row();
    culet_instance instances[2];
    assert_int_equal(culet_model_object_instances(model, 3, instances, 2), 0);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    assert_int_equal(culet_model_object_instances(model, 3, instances, 2), 2);
    assert_int_equal(culet_instances_destroy(on->renderer, instances, 2), CULET_OK);

    assert_int_equal(culet_model_pose(model, 0, 1, NULL), CULET_OK);
    assert_ids(on, (uint32_t[]){0, 0, 0, 2, 0, 5, 0, 1});
    assert_int_equal(culet_model_object_instances(model, 3, instances, 2), 0);
    assert_int_equal(culet_model_object_instances(model, 1, instances, 2), 2);
    assert_int_equal(culet_instances_destroy(on->renderer, instances, 1), CULET_OK);
    culet_model_detach(model);
    assert_ids(on, nothing);
    culet_model_destroy(model);
}

// Three nodes share a triangle. A joint carries the first from 0 to 3, a morph target takes the
// second from 1 to 5, and the third stays at 7.
static void each_node_deforms_by_itself(void **state)
{
    const stage *on = *state;
    fixture file = fixture_triangle();
    FLOATS(&file, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    FLOATS(&file, "VEC3", 4, 0, 0, 4, 0, 0, 4, 0, 0);
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 0, 0, 0, 3, 0, 0);
    fixture_merge(
        &file,
        "{'scenes': [{'nodes': [0, 1, 2, 3]}], 'nodes': [{'mesh': 0, 'skin': 0},"
        "  {'mesh': 0, 'translation': [1, 0, 0]}, {'mesh': 0, 'translation': [7, 0, 0]}, {}],"
        " 'skins': [{'joints': [3]}], 'meshes': [{'primitives': [{'targets': [{'POSITION': 2}],"
        "  'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 1}}]}],"
        " 'animations': [{'samplers': [{'input': 3, 'output': 4}, {'input': 3, 'output': 3}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'translation'}},"
        "   {'sampler': 1, 'target': {'node': 1, 'path': 'weights'}}]}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    assert_ids(on, (uint32_t[]){1, 2, 0, 0, 0, 0, 0, 3});
    assert_int_equal(culet_model_pose(model, 0, 1, NULL), CULET_OK);
    assert_ids(on, (uint32_t[]){0, 0, 0, 1, 0, 2, 0, 3});
    culet_model_detach(model);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    assert_ids(on, (uint32_t[]){0, 0, 0, 1, 0, 2, 0, 3});
    culet_model_detach(model);
    culet_model_destroy(model);
}

#define VISIBLE(value) "'extensions': {'KHR_node_visibility': {'visible': " #value "}}"

// Object 1 is under a node that is hidden at first, and so is 2, which is skinned. 3 is hidden
// later.
static void hidden_nodes_keep_their_numbers(void **state)
{
    const stage *on = *state;
    fixture file = fixture_triangle();
    FLOATS(&file, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    FLOATS(&file, "SCALAR", 0, 1);
    fixture_accessor(&file, (uint8_t[]){0, 7}, 2,
                     "{'type': 'SCALAR', 'count': 2, 'componentType': 5121}");
    fixture_accessor(&file, (uint8_t[]){1, 0}, 2,
                     "{'type': 'SCALAR', 'count': 2, 'componentType': 5121}");
    fixture_merge(&file,
                  "{'extensionsRequired': ['KHR_node_visibility', 'KHR_animation_pointer'],"
                  " 'scenes': [{'nodes': [0, 3, 4]}], 'skins': [{'joints': [4]}],"
                  " 'nodes': [{'children': [1, 2], " VISIBLE(false) "}, {'mesh': 0, " VISIBLE(
                      true) "},"
                            "  {'mesh': 0, 'skin': 0}, {'mesh': 0, 'translation': [5, 0, 0]}, "
                            "{'translation': [2, 0, 0]}],"
                            " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, "
                            "'JOINTS_0': 1, 'WEIGHTS_0': 1}}]}]}");
    fixture_pointer(&file, "/nodes/0/extensions/KHR_node_visibility/visible", 2, 3);
    fixture_pointer(&file, "/nodes/3/extensions/KHR_node_visibility/visible", 2, 4);
    culet_model *model = fixture_load(&file);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    for (int round = 0; round < 2; round++) {
        assert_ids(on, (uint32_t[]){0, 0, 0, 0, 0, 3, 0, 0});
        assert_bounds(model, (double[]){5, 0, 0, 6, 1, 0});
        assert_int_equal(culet_model_pose(model, 0, 1, NULL), CULET_OK);
        assert_ids(on, (uint32_t[]){1, 0, 2, 0, 0, 0, 0, 0});
        assert_bounds(model, (double[]){0, 0, 0, 3, 1, 0});
        assert_int_equal(culet_model_pose(model, 0, 0.5, NULL), CULET_OK);
    }
    culet_model_detach(model);
    culet_model_destroy(model);
}

// At 0 and at 1 second, the channel's value is red and green.
static void assert_turns_green(const stage *on, const char *members, const char *pointer)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 1, 0, 0, 0, 1, 0);
    fixture_png(&file, 1, 1, (uint8_t[]){255, 255, 255, 255});
    fixture_merge(&file,
                  "{'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}]}");
    fixture_merge(&file, members);
    fixture_pointer(&file, pointer, 1, 2);
    culet_model *model = fixture_load(&file);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    for (int time = 0; time < 2; time++) {
        uint8_t picture[CELL][WIDTH][4];
        assert_int_equal(culet_model_pose(model, 0, time, NULL), CULET_OK);
        assert_int_equal(culet_render(on->renderer, &on->view, 1), CULET_OK);
        assert_int_equal(
            culet_view_read(on->renderer, on->view, CULET_RGBA8, picture, sizeof picture),
            CULET_OK);
        assert_true(picture[CELL - 2][1][time] > picture[CELL - 2][1][!time] + 40);
    }
    culet_model_detach(model);
    culet_model_destroy(model);
}

static void animated_materials_and_lights_reach_the_picture(void **state)
{
    assert_turns_green(
        *state, "{'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}}]}",
        "/materials/0/emissiveFactor");
    assert_turns_green(
        *state,
        "{'materials': [{'extensions': {'KHR_materials_pbrSpecularGlossiness':"
        " {'glossinessFactor': 0.2, 'specularGlossinessTexture': {'index': 0}}}}]}",
        "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness/specularFactor");
    assert_turns_green(
        *state,
        "{'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}}],"
        " 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'directional', 'intensity': "
        "9}]}},"
        " 'nodes': [{'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}]}",
        "/extensions/KHR_lights_punctual/lights/0/color");
}

static void an_empty_model_attaches(void **state)
{
    const stage *on = *state;
    fixture file = fixture_triangle();
    fixture_merge(&file, "{'scenes': [{}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(culet_model_attach(model, on->renderer, NULL), CULET_OK);
    assert_ids(on, nothing);
    culet_model_detach(model);
    culet_model_destroy(model);
}

int main(void)
{
    use_bundled_vulkan();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_appear_move_and_go),
        cmocka_unit_test(destroyed_instances_are_passed_over),
        cmocka_unit_test(each_node_deforms_by_itself),
        cmocka_unit_test(hidden_nodes_keep_their_numbers),
        cmocka_unit_test(animated_materials_and_lights_reach_the_picture),
        cmocka_unit_test(an_empty_model_attaches),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
