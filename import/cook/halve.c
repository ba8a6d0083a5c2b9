#include "cook/halve.h"

#include "cook/coverage.h"
#include "cook/distance.h"
#include "cook/partition.h"

#include <meshoptimizer.h>
#include <string.h>

// Of the places that may move. A group that is mostly locked would be ruined to reach its half.
#define MOST_REMOVED 0.7

// Errors and points are in the group's cube.
typedef struct halving {
    const cook_surface *surface;
    const cook_patch *patch;
    import_arena *scratch;
    cook_simplifier simplifier;
    cook_coverage coverage;
    uint8_t *locks;
    uint32_t free_places;
    bool frees_border;

    culet_level_desc result;
    const cook_point *points; // of the result
} halving;

static bool find_locks(halving *h, uint32_t number)
{
    const cook_surface *surface = h->surface;
    const uint8_t *seams = surface->freedoms & COOK_CROSSES_SEAMS ? NULL : h->simplifier.seams;
    bool moves_borders = surface->freedoms & COOK_MOVES_BORDERS;
    h->locks = import_arena_alloc(h->scratch, h->patch->mesh.vertex_count, sizeof *h->locks);
    for (uint32_t i = 0; h->locks && i < h->patch->mesh.vertex_count; i++) {
        uint32_t vertex = h->patch->vertices[i];
        bool is_locked = surface->owners[surface->welded[vertex]] != number ||
                         (surface->is_border[vertex] && !moves_borders);
        h->locks[i] =
            (uint8_t)((seams ? seams[i] : 0) | (is_locked ? meshopt_SimplifyVertex_Lock : 0));
        h->free_places += !is_locked && h->simplifier.welded[i] == i;
        h->frees_border |= !is_locked && surface->is_border[vertex];
    }
    return h->locks != NULL;
}

// In whole clusters, if there are several. Each place that goes takes two triangles with it.
static uint32_t wanted_triangles(const halving *h)
{
    uint32_t triangles = h->simplifier.full.index_count / 3;
    double wanted = fmax(triangles / 2.0, triangles - 2 * MOST_REMOVED * h->free_places);
    if (wanted > CULET_CLUSTER_TRIANGLES)
        wanted = round(wanted / CULET_CLUSTER_TRIANGLES) * CULET_CLUSTER_TRIANGLES;
    return (uint32_t)fmax(wanted, COOK_FEWEST_TRIANGLES);
}

// Of equal leaves the simplifier takes the first, and would leave one side of the group bare. In
// the order of their numbers' reversed bits, the first are spread all over it.
static void spread_out(const culet_level_desc *level, uint32_t *indices)
{
    for (uint32_t i = 0; i < CULET_PAGE_TRIANGLES; i++) {
        size_t reversed = 0;
        for (uint32_t bit = 1; bit < CULET_PAGE_TRIANGLES; bit *= 2)
            reversed = 2 * reversed + ((i & bit) != 0);
        for (size_t k = 3 * reversed; k < 3 * reversed + 3 && k < level->index_count; k++)
            *indices++ = level->indices[k];
    }
}

static bool measure(halving *h)
{
    const cook_simplifier *s = &h->simplifier;
    uint32_t count = s->mesh->vertex_count;
    cook_bvh fine, coarse;
    bool *is_kept = import_arena_alloc(h->scratch, count, sizeof *is_kept);
    cook_point *corners = import_arena_alloc(h->scratch, count, 2 * sizeof *corners);
    if (!is_kept || !corners ||
        !cook_bvh_build_in_order(&fine, s->points, s->full.indices, s->full.index_count,
                                 h->scratch) ||
        !(h->coverage.has_leaves ? cook_bvh_build : cook_bvh_build_in_order)(
            &coarse, h->points, h->result.indices, h->result.index_count, h->scratch))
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
    h->result.error = cook_step_distance(&fine, &coarse, greater(h->result.error, 1e-6F));
    return true;
}

