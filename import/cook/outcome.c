#include "cook/outcome.h"

#include "cook/partition.h"

#include <meshoptimizer.h>

// Each step strays from the one before, whose vertices lie on the full mesh. So steps do not add up
// as lengths in a line do, but as independent errors.
static float total_error(const cook_halving *h, const cook_group *group)
{
    float before = 0;
    for (uint32_t i = 0; i < group->info.cluster_count; i++)
        before = greater(before, group->clusters[i].error);
    double step = h->result.error * h->simplifier.cube.side;
    double least = h->may_crack && step > 0 ? COOK_BORDER_ERROR * h->surface->cube.side : 0;
    return finite_float(fmax(sqrt((double)before * before + step * step), least));
}

static bool list_moves(const cook_halving *h, cook_outcome *outcome)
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

// The clusters' indices are still the patch's.
static bool list_outlines(const cook_halving *h, cook_outcome *outcome)
{
    const uint32_t *welded = h->simplifier.welded;
    uint32_t count = h->patch->mesh.vertex_count, total = 0;
    struct use {
        uint32_t last, clusters, last_listed; // the numbers of clusters are plus 1
    } *uses = import_arena_alloc(h->scratch, count, sizeof *uses);
    uint32_t *places = import_arena_alloc(&outcome->memory, h->result.index_count, sizeof *places);
    if (!uses || !places)
        return false;
    for (uint32_t i = 1; i <= outcome->cluster_count; i++)
        for (uint32_t k = 0; k < 3 * outcome->clusters[i - 1].triangle_count; k++) {
            struct use *use = &uses[welded[outcome->clusters[i - 1].indices[k]]];
            use->clusters += use->last != i;
            use->last = i;
        }
    for (uint32_t i = 1; i <= outcome->cluster_count; i++) {
        cook_cluster *cluster = &outcome->clusters[i - 1];
        cluster->outline = places + total;
        for (uint32_t k = 0; k < 3 * cluster->triangle_count; k++) {
            uint32_t vertex = cluster->indices[k];
            struct use *use = &uses[welded[vertex]];
            if (use->last_listed == i ||
                !(k == 0 || use->clusters > 1 || h->locks[vertex] & meshopt_SimplifyVertex_Lock))
                continue;
            use->last_listed = i;
            places[total++] = h->surface->welded[h->patch->vertices[vertex]];
            cluster->outline_count++;
        }
    }
    return true;
}

static bool list_clusters(const cook_halving *h, cook_outcome *outcome, uint32_t source,
                          float error)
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
    if (!list_outlines(h, outcome))
        return false;
    for (uint32_t i = 0; i < h->result.index_count; i++)
        indices[i] = h->patch->vertices[indices[i]];
    return true;
}

bool cook_set_outcome(cook_group *group, uint32_t number, const cook_halving *h)
{
    return list_moves(h, &group->outcome) &&
           list_clusters(h, &group->outcome, number, total_error(h, group));
}
