// Judges a pixel's normal, motion and base colour, given the surface that it shows.
#include "caster.h"

#define NORMAL_STEP 2e-4 // a vertex's normal may be kept in 32 bits
#define COLOR_STEP 1e-3  // and its colour in 64; this allows for tables of sRGB too
#define MOST_DOUBT 0.05  // with more, a triangle is too small or too slanted to say anything of
#define TIGHT 0.01       // a tolerance that counts as pinning a value

// Where the pixel's own ray meets a triangle.
typedef struct meeting {
    vector corners[3];
    double error; // of those
    double weights[3];
    double doubt; // of those
    vector face;  // its normal, of any length, as it winds
    double side;  // 1 if that points to the eye, else -1
} meeting;

static vector mix(const vector corners[3], const double weights[3])
{
    return plus(times(corners[0], weights[0]),
                plus(times(corners[1], weights[1]), times(corners[2], weights[2])));
}

static meeting meet(const lens *l, sight_line line, const surface *met)
{
    meeting m = {0};
    m.error = place_triangle(l, met->instance, met->triangle, m.corners);
    vector first = minus(m.corners[1], m.corners[0]), second = minus(m.corners[2], m.corners[0]);
    vector offset = minus(line.origin, m.corners[0]);
    m.face = cross(first, second);
    double area = dot(m.face, line.direction);
    m.side = area < 0 ? 1 : -1;
    m.weights[1] = dot(cross(offset, second), line.direction) / area;
    m.weights[2] = dot(cross(first, offset), line.direction) / area;
    m.weights[0] = 1 - m.weights[1] - m.weights[2];

    double w = lens_project(l, mix(m.corners, m.weights)).z;
    double aside = m.error + ROUNDING * lens_spread(l) * fabs(w);
    m.doubt = 2 * aside * (length(first) + length(second)) * length(line.direction) / fabs(area);
    // A sample that only the snapped triangle covers may be given the nearest point of the true
    // one.
    for (int i = 0; i < 3; i++)
        m.doubt += 2 * fmax(-m.weights[i], 0);
    return m;
}

// Returns whether the tolerance was tight.
static bool compare(finding *f, const char *output, vector shown, vector expected, double tolerance)
{
    if (!f->wrong_output && !(length(minus(shown, expected)) <= tolerance))
        *f = (finding){.wrong_output = output, .expected = expected, .tolerance = tolerance};
    return tolerance < TIGHT * fmax(length(expected), 1);
}

static bool has_map(const oracle_instance *instance, culet_map_kind kind)
{
    return !CULET_IS_NULL(instance->material.maps[kind].texture);
}

// ---- Normals ------------------------------------------------------------------------------------

static double flat_tolerance(const meeting *m)
{
    double edges =
        length(minus(m->corners[1], m->corners[0])) + length(minus(m->corners[2], m->corners[0]));
    return 2 * m->error * edges / length(m->face) + ROUNDING;
}

// A normal is the cross product of two tangents, and those follow the transform.
static vector smooth_normal(const surface *met, const meeting *m, double *tolerance)
{
    const culet_mesh_desc *mesh = met->instance->mesh;
    vector normals[3], axes[3], crosses[3];
    double most = 0, longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        normals[i] = unit(VECTOR_OF(mesh->normals + 3 * vertex_of(mesh, met->triangle, i)));
        axes[i] = axis_of(&met->instance->transform, i);
    }
    for (int i = 0; i < 3; i++) {
        crosses[i] = cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        most += length(crosses[i]);
        longest = fmax(longest, length(axes[i]));
    }
    double own[3];
    store_doubles(own, mix(normals, m->weights));
    vector normal = mix(crosses, own);
    *tolerance =
        (most * (NORMAL_STEP + 4 * m->doubt) + ROUNDING * longest * longest) / length(normal);
    return times(unit(normal), m->side);
}

static void judge_normal(finding *f, vector shown, const surface *met, const meeting *m)
{
    const culet_mesh_desc *mesh = met->instance->mesh;
    compare(f, "normal", shown, unit(shown), 16 * ROUNDING);
    if (met->cap) {
        f->pins_normal = compare(f, "normal", shown, times(met->cap->normal, -1), ROUNDING);
        return;
    }
    if (!(m->doubt < MOST_DOUBT) || has_map(met->instance, CULET_MAP_NORMAL) ||
        (mesh->normals && deforms(mesh)))
        return;
    double tolerance = flat_tolerance(m);
    vector expected =
        mesh->normals ? smooth_normal(met, m, &tolerance) : times(unit(m->face), m->side);
    if (tolerance < 0.5)
        f->pins_normal = compare(f, "normal", shown, expected, tolerance);
}

