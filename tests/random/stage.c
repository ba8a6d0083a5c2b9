#include "stage.h"

enum { GRID_STEPS = 8 }; // in a radius

stage stage_make(dice *d, extras allowed)
{
    stage s = {.is_gridded = one_in(d, 4)};
    s.radius = one_in(d, 2) ? log_between(d, 1, 100) : log_between(d, 1e-6, 1e9);
    if (s.is_gridded)
        s.radius = exp2(round(log2(s.radius)));
    if (one_in(d, 2))
        s.site = within(d, s.radius * log_between(d, 1, 1e8));
    s.is_plain = allowed == EXTRAS_NONE;
    s.has_effects = allowed >= EXTRAS_EFFECTS;
    bool has_planes = allowed >= EXTRAS_PLANES && allowed != EXTRAS_EFFECTS;
    s.has_panoramas = has_planes && allowed != EXTRAS_PLANES && one_in(d, 2);
    s.is_cut = has_planes && !one_in(d, s.has_panoramas ? 2 : 8);
    return s;
}

static vector pick_offset(const stage *s, dice *d, double radii)
{
    vector steps = within(d, radii * GRID_STEPS);
    if (s->is_gridded)
        steps = (vector){round(steps.x), round(steps.y), round(steps.z)};
    return times(steps, s->radius / GRID_STEPS);
}

