#include "view/cascades.h"

#include "scene/transform.h"

enum {
    LARGEST_MAP = 2048,
    LARGEST_FINE_MAP = 3072,
    SMALLEST_MAP = 128,
    FILTER_REACH = 6,     // texels, with the lift of a receiver
    GRID_STEPS = 8,       // across a map
    FIRST_END = 12,       // in small instances: where the first cascade should end
    REACH = 768,          // in large ones: how far shadows reach by default
    MOST_REACH = 1 << 14, // in small ones again, so that the first cascade stays sharp
    DEPTH_BEHIND =
        1 << 20, // in half sizes: reversed depth loses nothing by looking so far sunwards
};

#define BLEND_SHARE 0.12
#define UNSEEN_ERROR 0.75 // texels, which is less than a receiver is lifted

typedef struct sphere {
    vec3 center;
    double radius;
} sphere;

static double round_up_by_octaves(double length, double steps_per_octave)
{
    return exp2(ceil(log2(length) * steps_per_octave) / steps_per_octave);
}

static double snap(double value, double step)
{
    return round(value / step) * step;
}

static double grid_step(double half_size)
{
    return 2 * half_size / GRID_STEPS;
}

static view_volume look_from_sun(sphere covered, vec3 to_sun, uint32_t size)
{
    // Room for the centre's snapping, and for the filter.
    double half = round_up_by_octaves(covered.radius, 8) * GRID_STEPS / (GRID_STEPS - 1) *
                  (1 + 2.0 * FILTER_REACH / size);
    camera map = {.forward = vec3_scale(to_sun, -1)};
    vec3 aside =
        vec3_cross(map.forward, fabs(to_sun.y) < 0.99 ? (vec3){0, 1, 0} : (vec3){0, 0, -1});
    map.right = vec3_direction(aside, aside);
    map.up = vec3_cross(map.right, map.forward);
    const vec3 axes[] = {map.right, map.up, map.forward};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        map.eye = vec3_add(
            map.eye, vec3_scale(axes[i], snap(vec3_dot(covered.center, axes[i]), grid_step(half))));
    return volume_of_box(map, half, -half * DEPTH_BEHIND, half, size);
}

static sphere around_slice(const view_volume *viewer, double start, double end)
{
    double corner = viewer->corner;
    double middle = (start + end) / 2;
    if (!viewer->is_parallel)
        middle = fmin(middle * (1 + corner * corner), end);
    return (sphere){vec3_add(viewer->eye, vec3_scale(viewer->forward, middle)),
                    hypot(end - middle, viewer->is_parallel ? corner : corner * end)};
}

typedef struct slicing {
    double start, ends[MAX_CASCADES];
    bool fades;
} slicing;

// By distances from the eye, which do not change as it turns.
static slicing slice_perspective(const view_volume *viewer, double distance,
                                 const scene_scale *scale)
{
    const world_box *box = &scale->box;
    const double eye[] = {viewer->eye.x, viewer->eye.y, viewer->eye.z};
    double nearest = 0;
    double farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        double below = box->low[axis] - eye[axis];
        double above = eye[axis] - box->high[axis];
        nearest = hypot(nearest, fmax(fmax(below, above), 0));
        farthest = hypot(farthest, fmax(-below, -above));
    }
    double seen = fmin(round_up_by_octaves(farthest, 2), viewer->far_plane);
    if (distance == 0)
        distance = fmax(fmin(REACH * scale->large_size, MOST_REACH * scale->small_size),
                        round_up_by_octaves(16 * nearest, 1));
    slicing slices = {.start = nearest / hypot(1, viewer->corner), .fades = distance < seen};
    double end = fmin(distance, seen);
    double ratio = fmin(fmax(cbrt(end / (FIRST_END * scale->small_size)), 2.5), 8);
    // A site may be a few vast meshes. Then only the eye's height tells that the ground is near.
    double height = eye[1] - box->low[1];
    if (height > 0)
        ratio = fmax(ratio, fmin(cbrt(end / round_up_by_octaves(2 * height, 1)), 4));
    for (int i = MAX_CASCADES; i-- > 0;) {
        slices.ends[i] = end;
        end /= ratio;
    }
    return slices;
}

// Along the stretch of the view's column that may hold any of the scene.
static slicing slice_parallel(const view_volume *viewer, double distance, const world_box *box)
{
    const double eye[] = {viewer->eye.x, viewer->eye.y, viewer->eye.z};
    const double forward[] = {viewer->forward.x, viewer->forward.y, viewer->forward.z};
    double corner = viewer->corner;
    double start = viewer->near_plane;
    double end = viewer->far_plane;
    for (int axis = 0; axis < 3; axis++) {
        if (forward[axis] == 0)
            continue;
        double a = (box->low[axis] - corner - eye[axis]) / forward[axis];
        double b = (box->high[axis] + corner - eye[axis]) / forward[axis];
        start = fmax(start, fmin(a, b));
        end = fmin(end, fmax(a, b));
    }
    slicing slices = {.start = start, .fades = distance > 0 && distance < end};
    end = slices.fades ? distance : end;
    double count = fmin(ceil((end - start) / (2 * corner)), MAX_CASCADES);
    for (int i = 0; i < MAX_CASCADES; i++)
        slices.ends[i] = count > 0 ? end - (end - start) * (MAX_CASCADES - 1 - i) / count : start;
    return slices;
}

