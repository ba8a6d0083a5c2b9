// What is left out of the picture is named, once, and nothing else is.
#include "fixture.h"

#define EXTENDED(members) "{'materials': [{'extensions': {" members "}}]}"
#define TEXTURE(members)                                                                           \
    "{'materials': [{'normalTexture': {'index': 0}, 'emissiveTexture': {'index': 0}}], "           \
    "'textures': [{" members "}]}"
#define MORPHING(weight, attribute)                                                                \
    "{'materials': [{'normalTexture': {'index': 0}}], 'meshes': [{'weights': [" #weight            \
    "], 'primitives': [{'material': 0,"                                                            \
    " 'attributes': {'POSITION': 0, '" attribute "': 0}, 'targets': [{'" attribute "': 0}]}]}]}"

static fixture with_material(void)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1);
    fixture_png(&file, 1, 1, (uint8_t[]){1, 2, 3, 4});
    fixture_merge(&file, "{'materials': [{}], 'meshes': [{'primitives': [{'attributes': "
                         "{'POSITION': 0}, 'material': 0}]}]}");
    return file;
}

static void assert_names(fixture *file, const char *phrase)
{
    culet_model *model = fixture_load(file);
    const char *first = culet_model_omission(model, 0);
    assert_string_equal(first ? first : "", phrase);
    assert_null(culet_model_omission(model, 1));
    culet_model_destroy(model);
}

static void only_what_would_show_is_named(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {TEXTURE("'extensions': {'KHR_texture_basisu': {'source': 0}}"),
         "textures in KHR_texture_basisu"},
        {TEXTURE("'source': 0, 'extensions': {'KHR_texture_basisu': {'source': 0}}"), ""},
        {TEXTURE(""), "textures without an image"},
        {EXTENDED("'KHR_materials_dispersion': {'dispersion': 1}"), "KHR_materials_dispersion"},
        {EXTENDED("'KHR_materials_dispersion': {}, 'KHR_materials_ior': {'ior': 2},"
                  " 'KHR_materials_diffuse_transmission': {'diffuseTransmissionFactor': 0}, "
                  "'KHR_xmp_json_ld': {}"),
         ""},
        {"{'materials': [{'normalTexture': {'index': 0}, 'emissiveTexture': {'index': 0, "
         "'texCoord': 1}, 'extensions': {'KHR_materials_sheen': {'sheenColorTexture': {'index': 0, "
         "'texCoord': 2}}}}]}",
         "maps of extensions on a third set of UVs"},
        {EXTENDED("'A_\\u001b[2J': {}"), "A_\\x1b[2J"},
        {"{'materials': [{}, {'extensions': {'A_b': {}}}], 'nodes': [{'mesh': 0}, {'extensions': "
         "{'A_b': {}}}]}",
         ""},
        {"{'nodes': [{'extensions': {'EXT_lights_ies': {}}}]}", "EXT_lights_ies"},
        {"{'scenes': [{'extensions': {'EXT_lights_image_based': {}}}]}", "EXT_lights_image_based"},
        {"{'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'extensions': "
         "{'KHR_gaussian_splatting': {}}}]}]}",
         "KHR_gaussian_splatting"},
        {"{'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': "
         "{'_COLOR_0': 0}}}}]}",
         "colours of instances"},
        {MORPHING(1, "COLOR_0"), "morphed colours"},
        {MORPHING(1, "TEXCOORD_0"), "morphed UVs"},
        {MORPHING(0, "COLOR_0"), ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = with_material();
        fixture_merge(&file, cases[i][0]);
        assert_names(&file, cases[i][1]);
    }
}

static void pointers_to_what_is_not_drawn_are_named(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"/materials/0/extensions/KHR_materials_dispersion/dispersion",
         "animation of KHR_materials_dispersion"},
        {"/nodes/0/translation/1", "animation of translation/1"},
        {"/nodes/99999999999999999999/scale", "animation of nodes/99999999999999999999/scale"},
        {"/nodes/0/extras/speed", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = with_material();
        fixture_pointer(&file, cases[i][0], 1, 1);
        assert_names(&file, cases[i][1]);
    }
}

static void a_seventeenth_joint_is_named(void **state)
{
    (void)state;
    for (int fifth_weights = 2; fifth_weights <= 3; fifth_weights++) {
        fixture file = with_material();
        FLOATS(&file, "VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        FLOATS(&file, "VEC4", 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
        char members[512];
        snprintf(members, sizeof members,
                 "{'nodes': [{'mesh': 0, 'skin': 0}], 'skins': [{'joints': [0]}], 'meshes':"
                 " [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'JOINTS_1': 2, "
                 "'JOINTS_2': 2,"
                 " 'JOINTS_3': 2, 'JOINTS_4': 2, 'WEIGHTS_0': 3, 'WEIGHTS_1': 3, 'WEIGHTS_2': 3, "
                 "'WEIGHTS_3': 3,"
                 " 'WEIGHTS_4': %d}}]}]}",
                 fifth_weights);
        fixture_merge(&file, members);
        assert_names(&file, fifth_weights == 3 ? "joints past the 16 heaviest of a vertex" : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_would_show_is_named),
        cmocka_unit_test(pointers_to_what_is_not_drawn_are_named),
        cmocka_unit_test(a_seventeenth_joint_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
