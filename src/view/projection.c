#include "view/projection.h"

#include "scene/transform.h"

static vec3 across(const view_volume *volume, double right, double up)
{
    return vec3_add(vec3_scale(volume->right, right), vec3_scale(volume->up, up));
}

view_volume volume_of(const camera *c, uint32_t width, uint32_t height)
{
    const camera_lens *lens = &c->lens;
    double half_height = c->half_height;
    double half_width =
        lens->aspect != 0 ? half_height * lens->aspect : half_height * width / height;
    double pixel[2] = {2 * half_width / width, 2 * half_height / height};
    view_volume volume = {
        .eye = c->eye,
        .right = c->right,
        .up = c->up,
        .forward = c->forward,
        .is_parallel = c->is_orthographic,
        .near_plane = c->near_plane,
        .far_plane = c->far_plane,
        .pixel = fmax(pixel[0], pixel[1]),
        .pixels_a_unit = 1 / fmin(pixel[0], pixel[1]),
        .center = {2 * half_width * lens->shift[0], 2 * half_height * lens->shift[1]},
        .half_size = {half_width, half_height},
        .jitter = {pixel[0] * lens->jitter[0], -pixel[1] * lens->jitter[1]},
        .width = width,
        .height = height,
    };
    if (c->is_panorama) { // its faces have the far plane, and its corners lie beyond that
        volume.half_size[0] = volume.half_size[1] = 1;
        volume.pixel = fmax(2 * PI / width, PI / height);
        volume.far_plane = INFINITY;
    }
    if (volume.is_parallel) {
        volume.eye = vec3_add(volume.eye, across(&volume, volume.center[0], volume.center[1]));
        volume.center[0] = volume.center[1] = 0;
    }
    volume.corner =
        hypot(fabs(volume.center[0]) + half_width, fabs(volume.center[1]) + half_height);
    return volume;
}

view_volume volume_of_box(camera pose, double half_size, double near_plane, double far_plane,
                          uint32_t pixels)
{
    const camera box = {pose.eye,
                        pose.right,
                        pose.up,
                        pose.forward,
                        .is_orthographic = true,
                        .half_height = half_size,
                        .near_plane = near_plane,
                        .far_plane = far_plane};
    return volume_of(&box, pixels, pixels);
}

// What the GPU's positions are relative to.
static vec3 origin_of(const view_volume *volume)
{
    vec3 jitter = across(volume, volume->jitter[0], volume->jitter[1]);
    return volume->is_parallel ? vec3_add(volume->eye, jitter) : volume->eye;
}

// Where the middle of the samples is, right of the axis through that point or above it.
static double middle_of(const view_volume *volume, int side)
{
    return volume->is_parallel ? 0 : volume->center[side] + volume->jitter[side];
}

void volume_span(const view_volume *volume, vec3 direction, double *least, double *most)
{
    vec3 middle = across(volume, middle_of(volume, 0), middle_of(volume, 1));
    double ahead = vec3_dot(direction, vec3_add(volume->forward, middle));
    double spread = volume->half_size[0] * fabs(vec3_dot(direction, volume->right)) +
                    volume->half_size[1] * fabs(vec3_dot(direction, volume->up));
    *least = ahead - spread;
    *most = ahead + spread;
}

void volume_map_to_box(const view_volume *from, const view_volume *box, float4 rows[3])
{
    double range = box->far_plane - box->near_plane;
    const vec3 axes[] = {vec3_scale(box->right, 1 / box->pixel),
                         vec3_scale(box->up, -1 / box->pixel),
                         vec3_scale(box->forward, -1 / range)};
    const double origins[] = {box->width / 2.0, box->height / 2.0, box->far_plane / range};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        double offset = origins[i] + vec3_dot(axes[i], vec3_sub(origin_of(from), box->eye));
        rows[i] = (float4){(float)axes[i].x, (float)axes[i].y, (float)axes[i].z, (float)offset};
    }
}