// ---- Motion -------------------------------------------------------------------------------------

// The point that is seen, and two that are as far from it as the one seen may be.
typedef struct track {
    vector now[3], then[3]; // from each frame's eye
    double error_now, error_then;
    bool has_new_pose;
} track;

static track track_of_cap(const caster *c, sight_line line, const surface *met)
{
    const lens *earlier = &c->surfaces->earlier->lens;
    const double distances[] = {(met->distance.low + met->distance.high) / 2, met->distance.low,
                                met->distance.high};
    vector travel = minus(c->lens->eye, earlier->eye);
    track t = {0};
    for (int i = 0; i < 3; i++) {
        t.now[i] = plus(line.origin, times(line.direction, distances[i]));
        t.then[i] = plus(t.now[i], travel);
    }
    t.error_now = ROUNDING * (length(t.now[0]) +
                              lens_spread(c->lens) * fabs(lens_project(c->lens, t.now[0]).z));
    t.error_then =
        t.error_now + ROUNDING * length(travel) + POSITION_ROUNDING * length(earlier->eye);
    return t;
}

// What is new counts as having stood where it is, and so does a mesh's new geometry.
static oracle_instance as_it_was(const caster *c, const oracle_instance *instance)
{
    uint32_t slot = instance->handle.slot;
    const oracle_instance *found = slot < c->earlier_count ? c->earlier[slot] : NULL;
    if (!found || found->handle.generation != instance->handle.generation ||
        found->updates != instance->updates || !is_finite(&found->transform))
        return *instance;
    oracle_instance was = found->mesh == instance->mesh ? *found : *instance;
    was.transform = found->transform;
    return was;
}

static track track_of_triangle(const caster *c, const surface *met, const meeting *m)
{
    const oracle_instance was = as_it_was(c, met->instance);
    vector corners[3];
    track t = {.error_now = m->error};
    t.error_then = place_triangle(&c->surfaces->earlier->lens, &was, met->triangle, corners);
    t.has_new_pose = was.joints != met->instance->joints || was.weights != met->instance->weights;
    for (int i = 0; i < 3; i++) {
        double weights[] = {m->weights[0] - m->doubt, m->weights[1], m->weights[2]};
        weights[i] += m->doubt;
        t.now[i] = mix(m->corners, weights);
        t.then[i] = mix(corners, weights);
    }
    return t;
}

// Right and down from the middle. Adds to `tolerance` how far off that may be.
static vector on_screen(const lens *l, vector point, double error, double *tolerance)
{
    vector at = lens_project(l, point);
    vector pixel = {at.x / at.z, -at.y / at.z, 0};
    if (l->is_panorama) {
        double angle = error / at.z + ROUNDING * lens_spread(l);
        *tolerance += angle * (l->zoom + l->zoom_across / cos(pixel.y / l->zoom));
        return pixel;
    }
    double reach = length(pixel) + fabs(l->to_right) + fabs(l->to_top);
    *tolerance += ROUNDING * reach +
                  error * (l->zoom + l->zoom_across + (l->is_perspective ? reach : 0)) / at.z;
    return pixel;
}

static void judge_track(finding *f, const caster *c, vector shown, const track *t)
{
    const lens *earlier = &c->surfaces->earlier->lens;
    if (earlier->is_perspective && !earlier->is_panorama) {
        double w = dot(t->then[0], earlier->forward), doubt = t->error_then;
        for (int i = 1; i < 3; i++)
            doubt += fabs(dot(t->then[i], earlier->forward) - w);
        if (w < -doubt)
            compare(f, "motion", shown, (vector){0}, 0);
        if (!(w > 4 * doubt))
            return;
    }
    vector motions[3];
    double rounding = 0;
    for (int i = 0; i < 3; i++) {
        if (!(lens_project(c->lens, t->now[i]).z > 0))
            return;
        motions[i] = minus(on_screen(earlier, t->then[i], t->error_then, &rounding),
                           on_screen(c->lens, t->now[i], t->error_now, &rounding));
        if (earlier->is_panorama) // the shorter way round
            motions[i].x = remainder(motions[i].x, 2 * earlier->half_width);
    }
    double sway = length(minus(motions[1], motions[0])) + length(minus(motions[2], motions[0]));
    if (earlier->is_panorama && fabs(motions[0].x) + rounding + 2 * sway >= earlier->half_width)
        return;
    f->is_moving =
        compare(f, "motion", shown, motions[0], rounding + 2 * sway) && length(motions[0]) >= 1;
    f->is_bending = f->is_moving && t->has_new_pose;
}

