// All that can be drawn. Edits change the CPU's tables alone; sealing brings bins and groups up to
// date, and the frame's upload mirrors the changed rows.
#ifndef CULET_SCENE_SCENE_H
#define CULET_SCENE_SCENE_H

#include "scene/bins.h"
#include "scene/canvases.h"
#include "scene/environment.h"
#include "scene/extent.h"
#include "scene/groups.h"
#include "scene/instances.h"
#include "scene/lights.h"
#include "scene/materials.h"
#include "scene/meshes.h"
#include "scene/move_sets.h"
#include "scene/moves.h"
#include "scene/solids.h"
#include "scene/streaming.h"
#include "scene/table.h"
#include "scene/textures.h"
#include "scene/worlds.h"

#include "shared/clusters.h"
#include "shared/root.h"

#define TABLE_KIND(kind, ...) kind,

typedef enum table_kind { SCENE_TABLES(TABLE_KIND) SIDE_TABLES(TABLE_KIND) TABLE_COUNT } table_kind;

typedef struct scene {
    gpu_device *gpu;
    context *ctx;
    uint64_t frame; // the one that edits belong to

    uint64_t still_changed, moving_changed; // the latest frames in which such instances did

    table tables[TABLE_COUNT];
    mesh_set meshes;
    residency residency;
    streaming streaming;
    material_set materials;
    texture_set textures;
    instance_set instances;
    bin_set bins;
    group_set groups;
    world_set worlds;
    move_log moves;
    move_set_pool move_sets;
    scene_extent extent;
    solid_set solids;
    light_set lights;
    environment_state environment;
    canvas_set canvases;
} scene;

// `s` starts zeroed. Free it whether or not this succeeds.
culet_result scene_init(scene *s, gpu_device *gpu, uint64_t streaming_bytes);
void scene_free(scene *s);

// Makes the tables whole for the next frame. After a failure it may be called again.
culet_result scene_seal(scene *s);

// Moves on to the next frame, once the sealed one has been submitted.
void scene_commit(scene *s);

static inline instance_record *scene_instance(const scene *s, uint32_t slot)
{
    return TABLE_ROW(instance_record, &s->tables[TABLE_INSTANCES], slot);
}

static inline instance_detail *scene_detail(const scene *s, uint32_t slot)
{
    return TABLE_ROW(instance_detail, &s->tables[TABLE_DETAILS], slot);
}

static inline mesh_record *scene_mesh(const scene *s, uint32_t slot)
{
    return TABLE_ROW(mesh_record, &s->tables[TABLE_MESHES], slot);
}

static inline level_record *scene_level(const scene *s, uint32_t row)
{
    return TABLE_ROW(level_record, &s->tables[TABLE_LEVELS], row);
}

static inline cluster_record *scene_cluster(const scene *s, uint32_t row)
{
    return TABLE_ROW(cluster_record, &s->tables[TABLE_CLUSTERS], row);
}

static inline page_record *scene_page(const scene *s, uint32_t row)
{
    return TABLE_ROW(page_record, &s->tables[TABLE_PAGES], row);
}

static inline page_bounds *scene_node(const scene *s, uint32_t row)
{
    return TABLE_ROW(page_bounds, &s->tables[TABLE_NODES], row);
}

static inline bool has_hierarchies(const scene *s)
{
    return s->meshes.paged.walks > 0;
}

static inline bool has_streaming(const scene *s)
{
    return s->residency.meshes.count > 0;
}

static inline group_record *scene_group(const scene *s, uint32_t group)
{
    return TABLE_ROW(group_record, &s->tables[TABLE_GROUPS], group);
}

static inline uint32_t *scene_lanes(const scene *s, uint32_t group)
{
    return TABLE_ROW(uint32_t, &s->tables[TABLE_LANES], (size_t)group *GROUP_SIZE);
}

#endif
