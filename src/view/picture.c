#include "view/picture.h"

culet_result picture_check_output(context *ctx, culet_output output)
{
    if ((unsigned)output > CULET_RAW_DEPTH)
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "there is no output %d", (int)output);
    return CULET_OK;
}

culet_result picture_check_room(context *ctx, const view_settings *settings, size_t bytes)
{
    if (bytes / PIXEL_BYTES < (size_t)settings->width * settings->height)
        return FAIL(ctx, CULET_ERROR_ARGUMENT,
                    "%zu bytes do not hold a picture of %ux%u, at 4 bytes a pixel", bytes,
                    settings->width, settings->height);
    return CULET_OK;
}

static void convert_depths(const camera *c, unsigned char *pixels, size_t count)
{
    const camera_record projection = camera_project(c, 1, 1, 0);
    for (size_t i = 0; i < count; i++) {
        float depth; // the caller's memory need not be aligned
        memcpy(&depth, pixels + i * PIXEL_BYTES, PIXEL_BYTES);
        depth = camera_distance(&projection, depth);
        memcpy(pixels + i * PIXEL_BYTES, &depth, PIXEL_BYTES);
    }
}

// The GPU blends premultiplied colours, and image files expect straight ones.
static void straighten_alpha(unsigned char *pixels, size_t count)
{
    for (unsigned char *pixel = pixels; pixel < pixels + count * PIXEL_BYTES;
         pixel += PIXEL_BYTES) {
        for (int i = 0; pixel[3] != 0 && pixel[3] != 255 && i < 3; i++) {
            double encoded = pixel[i] / 255.0;
            double linear =
                encoded < 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
            linear = fmin(linear * 255 / pixel[3], 1);
            encoded = linear < 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
            pixel[i] = (unsigned char)lround(encoded * 255);
        }
    }
}

void picture_unpack(const view_settings *settings, culet_output output, const void *source,
                    void *pixels)
{
    const culet_rect *area = &settings->viewport;
    size_t count = (size_t)settings->width * settings->height;
    size_t row_bytes = (size_t)area->width * PIXEL_BYTES;
    if ((size_t)area->width * area->height < count)
        memset(pixels, 0, count * PIXEL_BYTES);
    for (size_t y = 0; source && y < area->height; y++)
        memcpy((char *)pixels + ((area->y + y) * settings->width + area->x) * PIXEL_BYTES,
               (const char *)source + y * row_bytes, row_bytes);
    if (output == CULET_RGBA8)
        straighten_alpha(pixels, count);
    if (output == CULET_DEPTH)
        convert_depths(&settings->camera, pixels, count);
}
