#include "scene/scene.h"

#include "scene/bins.h"
#include "scene/groups.h"
#include "scene/materials.h"
#include "scene/moves.h"

static const struct {
    const char *name;
    uint32_t stride;
} table_layouts[TABLE_COUNT] = {
    [TABLE_INSTANCES] = {"instances", sizeof(instance_record)},
    [TABLE_DETAILS] = {"instance details", sizeof(instance_detail)},
    [TABLE_GROUPS] = {"groups", sizeof(group_record)},
    [TABLE_LANES] = {"group lanes", sizeof(uint32_t)},
    [TABLE_MESHES] = {"meshes", sizeof(mesh_record)},
    [TABLE_LEVELS] = {"levels", sizeof(level_record)},
    [TABLE_MATERIALS] = {"materials", sizeof(material_record)},
    [TABLE_POSITIONS] = {"positions", sizeof(float3)},
    [TABLE_ATTRIBUTES] = {"vertex attributes", sizeof(uint32_t)},
    [TABLE_INDICES] = {"indices", sizeof(uint32_t)},
};

static const struct {
    const char *kind;
    uint32_t limit;
} range_limits[RANGE_COUNT] = {
    [RANGE_VERTICES] = {"vertices", CULET_MAX_VERTICES},
    [RANGE_ATTRIBUTES] = {"words of vertex attributes", INT32_MAX},
    [RANGE_INDICES] = {"indices", 2U * CULET_MAX_INDICES},
    [RANGE_LEVELS] = {"levels", CULET_MAX_MESHES *CULET_MAX_LEVELS},
};

culet_result scene_init(scene *s, gpu_device *gpu)
{
    s->gpu = gpu;
    s->ctx = gpu->ctx;
    s->frame = 1;
    slots_init(&s->meshes, "mesh", CULET_MAX_MESHES);
    slots_init(&s->materials, "material", CULET_MAX_MATERIALS);
    slots_init(&s->instances, "instance", CULET_MAX_INSTANCES);
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        table_init(&s->tables[kind], table_layouts[kind].name, table_layouts[kind].stride);
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        TRY(ranges_init(s->ctx, &s->ranges[kind], range_limits[kind].kind,
                        range_limits[kind].limit));
    TRY(bins_init(s));
    return materials_create_default(s);
}

void scene_free(scene *s)
{
    if (!s->gpu)
        return;
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        table_free(s->gpu, &s->tables[kind]);
    for (range_kind kind = 0; kind < RANGE_COUNT; kind++)
        ranges_free(&s->ranges[kind]);
    slots_free(s->ctx, &s->meshes);
    slots_free(s->ctx, &s->materials);
    slots_free(s->ctx, &s->instances);
    ARRAY_FREE(s->ctx, &s->mesh_states);
    ARRAY_FREE(s->ctx, &s->material_states);
    bins_free(s);
    groups_free(s);
    moves_free(s);
}

culet_result scene_seal(scene *s)
{
    TRY(bins_seal(s));
    moves_seal(s);
    TRY(groups_seal(s));
    TRY(moves_learn(s));
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        TRY(table_reserve_buffer(s->gpu, &s->tables[kind]));
    return CULET_OK;
}

void scene_commit(scene *s)
{
    for (table_kind kind = 0; kind < TABLE_COUNT; kind++)
        table_commit(s->gpu, &s->tables[kind]);
    moves_commit(s);
    s->frame++;
}
