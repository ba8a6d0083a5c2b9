#include "cook/hierarchy.h"

#include "base/message.h"
#include "cook/bad_alloc.h"
#include "cook/connectivity.h"
#include "cook/halve.h"
#include "cook/partition.h"
#include "cook/simplifier.h"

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
    s->is_border = import_arena_alloc(&b->scratch, count, sizeof *s->is_border);
    s->owners = import_arena_alloc(&b->scratch, count, sizeof *s->owners);
    if (!positions || !s->welded || !s->is_border || !s->owners)
        return false;
    s->workers.threads = b->workers->threads;
    s->mesh = *b->mesh;
    s->mesh.positions = memcpy(positions, b->mesh->positions, count * sizeof *positions);
    s->cube = cube_around(box_around(positions, count));
    meshopt_generatePositionRemap(s->welded, s->mesh.positions, count, sizeof *positions);
    // The rim of a tile is longer than this, and that of a leaf or a small hole is not.
    uint32_t least_length = b->keep_borders ? 0 : (uint32_t)sqrt(count);
    return cook_find_borders(&s->mesh, s->welded, least_length, s->is_border);
}

// ---- Levels -------------------------------------------------------------------------------------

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
    return cook_gather_group(&b->surface, group, &patch, &t->scratch) &&
           (group->page.bytes || cook_encode_group(group, &patch)) &&
           (is_coarse_enough(b) ||
            cook_halve_group(&b->surface, group, t->number, &patch, &t->scratch));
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
    bool has_borders = !b->keep_borders && memchr(b->surface.is_border, true, mesh->vertex_count);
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

// ---- The result ---------------------------------------------------------------------------------

static culet_result read_page(void *user, uint32_t page, culet_page *contents, culet_error *error)
{
    const cook_hierarchy *hierarchy = user;
    culet_result result =
        cook_decode_page(&hierarchy->desc.pages[page], hierarchy->pages[page], contents);
    if (result == CULET_OK)
        return result;
    return import_report(error, result, "", "",
                         result == CULET_ERROR_MEMORY ? "out of memory" : "a page is damaged");
}

// Numbers the pages from the coarsest level on, and gives each its sources by those numbers.
static void list_pages(const builder *b, culet_page_info *infos, cook_encoded_page *pages,
                       const uint32_t **sources)
{
    uint32_t page = 0;
    for (const cook_level *level = b->levels + b->level_count; level-- > b->levels;) {
        uint32_t next_level = page + level->group_count;
        for (cook_group *g = level->groups; page < next_level; g++, page++) {
            for (uint32_t i = 0; i < g->info.cluster_count; i++)
                g->sources[i] += next_level;
            cook_set_page_sources(&g->info, g->page, g->sources);
            infos[page] = g->info;
            pages[page] = g->page;
            sources[page] = g->sources;
            import_arena_adopt(b->memory, &g->memory);
        }
    }
}

// A page is a parent of each of its sources.
static uint32_t *list_parents(builder *b, culet_page_info *infos, const uint32_t **sources,
                              uint32_t count)
{
    uint32_t (*lists)[CULET_PAGE_CLUSTERS] = import_arena_alloc(&b->scratch, count, sizeof *lists);
    if (!lists)
        return NULL;
    size_t total = 0;
    for (uint32_t page = 0; infos[page].level > 0; page++)
        for (uint32_t i = 0; i < infos[page].cluster_count; i++) {
            uint32_t *list = lists[sources[page][i]], *size = &infos[sources[page][i]].parent_count;
            if (*size == 0 || list[*size - 1] != page) {
                list[(*size)++] = page;
                total++;
            }
        }
    uint32_t *parents = import_arena_alloc(b->memory, total, sizeof *parents), *next = parents;
    for (uint32_t page = 0; parents && page < count; next += infos[page++].parent_count)
        memcpy(next, lists[page], infos[page].parent_count * sizeof *next);
    return parents;
}

static void describe_attributes(const culet_mesh_desc *mesh, culet_hierarchy *desc)
{
    desc->has_normals = mesh->normals != NULL;
    desc->has_colors = mesh->colors != NULL;
    desc->has_tangents = mesh->tangents != NULL;
    desc->has_uvs[0] = mesh->uvs[0] != NULL;
    desc->has_uvs[1] = mesh->uvs[1] != NULL;
    float *range = desc->alpha_range;
    range[0] = range[1] = 1;
    for (size_t i = 0; mesh->colors && i < mesh->vertex_count; i++) {
        float alpha = lesser(greater(mesh->colors[4 * i + 3], 0), 1);
        range[0] = lesser(range[0], alpha);
        range[1] = i > 0 ? greater(range[1], alpha) : alpha;
    }
}

static bool describe(builder *b)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < b->level_count; i++)
        count += b->levels[i].group_count;
    cook_hierarchy *h = import_arena_alloc(b->memory, 1, sizeof *h);
    culet_page_info *infos = import_arena_alloc(b->memory, count, sizeof *infos);
    cook_encoded_page *pages = import_arena_alloc(b->memory, count, sizeof *pages);
    const uint32_t **sources =
        (const uint32_t **)import_arena_alloc(&b->scratch, count, sizeof *sources);
    if (!h || !infos || !pages || !sources)
        return false;
    list_pages(b, infos, pages, sources);
    h->pages = pages;
    h->desc = (culet_hierarchy){.pages = infos, .page_count = count, .read = read_page, .user = h};
    h->desc.parents = list_parents(b, infos, sources, count);
    describe_attributes(b->mesh, &h->desc);
    b->hierarchy = h;
    return h->desc.parents != NULL;
}

static bool build(void *user)
{
    return prepare_surface(user) && add_levels(user) && describe(user);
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
