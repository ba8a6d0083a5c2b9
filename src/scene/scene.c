#include "scene/scene.h"

#include "base/maths.h"

#define TABLE_LAYOUT(kind, name, row) [kind] = {#name, sizeof(row)},
#define SIDE_TABLE_LAYOUT(kind, name, tag) [kind] = {#name, sizeof(uint32_t)},

static const struct {
    const char *name;
    uint32_t stride;
} table_layouts[TABLE_COUNT] = {SCENE_TABLES(TABLE_LAYOUT) SIDE_TABLES(SIDE_TABLE_LAYOUT)};

static const struct {
    const char *kind;
    uint32_t limit;
} range_limits[RANGE_COUNT] = {
    [RANGE_VERTICES] = {"vertices", CULET_MAX_VERTICES},
    [RANGE_ATTRIBUTES] = {"words of vertex attributes", INT32_MAX},
    [RANGE_INDICES] = {"indices", 2U * CULET_MAX_INDICES},
    [RANGE_CLUSTERS] = {"clusters", UINT32_MAX / CLUSTER_SIZE},
    [RANGE_DEFORMATION] = {"words of skins and morph targets", INT32_MAX},
    [RANGE_LEVELS] = {"levels", CULET_MAX_MESHES *CULET_MAX_LEVELS},
    [RANGE_PAGES] = {"pages", 1 << 26},
    [RANGE_NODES] = {"nodes of pages", 1 << 26},
};

culet_result scene_init(scene *s, gpu_device *gpu, uint64_t streaming_bytes)
{
    s->gpu = gpu;
    s->ctx = gpu->ctx;
    s->frame = 1;
    s->residency.budget =
        streaming_bytes ? streaming_bytes : MIN(gpu->info.memory_bytes / 4, (uint64_t)2 << 30);
    slots_init(&s->meshes.slots, "mesh", CULET_MAX_MESHES);
    slots_init(&s->materials.slots, "material", CULET_MAX_MATERIALS);
    slots_init(&s->instances.slots, "instance", CULET_MAX_INSTANCES);
    slots_init(&s->move_sets.slots, "move set", CULET_MAX_MOVE_SETS);
    slots_init(&s->textures.slots, "texture", CULET_MAX_TEXTURES);
    slots_init(&s->lights.slots, "light", MOST_LIGHTS);
    slots_init(&s->canvases.slots, "canvas", CULET_MAX_CANVASES);
    slots_init(&s->canvases.sprite_slots, "sprite", CULET_MAX_SPRITES);
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        table_init(&s->tables[kind], table_layouts[kind].name, table_layouts[kind].stride);
    for (range_kind kind = 0; kind < PAGE_RANGES; kind++)
        geometry_table(s, kind)->is_sparse = true;
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        TRY(ranges_init(s->ctx, &s->meshes.ranges[kind], range_limits[kind].kind,
                        range_limits[kind].limit));
    TRY(ranges_init(s->ctx, &s->canvases.orders, "places on canvases", INT32_MAX));
    TRY(worlds_reserve(s, 0));
    TRY(bins_init(s));
    TRY(environment_init(s));
    return materials_create_default(s);
}

void scene_free(scene *s)
{
    if (!s->gpu)
        return;
    residency_free(s);
    ARRAY_FREE(s->ctx, &s->streaming.wanted);
    for (size_t i = 0; i < s->meshes.states.count; i++)
        hierarchy_free(s->ctx, s->meshes.states.items[i].hierarchy);
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        table_free(s->gpu, &s->tables[kind]);
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        ranges_free(&s->meshes.ranges[kind]);
    slots_free(s->ctx, &s->meshes.slots);
    slots_free(s->ctx, &s->instances.slots);
    ARRAY_FREE(s->ctx, &s->meshes.states);
    materials_free(s);
    ARRAY_FREE(s->ctx, &s->instances.links);
    bins_free(s);
    groups_free(s);
    ARRAY_FREE(s->ctx, &s->worlds.states);
    ARRAY_FREE(s->ctx, &s->extent.worlds);
    moves_free(s);
    move_sets_free(s);
    ARRAY_FREE(s->ctx, &s->meshes.posed);
    ARRAY_FREE(s->ctx, &s->solids.moments);
    textures_free(s);
    lights_free(s);
    canvases_free(s);
}

culet_result scene_seal(scene *s)
{
    TRY(bins_seal(s));
    if (groups_are_sparse(s))
        move_sets_forget_groups(s);
    TRY(groups_seal(s));
    TRY(worlds_seal(s));
    TRY(canvases_seal(s));
    TRY(residency_seal(s));
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        TRY(table_reserve_buffer(s->gpu, &s->tables[kind]));
    return CULET_OK;
}

void scene_commit(scene *s)
{
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        table_commit(s->gpu, &s->tables[kind]);
    moves_commit(s);
    move_sets_commit(s);
    meshes_commit(s);
    textures_commit(s);
    s->extent.is_given = false;
    s->residency.arrived = 0;
    s->frame++;
}
