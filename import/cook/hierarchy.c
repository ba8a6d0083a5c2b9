#include "cook/hierarchy.h"

#include "cook/bad_alloc.h"
#include "cook/connectivity.h"
#include "cook/describe.h"
#include "cook/outcome.h"
#include "cook/partition.h"

#include <meshoptimizer.h>
#include <string.h>

// Each level has at most four fifths of the triangles below it, so no mesh needs more.
enum { MOST_LEVELS = 96 };

typedef struct builder {
    const culet_mesh_desc *mesh;
    bool keep_borders;
    const import_workers *workers;
    import_arena scratch, grouping, *memory;

    cook_surface surface;
    cook_level levels[MOST_LEVELS]; // the full mesh first
    uint32_t level_count;
    uint32_t triangles; // of the last level
    size_t reported;
    cook_hierarchy *hierarchy;
} builder;

static bool prepare_surface(builder *b)
{
    uint32_t count = b->mesh->vertex_count;
    cook_surface *s = &b->surface;
    cook_point *positions = import_arena_alloc(&b->scratch, count, sizeof *positions);
    s->welded = import_arena_alloc(&b->scratch, count, sizeof *s->welded);
    s->borders = import_arena_alloc(&b->scratch, count, sizeof *s->borders);
    s->owners = import_arena_alloc(&b->scratch, count, sizeof *s->owners);
    if (!positions || !s->welded || !s->borders || !s->owners)
        return false;
    s->workers.threads = b->workers->threads;
    s->mesh = *b->mesh;
    s->mesh.positions = memcpy(positions, b->mesh->positions, count * sizeof *positions);
    s->cube = cube_around(box_around(positions, count));
    meshopt_generatePositionRemap(s->welded, s->mesh.positions, count, sizeof *positions);
    // The rim of a tile is longer than this, and that of a leaf or a small hole is not.
    uint32_t least_length = b->keep_borders ? 0 : (uint32_t)sqrt(count);
    return cook_find_borders(&s->mesh, s->welded, least_length, s->borders);
}

static uint32_t worthwhile_triangles(const builder *b)
{
    return (uint32_t)((uint64_t)b->triangles * 4 / 5);
}

static bool is_coarse_enough(const builder *b)
{
    return worthwhile_triangles(b) < COOK_FEWEST_TRIANGLES;
}

typedef struct task {
    const builder *builder;
    uint32_t number;
    import_arena scratch;
} task;

static bool run_task(void *user)
{
    task *t = user;
    const builder *b = t->builder;
    cook_group *group = &b->levels[b->level_count - 1].groups[t->number];
    group->info.level = b->level_count - 1;
    cook_patch patch;
    cook_halving half;
    return cook_gather_group(&b->surface, group, &patch, &t->scratch) &&
           (group->page.bytes || cook_encode_group(group, &patch)) &&
           (is_coarse_enough(b) ||
            (cook_halve(&half, &b->surface, t->number, &patch, &t->scratch) &&
             cook_set_outcome(group, t->number, &half)));
}

static bool run_group(void *user, size_t number)
{
    task t = {.builder = user, .number = (uint32_t)number};
    bool done = cook_catch_bad_alloc(run_task, &t);
    import_arena_free(&t.scratch);
    return done;
}

// Progress is the number of triangles that have been removed.
static void report(void *user, const char *stage, size_t done, size_t total)
{
    builder *b = user;
    size_t all = b->mesh->index_count / 3;
    size_t removed = all - b->triangles + (size_t)((uint64_t)b->triangles / 2 * done / total);
    b->reported = removed > b->reported ? removed : b->reported;
    if (b->workers->progress.report)
        b->workers->progress.report(b->workers->progress.user, stage, b->reported, all);
}

static void drop_outcomes(const cook_level *level)
{
    for (uint32_t i = 0; i < level->group_count; i++) {
        import_arena_free(&level->groups[i].outcome.memory);
        level->groups[i].outcome = (cook_outcome){0};
    }
}

static uint32_t count_triangles_left(const cook_level *level)
{
    uint32_t count = 0;
    for (const cook_group *g = level->groups; g < level->groups + level->group_count; g++)
        for (uint32_t i = 0; i < g->outcome.cluster_count; i++)
            count += g->outcome.clusters[i].triangle_count;
    return count;
}

