// The extensions of materials.
#include "fixture.h"

#include "model/material.h"

#include <stdio.h>

typedef struct number_case {
    const char *extension, *key;
    size_t offset;
} number_case;

#define AT(field) offsetof(culet_material_desc, field)

static const number_case NUMBERS[] = {
    {"transmission", "transmissionFactor", AT(transmission)},
    {"volume", "thicknessFactor", AT(thickness)},
    {"volume", "attenuationDistance", AT(attenuation_distance)},
    {"ior", "ior", AT(ior)},
    {"specular", "specularFactor", AT(specular)},
    {"clearcoat", "clearcoatFactor", AT(clearcoat)},
    {"clearcoat", "clearcoatRoughnessFactor", AT(clearcoat_roughness)},
    {"sheen", "sheenRoughnessFactor", AT(sheen_roughness)},
    {"iridescence", "iridescenceFactor", AT(iridescence)},
    {"iridescence", "iridescenceIor", AT(iridescence_ior)},
    {"iridescence", "iridescenceThicknessMinimum", AT(iridescence_thickness[0])},
    {"iridescence", "iridescenceThicknessMaximum", AT(iridescence_thickness[1])},
    {"anisotropy", "anisotropyStrength", AT(anisotropy)},
    {"anisotropy", "anisotropyRotation", AT(anisotropy_rotation)},
};

// The extension is required. Accessor 1 is the times 0 and 1, and texture 0 has one texel.
static fixture extended(const char *extension, const char *members)
{
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1);
    fixture_png(&file, 1, 1, (uint8_t[]){1, 2, 3, 4});
    char json[1024];
    snprintf(json, sizeof json,
             "{'extensionsRequired': ['KHR_materials_%s'], 'materials': [{'extensions':"
             " {'KHR_materials_%s': {%s}}}], 'meshes': [{'primitives': [{'attributes':"
             " {'POSITION': 0}, 'material': 0}]}]}",
             extension, extension, members);
    fixture_merge(&file, json);
    return file;
}

static culet_material_desc desc_of(const char *extension, const char *members)
{
    fixture file = extended(extension, members);
    culet_model *model = fixture_load(&file);
    assert_null(culet_model_omission(model, 0));
    culet_material_desc desc = model->materials[0].desc;
    culet_model_destroy(model);
    return desc;
}

static void assert_same_lobes(const culet_material_desc *a, const culet_material_desc *b)
{
    size_t first = AT(transmission);
    assert_memory_equal((const char *)a + first, (const char *)b + first, sizeof *a - first);
}

static void each_number_is_read_and_animated(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        const number_case *c = &NUMBERS[i];
        culet_material_desc expected = culet_material_defaults();
        culet_material_desc found = desc_of(c->extension, "");
        assert_same_lobes(&found, &expected);

        float *number = (float *)((char *)&expected + c->offset);
        float least = c->offset == AT(ior) || c->offset == AT(iridescence_ior) ? 1 : 0;
        char text[128];
        snprintf(text, sizeof text, "'%s': %g", c->key, least + 0.25);
        fixture file = extended(c->extension, text);
        FLOATS(&file, "SCALAR", least + 0.5f, least + 1);
        snprintf(text, sizeof text, "/materials/0/extensions/KHR_materials_%s/%s", c->extension,
                 c->key);
        fixture_pointer(&file, text, 1, 2);
        culet_model *model = fixture_load(&file);
        *number = least + 0.25f;
        assert_same_lobes(&model->materials[0].desc, &expected);

        assert_int_equal(culet_model_pose(model, 0, 0.5, NULL), CULET_OK);
        found = model_posed_material(&model->pose, &model->materials[0]);
        *number = least + 0.75f;
        assert_same_lobes(&found, &expected);
        culet_model_destroy(model);
    }
}

