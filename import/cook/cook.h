// Cooking: from meshes as they come to meshes that are fast to draw.
#ifndef CULET_IMPORT_COOK_COOK_H
#define CULET_IMPORT_COOK_COOK_H

#include "base/arena.h"
#include "base/workers.h"
#include "cook/hierarchy.h"

typedef struct cook_job {
    culet_mesh_desc *mesh; // valid, and not empty; replaced by the cooked one
    bool skip_levels, keep_order, keep_borders;
    // A rigid mesh of at least so many triangles gets a hierarchy in the place of levels, unless it
    // skips those or keeps its order. With 0, none does.
    uint32_t hierarchy_triangles;
    bool drops_arrays;               // if it does, as nobody will look at them
    const cook_hierarchy *hierarchy; // the result, or NULL
    import_arena memory;             // of the cooked mesh
} cook_job;

// Moves the cooked meshes' memory into `kept`. Fails only for want of memory.
bool cook_meshes(cook_job *jobs, size_t count, const import_workers *workers, import_arena *kept);

#endif
