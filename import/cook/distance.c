#include "cook/distance.h"

#include <float.h>
#include <math.h>

enum {
    // Searches share an allowance, and one that runs out overstates its distance, which is safe.
    // Without it, a heap of long triangles would cost the square of their number.
    FIRST_VISITS = 1 << 16,
    VISITS_A_SAMPLE = 128,
    FEW_TRIANGLES = 512, // so large ones, which need more samples
    BINS_AN_OCTAVE = 32,
    BINS = 42 * BINS_AN_OCTAVE,
    SAMPLES_AN_OUTLIER = 200,
};

#define LEAST_SHARE 0.7F // of the largest distance, however few samples come near it
#define FURTHEST 4.0F    // squared: more than the unit cube's diagonal

// ---- Distances, all squared ---------------------------------------------------------------------

static float to_point(cook_point p, cook_point a)
{
    return dot(minus(p, a), minus(p, a));
}

static float to_segment(cook_point p, cook_point a, cook_point b)
{
    float t = dot(minus(p, a), minus(b, a)) / greater(to_point(a, b), FLT_MIN);
    return to_point(p, between(a, b, lesser(greater(t, 0), 1)));
}

static float to_triangle(cook_point p, const cook_bvh *surface, uint32_t triangle)
{
    const uint32_t *corners = surface->indices + 3 * (size_t)triangle;
    cook_point a = surface->points[corners[0]], b = surface->points[corners[1]],
               c = surface->points[corners[2]];
    cook_point normal = cross(minus(b, a), minus(c, a));
    float area = dot(normal, normal), distance = INFINITY;
    cook_point side = cross(normal, minus(p, a));
    float toward_c = -dot(side, minus(b, a)), toward_b = dot(side, minus(c, a));
    bool has_no_plane = area < FLT_MIN;
    if (has_no_plane || toward_c < 0)
        distance = to_segment(p, a, b);
    if (has_no_plane || toward_b < 0)
        distance = lesser(distance, to_segment(p, a, c));
    if (toward_b + toward_c > area)
        distance = lesser(distance, to_segment(p, b, c));
    if (distance < INFINITY)
        return distance;
    float height = dot(normal, minus(p, a));
    return height * height / area;
}

static float to_box(cook_point p, const cook_box *box)
{
    return to_point(p, lowest(highest(p, box->min), box->max));
}

// ---- Measuring ----------------------------------------------------------------------------------

// Only large distances matter, so a search ends at the first triangle that is near enough. Mostly
// that is the one at which the search before it ended, or a neighbour.
typedef struct measurement {
    const cook_bvh *target;
    const cook_point *normals; // may be NULL
    float enough;
    uint32_t samples, histogram[BINS]; // of distances past `enough`

    cook_point sample;
    float nearest;
    uint32_t triangle;
    int64_t visits; // less VISITS_A_SAMPLE for each sample
} measurement;

// Searches what is under a box, but for its child `done`.
static void search(measurement *m, uint32_t tier, uint32_t box, uint32_t done)
{
    m->visits++;
    if (tier == 0) {
        float distance = to_triangle(m->sample, m->target, box);
        m->triangle = distance < m->nearest ? box : m->triangle;
        m->nearest = lesser(distance, m->nearest);
        return;
    }
    float distances[COOK_BVH_BRANCHES];
    for (uint32_t i = 0, child = box * COOK_BVH_BRANCHES; i < COOK_BVH_BRANCHES; i++, child++)
        distances[i] = child != done && child < m->target->counts[tier - 1]
                           ? to_box(m->sample, &m->target->boxes[tier - 1][child])
                           : INFINITY;
    while (m->nearest > m->enough && m->visits < FIRST_VISITS) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < COOK_BVH_BRANCHES; i++)
            best = distances[i] < distances[best] ? i : best;
        if (distances[best] >= m->nearest)
            return;
        distances[best] = INFINITY;
        search(m, tier - 1, box * COOK_BVH_BRANCHES + best, UINT32_MAX);
    }
}

