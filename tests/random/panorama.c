// Casts the rays of a panorama at an instance's triangles. A pixel may show whatever a ray within
// one pixel of its own would, so it stands for a cone. Its depth is still that along its own ray,
// wherever that meets the triangle.
#include "caster.h"

#define OVERHANG 8       // pixels past its edge, up to which a triangle's plane may give the depth
#define CUBE_CORNER 1.75 // the near and the far plane are those of a cube's faces

typedef struct patch {
    vector axis;     // of a cone around it,
    double radius;   // and that cone's angle
    vector edges[3]; // the normals of planes through the eye, which point inwards
    bool is_thin;    // so that it has no inside to speak of
    vector normal;   // away from the eye
    double offset;   // of its plane
    span distance;
    double error;
} patch;

// False if it faces away.
static bool make_patch(const vector points[3], double front, double cone, patch *p)
{
    vector rays[3], middle = times(plus(points[0], plus(points[1], points[2])), 1.0 / 3);
    double size = 0, longest = 0;
    for (int i = 0; i < 3; i++) {
        rays[i] = unit(points[i]);
        size = fmax(size, length(minus(points[i], middle)));
        p->distance.high = fmax(p->distance.high, length(points[i]) + p->error);
    }
    p->axis = unit(plus(rays[0], plus(rays[1], rays[2])));
    double volume = dot(rays[0], cross(rays[1], rays[2]));
    for (int i = 0; i < 3; i++) {
        vector edge = cross(rays[i], rays[(i + 1) % 3]);
        p->edges[i] = times(unit(edge), volume < 0 ? -1 : 1);
        p->radius = fmax(p->radius, 2 * asin(fmin(length(minus(rays[i], p->axis)) / 2, 1)));
        longest = fmax(longest, length(edge));
    }
    p->normal = unit(cross(minus(points[1], points[0]), minus(points[2], points[0])));
    p->normal = times(p->normal, volume < 0 ? -1 : 1);
    p->offset = dot(p->normal, points[0]);
    p->distance.low = fmax(fmax(length(middle) - size, p->offset) - p->error, 0);
    p->is_thin = !(fabs(volume) > longest * (cone / 16 + 4 * p->error / p->distance.low));
    if (!(p->radius < TURN / 5 && p->error < cone / 16 * p->distance.low))
        p->radius = TURN / 2;
    return p->is_thin || front * volume <= 0;
}

// How far off it is, along the rays within an angle of this one.
static span distance_within(const patch *p, vector ray, double angle)
{
    if (p->is_thin)
        return p->distance;
    double slope = dot(p->normal, ray);
    span found = {(p->offset - p->error) / fmax(slope + angle, angle),
                  (p->offset + p->error) / fmax(slope - angle, 0)};
    return (span){fmax(found.low, p->distance.low), fmin(found.high, p->distance.high)};
}

static hit cast_at_planes(const caster *c, vector ray, double cone, span distance, double error)
{
    double front = c->lens->least_w, back = c->lens->most_w;
    if (distance.high < 0.99 * front || distance.low > CUBE_CORNER * back)
        return MISSES;
    hit outcome =
        distance.low > CUBE_CORNER * front && distance.high < 0.99 * back ? HITS : MAY_HIT;
    for (const plane *p = c->planes; p < c->planes + c->plane_count; p++) {
        double rise = dot(p->normal, ray);
        span climb = product((span){rise - cone, rise + cone}, distance);
        if (p->offset + climb.high < -(2 + YIELD) * error)
            return MISSES;
        if (p->offset + climb.low <= 2 * error)
            outcome = MAY_HIT;
    }
    return outcome;
}

static void cast_cone(const caster *c, const patch *p, size_t column, size_t row,
                      const surface *met)
{
    const lens *l = c->lens;
    vector ray = lens_line(l, column, row).direction;
    double cone = cone_of(l), inside = p->is_thin ? 0 : INFINITY;
    for (int i = 0; i < 3 && !p->is_thin; i++)
        inside = fmin(inside, dot(p->edges[i], ray));
    if (inside < -cone || dot(ray, p->axis) < cos(fmin(p->radius + cone, TURN / 2)))
        return;
    span distance = distance_within(p, ray, cone);
    hit kept = cast_at_planes(c, ray, cone, distance, p->error);
    if (kept == MISSES)
        return;

    double overhang = OVERHANG / fmin(l->zoom, l->zoom_across);
    span own = {p->distance.low * fmax(1 - overhang, 0), p->distance.high * (1 + overhang)};
    if (inside > cone / 8)
        own = distance_within(p, ray, ROUNDING * lens_spread(l));
    span depth = {fmin(lens_depth(l, own.high), 1) * (1 - ROUNDING),
                  lens_depth(l, own.low) * (1 + ROUNDING)};
    note_hit(c, column, row, MAY_HIT, depth, met);

    size_t pixel = pixel_at(c, column, row);
    sight *s = &c->sights[pixel];
    if (kept == HITS && inside > cone)
        s->sure_depth = fmax(s->sure_depth, lens_depth(l, distance.high));
    if (met->instance->id == c->picture->ids[pixel])
        s->sampled_depth = fmax(s->sampled_depth, lens_depth(l, distance.low));
}

static void cast_at_patch(const caster *c, const patch *p, const surface *met)
{
    const lens *l = c->lens;
    long width = lround(2 * l->half_width), height = lround(2 * l->half_height);
    long first_row = 0, last_row = height - 1, first = 0, last = width - 1;
    double reach = p->radius + cone_of(l);
    if (reach < TURN / 4) {
        vector at = lens_project(l, p->axis);
        first_row = lround(fmax(l->half_height - at.y - reach * l->zoom - 1, 0));
        last_row = lround(fmin(l->half_height - at.y + reach * l->zoom, (double)last_row));
        double across = asin(sin(reach) / cos(at.y / l->zoom)) * l->zoom_across;
        if (2 * across + 3 < 2 * l->half_width) { // not if it takes in a pole
            first = lround(l->half_width + at.x - across - 1);
            last = lround(l->half_width + at.x + across);
        }
    }
    for (long row = first_row; row <= last_row; row++)
        for (long column = first; column <= last; column++)
            cast_cone(c, p, (size_t)((column + width) % width), (size_t)row, met);
}

void cast_around(const caster *c, const oracle_instance *instance)
{
    double front = determinant_of(&instance->transform) < 0 ? -1 : 1;
    if (instance->material.double_sided || c->frame->view.draw.two_sided)
        front = 0;
    for (uint32_t index = 0; index < triangle_count(instance->mesh); index++) {
        vector points[3];
        patch p = {.error = place_triangle(c->lens, instance, index, points)};
        if (make_patch(points, front, cone_of(c->lens), &p))
            cast_at_patch(c, &p, &(surface){.instance = instance, .triangle = index});
    }
}
