#include "scene/meshes.h"

#include "scene/deformation.h"
#include "scene/scene.h"

static void note_pose(scene *s, uint32_t slot)
{
    mesh_state *state = &s->meshes.states.items[slot];
    if (!state->is_posed)
        ARRAY_NEXT(&s->meshes.posed) = slot;
    state->is_posed = true;
}

static void note_deforming(mesh_set *set, range vertices)
{
    set->first_deforming =
        set->deforming_end ? MIN(set->first_deforming, vertices.first) : vertices.first;
    set->deforming_end = MAX(set->deforming_end, vertices.first + vertices.count);
}

static culet_result set_geometry(scene *s, uint32_t slot, const culet_mesh_desc *desc)
{
    geometry stored;
    TRY(geometry_store(s, desc, &stored));
    mesh_state *state = &s->meshes.states.items[slot];
    geometry_release(s, state->ranges);
    memcpy(state->ranges, stored.ranges, sizeof stored.ranges);
    state->deformation = stored.deformation;
    state->has_given_clusters = desc->cluster_count > 0;
    state->opacity = opacity_of_vertices(desc);
    set_label(state->label, desc->label);
    *scene_mesh(s, slot) = stored.record;
    for (uint32_t i = 0; i <= desc->level_count; i++)
        s->meshes.most_primitives = MAX(
            s->meshes.most_primitives, geometry_level(desc, i).index_count / stored.record.corners);
    if (deforms(&state->deformation)) {
        note_pose(s, slot);
        note_deforming(&s->meshes, stored.ranges[RANGE_VERTICES]);
    }
    solids_forget_mesh(s, slot);
    bins_touch(s, slot);
    return CULET_OK;
}

static void destroy(scene *s, uint32_t slot)
{
    slots_revoke(&s->meshes.slots, slot);
    meshes_release(s, slot);
}

culet_result meshes_create(scene *s, const culet_mesh_desc *descs, size_t count, culet_mesh *meshes)
{
    size_t end;
    TRY(slots_reserve(s->ctx, &s->meshes.slots, count, &end));
    TRY(ARRAY_EXTEND(s->ctx, &s->meshes.states, end));
    TRY(ARRAY_RESERVE(s->ctx, &s->bins.stale_meshes, end));
    TRY(ARRAY_RESERVE(s->ctx, &s->meshes.posed, end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_MESHES], end));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots_take(&s->meshes.slots);
        meshes_hold(s, slot);
        s->meshes.states.items[slot].created = s->frame;
        meshes[i] = SLOTS_HANDLE(culet_mesh, &s->meshes.slots, slot);
        culet_result result = set_geometry(s, slot, &descs[i]);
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
    TRY(SLOTS_CHECK(s->ctx, &s->meshes.slots, mesh));
    const mesh_state *state = &s->meshes.states.items[mesh.slot];
    if (corners_of(desc->topology) != scene_mesh(s, mesh.slot)->corners)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\" cannot change its topology",
                    state->label);
    TRY(groups_reserve(s, state->users, 0));
    opacity old = state->opacity;
    TRY(bins_reserve_leaving(s, state->users));
    TRY(set_geometry(s, mesh.slot, desc));
    instances_follow_mesh(s, mesh.slot, state->opacity != old);
    return CULET_OK;
}

culet_result meshes_pose(scene *s, culet_mesh mesh, const float *joints, const float *weights)
{
    TRY(SLOTS_CHECK(s->ctx, &s->meshes.slots, mesh));
    const mesh_state *state = &s->meshes.states.items[mesh.slot];
    if (!deforms(&state->deformation))
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\" has no skin or morph target",
                    state->label);
    TRY(deformation_set_pose(s, &state->deformation, joints, weights));
    deformation_fit_bounds(s, &state->deformation, scene_mesh(s, mesh.slot));
    table_mark(&s->tables[TABLE_MESHES], mesh.slot);
    note_pose(s, mesh.slot);
    extent_note_pose(s, mesh.slot);
    return CULET_OK;
}

void meshes_commit(scene *s)
{
    while (s->meshes.posed.count > 0)
        s->meshes.states.items[s->meshes.posed.items[--s->meshes.posed.count]].is_posed = false;
}

culet_result meshes_destroy(scene *s, const culet_mesh *meshes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(SLOTS_CHECK(s->ctx, &s->meshes.slots, meshes[i]));
    for (size_t i = 0; i < count; i++)
        if (SLOTS_HOLD(&s->meshes.slots, meshes[i]))
            destroy(s, meshes[i].slot);
    return CULET_OK;
}

void meshes_hold(scene *s, uint32_t slot)
{
    s->meshes.states.items[slot].users++;
}

void meshes_release(scene *s, uint32_t slot)
{
    mesh_state *state = &s->meshes.states.items[slot];
    if (--state->users > 0)
        return;
    geometry_release(s, state->ranges);
    slots_vacate(&s->meshes.slots, slot);
}
