#include "gltf/texture.h"

#include "decode/image.h"
#include "gltf/buffer.h"
#include "gltf/uri.h"

#include <string.h>

typedef struct gltf_packed_image {
    json_t *json;
    gltf_bytes bytes;
    uint32_t textures[2]; // as colour and as data: a place in the model's textures, plus 1
    culet_error error;
} packed_image;

bool gltf_prepare_textures(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    size_t count = gltf_count(doc, "images");
    reader->image_places = gltf_scratch(doc, count, sizeof *reader->image_places);

    // No more are read than there can be textures.
    count = count < CULET_MAX_TEXTURES ? count : CULET_MAX_TEXTURES;
    model->images = gltf_keep(doc, count, sizeof *model->images);
    model->textures = gltf_keep(doc, 2 * count, sizeof *model->textures);
    reader->packed_images = gltf_scratch(doc, count, sizeof *reader->packed_images);
    reader->image_sources = json_object();
    return reader->image_sources ? !doc->failed : gltf_out_of_memory(doc);
}

// ---- Images -------------------------------------------------------------------------------------

// Tools that embed an image may leave its old URI beside the buffer view.
static const char *uri_of(gltf_document *doc, json_t *image)
{
    return gltf_member(image, "bufferView") ? NULL : gltf_string(doc, image, "uri", NULL);
}

static bool fail_image(gltf_reader *reader, uint32_t place)
{
    const packed_image *packed = &reader->packed_images[place];
    const char *name = reader->model->images[place].name;
    if (!*name)
        return gltf_fail_as(reader->doc, packed->error.code, packed->json, NULL, "%s",
                            packed->error.message);
    return gltf_fail_as(reader->doc, packed->error.code, packed->json, NULL, "\"%.200s\": %s", name,
                        packed->error.message);
}

static void count_pixels(gltf_document *doc, json_t *json, const model_image *image)
{
    import_failure failure;
    if (!import_charge_image(&doc->budget, (uint64_t)image->width * image->height * 4, &failure))
        gltf_fail_with(doc, json, NULL, &failure);
}

static void measure_image(gltf_reader *reader, json_t *json, uint32_t place)
{
    gltf_document *doc = reader->doc;
    packed_image *packed = &reader->packed_images[place];
    model_image *image = &reader->model->images[place];
    const char *uri = uri_of(doc, json);
    image->name = gltf_text(doc, json, uri && !gltf_is_data_uri(uri) ? "uri" : "name");
    packed->json = json;
    packed->bytes = uri ? gltf_read_uri(doc, json, UINT64_MAX) : gltf_read_view(doc, json);

    image_size size = {0};
    if (!doc->failed &&
        image_measure(packed->bytes.data, packed->bytes.size, &size, &packed->error) != CULET_OK)
        fail_image(reader, place);
    image->width = size.width;
    image->height = size.height;
    count_pixels(doc, json, image);
}

// Exporters list one file again for each material that uses it, so images go by their source.
uint32_t gltf_read_image(gltf_reader *reader, uint32_t index)
{
    gltf_document *doc = reader->doc;
    uint32_t *known = &reader->image_places[index];
    if (doc->failed)
        return MODEL_NONE;
    if (*known > 0)
        return *known - 1;

    json_t *json = gltf_item(doc, "images", index);
    const char *uri = uri_of(doc, json);
    const uint32_t view[] = {0,
                             gltf_link(doc, json, "bufferView", "bufferViews")}; // unlike any URI
    uint32_t next = reader->model->image_count;
    uint32_t place = uri ? gltf_intern(doc, reader->image_sources, uri, strlen(uri), next)
                         : gltf_intern(doc, reader->image_sources, view, sizeof view, next);
    if (!gltf_within_limit(doc, json, place + 1, CULET_MAX_TEXTURES, "textures"))
        return MODEL_NONE;
    if (place == next)
        measure_image(reader, json, reader->model->image_count++);
    *known = place + 1;
    return place;
}

static bool decode_image(void *user, size_t index)
{
    gltf_reader *reader = user;
    packed_image *packed = &reader->packed_images[index];
    const model_image *image = &reader->model->images[index];
    return image_decode(packed->bytes.data, packed->bytes.size, image->pixels, &packed->error) ==
           CULET_OK;
}

bool gltf_decode_images(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    for (uint32_t i = 0; i < model->image_count; i++) {
        model_image *image = &model->images[i];
        image->pixels = gltf_keep(doc, (size_t)image->width * image->height, 4);
    }
    if (doc->failed)
        return false;
    import_run_jobs(&reader->workers, "decoding images", decode_image, reader, model->image_count);
    for (uint32_t i = 0; i < model->image_count; i++)
        if (reader->packed_images[i].error.code != CULET_OK)
            return fail_image(reader, i);
    return true;
}

// ---- Textures -----------------------------------------------------------------------------------

// OpenGL's numbers. Any other, such as the 0 of some exporters, gives the default.
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static culet_wrap read_wrap(gltf_document *doc, json_t *json, const char *key)
{
    double code = gltf_number(doc, json, key, 0);
    if (code == CLAMP_TO_EDGE)
        return CULET_CLAMP;
    return code == MIRRORED_REPEAT ? CULET_MIRROR : CULET_REPEAT;
}

static culet_sampler read_sampler(gltf_document *doc, json_t *json)
{
    double minified = gltf_number(doc, json, "minFilter", 0);
    culet_sampler sampler = {
        .wrap_u = read_wrap(doc, json, "wrapS"),
        .wrap_v = read_wrap(doc, json, "wrapT"),
        .nearest_when_magnified = gltf_number(doc, json, "magFilter", 0) == NEAREST,
        .nearest_when_minified = minified == NEAREST || minified == NEAREST_MIPMAP_NEAREST ||
                                 minified == NEAREST_MIPMAP_LINEAR,
    };
    if (minified == NEAREST || minified == LINEAR)
        sampler.mips = CULET_MIPS_NONE;
    if (minified == NEAREST_MIPMAP_NEAREST || minified == LINEAR_MIPMAP_NEAREST)
        sampler.mips = CULET_MIPS_NEAREST;
    return sampler;
}

uint32_t gltf_find_image(gltf_reader *reader, json_t *use, model_effect effect,
                         culet_sampler *sampler)
{
    gltf_document *doc = reader->doc;
    gltf_require(doc, use, "index");
    json_t *json = gltf_item(doc, "textures", gltf_link(doc, use, "index", "textures"));
    *sampler =
        read_sampler(doc, gltf_item(doc, "samplers", gltf_link(doc, json, "sampler", "samplers")));
    json_t *webp = gltf_extension(doc, json, "EXT_texture_webp");
    uint32_t index = gltf_link(doc, gltf_member(webp, "source") ? webp : json, "source", "images");
    if (index == GLTF_NONE) {
        const char *extension =
            json_object_iter_key(json_object_iter(gltf_member(json, "extensions")));
        gltf_omit(reader, effect, "textures %s%.80s", extension ? "in " : "without an image",
                  extension ? extension : "");
    }
    return index;
}

uint32_t gltf_make_texture(gltf_reader *reader, uint32_t place, bool linear)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    if (place == MODEL_NONE)
        return MODEL_NONE;
    packed_image *image = &reader->packed_images[place];
    if (image->textures[linear] == 0) {
        model->textures[model->info.textures] = (model_texture){place, linear};
        image->textures[linear] = ++model->info.textures;
        gltf_within_limit(doc, image->json, model->info.textures, CULET_MAX_TEXTURES, "textures");
    }
    return image->textures[linear] - 1;
}
