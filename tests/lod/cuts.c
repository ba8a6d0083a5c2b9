#include "cuts.h"

#include "surfaces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// ---- Pages --------------------------------------------------------------------------------------

culet_page page_room(const culet_hierarchy *hierarchy, const culet_page_info *info,
                     import_arena *memory)
{
    size_t size = info->vertex_count * sizeof(float);
    return (culet_page){
        .positions = surface_allocate(memory, 3, size),
        .normals = hierarchy->has_normals ? surface_allocate(memory, 3, size) : NULL,
        .colors = hierarchy->has_colors ? surface_allocate(memory, 4, size) : NULL,
        .tangents = hierarchy->has_tangents ? surface_allocate(memory, 4, size) : NULL,
        .uvs = {hierarchy->has_uvs[0] ? surface_allocate(memory, 2, size) : NULL,
                hierarchy->has_uvs[1] ? surface_allocate(memory, 2, size) : NULL},
        .indices = surface_allocate(memory, info->cluster_count,
                                    sizeof(uint32_t[CULET_CLUSTER_TRIANGLES][3])),
    };
}

static bool box_holds(const culet_page_info *info, const float *p)
{
    return p[0] >= info->min[0] && p[1] >= info->min[1] && p[2] >= info->min[2] &&
           p[0] <= info->max[0] && p[1] <= info->max[1] && p[2] <= info->max[2];
}

// Counts in `children` each source that has this page as a parent.
static void check_page(const pages *all, uint32_t page, uint32_t *children)
{
    const culet_page_info *info = &all->infos[page];
    const culet_page *contents = &all->contents[page];
    bool is_coarsest = info->level + 1 == all->levels;
    assert_int_equal(info->parent_count == 0, is_coarsest);
    assert_true(isfinite(info->error) && info->error >= 0);
    assert_true(page == 0 || info->level == info[-1].level || info->level + 1 == info[-1].level);
    const uint32_t *index = contents->indices;
    for (uint32_t i = 0; i < info->cluster_count; i++) {
        uint32_t source = contents->sources[i], seen = 0, listed = 0;
        assert_true(info->level > 0 ? source < all->count : source == 0);
        const culet_page_info *below = info->level > 0 ? &all->infos[source] : info;
        for (uint32_t k = 0; k < 3U * contents->triangle_counts[i]; k++) {
            const float *position = contents->positions + 3 * (size_t)*index++;
            assert_true(box_holds(info, position) && box_holds(below, position));
        }
        if (info->level == 0)
            continue;
        assert_int_equal(below->level + 1, info->level);
        assert_true(is_coarsest || info->error >= below->error);
        for (uint32_t k = 0; k < below->parent_count; k++)
            listed += all->parents[source][k] == page;
        assert_int_equal(listed, 1);
        for (uint32_t k = 0; k < i; k++)
            seen += contents->sources[k] == source;
        children[source] += seen == 0;
    }
}

pages pages_read(const culet_hierarchy *hierarchy, import_arena *memory)
{
    assert_non_null(hierarchy);
    uint32_t count = hierarchy->page_count;
    pages all = {hierarchy,
                 hierarchy->pages,
                 surface_allocate(memory, count, sizeof *all.contents),
                 (const uint32_t **)surface_allocate(memory, count, sizeof *all.parents),
                 count,
                 hierarchy->pages->level + 1,
                 memory};
    const uint32_t *parents = hierarchy->parents;
    for (uint32_t i = 0; i < count; parents += all.infos[i++].parent_count) {
        all.parents[i] = parents;
        all.contents[i] = page_room(hierarchy, &all.infos[i], memory);
        assert_int_equal(hierarchy->read(hierarchy->user, i, &all.contents[i], &(culet_error){0}),
                         CULET_OK);
    }
    assert_int_equal(all.infos[count - 1].level, 0);
    uint32_t *children = surface_allocate(memory, count, sizeof *children);
    for (uint32_t i = 0; i < count; i++)
        check_page(&all, i, children);
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(children[i], all.infos[i].parent_count);
    return all;
}

float greatest_error(const pages *all, uint32_t level)
{
    float error = 0;
    for (uint32_t i = 0; i < all->count; i++)
        if (all->infos[i].level + 1 == level)
            error = fmaxf(error, all->infos[i].error);
    return error;
}

// ---- Cuts ---------------------------------------------------------------------------------------

// Only counts the corners if the mesh has no room for them.
static void copy_corners(const pages *all, const bool *is_open, culet_mesh_desc *mesh)
{
    mesh->vertex_count = 0;
    for (uint32_t page = 0; page < all->count; page++) {
        const culet_page *from = &all->contents[page];
        const uint32_t *index = from->indices;
        for (uint32_t i = 0; is_open[page] && i < all->infos[page].cluster_count; i++)
            for (uint32_t k = 0; k < 3U * from->triangle_counts[i]; k++, index++) {
                if (all->infos[page].level > 0 && is_open[from->sources[i]])
                    continue;
                size_t corner = mesh->vertex_count++, vertex = *index;
                if (mesh->positions)
                    memcpy((float *)mesh->positions + 3 * corner, from->positions + 3 * vertex,
                           sizeof(float[3]));
                if (mesh->uvs[0])
                    memcpy((float *)mesh->uvs[0] + 2 * corner, from->uvs[0] + 2 * vertex,
                           sizeof(float[2]));
            }
    }
}