static void colours_are_read_and_numbers_kept_in_range(void **state)
{
    (void)state;
    culet_material_desc desc = desc_of("volume", "'attenuationColor': [0.5, -1, 2]");
    ASSERT_FLOATS(desc.attenuation_color, 0.5f, 0, 1);
    desc = desc_of("specular", "'specularColorFactor': [0.5, -1, 20]");
    ASSERT_FLOATS(desc.specular_color, 0.5f, 0, 20);
    desc = desc_of("sheen", "'sheenColorFactor': [0.5, -1, 2]");
    ASSERT_FLOATS(desc.sheen_color, 0.5f, 0, 1);
    desc = desc_of("clearcoat", "'clearcoatNormalTexture': {'index': 0, 'scale': -2}");
    assert_true(desc.clearcoat_normal_scale == -2);
    assert_true(desc_of("ior", "'ior': 0").ior == 0);
    assert_true(desc_of("ior", "'ior': 0.5").ior == 1);
}

static void each_map_has_its_colour_space_and_transform(void **state)
{
    (void)state;
    const struct {
        const char *extension, *key;
        culet_map_kind kind;
        bool linear;
    } cases[] = {
        {"transmission", "transmission", CULET_MAP_TRANSMISSION, true},
        {"volume", "thickness", CULET_MAP_THICKNESS, true},
        {"specular", "specular", CULET_MAP_SPECULAR, false},
        {"specular", "specularColor", CULET_MAP_SPECULAR_COLOR, false},
        {"clearcoat", "clearcoat", CULET_MAP_CLEARCOAT, true},
        {"clearcoat", "clearcoatRoughness", CULET_MAP_CLEARCOAT_ROUGHNESS, true},
        {"clearcoat", "clearcoatNormal", CULET_MAP_CLEARCOAT_NORMAL, true},
        {"sheen", "sheenColor", CULET_MAP_SHEEN_COLOR, false},
        {"sheen", "sheenRoughness", CULET_MAP_SHEEN_ROUGHNESS, false},
        {"iridescence", "iridescence", CULET_MAP_IRIDESCENCE, true},
        {"iridescence", "iridescenceThickness", CULET_MAP_IRIDESCENCE_THICKNESS, true},
        {"anisotropy", "anisotropy", CULET_MAP_ANISOTROPY, true},
        {"pbrSpecularGlossiness", "diffuse", CULET_MAP_BASE_COLOR, false},
        {"pbrSpecularGlossiness", "specularGlossiness", CULET_MAP_SPECULAR_COLOR, false},
        {"pbrSpecularGlossiness", "specularGlossiness", CULET_MAP_GLOSSINESS, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char members[256];
        snprintf(members, sizeof members,
                 "'%sTexture': {'index': 0, 'texCoord': 3, 'extensions': {'KHR_texture_transform':"
                 " {'offset': [0.5, 0], 'scale': [2, 3]}}}",
                 cases[i].key);
        fixture file = extended(cases[i].extension, members);
        culet_model *model = fixture_load(&file);
        const model_material *material = &model->materials[0];
        assert_int_equal(model->info.textures, 1);
        assert_int_equal(material->textures[cases[i].kind], 0);
        assert_int_equal(model->textures[0].linear, cases[i].linear);
        assert_int_equal(material->uv_sets[0], 3);
        ASSERT_FLOATS(material->desc.maps[cases[i].kind].transform, 2, 0, 0, 3, 0.5f, 0);
        culet_model_destroy(model);
    }
}

static void specular_glossiness_keeps_its_colours(void **state)
{
    (void)state;
    culet_material_desc desc =
        desc_of("pbrSpecularGlossiness", "'diffuseFactor': [0.1, 0.2, 0.3, 1], 'specularFactor':"
                                         " [1, 0.766, 0.336], 'glossinessFactor': 0.6");
    ASSERT_FLOATS(desc.base_color, 0.1f, 0.2f, 0.3f, 1);
    ASSERT_FLOATS(desc.specular_color, 1, 0.766f, 0.336f);
    ASSERT_FLOATS(&desc.roughness, 0.4f);
    assert_true(desc.metallic == 0 && desc.ior == 0 && desc.specular == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_number_is_read_and_animated),
        cmocka_unit_test(colours_are_read_and_numbers_kept_in_range),
        cmocka_unit_test(each_map_has_its_colour_space_and_transform),
        cmocka_unit_test(specular_glossiness_keeps_its_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
