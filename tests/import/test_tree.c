// What a model tells of its nodes, meshes, materials and variants.
#include "fixture.h"

#include "dice.h"

#include <string.h>

static culet_model_node node_at(const culet_model *model, uint32_t index)
{
    culet_model_node node;
    assert_true(culet_model_get_node(model, index, &node));
    return node;
}

static void assert_node_bounds(const culet_model *model, uint32_t node, const double box[6])
{
    double min[3], max[3];
    assert_true(culet_model_get_node_bounds(model, node, min, max));
    assert_vector(min, box[0], box[1], box[2]);
    assert_vector(max, box[3], box[4], box[5]);
}

// Depth first, the nodes are the house, its floor, the floor's wall, the posts and a hidden shed.
static culet_model *load_house(void)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "VEC3", 0, 0, 0, 0, 0, 4);
    FLOATS(&file, "SCALAR", 0, 1);
    fixture_png(&file, 1, 1, (uint8_t[]){1, 2, 3, 4});
    fixture_merge(
        &file,
        "{'scenes': [{'nodes': [3, 4]}], 'nodes': ["
        "  {'name': 'posts', 'mesh': 2,"
        "   'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1}}}},"
        "  {'name': 'wall', 'mesh': 1, 'translation': [1, 0, 0]},"
        "  {'children': [1], 'translation': [0, 3, 0]},"
        "  {'name': 'house', 'children': [2, 0], 'scale': [2, 2, 2]},"
        "  {'mesh': 2, 'extensions': {'KHR_node_visibility': {'visible': false}}}],"
        " 'meshes': [{'name': 'unused'}, {'name': 'panel', 'extras': [1], 'primitives': ["
        "   {'attributes': {'POSITION': 0}, 'material': 1},"
        "   {'attributes': {'POSITION': 0}, 'material': 0}]},"
        "  {'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'materials': [{'doubleSided': true}, {'name': 'brick', 'extras': 'fired',"
        "  'emissiveTexture': {'index': 0}}], 'images': [{'bufferView': 3, 'name': 'glow'}]}");
    fixture_pointer(&file, "/nodes/2/translation", 2, 1);
    return fixture_load(&file);
}

static void nodes_lie_depth_first(void **state)
{
    (void)state;
    culet_model *model = load_house();
    const struct {
        const char *name;
        uint32_t file_index, parent, descendants, first_object, objects;
    } right[] = {{"house", 3, CULET_MODEL_NONE, 3, 0, 0},
                 {"", 2, 0, 1, 0, 0},
                 {"wall", 1, 1, 0, 3, 1},
                 {"posts", 0, 0, 0, 1, 2},
                 {"", 4, CULET_MODEL_NONE, 0, 4, 1}};
    assert_int_equal(culet_model_get_info(model).nodes, COUNT_OF(right));
    for (uint32_t i = 0; i < COUNT_OF(right); i++) {
        culet_model_node node = node_at(model, i);
        assert_string_equal(node.name, right[i].name);
        assert_null(node.extras);
        assert_int_equal(node.file_index, right[i].file_index);
        assert_int_equal(node.parent, right[i].parent);
        assert_int_equal(node.descendants, right[i].descendants);
        assert_int_equal(node.first_object, right[i].first_object);
        assert_int_equal(node.objects, right[i].objects);
        assert_int_equal(node.hidden, i == 4);
        assert_int_equal(node.mesh == CULET_MODEL_NONE, node.objects == 0);
        for (uint32_t k = 0; k < node.objects; k++)
            assert_int_equal(culet_model_object_node(model, node.first_object + k), i);
    }
    assert_false(culet_model_get_node(model, COUNT_OF(right), &(culet_model_node){0}));
    assert_int_equal(culet_model_object_node(model, 0), CULET_MODEL_NONE);
    assert_int_equal(culet_model_object_node(model, 5), CULET_MODEL_NONE);
    culet_model_destroy(model);
}

static void transforms_and_bounds_follow_the_pose(void **state)
{
    (void)state;
    culet_model *model = load_house();
    culet_model_node wall = node_at(model, 2);
    assert_vector(wall.local.position, 1, 0, 0);
    assert_vector(wall.world.position, 2, 6, 0);
    assert_vector(wall.world.basis + 3, 0, 2, 0);
    assert_node_bounds(model, 1, (double[]){2, 6, 0, 4, 8, 0});
    assert_node_bounds(model, 0, (double[]){0, 0, 0, 4, 8, 8});
    double min[3], max[3];
    assert_true(culet_model_get_object_bounds(model, 2, min, max));
    assert_vector(min, 0, 0, 8);
    assert_vector(max, 2, 2, 8);
    assert_false(culet_model_get_object_bounds(model, 4, min, max));
    assert_false(culet_model_get_object_bounds(model, 5, min, max));
    assert_false(culet_model_get_node_bounds(model, 4, min, max));
    assert_false(culet_model_get_node_bounds(model, 5, min, max));

    assert_int_equal(culet_model_pose(model, 0, 0.5, NULL), CULET_OK);
    culet_model_node floor = node_at(model, 1);
    wall = node_at(model, 2);
    assert_vector(floor.local.position, 0, 0, 2);
    assert_vector(wall.world.position, 2, 0, 4);
    assert_node_bounds(model, 0, (double[]){0, 0, 0, 4, 2, 8});
    culet_model_destroy(model);
}

