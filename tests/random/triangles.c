// Casts the rays of a picture at an instance's triangles.
#include "caster.h"

// A face lies in a plane if it is no further from it than this share of its corners' error.
#define FLUSH (1.0 / 32)

// A ray (x, y, 1) meets the triangle where it is a sum of the corners with no negative weight.
// Corner i weighs dot(edges[i], ray) / volume, which needs no clipping behind the eye.
typedef struct triangle {
    vector corners[3]; // x times w, y times w, and w
    double depths[3];  // times w
    vector edges[3];
    double volume; // positive if it winds counter-clockwise
    vector plane;  // its depth is dot(plane, ray)

    // Bounds on what floats and snapping do to it.
    double shifts[3]; // of a corner's first two values
    double w_error, depth_error, volume_error;
    double nearest;

    uint32_t cut_count;
    span heights[CULET_MAX_CLIP_PLANES][3]; // of its corners, over each plane that may cut it
} triangle;

static double steepness(vector slope)
{
    return fabs(slope.x) + fabs(slope.y);
}

// All corners get the same `error`, since clipping mixes them.
static void complete_triangle(const lens *l, triangle *t, double error)
{
    t->w_error = l->is_perspective ? error : 0;
    t->depth_error = fabs(l->depth_gain) * error + ROUNDING * fabs(l->depth_base);
    double shift =
        error * fmax(l->zoom, l->zoom_across) +
        t->w_error * fmax(l->half_width + fabs(l->to_right), l->half_height + fabs(l->to_top));
    for (int i = 0; i < 3; i++) {
        double w = t->corners[i].z;
        double depth = t->depths[i] + t->depth_error;
        t->edges[i] = cross(t->corners[(i + 1) % 3], t->corners[(i + 2) % 3]);
        t->shifts[i] = shift + SNAP * fabs(w);
        t->nearest = fmax(t->nearest, depth < w - t->w_error ? depth / (w - t->w_error) : 1);
    }
    t->volume = dot(t->edges[0], t->corners[0]);
    for (int i = 0; i < 3; i++) {
        t->plane = plus(t->plane, times(t->edges[i], t->depths[i] / t->volume));
        t->volume_error +=
            t->shifts[i] * steepness(t->edges[i]) + t->w_error * fabs(t->edges[i].z) +
            2 * t->shifts[(i + 1) % 3] * t->shifts[(i + 2) % 3] * fabs(t->corners[i].z);
    }
}

// The columns and rows of the viewport whose rays may meet the triangle.
static bool find_pixels(const lens *l, const triangle *t, span *columns, span *rows)
{
    span x = {INFINITY, -INFINITY};
    span y = x;
    int too_near = 0;
    for (int i = 0; i < 3; i++) {
        vector c = t->corners[i];
        too_near += t->depths[i] - t->depth_error > c.z + t->w_error;
        if (c.z <= 2 * t->w_error) { // beside or behind the eye, so it may reach any pixel
            x = y = (span){-INFINITY, INFINITY};
            continue;
        }
        double margin = 2 * t->shifts[i] / c.z;
        x = (span){fmin(x.low, c.x / c.z - margin), fmax(x.high, c.x / c.z + margin)};
        y = (span){fmin(y.low, c.y / c.z - margin), fmax(y.high, c.y / c.z + margin)};
    }
    *columns = (span){fmax(ceil(l->half_width + x.low - 0.5), 0),
                      fmin(floor(l->half_width + x.high - 0.5), 2 * l->half_width - 1)};
    *rows = (span){fmax(ceil(l->half_height - y.high - 0.5), 0),
                   fmin(floor(l->half_height - y.low - 0.5), 2 * l->half_height - 1)};
    return too_near < 3 && columns->low <= columns->high && rows->low <= rows->high;
}

