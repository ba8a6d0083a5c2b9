#include "view/options.h"

#include "scene/transform.h"

#define FURTHEST_PLANE 1e30

_Static_assert((int)MAX_PLANES == CULET_MAX_CLIP_PLANES, "a record holds them all");

static bool has_normal(const double plane[4])
{
    return plane[0] != 0 || plane[1] != 0 || plane[2] != 0;
}

float options_widest(const gpu_device *gpu, float by_hardware)
{
    if (gpu->info.raster == CULET_RASTER_COMPUTE)
        return INFINITY;
    return gpu->info.wide_lines ? by_hardware : 1;
}

static culet_result check_width(const gpu_device *gpu, const char *label, const char *name,
                                float width, float widest)
{
    if (width != 0 && !(width >= 1 && width <= CULET_MAX_LINE_WIDTH))
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT, "view \"%s\": %s is %g, not from 1 to %d",
                    label, name, width, CULET_MAX_LINE_WIDTH);
    widest = options_widest(gpu, widest);
    if (width > widest)
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED,
                    "view \"%s\": %s is %g, and the device's hardware rasterizer allows %g", label,
                    name, width, widest);
    return CULET_OK;
}

culet_result options_check(const gpu_device *gpu, const char *label,
                           const culet_draw_options *options)
{
    for (int i = 0; i < MAX_PLANES; i++) {
        const double *plane = options->clip_planes[i];
        if (!vec3_finite(vec3_from(plane)) || !isfinite(plane[3]) ||
            (!has_normal(plane) && plane[3] != 0))
            return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT,
                        "view \"%s\": clip plane %d is not finite, or its A, B and C are all 0",
                        label, i);
    }
    TRY(check_width(gpu, label, "line_width", options->line_width, gpu->limits.lineWidthRange[1]));
    return check_width(gpu, label, "point_size", options->point_size,
                       gpu->limits.pointSizeRange[1]);
}

bool options_clip(const culet_draw_options *options)
{
    for (int i = 0; i < MAX_PLANES; i++)
        if (has_normal(options->clip_planes[i]))
            return true;
    return false;
}

static float4 plane_from(vec3 eye, const double plane[4])
{
    double largest = fmax(fmax(fabs(plane[0]), fabs(plane[1])), fabs(plane[2]));
    vec3 normal = {plane[0] / largest, plane[1] / largest, plane[2] / largest};
    double length = vec3_fast_length(normal);
    double offset = (vec3_dot(normal, eye) + plane[3] / largest) / length;
    float3 unit = narrow(vec3_scale(normal, 1 / length));
    return (float4){unit.x, unit.y, unit.z,
                    (float)fmin(fmax(offset, -FURTHEST_PLANE), FURTHEST_PLANE)};
}

static options_record describe_subset(const culet_draw_options *options,
                                      const camera_record *projection)
{
    options_record record = {.layers = options->layers ? options->layers : UINT32_MAX};
    vec3 eye = vec3_add(widen(projection->eye_high), widen(projection->eye_low));
    for (int i = 0; i < MAX_PLANES; i++)
        if (has_normal(options->clip_planes[i]))
            record.planes[record.plane_count++] = plane_from(eye, options->clip_planes[i]);
    return record;
}

options_record options_for_picture(const culet_draw_options *options, const culet_look *look,
                                   const camera_record *projection)
{
    const float *cap = look->cap_color;
    options_record record = describe_subset(options, projection);
    record.cap_color = (float4){cap[0], cap[1], cap[2], cap[3]};
    record.is_two_sided = options->two_sided;
    record.line_width = MAX(options->line_width, 1);
    record.point_size = MAX(options->point_size, 1);
    record.line_reach = (MAX(record.line_width, record.point_size) + 1) / 2;
    return record;
}

options_record options_for_casters(const culet_draw_options *options,
                                   const camera_record *projection)
{
    options_record record = describe_subset(options, projection);
    record.is_two_sided = true;
    return record;
}
