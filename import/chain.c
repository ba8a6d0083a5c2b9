#include "chain.h"

#include <float.h>
#include <meshoptimizer.h>

bool cook_chain(culet_mesh_desc *mesh, bool keep_borders, gltf_arena *scratch)
{
    culet_level_desc *levels = gltf_arena_alloc(scratch, CULET_MAX_LEVELS, sizeof *levels);
    culet_level_desc last = {mesh->indices, mesh->index_count, 0};
    mesh->levels = levels;
    while (levels && mesh->level_count + 1 < CULET_MAX_LEVELS && last.index_count > 24) {
        uint32_t *indices = gltf_arena_alloc(scratch, last.index_count, sizeof *indices);
        if (!indices)
            return false;
        float error;
        size_t count = meshopt_simplify(
            indices, last.indices, last.index_count, mesh->positions, mesh->vertex_count,
            3 * sizeof(float), last.index_count / 2, FLT_MAX,
            meshopt_SimplifyErrorAbsolute | (keep_borders ? meshopt_SimplifyLockBorder : 0),
            &error);
        if (count == 0 || count > last.index_count / 4 * 3)
            break;
        last = (culet_level_desc){indices, (uint32_t)count, last.error + error};
        levels[mesh->level_count++] = last;
    }
    return levels != NULL;
}
