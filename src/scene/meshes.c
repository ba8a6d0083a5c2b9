#include "scene/meshes.h"

#include "scene/bins.h"

static culet_result set_geometry(scene *s, uint32_t slot, const culet_mesh_desc *desc,
                                 const packed_attributes *packed)
{
    range ranges[RANGE_COUNT];
    mesh_record record;
    TRY(geometry_store(s, desc, packed, ranges, &record));
    mesh_state *state = &s->mesh_states.items[slot];
    geometry_release(s, state->ranges);
    memcpy(state->ranges, ranges, sizeof ranges);
    set_label(state->label, desc->label);
    *scene_mesh(s, slot) = record;
    bins_touch(s, slot);
    return CULET_OK;
}

static void destroy(scene *s, uint32_t slot)
{
    slots_revoke(&s->meshes, slot);
    meshes_release(s, slot);
}

culet_result meshes_create(scene *s, const culet_mesh_desc *descs, const packed_attributes *packed,
                           size_t count, culet_mesh *meshes)
{
    size_t end;
    TRY(slots_reserve(s->ctx, &s->meshes, count, &end));
    TRY(ARRAY_EXTEND(s->ctx, &s->mesh_states, end));
    TRY(ARRAY_RESERVE(s->ctx, &s->bins.stale_meshes, end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_MESHES], end));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots_take(&s->meshes);
        meshes_hold(s, slot);
        s->mesh_states.items[slot].created = s->frame;
        meshes[i] = SLOTS_HANDLE(culet_mesh, &s->meshes, slot);
        culet_result result = set_geometry(s, slot, &descs[i], packed ? &packed[i] : NULL);
        if (result != CULET_OK) {
            for (size_t made = i + 1; made-- > 0;) {
                destroy(s, meshes[made].slot);
                meshes[made] = (culet_mesh){0};
            }
            return result;
        }
    }
    return CULET_OK;
}

culet_result meshes_update(scene *s, culet_mesh mesh, const culet_mesh_desc *desc)
{
    TRY(SLOTS_CHECK(s->ctx, &s->meshes, mesh));
    TRY(set_geometry(s, mesh.slot, desc, NULL));
    if (s->mesh_states.items[mesh.slot].users > 1)
        s->last_mesh_update = (uint32_t)s->frame;
    return CULET_OK;
}

culet_result meshes_destroy(scene *s, const culet_mesh *meshes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(SLOTS_CHECK(s->ctx, &s->meshes, meshes[i]));
    for (size_t i = 0; i < count; i++)
        if (SLOTS_HOLD(&s->meshes, meshes[i]))
            destroy(s, meshes[i].slot);
    return CULET_OK;
}

void meshes_release(scene *s, uint32_t slot)
{
    mesh_state *state = &s->mesh_states.items[slot];
    if (--state->users > 0)
        return;
    geometry_release(s, state->ranges);
    slots_vacate(&s->meshes, slot);
}