// Depth is reversed, 1 at the near plane and 0 at the far one, where floats are densest.
static float4 depth_terms(const view_volume *volume)
{
    double range = volume->far_plane - volume->near_plane;
    if (volume->is_parallel)
        return (float4){(float)(-1 / range), (float)(volume->far_plane / range), 0, 1};
    double share = volume->near_plane / range; // 0 without a far plane
    return (float4){(float)-share, (float)(volume->near_plane * (1 + share)), 1, 0};
}

// A picture that is off centre is a sheared one, so its rows lean along the axis.
static float3 clip_row(const view_volume *volume, vec3 axis, int side, double sign)
{
    vec3 sheared = vec3_sub(axis, vec3_scale(volume->forward, middle_of(volume, side)));
    return narrow(vec3_scale(sheared, sign / volume->half_size[side]));
}

camera_record projection_of(const view_volume *volume, uint32_t subpixel_bits)
{
    uint32_t longer_side = MAX(volume->width, volume->height);
    camera_record record = {
        .depth = depth_terms(volume),
        .x_row = clip_row(volume, volume->right, 0, 1),
        .y_row = clip_row(volume, volume->up, 1, -1), // Vulkan's y points down
        .forward = narrow(volume->forward),
        // One step of the rasterizer's grid, and the rounding of a coordinate on the way there.
        .snap = ldexpf(1, -(int)subpixel_bits) + ldexpf((float)longer_side, -21),
        .size = {(float)volume->width, (float)volume->height},
        .to_center = narrow(across(volume, middle_of(volume, 0), middle_of(volume, 1))),
        .x_step = narrow(across(volume, volume->half_size[0], 0)),
        .y_step = narrow(across(volume, 0, -volume->half_size[1])),
        .pixel = (float)volume->pixel,
    };
    split_point(origin_of(volume), &record.eye_high, &record.eye_low);
    return record;
}

frustum projection_frustum(const camera_record *projection, double margin)
{
    const double rounding = 1.0 / (1 << 18);
    const camera_record *c = projection;
    vec3 forward = widen(c->forward);
    const plane x = {.normal = vec3_scale(widen(c->x_row), c->size.x / (c->size.x + margin))};
    const plane y = {.normal = vec3_scale(widen(c->y_row), c->size.y / (c->size.y + margin))};
    const plane z = {.normal = vec3_scale(forward, c->depth.x), .offset = c->depth.y};
    const plane w = {.normal = vec3_scale(forward, c->depth.z), .offset = c->depth.w};
    const struct {
        const plane *row;
        double sign, w_share;
    } sides[PLANE_COUNT] = {{&x, 1, 1}, {&x, -1, 1}, {&z, -1, 1},
                            {&y, 1, 1}, {&y, -1, 1}, {&z, 1, 0}};

    frustum result = {.eye = vec3_add(widen(c->eye_high), widen(c->eye_low)), .count = PLANE_COUNT};
    for (int i = 0; i < PLANE_COUNT; i++) {
        const plane *row = sides[i].row;
        double share = sides[i].w_share;
        result.planes[i] = (plane){
            vec3_add(vec3_scale(row->normal, sides[i].sign), vec3_scale(w.normal, share)),
            row->offset * sides[i].sign + w.offset * share,
            (vec3_length(row->normal) + vec3_length(w.normal) * share) * rounding,
            (fabs(row->offset) + w.offset * share) * rounding,
        };
    }
    return result;
}

culet_vulkan_camera projection_for_host(const camera_record *projection)
{
    const camera_record *c = projection;
    return (culet_vulkan_camera){
        .x_row = {c->x_row.x, c->x_row.y, c->x_row.z},
        .y_row = {c->y_row.x, c->y_row.y, c->y_row.z},
        .forward = {c->forward.x, c->forward.y, c->forward.z},
        .depth = {c->depth.x, c->depth.y, c->depth.z, c->depth.w},
        .eye_high = {c->eye_high.x, c->eye_high.y, c->eye_high.z},
        .eye_low = {c->eye_low.x, c->eye_low.y, c->eye_low.z},
    };
}
