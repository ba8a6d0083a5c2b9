// KHR_materials_pbrSpecularGlossiness, as metallic-roughness.
#include "fixture.h"

#include "model/glossy.h"

#include <stdio.h>
#include <stdlib.h>

#define BOTH_MAPS "'diffuseTexture': {'index': 0}, 'specularGlossinessTexture': {'index': 1"

// Two primitives, whose materials are alike. Their fallback must not be used.
static culet_model *load_glossy(fixture *file, const char *members)
{
    char material[384], both[1024];
    snprintf(material, sizeof material,
             "{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'metallicFactor': 0.5},"
             " 'extensions': {'KHR_materials_pbrSpecularGlossiness': {%s}}}",
             members);
    snprintf(both, sizeof both, "{'materials': [%s, %s]}", material, material);
    fixture_merge(file, both);
    fixture_merge(file,
                  "{'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0},"
                  " {'attributes': {'POSITION': 0}, 'material': 1}]}]}");
    return fixture_load(file);
}

static void assert_map(const culet_model *model, culet_map_kind kind, uint32_t width,
                       uint32_t height, const uint8_t *expected)
{
    const model_texture *texture = &model->textures[model->materials[0].textures[kind]];
    const model_image *image = &model->images[texture->image];
    assert_int_equal(texture->linear, kind == CULET_MAP_METALLIC_ROUGHNESS);
    assert_true(image->width == width && image->height == height);
    for (size_t i = 0; i < (size_t)4 * width * height; i++)
        if (abs(image->pixels[i] - expected[i]) > 1)
            fail_msg("byte %zu of map %d is %d, not %d", i, kind, image->pixels[i], expected[i]);
}

static void any_metallic_roughness_surface_comes_back(void **state)
{
    (void)state;
    uint32_t random = 1;
    for (int round = 0; round < 1000; round++) {
        float drawn[4], color[3];
        for (int i = 0; i < 4; i++) {
            random = random * 69069 + 1;
            drawn[i] = 0.1f + 0.85f * (float)(random >> 8) / (1 << 24);
        }
        float metallic = round % 10 < 2 ? (float)(round % 10) : drawn[3], most = 0;
        model_glossy glossy = {0};
        for (int i = 0; i < 3; i++) {
            glossy.specular[i] = 0.04f * (1 - metallic) + drawn[i] * metallic;
            most = fmaxf(most, glossy.specular[i]);
        }
        for (int i = 0; i < 3; i++)
            glossy.diffuse[i] = drawn[i] * 0.96f * (1 - metallic) / (1 - most);
        assert_floats(&(float){model_convert_glossy(&glossy, color)}, &metallic, 1);
        assert_floats(color, drawn, 3);
    }
}

static void gold_is_metal(void **state)
{
    (void)state;
    fixture file = fixture_triangle();
    culet_model *model = load_glossy(&file, "'diffuseFactor': [0, 0, 0, 0.5], 'specularFactor': "
                                            "[1, 0.766, 0.336], 'glossinessFactor': 0.6");
    const culet_material_desc *desc = &model->materials[0].desc;
    ASSERT_FLOATS(desc->base_color, 1, 0.766f, 0.336f, 0.5f);
    ASSERT_FLOATS(&desc->metallic, 1);
    ASSERT_FLOATS(&desc->roughness, 0.4f);
    culet_model_destroy(model);
}

static void a_matt_diffuse_map_is_used_as_it_is(void **state)
{
    (void)state;
    fixture file = fixture_triangle();
    fixture_png(&file, 1, 1, (uint8_t[]){1, 2, 3, 4});
    culet_model *model = load_glossy(&file, "'diffuseTexture': {'index': 0}, 'diffuseFactor': [1, "
                                            "0.5, 0, 1], 'specularFactor': [0.04, 0.04, 0.04]");
    assert_int_equal(model->image_count, 1);
    assert_map(model, CULET_MAP_BASE_COLOR, 1, 1, (uint8_t[]){1, 2, 3, 4});
    ASSERT_FLOATS(model->materials[0].desc.base_color, 1, 0.5f, 0, 1);
    ASSERT_FLOATS(&model->materials[0].desc.metallic, 0);
    culet_model_destroy(model);
}

