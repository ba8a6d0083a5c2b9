#include "cook/partition.h"

#include "cook/connectivity.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    TARGET_CLUSTERS = CULET_PAGE_CLUSTERS / 4 * 3, // meshoptimizer may add a third
    // It takes time by the square of the clusters that meet in one place, so it is told of so many.
    MOST_MEETING = 8,
};

// ---- Clusters -----------------------------------------------------------------------------------

cook_item *cook_list_triangles(const culet_level_desc *level, const cook_point *points,
                               const uint32_t *parts, uint32_t point_count, import_arena *memory)
{
    uint32_t count = level->index_count / 3;
    cook_item *items = import_arena_alloc(memory, count, sizeof *items);
    uint32_t *sizes = import_arena_alloc(memory, point_count, sizeof *sizes);
    if (!items || !sizes)
        return NULL;
    for (uint32_t i = 0; i < level->index_count; i += 3)
        sizes[parts[level->indices[i]]]++;
    const uint32_t *v = level->indices;
    for (uint32_t i = 0; i < count; i++, v += 3) {
        items[i] = (cook_item){points[parts[v[0]]], i};
        if (sizes[parts[v[0]]] > CULET_CLUSTER_TRIANGLES) {
            // Both halves of a quad have the same box, which keeps the cuts smooth.
            cook_point a = points[v[0]], b = points[v[1]], c = points[v[2]];
            cook_box box = widen(widen((cook_box){a, a}, b), c);
            items[i].center = plus(times(box.min, 0.5F), times(box.max, 0.5F));
        }
    }
    return items;
}

void cook_make_clusters(cook_item *items, uint32_t count, const uint32_t *indices, uint32_t *sorted,
                        cook_cluster *clusters)
{
    uint32_t shares = cook_clusters_for(count);
    cook_sort_in_shares(items, count, shares, 1);
    for (size_t i = 0; i < count; i++)
        memcpy(sorted + 3 * i, indices + 3 * (size_t)items[i].number, 3 * sizeof *sorted);
    for (uint32_t i = 0; i < shares; i++) {
        uint32_t first = cook_share_start(count, shares, i);
        clusters[i].indices = sorted + 3 * (size_t)first;
        clusters[i].triangle_count = cook_share_start(count, shares, i + 1) - first;
    }
}

// ---- Groups -------------------------------------------------------------------------------------

// The clusters of each group lie CULET_PAGE_CLUSTERS apart.
typedef struct grouping {
    cook_cluster *clusters;
    uint32_t *sizes;
    uint32_t count;
} grouping;

static bool make_room(grouping *g, uint32_t count, cook_level *level)
{
    g->count = count;
    g->clusters =
        import_arena_alloc(&level->memory, count, CULET_PAGE_CLUSTERS * sizeof *g->clusters);
    g->sizes = import_arena_alloc(&level->memory, count, sizeof *g->sizes);
    return g->clusters && g->sizes;
}

static cook_cluster *clusters_of(const grouping *g, size_t group)
{
    return g->clusters + group * CULET_PAGE_CLUSTERS;
}

typedef struct claim {
    const cook_surface *surface;
    const cook_group *groups;
} claim;

// The first group to come takes a place, and any other finds it taken.
static bool claim_places(void *user, size_t number)
{
    const claim *c = user;
    const cook_group *group = &c->groups[number];
    uint32_t own = (uint32_t)number + 1;
    for (uint32_t i = 0; i < group->info.cluster_count; i++)
        for (uint32_t k = 0; k < 3 * group->clusters[i].triangle_count; k++) {
            _Atomic uint32_t *owner =
                &c->surface->owners[c->surface->welded[group->clusters[i].indices[k]]];
            uint32_t found = *owner;
            if (found == 0 && atomic_compare_exchange_strong(owner, &found, own))
                continue;
            if (found != own && found != COOK_SHARED)
                *owner = COOK_SHARED;
        }
    return true;
}

static bool finish_level(cook_surface *surface, const grouping *g, cook_level *level,
                         import_arena *memory)
{
    const cook_point *points = (const cook_point *)surface->mesh.positions;
    cook_item *items = import_arena_alloc(&level->memory, g->count, sizeof *items);
    level->groups = import_arena_alloc(memory, g->count, sizeof *level->groups);
    if (!items || !level->groups)
        return false;
    for (uint32_t i = 0; i < g->count; i++) {
        items[i].number = i;
        for (uint32_t k = 0; k < g->sizes[i]; k++) {
            cook_point p = into_cube(&surface->cube, points[clusters_of(g, i)[k].indices[0]]);
            items[i].center = between(items[i].center, p, 1.0F / (float)(k + 1));
        }
    }
    cook_sort_in_runs(items, g->count, 1);
    level->group_count = g->count;
    for (uint32_t i = 0; i < g->count; i++) {
        level->groups[i].clusters = clusters_of(g, items[i].number);
        level->groups[i].info.cluster_count = g->sizes[items[i].number];
    }
    memset((void *)surface->owners, 0, surface->mesh.vertex_count * sizeof *surface->owners);
    return import_run_jobs(&surface->workers, NULL, claim_places, &(claim){surface, level->groups},
                           g->count);
}