uint32_t cascades_size(uint32_t height)
{
    uint32_t size = (uint32_t)round_up((uint64_t)2 * height, MAP_SQUARE);
    return MIN(MAX(size, SMALLEST_MAP), LARGEST_MAP);
}

uint32_t cascades_fine_size(uint32_t height)
{
    return MIN(2 * cascades_size(height), LARGEST_FINE_MAP);
}

cascade_set cascades_fit(const view_volume *viewer, uint32_t size, double distance, vec3 to_sun,
                         const scene_scale *scale)
{
    const world_box *scene_box = &scale->box;
    cascade_set set = {.size = size};
    vec3 low = vec3_from(scene_box->low);
    vec3 high = vec3_from(scene_box->high);
    sphere whole = {vec3_scale(vec3_add(low, high), 0.5), vec3_length(vec3_sub(high, low)) / 2};
    if (low.x > high.x || !(whole.radius > 1e-12))
        return set;

    slicing slices = viewer->is_parallel ? slice_parallel(viewer, distance, scene_box)
                                         : slice_perspective(viewer, distance, scale);
    set.fades = slices.fades;
    double start = viewer->is_parallel ? slices.start : 0;
    for (int i = 0; i < MAX_CASCADES; i++) {
        double end = slices.ends[i];
        if (end - slices.start <= 1e-9 * fabs(end))
            continue;
        sphere covered = around_slice(viewer, start, end);
        bool holds_all = whole.radius <= 1.25 * covered.radius;
        if (!(covered.radius < 1e12) && !(holds_all && whole.radius < 1e12))
            break;
        cascade *c = &set.cascades[set.count++];
        *c = (cascade){look_from_sun(holds_all ? whole : covered, to_sun, set.size), start, end,
                       (end - start) * BLEND_SHARE};
        if (holds_all) {
            set.fades = false;
            break;
        }
        start = end - c->blend;
    }
    return set;
}

cascade_record cascade_describe(const cascade *c, const view_volume *viewer)
{
    cascade_record record = {
        .texel = (float)c->map.pixel, .end = (float)c->end, .blend = (float)c->blend};
    volume_map_to_box(viewer, &c->map, record.rows);
    return record;
}

culet_rect cascade_texels_seen(const cascade_set *set, uint32_t index, const view_volume *viewer,
                               float lod_pixels)
{
    const cascade *c = &set->cascades[index];
    if (viewer->is_parallel || (index + 1 == set->count && !set->fades))
        return (culet_rect){0, 0, set->size, set->size};
    cascade_record map = cascade_describe(c, viewer);
    double margin = FILTER_REACH + (1 + lod_pixels) * viewer->pixel * c->end / map.texel;
    uint32_t first[2], count[2];
    for (int i = 0; i < 2; i++) {
        vec3 axis = {map.rows[i].x, map.rows[i].y, map.rows[i].z};
        double least;
        double most;
        volume_span(viewer, axis, &least, &most);
        double low = fmin(c->start * least, c->end * least) - margin;
        double high = fmax(c->start * most, c->end * most) + margin;
        low = fmin(fmax(MAP_SQUARE * floor((map.rows[i].w + low) / MAP_SQUARE), 0),
                   set->size - MAP_SQUARE);
        high = fmax(fmin(MAP_SQUARE * ceil((map.rows[i].w + high) / MAP_SQUARE), set->size),
                    low + MAP_SQUARE);
        first[i] = (uint32_t)low;
        count[i] = (uint32_t)(high - low);
    }
    return (culet_rect){first[0], first[1], count[0], count[1]};
}

lod_record cascade_levels(const cascade *c, const view_volume *viewer,
                          const lod_record *viewer_levels)
{
    // With no direction, each caster is judged as if it were in the picture's corner.
    lod_record levels = {.scale = viewer_levels->scale,
                         .is_orthographic = viewer_levels->is_orthographic,
                         .least_error = (float)(UNSEEN_ERROR * c->map.pixel)};
    if (levels.scale == 0 || levels.is_orthographic)
        return levels;
    double step = grid_step(c->map.half_size[0]);
    levels.corner_squared = viewer_levels->corner_squared;
    split_point(
        (vec3){snap(viewer->eye.x, step), snap(viewer->eye.y, step), snap(viewer->eye.z, step)},
        &levels.eye_high, &levels.eye_low);
    return levels;
}
