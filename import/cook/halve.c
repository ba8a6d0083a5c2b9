#include "cook/halve.h"

#include "cook/connectivity.h"
#include "cook/distance.h"

#include <meshoptimizer.h>

// Of the places that may move. A group that is mostly locked would be ruined to reach its half.
#define MOST_REMOVED 0.7

// A chain is drawn finer than it need be nearly everywhere. A hierarchy is not, and without this
// the creases of a scan would smear.
#define EMPHASIS 2.0F

#define MOST_GAIN 1.25F // of area, on a grid

static float border_error(const cook_halving *h)
{
    return finite_float(COOK_BORDER_ERROR * h->surface->cube.side / h->simplifier.cube.side);
}

static bool find_locks(cook_halving *h, uint32_t number)
{
    const cook_surface *surface = h->surface;
    const uint8_t *seams = surface->freedoms & COOK_CROSSES_SEAMS ? NULL : h->simplifier.seams;
    bool moves_borders = surface->freedoms & COOK_MOVES_BORDERS;
    h->locks = import_arena_alloc(h->scratch, h->patch->mesh.vertex_count, sizeof *h->locks);
    for (uint32_t i = 0; h->locks && i < h->patch->mesh.vertex_count; i++) {
        uint32_t vertex = h->patch->vertices[i];
        bool is_border = surface->borders[vertex] == COOK_LONG_BORDER;
        bool is_locked =
            surface->owners[surface->welded[vertex]] != number + 1 || (is_border && !moves_borders);
        h->locks[i] =
            (uint8_t)((seams ? seams[i] : 0) | (is_locked ? meshopt_SimplifyVertex_Lock : 0));
        h->free_places += !is_locked && h->simplifier.welded[i] == i;
        h->may_crack |= !is_locked && is_border;
    }
    return h->locks != NULL;
}

// In whole clusters, if there are several. Each place that goes takes two triangles with it.
static uint32_t wanted_triangles(const cook_halving *h)
{
    uint32_t triangles = h->simplifier.full.index_count / 3;
    double wanted = fmax(triangles / 2.0, triangles - 2 * MOST_REMOVED * h->free_places);
    if (wanted > CULET_CLUSTER_TRIANGLES)
        wanted = round(wanted / CULET_CLUSTER_TRIANGLES) * CULET_CLUSTER_TRIANGLES;
    return (uint32_t)fmax(wanted, COOK_FEWEST_TRIANGLES);
}

// Zero at creases and open edges, beyond which a triangle may lie in the surface's plane and yet
// far from it.
static const cook_point *find_normals(const cook_halving *h)
{
    const cook_simplifier *s = &h->simplifier;
    cook_point *normals = import_arena_alloc(h->scratch, s->mesh->vertex_count, sizeof *normals);
    if (!normals)
        return NULL;
    for (const uint32_t *v = s->full.indices; v < s->full.indices + s->full.index_count; v += 3) {
        cook_point vector = area_vector(s->points, v);
        for (int k = 0; k < 3; k++)
            normals[v[k]] = plus(normals[v[k]], vector);
    }
    for (uint32_t i = 0; i < s->mesh->vertex_count; i++) {
        if (s->welded[i] != i || h->surface->borders[h->patch->vertices[i]])
            normals[i] = normals[s->welded[i]] = (cook_point){0};
        float square = dot(normals[i], normals[i]);
        normals[i] = times(normals[i], square > FLT_MIN ? 1 / sqrtf(square) : 0);
    }
    return normals;
}

static bool measure(cook_halving *h)
{
    const cook_simplifier *s = &h->simplifier;
    uint32_t count = s->mesh->vertex_count;
    cook_bvh fine, coarse;
    bool *is_kept = import_arena_alloc(h->scratch, count, sizeof *is_kept);
    cook_point *corners = import_arena_alloc(h->scratch, count, 2 * sizeof *corners);
    if (!is_kept || !corners ||
        !cook_bvh_build_in_order(&fine, s->points, s->full.indices, s->full.index_count,
                                 h->scratch) ||
        !cook_bvh_build_in_order(&coarse, h->points, h->result.indices, h->result.index_count,
                                 h->scratch))
        return false;
    for (uint32_t i = 0; i < h->result.index_count; i++)
        is_kept[s->welded[h->result.indices[i]]] = true;
    fine.corners = corners;
    coarse.corners = corners + count;
    for (uint32_t i = 0; i < count; i++) {
        bool has_moved = !is_at(h->points[i], s->points[i]);
        if (s->welded[i] == i && (has_moved || !is_kept[i]))
            fine.corners[fine.corner_count++] = s->points[i];
        if (has_moved && is_kept[i])
            coarse.corners[coarse.corner_count++] = h->points[i];
    }
    // Where parts have gone or grown, anything may be far from anything.
    bool is_one_sheet = h->points == s->points && !h->may_crack &&
                        cook_area(&h->result, s->points) >= h->coverage.area * (1 - COOK_SMOOTHING);
    const cook_point *normals = is_one_sheet ? find_normals(h) : NULL;
    if (is_one_sheet && !normals)
        return false;
    h->result.error = cook_step_distance(&fine, &coarse, normals, greater(h->result.error, 1e-6F));
    return true;
}