// The posts' stand-in material is read first, and takes no number.
static void meshes_and_materials_are_described(void **state)
{
    (void)state;
    culet_model *model = load_house();
    culet_model_mesh mesh;
    culet_model_primitive primitive;
    culet_model_material material;
    assert_true(culet_model_get_primitive(model, node_at(model, 3).mesh, 0, &primitive));
    assert_int_equal(primitive.material, CULET_MODEL_NONE);
    assert_false(culet_model_get_material(model, primitive.material, &material));

    uint32_t panel = node_at(model, 2).mesh;
    assert_true(culet_model_get_mesh(model, panel, &mesh));
    assert_string_equal(mesh.name, "panel");
    assert_string_equal(mesh.extras, "[1]");
    assert_true(mesh.primitives == 2 && mesh.triangles == 2);
    assert_true(culet_model_get_primitive(model, panel, 0, &primitive));
    assert_int_equal(primitive.geometry->vertex_count, 3);
    assert_true(culet_model_get_material(model, primitive.material, &material));
    assert_string_equal(material.name, "brick");
    assert_string_equal(material.extras, "\"fired\"");
    assert_string_equal(material.images[CULET_MAP_EMISSIVE], "glow");
    assert_null(material.images[CULET_MAP_BASE_COLOR]);
    assert_true(culet_model_get_primitive(model, panel, 1, &primitive));
    assert_true(culet_model_get_material(model, primitive.material, &material));
    assert_true(material.desc.double_sided && !*material.name && !material.extras);

    assert_false(culet_model_get_primitive(model, panel, 2, &primitive));
    assert_false(culet_model_get_mesh(model, 2, &mesh));
    assert_false(culet_model_get_material(model, 2, &material));
    culet_model_destroy(model);
}

static void assert_extras(const char *written, const char *other_members, const char *read)
{
    char text[512];
    snprintf(text, sizeof text, "{'asset': {'version': '2.0'}, %s 'nodes': [{'extras': %s}]}",
             other_members, written);
    write_json(FOLDER "extras.gltf", text);
    culet_model *model = load_path(FOLDER "extras.gltf");
    assert_string_equal(node_at(model, 0).extras, read);
    culet_model_destroy(model);
}

static void extras_keep_their_values(void **state)
{
    (void)state;
    assert_extras("{'z': 7, 'a': [-3, 2.0, 0.5, null], 'id': 9007199254740993}", "",
                  "{\"z\":7,\"a\":[-3,2.0,0.5,null],\"id\":9007199254740993}");
    assert_extras("'T\\u00fcr \\'1\\'\\n\\u0000'", "", "\"T\xC3\xBCr \\\"1\\\"\\n\\u0000\"");
    assert_extras("false", "", "false");

    // A number past 64 bits, anywhere in the file.
    const char *huge = "'extras': 340282346638528859811704183484516925440,";
    assert_extras("{'a': [7, {'b': -3}, 0.5]}", huge, "{\"a\":[7,{\"b\":-3},0.5]}");
    assert_extras("7", huge, "7");
}

// Node i has a triangle at x = i, and is a child of node `parents[i]`.
static culet_model *load_tree(const uint32_t *parents, uint32_t count)
{
    fixture file = fixture_triangle();
    json_t *nodes = json_array();
    for (uint32_t i = 0; i < count; i++) {
        int x = (int)(i - parents[i]);
        json_array_append_new(
            nodes, json_pack("{sis[iii]s[]}", "mesh", 0, "translation", x, 0, 0, "children"));
        if (i > 0)
            json_array_append_new(json_object_get(json_array_get(nodes, parents[i]), "children"),
                                  json_integer(i));
    }
    json_object_set_new(file.json, "nodes", nodes);
    return fixture_load(&file);
}

static void bounds_are_the_same_in_any_order(void **state)
{
    (void)state;
    enum { COUNT = 60 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        dice d = {seed};
        uint32_t parents[COUNT] = {0}, last[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            parents[i] = i > 0 ? i - 1 - below(&d, i < 6 ? i : 6) : 0;
            for (uint32_t at = i; last[at] = i, at > 0;)
                at = parents[at];
        }
        culet_model *model = load_tree(parents, COUNT);
        for (int i = 0; i < COUNT; i++) {
            uint32_t node = below(&d, COUNT), own = node_at(model, node).file_index;
            assert_node_bounds(model, node, (double[]){own, 0, 0, last[own] + 1, 1, 0});
        }
        culet_model_destroy(model);
    }
}