// A page is opened if that is wanted, and all its parents are.
static culet_mesh_desc cut(const pages *all, bool *is_open)
{
    for (uint32_t page = 0; page < all->count; page++) {
        is_open[page] |= all->infos[page].parent_count == 0;
        for (uint32_t i = 0; i < all->infos[page].parent_count; i++)
            is_open[page] &= is_open[all->parents[page][i]];
    }
    culet_mesh_desc mesh = {0};
    copy_corners(all, is_open, &mesh);
    mesh.positions = surface_allocate(all->memory, mesh.vertex_count, sizeof(float[3]));
    if (all->hierarchy->has_uvs[0])
        mesh.uvs[0] = surface_allocate(all->memory, mesh.vertex_count, sizeof(float[2]));
    copy_corners(all, is_open, &mesh);
    return mesh;
}

culet_mesh_desc cut_at_level(const pages *all, uint32_t level)
{
    bool *is_open = surface_allocate(all->memory, all->count, sizeof *is_open);
    for (uint32_t i = 0; i < all->count; i++)
        is_open[i] = all->infos[i].level >= level;
    return cut(all, is_open);
}

culet_mesh_desc cut_at_error(const pages *all, float error)
{
    bool *is_open = surface_allocate(all->memory, all->count, sizeof *is_open);
    for (uint32_t i = 0; i < all->count; i++)
        is_open[i] = all->infos[i].error > error;
    return cut(all, is_open);
}

culet_mesh_desc cut_at_random(const pages *all, uint32_t *random)
{
    bool *is_open = surface_allocate(all->memory, all->count, sizeof *is_open);
    for (uint32_t i = 0; i < all->count; i++)
        is_open[i] = all->infos[i].level > 2 || random_unit(random) < 0.75F;
    return cut(all, is_open);
}

// ---- Measures -----------------------------------------------------------------------------------

typedef struct edge {
    uint32_t ends[2][3]; // the bits of floats
    int way;
} edge;

static int compare_edges(const void *a, const void *b)
{
    return memcmp(((const edge *)a)->ends, ((const edge *)b)->ends, sizeof(uint32_t[2][3]));
}

uint32_t count_open_edges(const culet_mesh_desc *cut)
{
    size_t count = cut->vertex_count;
    edge *edges = calloc(count, sizeof *edges);
    assert_non_null(edges);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *a = (const uint8_t *)(cut->positions + 3 * i);
        const uint8_t *b = (const uint8_t *)(cut->positions + 3 * (i - i % 3 + (i + 1) % 3));
        int order = memcmp(a, b, sizeof(float[3]));
        memcpy(edges[i].ends[order > 0], a, sizeof(float[3]));
        memcpy(edges[i].ends[order <= 0], b, sizeof(float[3]));
        edges[i].way = (order > 0) - (order < 0);
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    int open = 0, sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += edges[i].way;
        if (i + 1 == count || compare_edges(&edges[i], &edges[i + 1]) != 0) {
            open += abs(sum);
            sum = 0;
        }
    }
    free(edges);
    return (uint32_t)open;
}

enum { SIDE = 512 };

static void fill_triangle(const float *corners, bool *is_hidden)
{
    double x[3], y[3];
    for (size_t k = 0; k < 3; k++) {
        x[k] = (corners[3 * k] + 1) * SIDE / 2;
        y[k] = (0.8 * corners[3 * k + 1] - 0.6 * corners[3 * k + 2] + 1) * SIDE / 2;
    }
    int left = (int)fmax(ceil(fmin(fmin(x[0], x[1]), x[2])), 0);
    int top = (int)fmax(ceil(fmin(fmin(y[0], y[1]), y[2])), 0);
    double right = fmin(fmax(fmax(x[0], x[1]), x[2]), SIDE - 1);
    double bottom = fmin(fmax(fmax(y[0], y[1]), y[2]), SIDE - 1);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) {
            int sum = 0;
            for (int a = 2, b = 0; b < 3; a = b++) {
                double side = (x[b] - x[a]) * (row - y[a]) - (y[b] - y[a]) * (column - x[a]);
                sum += (side > 0) - (side < 0);
            }
            is_hidden[row * SIDE + column] |= abs(sum) == 3;
        }
}

double measure_coverage(const culet_mesh_desc *cut)
{
    bool *is_hidden = calloc(SIDE, SIDE);
    assert_non_null(is_hidden);
    for (size_t i = 0; i < cut->vertex_count; i += 3)
        fill_triangle(cut->positions + 3 * i, is_hidden);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += is_hidden[i];
    free(is_hidden);
    return sum / SIDE / SIDE;
}