static bool simplify(halving *h)
{
    const cook_simplifier *s = &h->simplifier;
    // If all triangles are collapsed, one stands for them.
    h->result = s->full.index_count > 0 ? s->full : (culet_level_desc){s->mesh->indices, 3, 0};
    h->points = s->points;
    uint32_t triangles = wanted_triangles(h);
    if (3 * triangles >= s->full.index_count || s->is_mostly_fans)
        return true;

    culet_level_desc level = s->full;
    uint32_t *indices = import_arena_alloc(h->scratch, level.index_count, sizeof *indices);
    if (!indices)
        return false;
    if (h->coverage.has_leaves) {
        spread_out(&level, indices);
        level.indices = indices;
    }
    level = cook_simplify(s, &level, indices, triangles, h->locks, FLT_MAX, 0);
    if (level.index_count == 0 || level.index_count == s->full.index_count)
        return true;
    h->result = level;
    h->points = cook_keep_coverage(&h->coverage, &h->result, h->scratch);
    return h->points && measure(h);
}

// Each step strays from the one before, whose vertices lie on the full mesh. So steps do not add up
// as lengths in a line do, but as independent errors.
static float total_error(const halving *h, const cook_group *group)
{
    float before = 0;
    for (uint32_t i = 0; i < group->info.cluster_count; i++)
        before = greater(before, group->clusters[i].error);
    double step = h->result.error * h->simplifier.cube.side;
    double least = h->frees_border && step > 0 ? COOK_BORDER_ERROR * h->surface->cube.side : 0;
    return finite_float(fmax(sqrt((double)before * before + step * step), least));
}

static bool list_moves(const halving *h, cook_outcome *outcome)
{
    const cook_simplifier *s = &h->simplifier;
    if (h->points == s->points)
        return true;
    outcome->moves = import_arena_alloc(&outcome->memory, s->mesh->vertex_count, sizeof(cook_move));
    for (uint32_t i = 0; outcome->moves && i < s->mesh->vertex_count; i++)
        if (!is_at(h->points[i], s->points[i]))
            outcome->moves[outcome->move_count++] =
                (cook_move){h->patch->vertices[i], out_of_cube(&s->cube, h->points[i])};
    return outcome->moves != NULL;
}

static bool list_clusters(const halving *h, cook_outcome *outcome, uint32_t source, float error)
{
    uint32_t triangles = h->result.index_count / 3, count = cook_clusters_for(triangles);
    cook_item *items = cook_list_triangles(&h->result, h->points, h->coverage.roots,
                                           h->patch->mesh.vertex_count, h->scratch);
    uint32_t *indices = import_arena_alloc(&outcome->memory, triangles, 3 * sizeof *indices);
    outcome->clusters = import_arena_alloc(&outcome->memory, count, sizeof *outcome->clusters);
    if (!items || !indices || !outcome->clusters)
        return false;
    for (outcome->cluster_count = 0; outcome->cluster_count < count;)
        outcome->clusters[outcome->cluster_count++] =
            (cook_cluster){.source = source, .error = error};
    cook_make_clusters(items, triangles, h->result.indices, indices, outcome->clusters);
    for (uint32_t i = 0; i < h->result.index_count; i++)
        indices[i] = h->patch->vertices[indices[i]];
    return true;
}

bool cook_halve_group(const cook_surface *surface, cook_group *group, uint32_t number,
                      const cook_patch *patch, import_arena *scratch)
{
    halving h = {.surface = surface, .patch = patch, .scratch = scratch};
    return cook_simplifier_init(&h.simplifier, &patch->mesh, scratch) && find_locks(&h, number) &&
           cook_coverage_init(&h.coverage, &h.simplifier, h.locks, scratch) && simplify(&h) &&
           list_moves(&h, &group->outcome) &&
           list_clusters(&h, &group->outcome, number, total_error(&h, group));
}