// `side` is 1 for the side from which the triangle winds counter-clockwise, and -1 for the other.
static hit cast_ray(const lens *l, const triangle *t, double side, vector ray, span *depth,
                    span shares[3])
{
    double offsets[3];
    for (int i = 0; i < 3; i++) {
        vector c = t->corners[i];
        offsets[i] = fabs(c.x - ray.x * c.z) + fabs(c.y - ray.y * c.z);
    }
    bool is_inside = true;
    span weights = {0};
    double shift = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        double weight = side * dot(t->edges[i], ray);
        double doubt = t->shifts[j] * (offsets[k] + 2 * t->shifts[k]) + t->shifts[k] * offsets[j];
        if (weight < -doubt)
            return MISSES;
        is_inside &= weight > doubt;
        shares[i] = (span){weight - doubt, weight + doubt};
        weights.low += fmax(weight - doubt, 0);
        weights.high += fabs(weight) + doubt;
        shift += (fabs(weight) + doubt) * t->shifts[i];
    }
    // The hit's w is the volume over the weights. Every ray meets a plane through the eye, at 0.
    if (side * t->volume + t->volume_error < weights.low * l->least_w)
        return MISSES;
    // Seen edge-on, it has no slope to speak of, and may be pushed back by any amount.
    double volume = side * t->volume - t->volume_error;
    if (volume <= t->volume_error) {
        *depth = (span){0, t->nearest * (1 + ROUNDING)};
        return MAY_HIT;
    }
    double exact = dot(t->plane, ray);
    double sideways = steepness(t->plane) * shift;
    double lengthways = weights.high * (t->depth_error + fabs(exact) * t->w_error);
    double tolerance = (sideways + lengthways) / volume + ROUNDING * t->nearest;
    *depth = (span){exact - tolerance, exact + tolerance};
    if (depth->low > 1 || depth->high < 0)
        return MISSES;
    return is_inside && depth->low > 0 && depth->high < 1 ? HITS : MAY_HIT;
}

// Lists the planes that are not certain to keep all of the triangle.
static void find_cuts(const caster *c, const vector points[3], double error, bool is_exact,
                      triangle *t)
{
    for (const plane *p = c->planes; p < c->planes + c->plane_count; p++) {
        bool is_kept = true, lies_in = is_exact;
        for (int i = 0; i < 3; i++) {
            double height = height_of(p, points[i]);
            t->heights[t->cut_count][i] = (span){height - 2 * error, height + (2 + YIELD) * error};
            is_kept &= height > 2 * error;
            lies_in &= fabs(height) <= FLUSH * error;
        }
        t->cut_count += !is_kept && !lies_in;
    }
}

// Whether the planes keep the point that has these shares of the corners.
static hit cast_at_cuts(const triangle *t, const span shares[3])
{
    hit outcome = HITS;
    for (uint32_t cut = 0; cut < t->cut_count; cut++) {
        const span *heights = t->heights[cut];
        span sum = {0};
        for (int i = 0; i < 3; i++) {
            span term = product(shares[i], heights[i]);
            sum = (span){sum.low + term.low, sum.high + term.high};
        }
        if (sum.high < 0 || (heights[0].high < 0 && heights[1].high < 0 && heights[2].high < 0))
            return MISSES;
        if (sum.low <= 0)
            outcome = MAY_HIT;
    }
    return outcome;
}

static void cast_at_side(const caster *c, const triangle *t, double side, const surface *met)
{
    span columns;
    span rows;
    if (side * t->volume < -t->volume_error || !find_pixels(c->lens, t, &columns, &rows))
        return;
    for (size_t y = (size_t)rows.low; y <= (size_t)rows.high; y++) {
        for (size_t x = (size_t)columns.low; x <= (size_t)columns.high; x++) {
            vector ray = {x + 0.5 - c->lens->half_width, c->lens->half_height - y - 0.5, 1};
            span depth, shares[3];
            hit outcome = cast_ray(c->lens, t, side, ray, &depth, shares);
            if (outcome == MISSES)
                continue;
            hit kept = cast_at_cuts(t, shares);
            if (kept != MISSES)
                note_hit(c, x, y, kept == HITS ? outcome : MAY_HIT, depth, met);
            sight *s = &c->sights[pixel_at(c, x, y)];
            s->is_cut |= outcome == HITS && kept == MISSES;
            s->meets_plane |= outcome == HITS && kept == MAY_HIT;
        }
    }
}

void cast_at_triangles(const caster *c, const oracle_instance *instance)
{
    const lens *l = c->lens;
    double front = determinant_of(&instance->transform) < 0 ? -1 : 1;
    for (uint32_t index = 0; index < triangle_count(instance->mesh); index++) {
        vector points[3];
        double error = place_triangle(l, instance, index, points);
        triangle t = {0};
        for (int i = 0; i < 3; i++) {
            t.corners[i] = lens_project(l, points[i]);
            t.depths[i] = l->depth_gain * dot(points[i], l->forward) + l->depth_base;
        }
        complete_triangle(l, &t, error);
        bool is_exact =
            !deforms(instance->mesh) && POSITION_ROUNDING * length(l->eye) <= FLUSH * error;
        find_cuts(c, points, error, is_exact, &t);
        const surface met = {.instance = instance, .triangle = index};
        cast_at_side(c, &t, front, &met);
        const culet_material_desc *material = &instance->material;
        bool is_volume = material->transmission > 0 && material->thickness > 0 && !material->unlit;
        if ((material->double_sided && !is_volume) || c->frame->view.draw.two_sided)
            cast_at_side(c, &t, -front, &met);
    }
}