// Gives a level that is stuck other freedoms: seams, borders, both, and at last all. Returns false
// if it has had those.
static bool loosen(builder *b)
{
    const culet_mesh_desc *mesh = b->mesh;
    bool has_borders =
        !b->keep_borders && memchr(b->surface.borders, COOK_LONG_BORDER, mesh->vertex_count);
    unsigned useful = (mesh->colors || mesh->uvs[0] || mesh->uvs[1] ? COOK_CROSSES_SEAMS : 0) |
                      (has_borders ? COOK_MOVES_BORDERS : 0);
    unsigned *freedoms = &b->surface.freedoms;
    if (*freedoms & COOK_LAST_RESORT)
        return false;
    while (*freedoms < useful)
        if ((++*freedoms & ~useful) == 0)
            return true;
    *freedoms |= COOK_LAST_RESORT;
    return true;
}

static void accept_outcome(builder *b, cook_group *group)
{
    const cook_outcome *outcome = &group->outcome;
    cook_point *positions = (cook_point *)b->surface.mesh.positions;
    culet_page_info *info = &group->info;
    info->error = outcome->clusters->error;
    for (const cook_move *m = outcome->moves; m && m < outcome->moves + outcome->move_count; m++) {
        positions[m->vertex] = m->position;
        const float p[3] = {m->position.x, m->position.y, m->position.z};
        for (int k = 0; k < 3; k++) {
            info->min[k] = lesser(info->min[k], p[k]);
            info->max[k] = greater(info->max[k], p[k]);
        }
    }
}

// Makes the outcomes of the last level into a new one.
static bool add_level(builder *b)
{
    cook_level *below = &b->levels[b->level_count - 1], *level = &b->levels[b->level_count++];
    import_arena_free(&below->memory);
    cook_cluster *clusters = import_arena_alloc(&b->grouping, below->group_count,
                                                CULET_PAGE_CLUSTERS * sizeof *clusters);
    if (!clusters)
        return false;
    uint32_t count = 0;
    for (cook_group *g = below->groups; g < below->groups + below->group_count; g++) {
        accept_outcome(b, g);
        memcpy(clusters + count, g->outcome.clusters, g->outcome.cluster_count * sizeof *clusters);
        count += g->outcome.cluster_count;
        import_arena_adopt(&level->memory, &g->outcome.memory);
    }
    bool done = cook_group_clusters(&b->surface, clusters, count, level, &b->grouping, &b->scratch);
    import_arena_free(&b->grouping);
    return done;
}

static bool add_levels(builder *b)
{
    b->triangles = b->mesh->index_count / 3;
    if (!cook_group_triangles(&b->surface, &b->levels[b->level_count++], &b->scratch))
        return false;
    import_workers workers = {b->workers->threads, {report, b}};
    for (;;) {
        const cook_level *level = &b->levels[b->level_count - 1];
        if (!import_run_jobs(&workers, "cooking", run_group, b, level->group_count))
            return false;
        if (is_coarse_enough(b))
            return true;
        uint32_t left = count_triangles_left(level);
        if (left <= worthwhile_triangles(b)) {
            b->triangles = left;
            if (!add_level(b))
                return false;
        } else {
            drop_outcomes(level);
            if (!loosen(b))
                return true;
        }
    }
}

static bool build(void *user)
{
    builder *b = user;
    if (prepare_surface(b) && add_levels(b))
        b->hierarchy = cook_describe(b->mesh, b->levels, b->level_count, &b->scratch, b->memory);
    return b->hierarchy != NULL;
}

cook_hierarchy *cook_build_hierarchy(const culet_mesh_desc *mesh, bool keep_borders,
                                     const import_workers *workers, import_arena *memory)
{
    builder b = {.mesh = mesh, .keep_borders = keep_borders, .workers = workers, .memory = memory};
    bool done = cook_catch_bad_alloc(build, &b);
    for (cook_level *level = b.levels; level < b.levels + b.level_count; level++) {
        drop_outcomes(level);
        for (uint32_t i = 0; i < level->group_count; i++)
            import_arena_free(&level->groups[i].memory);
        import_arena_free(&level->memory);
    }
    import_arena_free(&b.grouping);
    import_arena_free(&b.scratch);
    return done ? b.hierarchy : NULL;
}
