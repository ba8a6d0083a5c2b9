#include "assimp/images.h"

#include "assimp/files.h"
#include "base/workers.h"
#include "decode/image.h"

#include <string.h>

bool assimp_prepare_images(assimp_reader *reader, size_t count)
{
    culet_model *model = reader->model;
    count = count < CULET_MAX_TEXTURES ? count : CULET_MAX_TEXTURES;
    reader->images = assimp_scratch(reader, count, sizeof *reader->images);
    model->images = assimp_keep(reader, count, sizeof *model->images);
    model->textures = assimp_keep(reader, count, sizeof *model->textures);
    return !assimp_failed(reader);
}

assimp_image *assimp_name_image(assimp_reader *reader, const char *name)
{
    uint32_t next = reader->image_count;
    uint32_t place = assimp_intern(reader, reader->image_sources, name, strlen(name), next);
    if (assimp_failed(reader) ||
        !assimp_within_limit(reader, place + 1, CULET_MAX_TEXTURES, "textures"))
        return NULL;
    if (place == next) {
        char *copy = assimp_scratch(reader, strlen(name) + 1, 1);
        if (!copy)
            return NULL;
        reader->images[reader->image_count++].name = memcpy(copy, name, strlen(name) + 1);
    }
    return &reader->images[place];
}

// ---- Decoding -----------------------------------------------------------------------------------

static const char *last_part(const char *name)
{
    const char *part = name;
    for (; *name; name++)
        part = strchr("/\\*", *name) ? name + 1 : part;
    return part;
}

// Exporters may give an embedded image another folder than its material does.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    const struct aiTexture *found = NULL;
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (strcmp(texture->mFilename.data, name) == 0)
            return texture;
        if (!found && strcmp(last_part(texture->mFilename.data), last_part(name)) == 0)
            found = texture;
    }
    return found;
}

static void omit_image(assimp_reader *reader, const assimp_image *image, const char *cause)
{
    assimp_omit(reader, image->effect, "the texture \"%.100s\" (%.120s)", last_part(image->name),
                cause);
}

static void measure_image(assimp_reader *reader, assimp_image *image)
{
    const struct aiTexture *embedded = find_embedded(reader->scene, image->name);
    const char *path = embedded ? NULL : assimp_locate(reader, image->name, image->is_needed);
    const char *cause = "not found within the root";
    if (!image->is_needed)
        return;
    if (embedded)
        image->bytes = (assimp_bytes){(uint8_t *)embedded->pcData, embedded->mWidth};
    else if (path)
        image->bytes = assimp_read_file(reader, path, &cause);
    if (assimp_failed(reader))
        return;

    image_size size;
    if (!image->bytes.data) {
        omit_image(reader, image, cause);
    } else if (image_measure(image->bytes.data, image->bytes.size, &size, &image->error) ==
                   CULET_OK &&
               import_charge_image(&reader->budget, (uint64_t)size.width * size.height * 4,
                                   &reader->failure)) {
        image->width = size.width;
        image->height = size.height;
    }
}

static uint8_t grey_of(const uint8_t *texel)
{
    return (uint8_t)((texel[0] + 2 * texel[1] + texel[2]) / 4);
}

// The formats do not say what kind of bump map or of opacity map an image is, but its texels do.
static void classify(assimp_image *image)
{
    size_t count = (size_t)image->width * image->height, bluish = 0;
    size_t clear[2] = {0}, partial[2] = {0}; // by grey, and by alpha
    for (const uint8_t *texel = image->pixels; texel < image->pixels + 4 * count; texel += 4) {
        const uint8_t opacities[2] = {grey_of(texel), texel[3]};
        image->has_alpha |= texel[3] < 255;
        bluish += texel[2] > texel[0] + 16 && texel[2] > texel[1] + 16;
        for (int i = 0; i < 2; i++) {
            clear[i] += opacities[i] < 16;
            partial[i] += opacities[i] >= 16 && opacities[i] < 240;
        }
    }
    image->is_normal_map = bluish > count / 4;
    image->is_translucent = partial[image->has_alpha] > clear[image->has_alpha];
}