// The diffuse map has a red row and a black one; the other has a column of paint and one of gold.
static fixture with_two_maps(void)
{
    fixture file = fixture_triangle();
    fixture_png(&file, 1, 2, (uint8_t[]){200, 10, 0, 77, 0, 0, 0, 255});
    fixture_png(&file, 2, 1, (uint8_t[]){56, 56, 56, 0, 255, 226, 155, 200});
    return file;
}

static void maps_of_different_sizes_are_converted_by_texel(void **state)
{
    (void)state;
    fixture file = with_two_maps();
    culet_model *model = load_glossy(&file, "'glossinessFactor': 0.5, " BOTH_MAPS "}");
    assert_map(model, CULET_MAP_BASE_COLOR, 2, 2,
               (uint8_t[]){200, 10, 0, 77, 255, 226, 155, 77, 0, 0, 0, 255, 255, 226, 155, 255});
    assert_map(
        model, CULET_MAP_METALLIC_ROUGHNESS, 2, 2,
        (uint8_t[]){255, 255, 0, 255, 255, 155, 255, 255, 255, 255, 0, 255, 255, 155, 255, 255});
    const culet_material_desc *desc = &model->materials[0].desc;
    ASSERT_FLOATS(desc->base_color, 1, 1, 1, 1);
    assert_true(desc->metallic == 1 && desc->roughness == 1);
    assert_int_equal(model->info.textures, 2);
    assert_null(culet_model_omission(model, 0));
    culet_model_destroy(model);
}

// Alpha passes through unconverted, so it shows the filter.
static void the_smaller_map_is_filtered_as_its_sampler_says(void **state)
{
    (void)state;
    const struct {
        const char *members;
        uint8_t alphas[4];
    } cases[] = {
        {"{'samplers': [{}]}", {50, 50, 150, 150}},
        {"{'samplers': [{'wrapS': 33071}]}", {0, 50, 150, 200}},
        {"{'samplers': [{'magFilter': 9728}]}", {0, 0, 200, 200}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture file = fixture_triangle();
        fixture_png(&file, 2, 1, (uint8_t[8]){[7] = 200});
        fixture_png(&file, 4, 1, (uint8_t[16]){0});
        fixture_merge(&file, "{'textures': [{'source': 0, 'sampler': 0}, {'source': 1}]}");
        fixture_merge(&file, cases[i].members);
        culet_model *model = load_glossy(&file, BOTH_MAPS "}");
        uint8_t expected[16] = {0};
        for (int x = 0; x < 4; x++)
            expected[4 * x + 3] = cases[i].alphas[x];
        assert_map(model, CULET_MAP_BASE_COLOR, 4, 1, expected);
        culet_model_destroy(model);
    }
}

static void maps_that_lie_differently_keep_their_own_places(void **state)
{
    (void)state;
    fixture file = with_two_maps();
    culet_model *model = load_glossy(
        &file, BOTH_MAPS ", 'extensions': {'KHR_texture_transform': {'offset': [0.5, 0]}}}");
    assert_map(model, CULET_MAP_METALLIC_ROUGHNESS, 2, 1,
               (uint8_t[]){255, 255, 0, 255, 255, 55, 255, 255});
    const culet_map *maps = model->materials[0].desc.maps;
    ASSERT_FLOATS(maps[CULET_MAP_BASE_COLOR].transform, 1, 0, 0, 1, 0, 0);
    ASSERT_FLOATS(maps[CULET_MAP_METALLIC_ROUGHNESS].transform, 1, 0, 0, 1, 0.5f, 0);
    assert_non_null(culet_model_omission(model, 0));
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_metallic_roughness_surface_comes_back),
        cmocka_unit_test(gold_is_metal),
        cmocka_unit_test(a_matt_diffuse_map_is_used_as_it_is),
        cmocka_unit_test(maps_of_different_sizes_are_converted_by_texel),
        cmocka_unit_test(the_smaller_map_is_filtered_as_its_sampler_says),
        cmocka_unit_test(maps_that_lie_differently_keep_their_own_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
