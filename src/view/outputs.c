#include "view/outputs.h"

#include "gpu/capabilities.h"
#include "view/view.h"

// The caller's memory need not be aligned, so all of these copy in and out.
static void convert_depths(const view_settings *settings, unsigned char *bytes, size_t count)
{
    const view_volume volume = view_volume_of(settings);
    const camera_record projection = projection_of(&volume, 0);
    enum { RUN = 256 }; // a fixed length lets the compiler use vectors
    float depths[RUN] = {0};
    for (size_t first = 0; first < count; first += RUN) {
        size_t length = MIN(count - first, RUN) * sizeof *depths;
        memcpy(depths, bytes + first * sizeof *depths, length);
        for (size_t i = 0; i < RUN; i++)
            depths[i] = distance_of_depth(projection.depth, depths[i]);
        memcpy(bytes + first * sizeof *depths, depths, length);
    }
}

// The GPU blends premultiplied colours, and image files expect straight ones.
unsigned char output_straighten(unsigned char channel, unsigned char alpha)
{
    if (alpha == 0 || alpha == 255)
        return channel;
    double encoded = channel / 255.0;
    double linear = encoded < 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
    linear = fmin(linear * 255 / alpha, 1);
    encoded = linear < 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (unsigned char)lround(encoded * 255);
}

static void straighten_alpha(const view_settings *settings, unsigned char *bytes, size_t count)
{
    if (!settings->no_scene && !output_may_be_translucent(&settings->look))
        return;
    for (unsigned char *pixel = bytes; pixel < bytes + count * 4; pixel += 4)
        for (int i = 0; pixel[3] != 255 && i < 3; i++)
            pixel[i] = output_straighten(pixel[i], pixel[3]);
}

// None is negative or infinite. From the back, so that none is overwritten before it is read.
static void widen_halves(const view_settings *settings, unsigned char *bytes, size_t count)
{
    (void)settings;
    for (size_t i = 4 * count; i-- > 0;) {
        uint16_t half;
        memcpy(&half, bytes + i * sizeof half, sizeof half);
        uint32_t exponent = half >> 10 & 31;
        uint32_t fraction = half & 1023;
        float value = exponent ? (float)(1024 + fraction) * (float)(1U << exponent) * 0x1p-25F
                               : (float)fraction * 0x1p-24F;
        memcpy(bytes + i * sizeof value, &value, sizeof value);
    }
}

#define STORED (USAGE(STORAGE) | USAGE(SAMPLED))
#define DRAWN_AND_STORED (USAGE(COLOR_ATTACHMENT) | STORED)

static const output_desc outputs[] = {
    [CULET_RGBA8] = {"colour", CULET_RGBA8, COLOR_FORMAT, COLOR_BLEND_FORMAT, DRAWN_AND_STORED,
                     BY_RESOLVE, .texel_bytes = 4, .pixel_bytes = 4, .convert = straighten_alpha,
                     .packing = PACK_COLORS},
    [CULET_DEPTH] = {"distance", CULET_RAW_DEPTH, .texel_bytes = 4, .pixel_bytes = 4,
                     .convert = convert_depths, .packing = PACK_DISTANCES},
    [CULET_IDS] = {"ids", CULET_IDS, ID_FORMAT, .usage = STORED, .writer = BY_SHADE, .binding = 6,
                   .texel_bytes = 4, .pixel_bytes = 4, .packing = PACK_INTEGERS},
    [CULET_RAW_DEPTH] = {"depth", CULET_RAW_DEPTH, DEPTH_FORMAT,
                         .usage =
                             USAGE(DEPTH_STENCIL_ATTACHMENT) | USAGE(SAMPLED) | USAGE(TRANSFER_DST),
                         .writer = BY_RASTER, .texel_bytes = 4, .pixel_bytes = 4,
                         .packing = PACK_FLOATS},
    [CULET_LINEAR] = {"light", CULET_LINEAR, LIGHT_FORMAT, .usage = DRAWN_AND_STORED,
                      .writer = BY_SHADE, .binding = 5, .texel_bytes = 8, .pixel_bytes = 16,
                      .convert = widen_halves, .packing = PACK_VECTORS},
    [CULET_NORMALS] = {"normals", CULET_NORMALS, VK_FORMAT_R32G32B32A32_SFLOAT, .usage = STORED,
                       .writer = ON_REQUEST, .texel_bytes = 16, .pixel_bytes = 12,
                       .packing = PACK_FLOATS},
    [CULET_MOTION] = {"motion", CULET_MOTION, VK_FORMAT_R32G32_SFLOAT, .usage = STORED,
                      .writer = ON_REQUEST, .texel_bytes = 8, .pixel_bytes = 8,
                      .packing = PACK_FLOATS},
    [CULET_BASE_COLOR] = {"base colour", CULET_BASE_COLOR, VK_FORMAT_R8G8B8A8_UNORM,
                          .usage = STORED, .writer = ON_REQUEST, .texel_bytes = 4, .pixel_bytes = 4,
                          .packing = PACK_COLORS},
};

_Static_assert(COUNT_OF(outputs) <= MAX_OUTPUTS, "a view has a place for each");

const output_desc *output_desc_of(culet_output output)
{
    return (unsigned)output < COUNT_OF(outputs) ? &outputs[output] : NULL;
}

culet_result output_check(context *ctx, culet_output output)
{
    if (!output_desc_of(output))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "there is no output %d", (int)output);
    return CULET_OK;
}

culet_result output_check_room(context *ctx, const view_settings *settings, culet_output output,
                               size_t bytes)
{
    uint32_t pixel_bytes = outputs[output].pixel_bytes;
    if (bytes / pixel_bytes < (size_t)settings->width * settings->height)
        return FAIL(ctx, CULET_ERROR_ARGUMENT,
                    "%zu bytes do not hold a picture of %ux%u, at %u bytes a pixel", bytes,
                    settings->width, settings->height, pixel_bytes);
    return CULET_OK;
}

static void copy_row(char *to, size_t kept_bytes, const char *from, size_t texel_bytes,
                     size_t count)
{
    if (kept_bytes == texel_bytes)
        memcpy(to, from, count * texel_bytes);
    else
        for (size_t i = 0; i < count; i++)
            memcpy(to + i * kept_bytes, from + i * texel_bytes, kept_bytes);
}

void output_unpack(const view_settings *settings, culet_output output, const void *texels,
                   void *pixels)
{
    const output_desc *desc = &outputs[output];
    const culet_rect *area = &settings->viewport;
    size_t count = (size_t)settings->width * settings->height;
    size_t kept = MIN(desc->texel_bytes, desc->pixel_bytes);
    if ((size_t)area->width * area->height < count)
        memset(pixels, 0, count * kept);
    for (size_t y = 0; texels && y < area->height; y++)
        copy_row((char *)pixels + ((area->y + y) * settings->width + area->x) * kept, kept,
                 (const char *)texels + y * area->width * desc->texel_bytes, desc->texel_bytes,
                 area->width);
    if (desc->convert)
        desc->convert(settings, pixels, count);
}
