// Materials, their textures and images, and lights.
#include "fixture.h"

#include "model/light.h"

#include <jpeglib.h>
#include <png.h>
#include <stdlib.h>
#include <webp/encode.h>

#define WITH_MATERIAL(attributes)                                                                  \
    "'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 0" attributes "}}]}]"
#define TEXTURED                                                                                   \
    WITH_MATERIAL("")                                                                              \
    ", 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]"

static const uint8_t pixels[] = {255, 0, 0, 255, 0, 128, 64, 32};

static size_t encode_png(uint8_t bytes[256])
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = 256;
    assert_true(png_image_write_to_memory(&image, bytes, &size, 0, pixels, 0, NULL));
    return size;
}

// Its textures[0] is those pixels, in bufferViews[1].
static fixture textured_triangle(void)
{
    uint8_t png[256];
    fixture file = fixture_triangle();
    fixture_view(&file, png, encode_png(png));
    fixture_merge(&file, "{'images': [{'bufferView': 1, 'uri': ''}], 'textures': [{'source': 0}]}");
    return file;
}

static void the_default_material_is_that_of_gltf(void **state)
{
    (void)state;
    fixture file = fixture_triangle();
    culet_model *model = fixture_load(&file);
    const culet_material_desc *desc = &model->materials[0].desc;
    ASSERT_FLOATS(desc->base_color, 1, 1, 1, 1);
    ASSERT_FLOATS(desc->emissive, 0, 0, 0);
    assert_true(desc->metallic == 1 && desc->roughness == 1 && !desc->unlit);
    culet_model_destroy(model);
}