static void judge_motion(finding *f, const caster *c, vector shown, sight_line line,
                         const surface *met, const meeting *m)
{
    if (!c->surfaces->earlier) {
        compare(f, "motion", shown, (vector){0}, 0);
    } else if (met->cap ? isfinite(met->distance.high - met->distance.low)
                        : m->doubt < MOST_DOUBT) {
        track t = met->cap ? track_of_cap(c, line, met) : track_of_triangle(c, met, m);
        judge_track(f, c, shown, &t);
    }
}

// ---- Base colour --------------------------------------------------------------------------------

static vector decode_srgb(const uint8_t bytes[3])
{
    double linear[3];
    for (int i = 0; i < 3; i++) {
        double value = bytes[i] / 255.0;
        linear[i] = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
    }
    return VECTOR_OF(linear);
}

static vector blend(vector from, vector to, double share)
{
    return plus(from, times(minus(to, from), share));
}

static vector vertex_color(const surface *met, const meeting *m)
{
    const culet_mesh_desc *mesh = met->instance->mesh;
    vector colors[3];
    for (uint32_t i = 0; i < 3; i++)
        colors[i] = VECTOR_OF(mesh->colors + 4 * vertex_of(mesh, met->triangle, i));
    return mix(colors, m->weights);
}

static void judge_color(finding *f, const caster *c, const uint8_t shown[4], const surface *met,
                        const meeting *m)
{
    const oracle_instance *instance = met->instance;
    compare(f, "base colour's alpha", (vector){.x = shown[3]}, (vector){.x = 255}, 0);
    if (instance->traits.tint[3] < 255 &&
        (instance->has_default_material || (!met->cap && has_map(instance, CULET_MAP_BASE_COLOR))))
        return;
    vector color = VECTOR_OF(instance->material.base_color);
    double tolerance = COLOR_STEP;
    if (!met->cap && instance->mesh->colors) {
        if (!(m->doubt < MOST_DOUBT))
            return;
        vector own = vertex_color(met, m);
        color = (vector){color.x * own.x, color.y * own.y, color.z * own.z};
        tolerance += 4 * m->doubt;
    }
    color = blend(color, decode_srgb(instance->traits.tint), instance->traits.tint[3] / 255.0);
    if (met->cap) {
        const float *fill = c->frame->view.look.cap_color;
        tolerance += length(color) / 2 * (1 - fill[3]); // its own share is darker, by any amount
        color = blend(times(color, 0.5), VECTOR_OF(fill), fill[3]);
    }
    // A step of sRGB is 2.4 / 255 at most, and less in the dark.
    tolerance += 2.4 / 255 * sqrt(length(color));
    compare(f, "base colour", decode_srgb(shown), color, tolerance);
    f->pins_color = tolerance < 2 * TIGHT;
}

finding judge_surface(const caster *c, size_t column, size_t row, const surface *met)
{
    const oracle_surfaces *shown = c->surfaces;
    finding f = {0};
    if (!shown->normals && !shown->motion && !shown->base_colors)
        return f;
    size_t pixel = pixel_at(c, column, row);
    sight_line line = lens_line(c->lens, column, row);
    meeting m = met->cap ? (meeting){0} : meet(c->lens, line, met);
    if (shown->normals)
        judge_normal(&f, VECTOR_OF(shown->normals + 3 * pixel), met, &m);
    if (shown->motion)
        judge_motion(&f, c, (vector){shown->motion[2 * pixel], shown->motion[2 * pixel + 1], 0},
                     line, met, &m);
    if (shown->base_colors)
        judge_color(&f, c, shown->base_colors + 4 * pixel, met, &m);
    return f;
}