// ---- The full mesh, which is cut into full groups -----------------------------------------------

typedef struct cutting {
    const culet_mesh_desc *mesh;
    cook_item *items;
    uint32_t *sorted;
    grouping groups;
} cutting;

static bool cut_group(void *user, size_t group)
{
    const cutting *c = user;
    uint32_t total = c->mesh->index_count / 3;
    uint32_t first = cook_share_start(total, c->groups.count, (uint32_t)group);
    uint32_t count = cook_share_start(total, c->groups.count, (uint32_t)group + 1) - first;
    cook_make_clusters(c->items + first, count, c->mesh->indices, c->sorted + 3 * (size_t)first,
                       clusters_of(&c->groups, group));
    c->groups.sizes[group] = cook_clusters_for(count);
    return true;
}

bool cook_group_triangles(cook_surface *surface, cook_level *level, import_arena *memory)
{
    const culet_mesh_desc *mesh = &surface->mesh;
    uint32_t total = mesh->index_count / 3;
    import_arena scratch = {0};
    const uint32_t *parts = cook_find_parts(mesh->indices, mesh->index_count, surface->welded,
                                            mesh->vertex_count, &scratch);
    cutting c = {.mesh = mesh};
    c.sorted = import_arena_alloc(&level->memory, mesh->index_count, sizeof *c.sorted);
    if (parts)
        c.items = cook_list_triangles(&(culet_level_desc){mesh->indices, mesh->index_count, 0},
                                      (const cook_point *)mesh->positions, parts,
                                      mesh->vertex_count, &scratch);
    bool has_room =
        c.sorted && c.items &&
        make_room(&c.groups, (total + CULET_PAGE_TRIANGLES - 1) / CULET_PAGE_TRIANGLES, level);
    if (has_room) {
        cook_sort_in_shares(c.items, total, c.groups.count, surface->workers.threads);
        import_run_jobs(&surface->workers, NULL, cut_group, &c, c.groups.count);
    }
    import_arena_free(&scratch);
    return has_room && finish_level(surface, &c.groups, level, memory);
}

// ---- Coarser levels, in which clusters that share long edges go together ------------------------

// The places of each cluster, numbered from 0.
typedef struct place_lists {
    uint32_t *numbers, *sizes;
    cook_point *points;
    size_t total, count;
} place_lists;

static bool list_places(const cook_surface *surface, const cook_cluster *clusters, uint32_t count,
                        place_lists *lists, import_arena *scratch)
{
    size_t room = 0;
    for (uint32_t i = 0; i < count; i++)
        room += clusters[i].outline_count;
    uint32_t *numbers = import_arena_alloc(scratch, surface->mesh.vertex_count, sizeof *numbers);
    uint8_t *meetings = import_arena_alloc(scratch, room, sizeof *meetings);
    lists->numbers = import_arena_alloc(scratch, room, sizeof *lists->numbers);
    lists->points = import_arena_alloc(scratch, room, sizeof *lists->points);
    lists->sizes = import_arena_alloc(scratch, count, sizeof *lists->sizes);
    if (!numbers || !meetings || !lists->numbers || !lists->points || !lists->sizes)
        return false;
    const cook_point *points = (const cook_point *)surface->mesh.positions;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < clusters[i].outline_count; k++) {
            uint32_t place = clusters[i].outline[k], *number = &numbers[place]; // plus 1
            if (*number == 0 || meetings[*number - 1] == MOST_MEETING) {
                lists->points[lists->count++] = into_cube(&surface->cube, points[place]);
                *number = (uint32_t)lists->count;
            }
            meetings[*number - 1]++;
            lists->numbers[lists->total++] = *number - 1;
            lists->sizes[i]++;
        }
    return true;
}

bool cook_group_clusters(cook_surface *surface, const cook_cluster *clusters, uint32_t count,
                         cook_level *level, import_arena *scratch, import_arena *memory)
{
    place_lists lists = {0};
    uint32_t *numbers = import_arena_alloc(scratch, count, sizeof *numbers);
    if (!numbers || !list_places(surface, clusters, count, &lists, scratch))
        return false;
    uint32_t partitions = 1;
    if (count > CULET_PAGE_CLUSTERS)
        partitions = (uint32_t)meshopt_partitionClusters(
            numbers, lists.numbers, lists.total, lists.sizes, count, &lists.points->x, lists.count,
            sizeof *lists.points, TARGET_CLUSTERS);

    // A partition that overflows its group goes on in a new one.
    grouping g;
    uint32_t *groups = import_arena_alloc(scratch, partitions, sizeof *groups); // each plus 1
    if (!groups || !make_room(&g, partitions + count / CULET_PAGE_CLUSTERS, level))
        return false;
    g.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *group = &groups[numbers[i]];
        if (*group == 0 || g.sizes[*group - 1] == CULET_PAGE_CLUSTERS)
            *group = ++g.count;
        clusters_of(&g, *group - 1)[g.sizes[*group - 1]++] = clusters[i];
    }
    return finish_level(surface, &g, level, memory);
}