static void maps_get_their_colour_space_and_factors(void **state)
{
    (void)state;
    fixture file = textured_triangle();
    fixture_merge(
        &file,
        "{" WITH_MATERIAL(
            "") ", 'materials': [{'emissiveFactor': [1, 0.5, 0],"
                " 'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 4}},"
                " 'emissiveTexture': {'index': 0}, 'normalTexture': {'index': 0, 'scale': -2},"
                " 'occlusionTexture': {'index': 0, 'strength': 0.25}, 'pbrMetallicRoughness':"
                " {'metallicFactor': 0.5, 'roughnessFactor': 7, 'baseColorTexture': {'index': 0},"
                "  'metallicRoughnessTexture': {'index': 0}}}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(model->image_count, 1);
    assert_int_equal(model->info.textures, 2);
    assert_int_equal(model->images[0].width, 2);
    assert_memory_equal(model->images[0].pixels, pixels, sizeof pixels);
    const model_material *material = &model->materials[0];
    for (int kind = 0; kind <= CULET_MAP_EMISSIVE; kind++)
        assert_int_equal(model->textures[material->textures[kind]].linear,
                         ((bool[]){false, true, true, true, false})[kind]);
    const culet_material_desc *desc = &material->desc;
    ASSERT_FLOATS(desc->emissive, 4, 2, 0);
    assert_true(desc->metallic == 0.5f && desc->roughness == 1);
    assert_true(desc->normal_scale == -2 && desc->occlusion_strength == 0.25f);
    culet_model_destroy(model);
}

static void any_two_sets_of_uvs_are_used(void **state)
{
    (void)state;
    fixture file = textured_triangle();
    FLOATS(&file, "VEC2", 0, 1, 2, 3, NAN, 5);
    FLOATS(&file, "VEC2", 6, 7, 8, 9, 10, 11);
    FLOATS(&file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
    FLOATS(&file, "VEC4", 2, 0, 0, -1, 0, 1, 0, 1, 1, 0, 0, 1);
    fixture_merge(&file, "{" WITH_MATERIAL(", 'TEXCOORD_0': 2, 'TEXCOORD_5': 1, 'NORMAL': 3, "
                                           "'TANGENT': 4") ","
                                                           " 'materials': [{'normalTexture': "
                                                           "{'index': 0, 'texCoord': -1},"
                                                           "  'pbrMetallicRoughness': "
                                                           "{'baseColorTexture': {'index': 0, "
                                                           "'texCoord': 1, 'extensions':"
                                                           "  {'KHR_texture_transform': "
                                                           "{'texCoord': 5, 'offset': [4, 5], "
                                                           "'scale': [2, 3],"
                                                           "   'rotation': 1.5707963}}}}}]}");
    culet_model *model = fixture_load(&file);
    const culet_map *maps = model->materials[0].desc.maps;
    const culet_mesh_desc *mesh = &model->geometries[0].desc;
    ASSERT_FLOATS(mesh->uvs[maps[CULET_MAP_BASE_COLOR].uv_set], 0, 1, 2, 3, 0, 5);
    ASSERT_FLOATS(mesh->uvs[maps[CULET_MAP_NORMAL].uv_set], 6, 7, 8, 9, 10, 11);
    ASSERT_FLOATS(mesh->tangents, 1, 0, 0, -1, 0, 1, 0, 1);
    ASSERT_FLOATS(maps[CULET_MAP_BASE_COLOR].transform, 0, -2, 3, 0, 4, 5);
    ASSERT_FLOATS(maps[CULET_MAP_NORMAL].transform, 1, 0, 0, 1, 0, 0);
    culet_model_destroy(model);

    file = textured_triangle();
    fixture_merge(&file,
                  "{" WITH_MATERIAL("") ", 'materials': [{'normalTexture': {'index': 0},"
                                        " 'occlusionTexture': {'index': 0, 'texCoord': 1},"
                                        " 'emissiveTexture': {'index': 0, 'texCoord': 2}}]}");
    fixture_refuse(&file, CULET_ERROR_LIMIT, "emissiveTexture.texCoord: is the material's third");
}

static void samplers_follow_opengl(void **state)
{
    (void)state;
    const struct {
        const char *json;
        culet_sampler sampler;
    } cases[] = {
        {"", {0}},
        {"'wrapS': 33071, 'wrapT': 33648.0", {.wrap_u = CULET_CLAMP, .wrap_v = CULET_MIRROR}},
        {"'magFilter': 9728, 'minFilter': 9987", {.nearest_when_magnified = true}},
        {"'minFilter': 9728", {.nearest_when_minified = true, .mips = CULET_MIPS_NONE}},
        {"'minFilter': 9729", {.mips = CULET_MIPS_NONE}},
        {"'minFilter': 9984", {.nearest_when_minified = true, .mips = CULET_MIPS_NEAREST}},
        {"'minFilter': 9985", {.mips = CULET_MIPS_NEAREST}},
        {"'minFilter': 9986", {.nearest_when_minified = true}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char members[128];
        snprintf(members, sizeof members, "{'samplers': [{%s}]}", cases[i].json);
        fixture file = textured_triangle();
        fixture_merge(&file, "{" TEXTURED ", 'textures': [{'source': 0, 'sampler': 0}]}");
        fixture_merge(&file, members);
        culet_model *model = fixture_load(&file);
        culet_sampler read = model->materials[0].desc.maps[0].sampler, right = cases[i].sampler;
        assert_true(read.wrap_u == right.wrap_u && read.wrap_v == right.wrap_v);
        assert_int_equal(read.nearest_when_magnified, right.nearest_when_magnified);
        assert_int_equal(read.nearest_when_minified, right.nearest_when_minified);
        assert_int_equal(read.mips, right.mips);
        culet_model_destroy(model);
    }
}

static void only_the_images_in_use_are_read_and_each_once(void **state)
{
    (void)state;
    uint8_t png[256], *webp;
    write_file(FOLDER "a b.png", png, encode_png(png));
    size_t size = WebPEncodeLosslessRGBA((uint8_t[]){1, 2, 3, 4}, 1, 1, 4, &webp);
    write_file(FOLDER "c.webp", webp, size);
    WebPFree(webp);
    fixture file = fixture_triangle();
    fixture_merge(
        &file,
        "{" WITH_MATERIAL(
            "") ", 'images': [{'uri': 'absent'}, {'uri': 'a%20b.png'},"
                " {'uri': 'a%20b.png'}, {'uri': 'c.webp'}], 'textures': [{'source': 1},"
                " {'source': 2, 'extensions': {'KHR_texture_basisu': {'source': 0}}},"
                " {'source': 0, 'extensions': {'EXT_texture_webp': {'source': 3}}}, {}],"
                " 'materials': [{'normalTexture': {'index': 0}, 'occlusionTexture': {'index': 1},"
                " 'emissiveTexture': {'index': 2}, 'pbrMetallicRoughness': {'baseColorTexture': "
                "{'index': 3}}}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(model->image_count, 2);
    assert_int_equal(model->info.textures, 2);
    assert_memory_equal(model->images[0].pixels, pixels, sizeof pixels);
    assert_memory_equal(model->images[1].pixels, "\1\2\3\4", 4);
    assert_int_equal(model->materials[0].textures[CULET_MAP_BASE_COLOR], UINT32_MAX);
    culet_model_destroy(model);
}

// The mesh must be cooked as it is with its images, or ties in depth could fall otherwise.
static void only_masks_are_read_when_images_are_skipped(void **state)
{
    (void)state;
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    for (uint32_t mode = 0; mode < 3; mode++) {
        fixture file = textured_triangle();
        FLOATS(&file, "VEC2", 0, 1, 2, 3, 4, 5);
        FLOATS(&file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);
        FLOATS(&file, "VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
        fixture_merge(&file, "{" WITH_MATERIAL(", 'TEXCOORD_0': 1, 'NORMAL': 2, 'TANGENT': 3") "}");
        fixture_merge(&file, "{'images': [{'bufferView': 1}, {'uri': 'absent.png'}],"
                             " 'textures': [{'source': 0}, {'source': 1}], 'materials': "
                             "[{'normalTexture': {'index': 1},"
                             " 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]}");
        json_object_set_new(json_array_get(json_object_get(file.json, "materials"), 0), "alphaMode",
                            json_string(modes[mode]));
        fixture_save(&file);
        culet_model *model;
        assert_int_equal(
            culet_model_load(&(culet_model_desc){.path = MODEL_PATH, .skip_images = true}, &model),
            CULET_OK);
        assert_int_equal(model->image_count, mode > 0);
        assert_int_equal(model->materials[0].textures[CULET_MAP_BASE_COLOR] == 0, mode > 0);
        assert_true(model->geometries[0].desc.uvs[0] && model->geometries[0].desc.tangents);
        assert_string_equal(culet_model_file(model, 1), FOLDER "absent.png");
        culet_model_destroy(model);
    }
}

static void assert_embedded_image_is_green(const uint8_t *bytes, size_t size)
{
    fixture file = fixture_triangle();
    fixture_view(&file, bytes, size);
    fixture_merge(&file,
                  "{" TEXTURED ", 'images': [{'bufferView': 1}], 'textures': [{'source': 0}]}");
    culet_model *model = fixture_load(&file);
    const uint8_t *pixel = model->images[0].pixels;
    assert_true(pixel[0] < 8 && pixel[1] > 247 && pixel[2] < 8 && pixel[3] == 255);
    culet_model_destroy(model);
}

static void jpeg_and_webp_may_be_embedded(void **state)
{
    (void)state;
    uint8_t green[] = {0, 255, 0}, *bytes = NULL;
    unsigned long size = 0;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, (JSAMPROW[]){green}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    assert_embedded_image_is_green(bytes, size);
    free(bytes);

    size = WebPEncodeLosslessRGB(green, 1, 1, sizeof green, &bytes);
    assert_embedded_image_is_green(bytes, size);
    WebPFree(bytes);
}

static void bad_images_are_named(void **state)
{
    (void)state;
    uint8_t png[256];
    write_file(FOLDER "cut.png", png, encode_png(png) - 24);
    fixture file = textured_triangle();
    fixture_merge(&file, "{" TEXTURED ", 'images': [{'uri': 'cut.png'}]}");
    fixture_refuse(&file, CULET_ERROR_FORMAT, "images[0]: \"cut.png\": ");
    file = textured_triangle();
    fixture_merge(&file, "{" TEXTURED ", 'images': [{'uri': 'absent.png'}]}");
    fixture_refuse(&file, CULET_ERROR_FILE, "images[0].uri: \"absent.png\": ");
    file = textured_triangle();
    fixture_merge(&file, "{" TEXTURED ", 'images': [{'uri': 'data:,abc', 'name': 'wall'}]}");
    fixture_refuse(&file, CULET_ERROR_FORMAT, "images[0]: \"wall\": ");
}

static void glossy_and_unlit_materials_are_read(void **state)
{
    (void)state;
    fixture file = textured_triangle();
    fixture_merge(
        &file,
        "{" WITH_MATERIAL(
            "") ", 'materials': [{'extensions': {'KHR_materials_unlit': {},"
                " 'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0.5, 0.25, 0, 1],"
                " 'glossinessFactor': 0.75, 'diffuseTexture': {'index': 0}}},"
                " 'normalTexture': {'index': 0}}]}");
    culet_model *model = fixture_load(&file);
    const model_material *material = &model->materials[0];
    ASSERT_FLOATS(material->desc.base_color, 0.5f, 0.25f, 0, 1);
    assert_true(material->desc.metallic == 0 && material->desc.roughness == 0.25f);
    assert_true(material->desc.unlit);
    assert_int_equal(material->textures[CULET_MAP_BASE_COLOR], 0);
    assert_int_equal(model->info.textures, 1);
    culet_model_destroy(model);
}

static void lights_follow_their_nodes(void **state)
{
    (void)state;
    fixture file = fixture_triangle();
    FLOATS(&file, "SCALAR", 0, 1);
    FLOATS(&file, "VEC3", 0, 0, 0, 8, 0, 0);
    fixture_merge(
        &file,
        "{'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'intensity': 10,"
        "  'color': [1, 0.5, 0], 'range': 3, 'spot': {'innerConeAngle': 0.25}}]}},"
        " 'nodes': [{'children': [1]}, {'translation': [0, 2, 0], 'scale': [3, 3, 3],"
        "  'rotation': [-1, 0, 0, 1], 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        "  {'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
        " 'animations': [{'samplers': [{'input': 1, 'output': 2}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]}");
    culet_model *model = fixture_load(&file);
    assert_int_equal(model->info.lights, 1);
    assert_int_equal(culet_model_pose(model, 0, 0.5, NULL), CULET_OK);
    culet_light_desc light = model_posed_light(&model->layout, 0);
    assert_int_equal(light.kind, CULET_LIGHT_SPOT);
    assert_vector(light.position, 4, 2, 0);
    ASSERT_FLOATS(light.direction, 0, -1, 0);
    ASSERT_FLOATS(light.color, 10, 5, 0);
    ASSERT_FLOATS(&light.outer_angle, 0.785398f);
    assert_true(light.range == 3 && light.inner_angle == 0.25f);
    culet_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_material_is_that_of_gltf),
        cmocka_unit_test(maps_get_their_colour_space_and_factors),
        cmocka_unit_test(any_two_sets_of_uvs_are_used),
        cmocka_unit_test(samplers_follow_opengl),
        cmocka_unit_test(only_the_images_in_use_are_read_and_each_once),
        cmocka_unit_test(only_masks_are_read_when_images_are_skipped),
        cmocka_unit_test(jpeg_and_webp_may_be_embedded),
        cmocka_unit_test(bad_images_are_named),
        cmocka_unit_test(glossy_and_unlit_materials_are_read),
        cmocka_unit_test(lights_follow_their_nodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