// `source` is the group, or a part of it. The result stays as it is if that gains nothing.
static bool collapse_edges(cook_halving *h, const culet_level_desc *source, uint32_t triangles)
{
    const cook_simplifier *s = &h->simplifier;
    uint32_t *indices = import_arena_alloc(h->scratch, source->index_count, sizeof *indices);
    if (!indices)
        return false;
    // Past this estimate, which is about half of the true error, a freedom would cost less.
    float ceiling = h->surface->freedoms & COOK_LAST_RESORT ? FLT_MAX : border_error(h) / 2;
    culet_level_desc level = *source;
    if (3 * triangles < source->index_count)
        level = cook_simplify(s, source, indices, triangles, h->locks, ceiling, 0);
    if (level.index_count == 0 || level.index_count == s->full.index_count)
        return true;
    h->result = level;
    h->points = cook_keep_coverage(&h->coverage, &h->result, h->scratch);
    return h->points && measure(h);
}

// The simplifier drops the smallest leaves, and may leave a whole branch bare.
static bool try_thinning(cook_halving *h, uint32_t triangles)
{
    culet_level_desc thinned;
    if (!cook_thin_leaves(&h->coverage, &h->result, &thinned, h->scratch))
        return false;
    cook_halving other = *h;
    if (thinned.index_count > 0 && !collapse_edges(&other, &thinned, triangles))
        return false;
    if (other.result.error < h->result.error)
        *h = other;
    return true;
}

// Merges the vertices in each cell of a grid, whatever joins them.
static bool snap_to_grid(cook_halving *h, uint32_t triangles)
{
    const cook_simplifier *s = &h->simplifier;
    uint32_t count = s->full.index_count;
    uint32_t *places = import_arena_alloc(h->scratch, count, 2 * sizeof *places);
    if (!places)
        return false;
    for (uint32_t i = 0; i < count; i++)
        places[i] = s->welded[s->full.indices[i]];
    h->points = s->points;
    h->may_crack = true;
    h->result = (culet_level_desc){places + count, 0, 0};
    h->result.index_count = (uint32_t)meshopt_simplifySloppy(
        places + count, places, count, &s->points->x, s->mesh->vertex_count, sizeof *s->points,
        h->locks, 3 * (size_t)triangles, FLT_MAX, NULL);
    return h->result.index_count == 0 || measure(h);
}

// A grid suits tangles, and heaps of parts that are a few pixels across. It does not keep the
// coverage of foliage, and must not span the gaps between wires.
static bool try_grid(cook_halving *h, uint32_t triangles)
{
    const cook_simplifier *s = &h->simplifier;
    bool is_stuck = h->surface->freedoms & COOK_LAST_RESORT &&
                    2 * h->result.index_count > s->full.index_count + 3 * triangles;
    if (!is_stuck && (h->result.error <= border_error(h) || h->coverage.is_foliage))
        return true;
    cook_halving other = *h;
    if (!snap_to_grid(&other, triangles))
        return false;
    bool is_better = other.result.error < h->result.error &&
                     cook_area(&other.result, s->points) < MOST_GAIN * h->coverage.area;
    if ((is_stuck || is_better) && other.result.index_count > 0 &&
        other.result.index_count < s->full.index_count)
        *h = other;
    return true;
}

static bool simplify(cook_halving *h)
{
    const cook_simplifier *s = &h->simplifier;
    // If all triangles are collapsed, one stands for them.
    h->result = s->full.index_count > 0 ? s->full : (culet_level_desc){s->mesh->indices, 3, 0};
    h->points = s->points;
    uint32_t triangles = wanted_triangles(h);
    return 3 * triangles >= s->full.index_count || s->is_mostly_fans ||
           (collapse_edges(h, &s->full, triangles) && try_thinning(h, triangles) &&
            try_grid(h, triangles));
}

bool cook_halve(cook_halving *h, const cook_surface *surface, uint32_t number,
                const cook_patch *patch, import_arena *scratch)
{
    *h = (cook_halving){.surface = surface, .patch = patch, .scratch = scratch};
    if (!cook_simplifier_init(&h->simplifier, &patch->mesh, scratch))
        return false;
    h->simplifier.emphasis = EMPHASIS;
    return find_locks(h, number) &&
           cook_coverage_init(&h->coverage, &h->simplifier, h->locks, scratch) && simplify(h);
}