static bool decode_image(void *images, size_t index)
{
    assimp_image *image = (assimp_image *)images + index;
    if (!image->pixels)
        return true;
    if (image_decode(image->bytes.data, image->bytes.size, image->pixels, &image->error) ==
        CULET_OK)
        classify(image);
    else
        image->pixels = NULL;
    return true;
}

bool assimp_decode_images(assimp_reader *reader)
{
    assimp_image *images = reader->images, *end = images + reader->image_count;
    for (assimp_image *image = images; image < end && !assimp_failed(reader); image++)
        measure_image(reader, image);
    for (assimp_image *image = images; image < end; image++)
        if (image->width > 0)
            image->pixels = assimp_keep(reader, (size_t)image->width * image->height, 4);
    if (assimp_failed(reader))
        return false;
    import_workers workers = {reader->desc->threads, reader->desc->progress};
    import_run_jobs(&workers, "decoding images", decode_image, images, reader->image_count);
    for (const assimp_image *image = images; image < end; image++)
        if (image->error.code == CULET_ERROR_FORMAT)
            omit_image(reader, image, image->error.message);
        else if (image->error.code != CULET_OK)
            assimp_fail(reader, image->error.code, "\"%.200s\": %.200s", image->name,
                        image->error.message);
    return !assimp_failed(reader);
}

// ---- Textures -----------------------------------------------------------------------------------

// The texel of `from` that lies where the given one of `to` does.
static const uint8_t *texel_at(const assimp_image *from, const model_image *to, size_t x, size_t y)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    return from ? from->pixels + 4 * (y * from->height / to->height * from->width +
                                      x * from->width / to->width)
                : white;
}

static void combine(const assimp_recipe *recipe, const model_image *image)
{
    uint8_t *texel = image->pixels;
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++, texel += 4) {
            memcpy(texel, texel_at(recipe->color, image, x, y), 4);
            // These are the channels of a packed map too.
            if (recipe->green)
                texel[1] = texel_at(recipe->green, image, x, y)[1];
            if (recipe->blue)
                texel[2] = texel_at(recipe->blue, image, x, y)[2];
            const uint8_t *opacity = texel_at(recipe->opacity, image, x, y);
            if (recipe->opacity)
                texel[3] = recipe->opacity->has_alpha ? opacity[3] : grey_of(opacity);
        }
}

// It is as wide and as high as the largest of its sources.
static void make_image(assimp_reader *reader, const assimp_recipe *recipe, model_image *image)
{
    const assimp_image *sources[] = {recipe->opacity, recipe->blue, recipe->green, recipe->color};
    const char *name = "";
    for (size_t i = 0; i < sizeof sources / sizeof(assimp_image *); i++) {
        if (!sources[i])
            continue;
        name = sources[i]->name;
        image->width = sources[i]->width > image->width ? sources[i]->width : image->width;
        image->height = sources[i]->height > image->height ? sources[i]->height : image->height;
    }
    image->name = assimp_keep_text(reader, name);
    size_t count = (size_t)image->width * image->height;
    if (recipe->color && !recipe->green && !recipe->blue && !recipe->opacity) {
        image->pixels = recipe->color->pixels;
    } else if (!assimp_failed(reader) &&
               import_charge_image(&reader->budget, 4 * count, &reader->failure)) {
        image->pixels = assimp_keep(reader, count, 4);
        if (image->pixels)
            combine(recipe, image);
    }
}

uint32_t assimp_make_texture(assimp_reader *reader, assimp_recipe recipe, bool linear)
{
    culet_model *model = reader->model;
    if (recipe.opacity == recipe.color)
        recipe.opacity = NULL;
    if (!recipe.color && !recipe.green && !recipe.blue && !recipe.opacity)
        return MODEL_NONE;
    const uintptr_t key[] = {(uintptr_t)recipe.color, (uintptr_t)recipe.green,
                             (uintptr_t)recipe.blue, (uintptr_t)recipe.opacity, linear};
    uint32_t next = model->info.textures;
    uint32_t place = assimp_intern(reader, reader->texture_keys, key, sizeof key, next);
    if (place != next)
        return place;
    if (!assimp_within_limit(reader, next + 1, CULET_MAX_TEXTURES, "textures"))
        return MODEL_NONE;
    make_image(reader, &recipe, &model->images[model->image_count++]);
    model->textures[model->info.textures++] = (model_texture){place, linear};
    return place;
}
