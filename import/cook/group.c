#include "cook/group.h"

#include "cook/streams.h"

#include <meshoptimizer.h>
#include <string.h>

enum { CLUSTER_CORNERS = 3 * CULET_CLUSTER_TRIANGLES, CACHE_SIZE = 16 };

// Numbers vertices by first use, in a hash table that has more slots than there can be vertices.
typedef struct numbering {
    uint16_t *slots; // each a number plus 1
    uint32_t bits;
    uint32_t *vertices, count;
} numbering;

static uint32_t number_of(numbering *n, uint32_t vertex)
{
    uint32_t slot = vertex * 0x9E3779B1 >> (32 - n->bits);
    while (n->slots[slot] > 0 && n->vertices[n->slots[slot] - 1] != vertex)
        slot = (slot + 1) & ((1U << n->bits) - 1);
    if (n->slots[slot] == 0) {
        n->vertices[n->count++] = vertex;
        n->slots[slot] = (uint16_t)n->count;
    }
    return n->slots[slot] - 1U;
}

static void gather_cluster(const cook_cluster *cluster, numbering *all, uint32_t *indices)
{
    uint16_t slots[512] = {0};
    uint32_t vertices[CLUSTER_CORNERS], corners[CLUSTER_CORNERS], numbers[CLUSTER_CORNERS];
    numbering own = {slots, 9, vertices, 0};
    uint32_t count = 3 * cluster->triangle_count;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = number_of(&own, cluster->indices[i]);
    meshopt_optimizeVertexCacheFifo(indices, corners, count, own.count, CACHE_SIZE);
    memset(numbers, 0xFF, sizeof numbers);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *number = &numbers[indices[i]];
        if (*number == UINT32_MAX)
            *number = number_of(all, vertices[indices[i]]);
        indices[i] = *number;
    }
}

static bool gather_vertices(cook_patch *patch, import_arena *memory)
{
    culet_mesh_desc *mesh = &patch->mesh;
    for (size_t index = 0; index < cook_stream_count(mesh); index++) {
        cook_stream stream = cook_get_stream(mesh, index);
        if (!stream.data)
            continue;
        char *own = import_arena_alloc(memory, mesh->vertex_count, stream.size);
        if (!own)
            return false;
        for (size_t i = 0; i < mesh->vertex_count; i++)
            memcpy(own + i * stream.size,
                   (const char *)stream.data + patch->vertices[i] * stream.size, stream.size);
        cook_set_stream(mesh, index, own);
    }
    return true;
}

bool cook_gather_group(const cook_surface *surface, const cook_group *group, cook_patch *patch,
                       import_arena *memory)
{
    uint16_t slots[1 << 13] = {0};
    _Static_assert(sizeof slots / sizeof *slots > CULET_PAGE_VERTICES, "a slot must stay empty");
    size_t room = (size_t)group->info.cluster_count * CLUSTER_CORNERS;
    uint32_t *indices = import_arena_alloc(memory, room, sizeof *indices);
    numbering all = {slots, 13, import_arena_alloc(memory, room, sizeof *all.vertices), 0};
    if (!indices || !all.vertices)
        return false;
    *patch = (cook_patch){surface->mesh, all.vertices};
    patch->mesh.indices = indices;
    patch->mesh.index_count = 0;
    for (uint32_t i = 0; i < group->info.cluster_count; i++) {
        gather_cluster(&group->clusters[i], &all, indices + patch->mesh.index_count);
        patch->mesh.index_count += 3 * group->clusters[i].triangle_count;
    }
    patch->mesh.vertex_count = all.count;
    return gather_vertices(patch, memory);
}

bool cook_encode_group(cook_group *group, const cook_patch *patch)
{
    const culet_mesh_desc *mesh = &patch->mesh;
    culet_page contents = {
        .positions = (float *)mesh->positions,
        .normals = (float *)mesh->normals,
        .colors = (float *)mesh->colors,
        .tangents = (float *)mesh->tangents,
        .uvs = {(float *)mesh->uvs[0], (float *)mesh->uvs[1]},
        .indices = (uint32_t *)mesh->indices,
    };
    for (uint32_t i = 0; i < group->info.cluster_count; i++) {
        contents.triangle_counts[i] = (uint8_t)group->clusters[i].triangle_count;
        group->sources[i] = group->clusters[i].source;
    }
    cook_box box = box_around((const cook_point *)mesh->positions, mesh->vertex_count);
    memcpy(group->info.min, &box.min, sizeof box.min);
    memcpy(group->info.max, &box.max, sizeof box.max);
    group->info.vertex_count = mesh->vertex_count;
    group->page = cook_encode_page(&group->info, &contents, &group->memory);
    return group->page.bytes != NULL;
}
