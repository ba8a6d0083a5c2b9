#include "values.h"

#include "common/vec3.h"
#include "options.h"
#include "shapes.h"
#include "text.h"

#include <math.h>
#include <string.h>

enum { MAX_FRAMES = 10000000, MAX_MEMORY_MIB = 1 << 20, MAX_THREADS = 1024, MAX_PACE = 1000 };
static const double max_seconds = 1e9, min_fps = 1e-3, min_factor = 1e-9, max_factor = 1e9;

static bool read_number(const char *text, double *value)
{
    return parse_finite_numbers(text, 0, 1, value);
}

bool parse_color(const char *text, double rgba[4])
{
    rgba[3] = 1;
    if (!parse_finite_numbers(text, ',', 3, rgba) && !parse_finite_numbers(text, ',', 4, rgba))
        return false;
    for (int i = 0; i < 4; i++)
        if (rgba[i] < 0 || rgba[i] > 1)
            return false;
    return true;
}

bool parse_either(const char *text, const char *first, const char *second, bool *is_second)
{
    *is_second = strcmp(text, second) == 0;
    return *is_second || strcmp(text, first) == 0;
}

static bool add_mode(command_options *options, const char *text, size_t length)
{
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        const char *name = mode_name((culet_mode)mode);
        if (strlen(name) == length && strncmp(text, name, length) == 0) {
            options->view.mode = (culet_mode)mode;
            options->modes |= 1u << mode;
            return true;
        }
    }
    return false;
}

bool read_modes(void *parsed, const char *text)
{
    command_options *options = parsed;
    options->modes = 0;
    for (;; text++) {
        size_t length = strcspn(text, ",");
        if (!add_mode(options, text, length))
            return false;
        text += length;
        if (!*text)
            return true;
    }
}

bool read_raster(void *parsed, const char *text)
{
    command_options *options = parsed;
    for (options->raster = 0; options->raster <= CULET_RASTER_COMPUTE; options->raster++)
        if (strcmp(text, culet_raster_name(options->raster)) == 0)
            return true;
    return false;
}

bool read_size(void *parsed, const char *text)
{
    command_options *options = parsed;
    options->has_size = true;
    return parse_view_size(text, &options->view.width, &options->view.height);
}

bool read_lod(void *parsed, const char *text)
{
    command_options *options = parsed;
    double pixels;
    if (!read_number(text, &pixels) || pixels < 0 || pixels > CULET_MAX_VIEW_SIZE)
        return false;
    options->has_lod = true;
    options->view.lod_pixels = (float)pixels;
    return true;
}

bool read_samples(void *parsed, const char *text)
{
    return parse_count(text, CULET_MAX_SAMPLES, &((command_options *)parsed)->view.look.samples);
}

bool read_taa(void *parsed, const char *text)
{
    command_options *options = parsed;
    options->has_taa = true;
    return parse_either(text, "off", "on", &options->view.look.temporal);
}

bool read_render_scale(void *parsed, const char *text)
{
    double share;
    if (!read_number(text, &share) || share < 0.25 || share > 1)
        return false;
    ((command_options *)parsed)->view.look.render_scale = (float)share;
    return true;
}

bool read_shadows(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_either(text, "on", "off", &options->view.look.no_shadows);
}

bool read_lamp_shadows(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_either(text, "off", "on", &options->view.look.lamp_shadows);
}

bool read_ao(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_either(text, "on", "off", &options->view.look.no_ambient_occlusion);
}

bool read_auto_exposure(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_either(text, "on", "off", &options->view.look.no_auto_exposure);
}

static bool read_factor(const char *text, float *factor)
{
    double given;
    if (!read_number(text, &given) || given < min_factor || given > max_factor)
        return false;
    *factor = (float)given;
    return true;
}

bool read_exposure(void *parsed, const char *text)
{
    return read_factor(text, &((command_options *)parsed)->view.look.exposure);
}

bool read_environment_intensity(void *parsed, const char *text)
{
    return read_factor(text, &((command_options *)parsed)->scene.environment_intensity);
}

bool read_environment_rotation(void *parsed, const char *text)
{
    command_options *options = parsed;
    double degrees;
    if (!read_number(text, &degrees))
        return false;
    options->scene.environment_rotation = (float)(fmod(degrees, 360) * PI / 180);
    return true;
}