// Were each node to measure its descendants anew, this would take ten billion steps.
static void a_long_chain_is_walked_both_ways(void **state)
{
    (void)state;
    enum { COUNT = 100000 };
    static uint32_t parents[COUNT];
    for (uint32_t i = 1; i < COUNT; i++)
        parents[i] = i - 1;
    culet_model *model = load_tree(parents, COUNT);
    for (uint32_t i = 0; i < 2 * COUNT; i++) {
        uint32_t node = i < COUNT ? COUNT - 1 - i : i - COUNT;
        assert_node_bounds(model, node, (double[]){node, 0, 0, COUNT, 1, 0});
    }
    culet_model_destroy(model);
}

// ---- Variants -----------------------------------------------------------------------------------

static void save_shoe(const char *mappings)
{
    char members[768];
    snprintf(members, sizeof members,
             "{'extensionsRequired': ['KHR_materials_variants'], 'extensions':"
             " {'KHR_materials_variants': {'variants': [{'name': 'beach'}, {'name': '0'},"
             "  {'name': 'street'}, {'name': 'plain'}]}},"
             " 'materials': [{'name': 'white'}, {'name': 'pink'}, {'name': 'black'}],"
             " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0,"
             "  'extensions': {'KHR_materials_variants': {'mappings': %s}}}]}]}",
             mappings);
    fixture file = fixture_triangle();
    fixture_merge(&file, members);
    fixture_save(&file);
}

static void refuse_variant(const char *variant, culet_result code, const char *message)
{
    culet_model *model;
    culet_error error;
    culet_model_desc desc = {.path = MODEL_PATH, .variant = variant, .error = &error};
    assert_int_equal(culet_model_load(&desc, &model), code);
    if (!strstr(error.message, message))
        fail_msg("%s", error.message);
}

static void a_variant_chooses_the_materials(void **state)
{
    (void)state;
    const struct {
        const char *wanted, *material;
        uint32_t index;
    } cases[] = {{NULL, "white", CULET_MODEL_NONE},
                 {"beach", "pink", 0},
                 {"street", "black", 2},
                 {"2", "black", 2},
                 {"0", "black", 1},
                 {"plain", "white", 3}};
    save_shoe("[{'material': 1, 'variants': [0]}, {'material': 2, 'variants': [2, 1]}]");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        culet_model *model;
        culet_model_desc desc = {.path = MODEL_PATH, .variant = cases[i].wanted};
        assert_int_equal(culet_model_load(&desc, &model), CULET_OK);
        culet_model_info info = culet_model_get_info(model);
        assert_true(info.variants == 4 && info.variant == cases[i].index && info.materials == 1);
        culet_model_material material;
        assert_true(culet_model_get_material(model, 0, &material));
        assert_string_equal(material.name, cases[i].material);
        assert_string_equal(culet_model_variant_name(model, 2), "street");
        assert_null(culet_model_variant_name(model, 4));
        assert_null(culet_model_omission(model, 0));
        culet_model_destroy(model);
    }
    refuse_variant(
        "4", CULET_ERROR_ARGUMENT,
        "no variant \"4\"; the file has 0 \"beach\", 1 \"0\", 2 \"street\", 3 \"plain\"");
    fixture file = fixture_triangle();
    fixture_save(&file);
    refuse_variant("beach", CULET_ERROR_ARGUMENT, "the file has none");
}

static void a_broken_mapping_is_refused_once_it_is_used(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"[{'material': 1, 'variants': [0]}, {'material': 2, 'variants': [0]}]",
         "mappings[1]: gives variant 0 a second material"},
        {"[{'material': 3, 'variants': [0]}]", "mappings[0].material: refers to materials[3]"},
        {"[{'variants': [0]}]", "mappings[0].material: is missing"},
        {"[{'material': 1, 'variants': ['beach']}]", "variants: must be an array of indices"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_shoe(cases[i][0]);
        culet_model_destroy(load_path(MODEL_PATH));
        refuse_variant("beach", CULET_ERROR_FORMAT, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_lie_depth_first),
        cmocka_unit_test(transforms_and_bounds_follow_the_pose),
        cmocka_unit_test(meshes_and_materials_are_described),
        cmocka_unit_test(extras_keep_their_values),
        cmocka_unit_test(bounds_are_the_same_in_any_order),
        cmocka_unit_test(a_long_chain_is_walked_both_ways),
        cmocka_unit_test(a_variant_chooses_the_materials),
        cmocka_unit_test(a_broken_mapping_is_refused_once_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