static void measure_point(measurement *m, cook_point sample)
{
    m->samples++;
    m->sample = sample;
    m->visits -= VISITS_A_SAMPLE;
    m->nearest = to_triangle(sample, m->target, m->triangle);
    uint32_t box = m->triangle;
    for (uint32_t tier = 1; tier <= m->target->top && m->nearest > m->enough; tier++) {
        search(m, tier, box / COOK_BVH_BRANCHES, box);
        box /= COOK_BVH_BRANCHES;
    }
    if (m->nearest <= m->enough)
        return;
    float bin = log2f(FURTHEST / m->nearest) * BINS_AN_OCTAVE;
    m->histogram[(int)lesser(greater(bin, 0), BINS - 1)]++;
    m->enough = greater(m->enough, m->nearest * LEAST_SHARE * LEAST_SHARE);
}

// Samples the middle of the longest edge and splits the triangle there, until the samples lie about
// as close together as the distance that is being measured.
static void measure_edges(measurement *m, cook_point a, cook_point b, cook_point c, int depth)
{
    float ab = to_point(a, b), bc = to_point(b, c), ca = to_point(c, a);
    if (bc > ab || ca > ab) {
        measure_edges(m, b, c, a, depth);
        return;
    }
    if (ab <= 4 * m->enough)
        return;
    cook_point middle = between(a, b, 0.5F);
    measure_point(m, middle);
    if (depth > 1) {
        measure_edges(m, a, middle, c, depth - 1);
        measure_edges(m, middle, b, c, depth - 1);
    }
}

// An edge that leaves the surface at one end and comes back at the other strays by a quarter of the
// height that it aims at.
static bool may_stray(const measurement *m, const cook_point *points, const uint32_t *corners)
{
    float least = 1, most = 0;
    for (int k = 0; k < 3; k++) {
        cook_point normal = m->normals[corners[k]], at = points[corners[k]];
        least = lesser(least, dot(normal, normal));
        most = greater(most, fabsf(dot(normal, minus(points[corners[(k + 1) % 3]], at))));
        most = greater(most, fabsf(dot(normal, minus(points[corners[(k + 2) % 3]], at))));
    }
    return least == 0 || most * most > 16 * m->enough;
}

static void measure_triangles(measurement *m, const cook_bvh *from, bool has_middles, int splits)
{
    int depth = splits + (from->counts[0] < FEW_TRIANGLES);
    const uint32_t *corners = from->indices;
    for (uint32_t i = 0; i < from->counts[0]; i++, corners += 3) {
        if (m->normals && !may_stray(m, from->points, corners)) {
            m->samples += 2;
            continue;
        }
        cook_point a = from->points[corners[0]], b = from->points[corners[1]],
                   c = from->points[corners[2]];
        if (has_middles)
            measure_point(m, middle_of(a, b, c));
        measure_edges(m, a, b, c, depth);
    }
}

static float robust_maximum(const measurement *m)
{
    uint32_t outliers = 0;
    for (int bin = 0; bin < BINS; bin++) {
        outliers += m->histogram[bin];
        if (outliers > m->samples / SAMPLES_AN_OUTLIER)
            return greater(m->enough, FURTHEST / exp2f((float)bin / BINS_AN_OCTAVE));
    }
    return m->enough;
}

float cook_surface_distance(const cook_bvh *full, const cook_bvh *coarse, float least)
{
    measurement out = {.target = coarse, .enough = least * least};
    for (uint32_t i = 0; i < full->corner_count; i++)
        measure_point(&out, full->corners[i]);
    measure_triangles(&out, full, false, 1);
    measurement back = {.target = full, .enough = robust_maximum(&out)};
    measure_triangles(&back, coarse, true, 2);
    return sqrtf(robust_maximum(&back));
}

float cook_step_distance(const cook_bvh *fine, const cook_bvh *coarse, const cook_point *normals,
                         float least)
{
    measurement out = {.target = coarse, .enough = least * least};
    for (uint32_t i = 0; i < fine->corner_count; i++)
        measure_point(&out, fine->corners[i]);
    if (!normals)
        measure_triangles(&out, fine, false, 1);
    measurement back = {.target = fine, .normals = normals, .enough = robust_maximum(&out)};
    for (uint32_t i = 0; i < coarse->corner_count; i++)
        measure_point(&back, coarse->corners[i]);
    measure_triangles(&back, coarse, true, 1);
    return sqrtf(robust_maximum(&back));
}