bool read_background(void *parsed, const char *text)
{
    command_options *options = parsed;
    culet_look *look = &options->view.look;
    look->plain_background = strcmp(text, "sky") != 0;
    memset(look->background, 0, sizeof look->background);
    if (!look->plain_background || strcmp(text, "none") == 0)
        return true;
    double rgba[4];
    if (!parse_color(text, rgba))
        return false;
    for (int i = 0; i < 4; i++)
        look->background[i] = i < 3 ? shape_linear_channel((float)rgba[i]) : (float)rgba[i];
    return true;
}

bool read_sun(void *parsed, const char *text)
{
    command_options *options = parsed;
    double xyz[3];
    if (!parse_finite_numbers(text, ',', 3, xyz))
        return false;
    // Scaled, so that any length fits a float.
    double longest = fmax(fabs(xyz[0]), fmax(fabs(xyz[1]), fabs(xyz[2])));
    for (int i = 0; i < 3 && longest > 0; i++)
        options->scene.to_sun[i] = (float)(xyz[i] / longest);
    return longest > 0;
}

bool read_frames(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_count(text, MAX_FRAMES, &options->frames);
}

bool read_warm_up(void *parsed, const char *text)
{
    command_options *options = parsed;
    uint32_t *frames = &options->warm_up;
    return parse_count(text, MAX_FRAMES, frames) && *frames >= MIN_WARM_UP;
}

bool read_views(void *parsed, const char *text)
{
    return parse_count(text, CULET_MAX_BATCH_CAMERAS, &((command_options *)parsed)->views);
}

bool read_memory(void *parsed, const char *text)
{
    return parse_count(text, MAX_MEMORY_MIB, &((command_options *)parsed)->memory);
}

bool read_threads(void *parsed, const char *text)
{
    return parse_count(text, MAX_THREADS, &((command_options *)parsed)->threads);
}

bool read_pace(void *parsed, const char *text)
{
    return parse_count(text, MAX_PACE, &((command_options *)parsed)->pace);
}

bool read_fps(void *parsed, const char *text)
{
    command_options *options = parsed;
    return read_number(text, &options->fps) && options->fps >= min_fps;
}

bool read_time(void *parsed, const char *text)
{
    command_options *options = parsed;
    double *seconds = &options->scene.start_seconds;
    return read_number(text, seconds) && fabs(*seconds) <= max_seconds;
}

bool read_count(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_count(text, CULET_MAX_INSTANCES, &options->scene.count);
}

bool read_seed(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_whole_numbers(text, 0, 1, &options->scene.seed);
}

bool read_object(void *parsed, const char *text)
{
    command_options *options = parsed;
    return parse_count(text, UINT32_MAX, &options->object);
}

bool read_pick(void *parsed, const char *text)
{
    enum { MAX_REACH = (CULET_MAX_PICK_SIZE - 1) / 2 };
    uint64_t values[3] = {0};
    if (!parse_whole_numbers(text, ',', 2, values) && !parse_whole_numbers(text, ',', 3, values))
        return false;
    if (values[0] >= CULET_MAX_VIEW_SIZE || values[1] >= CULET_MAX_VIEW_SIZE ||
        values[2] > MAX_REACH)
        return false;
    int32_t reach = (int32_t)values[2];
    uint32_t side = 2 * (uint32_t)reach + 1;
    ((command_options *)parsed)->pick =
        (culet_area){(int32_t)values[0] - reach, (int32_t)values[1] - reach, side, side};
    return true;
}

bool read_paint(void *parsed, const char *text)
{
    command_options *options = parsed;
    static const char with_mip[] = "hzb:";
    uint64_t mip = 0;
    if (strncmp(text, with_mip, strlen(with_mip)) == 0 &&
        parse_whole_numbers(text + strlen(with_mip), 0, 1, &mip) && mip <= UINT32_MAX)
        text = paint_name(CULET_PAINT_HZB);
    options->hzb_mip = (uint32_t)mip;
    for (int paint = 0; paint < PAINT_COUNT; paint++) {
        if (strcmp(text, paint_name((culet_paint)paint)) == 0) {
            options->paint = (culet_paint)paint;
            return true;
        }
    }
    return false;
}
