#include "fixture.h"

#include "compare.h"

#define MINIZ_NO_ZLIB_COMPATIBLE_NAMES
#include <miniz/miniz.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *path_of(const char *name)
{
    static char path[4096];
    snprintf(path, sizeof path, MODELS "%s", name);
    return path;
}

void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(path_of(name), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *name, const char *text)
{
    write_bytes(name, text, strlen(text));
}

void write_png(const char *name, uint32_t width, uint32_t height, const uint8_t *rgba)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, path_of(name), 0, rgba, 0, NULL));
}

void remove_file(const char *name)
{
    remove(path_of(name));
}

void write_zip(const char *name, const char *const *parts)
{
    mz_zip_archive zip = {0};
    assert_true(mz_zip_writer_init_file(&zip, path_of(name), 0));
    for (; *parts; parts += 2)
        assert_true(
            mz_zip_writer_add_mem(&zip, parts[0], parts[1], strlen(parts[1]), MZ_BEST_SPEED));
    assert_true(mz_zip_writer_finalize_archive(&zip));
    assert_true(mz_zip_end(&zip));
}

void write_3mf(const char *name, const char *model, const char *other)
{
    static const char relationships[] =
        "<Relationships><Relationship Id='r' Target='/3D/3dmodel.model' "
        "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>";
    write_zip(name, (const char *[]){"_rels/.rels", relationships, "3D/3dmodel.model", model,
                                     other ? "3D/Objects/other.model" : NULL, other, NULL});
}

const char *replaced(const char *text, const char *from, const char *to)
{
    static char copies[2][16384];
    static int turn;
    const char *at = strstr(text, from);
    if (!at) {
        fail_msg("there is no \"%s\"", from);
        return text;
    }
    turn = !turn;
    snprintf(copies[turn], sizeof *copies, "%.*s%s%s", (int)(at - text), text, to,
             at + strlen(from));
    return copies[turn];
}

culet_result try_load(const char *name, culet_model_desc desc, culet_model **model)
{
    desc.path = path_of(name);
    return culet_model_load(&desc, model);
}

culet_model *load_with(const char *name, culet_model_desc desc)
{
    culet_error error;
    culet_model *model;
    desc.error = &error;
    if (try_load(name, desc, &model) != CULET_OK)
        fail_msg("%s", error.message);
    if (!desc.skip_images)
        assert_round_trip((culet_model_desc){.path = path_of(name), .root = desc.root},
                          FOLDER "model.culet");
    return model;
}

culet_model *load(const char *name)
{
    return load_with(name, (culet_model_desc){0});
}

culet_model *load_text(const char *name, const char *text)
{
    write_text(name, text);
    return load(name);
}

void refuse_with(const char *name, culet_model_desc desc, culet_result code, const char *message)
{
    culet_error error = {0};
    culet_model *model;
    desc.error = &error;
    culet_result result = try_load(name, desc, &model);
    const char *path = path_of(name);
    if (result != code || strncmp(error.message, path, strlen(path)) != 0 ||
        !strstr(error.message, message))
        fail_msg("%s: wanted %d \"%s\", not %d \"%s\"", name, code, message, result, error.message);
    assert_null(model);
}

void refuse_text(const char *name, const char *text, culet_result code, const char *message)
{
    write_text(name, text);
    refuse_with(name, (culet_model_desc){0}, code, message);
}

culet_model_node node_of(const culet_model *model, uint32_t object)
{
    culet_model_node node;
    assert_true(culet_model_get_node(model, culet_model_object_node(model, object), &node));
    return node;
}

static culet_model_primitive primitive_of(const culet_model *model, uint32_t object, uint32_t index)
{
    culet_model_primitive primitive;
    assert_true(culet_model_get_primitive(model, node_of(model, object).mesh, index, &primitive));
    return primitive;
}

const culet_mesh_desc *geometry_of(const culet_model *model, uint32_t object, uint32_t primitive)
{
    return primitive_of(model, object, primitive).geometry;
}

const model_material *material_of(const culet_model *model, uint32_t object, uint32_t primitive)
{
    return &model->materials[primitive_of(model, object, primitive).material];
}

const model_image *image_of(const culet_model *model, uint32_t object, culet_map_kind kind)
{
    uint32_t texture = material_of(model, object, 0)->textures[kind];
    assert_int_not_equal(texture, MODEL_NONE);
    return &model->images[model->textures[texture].image];
}

void assert_bounds(const culet_model *model, const double min_then_max[6])
{
    double box[6];
    assert_true(culet_model_get_bounds(model, box, box + 3));
    for (int i = 0; i < 6; i++)
        if (!(fabs(box[i] - min_then_max[i]) < 1e-5))
            fail_msg("the bounds are %g %g %g to %g %g %g", box[0], box[1], box[2], box[3], box[4],
                     box[5]);
}

void assert_omits(const culet_model *model, const char *phrase)
{
    const char *first = culet_model_omission(model, 0);
    if (phrase ? !first || !strstr(first, phrase) : first != NULL)
        fail_msg("it omits \"%s\"", first ? first : "nothing");
    assert_null(culet_model_omission(model, 1));
}
