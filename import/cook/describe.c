#include "cook/describe.h"

#include "base/message.h"

#include <string.h>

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
static void list_pages(const cook_level *levels, uint32_t level_count, culet_page_info *infos,
                       cook_encoded_page *pages, const uint32_t **sources, import_arena *memory)
{
    uint32_t page = 0;
    for (const cook_level *level = levels + level_count; level-- > levels;) {
        uint32_t next_level = page + level->group_count;
        for (cook_group *g = level->groups; page < next_level; g++, page++) {
            for (uint32_t i = 0; i < g->info.cluster_count; i++)
                g->sources[i] += next_level;
            cook_set_page_sources(&g->info, g->page, g->sources);
            infos[page] = g->info;
            pages[page] = g->page;
            sources[page] = g->sources;
            import_arena_adopt(memory, &g->memory);
        }
    }
}

// A page is a parent of each of its sources.
static uint32_t *list_parents(culet_page_info *infos, const uint32_t **sources, uint32_t count,
                              import_arena *scratch, import_arena *memory)
{
    uint32_t (*lists)[CULET_PAGE_CLUSTERS] = import_arena_alloc(scratch, count, sizeof *lists);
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
    uint32_t *parents = import_arena_alloc(memory, total, sizeof *parents), *next = parents;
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

cook_hierarchy *cook_describe(const culet_mesh_desc *mesh, const cook_level *levels,
                              uint32_t level_count, import_arena *scratch, import_arena *memory)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < level_count; i++)
        count += levels[i].group_count;
    cook_hierarchy *h = import_arena_alloc(memory, 1, sizeof *h);
    culet_page_info *infos = import_arena_alloc(memory, count, sizeof *infos);
    cook_encoded_page *pages = import_arena_alloc(memory, count, sizeof *pages);
    const uint32_t **sources =
        (const uint32_t **)import_arena_alloc(scratch, count, sizeof *sources);
    if (!h || !infos || !pages || !sources)
        return NULL;
    list_pages(levels, level_count, infos, pages, sources, memory);
    h->pages = pages;
    h->desc = (culet_hierarchy){.pages = infos, .page_count = count, .read = read_page, .user = h};
    h->desc.parents = list_parents(infos, sources, count, scratch, memory);
    describe_attributes(mesh, &h->desc);
    return h->desc.parents ? h : NULL;
}