static void pick_rotation(const stage *s, dice *d, vector axes[3])
{
    static const vector upright[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (s->is_gridded || one_in(d, 4)) {
        uint32_t first = below(d, 3);
        axes[0] = times(upright[first], one_in(d, 2) ? 1 : -1);
        axes[1] = upright[(first + 1 + below(d, 2)) % 3];
    } else {
        axes[0] = unit(within(d, 1));
        axes[1] = unit(cross(axes[0], within(d, 1)));
    }
    axes[2] = cross(axes[0], axes[1]);
}

static void distort(dice *d, vector axes[3])
{
    uint32_t i = below(d, 3);
    if (one_in(d, 6))
        axes[i] = times(axes[i], log_between(d, 1e-4, 30));
    if (one_in(d, 5))
        axes[(i + 1) % 3] = plus(axes[(i + 1) % 3], times(axes[i], between(d, -2, 2)));
    if (one_in(d, 4))
        axes[i] = times(axes[i], -1);
    if (one_in(d, 12))
        axes[below(d, 3)] = (vector){0};
}

static void spoil(dice *d, culet_transform *transform)
{
    float poison = one_in(d, 2) ? NAN : -INFINITY;
    if (one_in(d, 2))
        transform->position[below(d, 3)] = poison;
    else
        transform->basis[below(d, 9)] = poison;
}

culet_transform stage_place(const stage *s, dice *d, vector center, double unit_length, role part)
{
    bool is_big = part != ROLE_PROP;
    double size = is_big ? between(d, 0.3, 1.2) : log_between(d, 0.015, 0.2);
    if (one_in(d, 20))
        size *= is_big ? log_between(d, 1, 100) : log_between(d, 1e-6, 1);
    if (s->is_gridded)
        size = exp2(round(log2(size)));
    vector axes[3];
    pick_rotation(s, d, axes);
    if (part == ROLE_WALL)
        axes[2] = times(axes[2], 1.0 / 16);
    for (int i = 0; part == ROLE_NEEDLE && i < 3; i++)
        axes[i] = times(axes[i], i == 0 ? 3 : log_between(d, 3e-4, 0.01));
    distort(d, axes);

    culet_transform transform;
    vector position = plus(s->site, pick_offset(s, d, one_in(d, 30) ? log_between(d, 1, 1e4) : 1));
    const double pivot[3] = {center.x, center.y, center.z};
    for (size_t i = 0; i < 3; i++) {
        vector axis = times(axes[i], size * s->radius / unit_length);
        store_floats(transform.basis + 3 * i, axis);
        position = minus(position, times(axis, pivot[i]));
    }
    store_doubles(transform.position, position);
    if (one_in(d, 60))
        spoil(d, &transform);
    return transform;
}

static void shift(const stage *s, dice *d, double position[3])
{
    vector step = pick_offset(s, d, log_between(d, 1e-3, 0.4));
    store_doubles(position, plus(VECTOR_OF(position), step));
}

void stage_nudge(const stage *s, dice *d, culet_transform *transform)
{
    shift(s, d, transform->position);
    if (one_in(d, 8)) {
        float *axis = transform->basis + (size_t)3 * below(d, 3);
        store_floats(axis, times(VECTOR_OF(axis), between(d, -1.5, 1.5)));
    }
}

void stage_plane(const stage *s, dice *d, vector *point, vector *normal)
{
    vector axes[3];
    pick_rotation(s, d, axes);
    *normal = axes[0];
    *point = plus(s->site, pick_offset(s, d, one_in(d, 20) ? log_between(d, 1, 1e4) : 0.7));
}

static void skew_lens(dice *d, culet_camera *camera)
{
    camera->aspect = one_in(d, 4) ? log_between(d, 0.2, 5) : 0;
    double most_shift = one_in(d, 3) ? log_between(d, 0.01, 1.5) : 0;
    for (int side = 0; side < 2; side++)
        camera->shift[side] = between(d, -most_shift, most_shift);
}

void stage_change_lens(const stage *s, dice *d, culet_camera *camera)
{
    skew_lens(d, camera);
    bool is_extreme = one_in(d, 5);
    double range = s->radius * (is_extreme ? log_between(d, 0.01, 1e5) : between(d, 1, 6));
    if (one_in(d, 3)) {
        double height = is_extreme ? log_between(d, 0.01, 100) : log_between(d, 0.5, 4);
        camera->ortho_height = s->radius * (s->is_gridded ? exp2(round(log2(height))) : height);
        camera->near_plane = one_in(d, 2) ? 0 : range * between(d, -1, 0.2);
        camera->far_plane = camera->near_plane + range;
        return;
    }
    camera->ortho_height = 0;
    camera->fov_y = is_extreme ? log_between(d, 0.01, 3.1) : between(d, 0.5, 1.8);
    camera->near_plane = s->radius * log_between(d, is_extreme ? 1e-7 : 1e-3, 0.7);
    camera->far_plane = one_in(d, 2) ? 0 : camera->near_plane + range;
}

static void look_along(culet_camera *camera, vector forward)
{
    vector up = VECTOR_OF(camera->up);
    if (length(cross(forward, up)) > 1e-3 * length(forward) * length(up))
        store_doubles(camera->forward, forward);
}

culet_camera stage_camera(const stage *s, dice *d)
{
    culet_camera camera = {0};
    vector axes[3];
    pick_rotation(s, d, axes);
    vector offset = pick_offset(s, d, 0.7);
    if (!one_in(d, 3))
        offset = minus(offset, times(axes[0], s->radius * (1 + below(d, 2))));
    store_doubles(camera.position, plus(s->site, offset));
    store_doubles(camera.forward, times(axes[0], log_between(d, 1e-3, 1e3)));
    store_doubles(camera.up, plus(axes[1], times(axes[0], between(d, -1, 1))));
    stage_change_lens(s, d, &camera);
    return camera;
}

void stage_drift(const stage *s, dice *d, culet_camera *camera)
{
    shift(s, d, camera->position);
    if (!s->is_gridded)
        stage_turn(d, camera, log_between(d, 1e-4, 0.1));
}

void stage_aim(culet_camera *camera, vector point)
{
    look_along(camera, minus(point, VECTOR_OF(camera->position)));
}

void stage_turn(dice *d, culet_camera *camera, double amount)
{
    look_along(camera, plus(unit(VECTOR_OF(camera->forward)), within(d, amount)));
}
