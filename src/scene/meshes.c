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

// The mesh's handle counts as an instance too.
static void count_users(mesh_set *set, const mesh_state *state, int64_t users)
{
    if (!state->hierarchy)
        return;
    uint32_t pages = state->hierarchy->desc.page_count;
    set->paged.instances += users;
    set->paged.walks += users * walks_for(pages);
    set->paged.pages += users * pages;
}

static void release_geometry(scene *s, mesh_state *state)
{
    count_users(&s->meshes, state, -(int64_t)state->users);
    residency_remove(s, state->hierarchy);
    hierarchy_free(s->ctx, state->hierarchy);
    state->hierarchy = NULL;
    geometry_release(s, state->ranges);
}

static void note_primitives(mesh_set *set, const mesh_record *mesh, const level_record *levels)
{
    for (uint32_t i = 0; i < mesh->level_count; i++)
        if (levels[i].page_count == 0)
            set->longest_level = MAX(set->longest_level, levels[i].index_count / mesh->corners);
    set->most_primitives =
        MAX(set->most_primitives, MAX(set->longest_level, levels->page_count * PAGE_TRIANGLES));
}

static culet_result set_geometry(scene *s, uint32_t slot, const culet_mesh_desc *desc,
                                 const uint8_t *present)
{
    geometry stored;
    TRY(desc->hierarchy ? hierarchy_store(s, desc, present, &stored)
                        : geometry_store(s, desc, &stored));
    mesh_state *state = &s->meshes.states.items[slot];
    if (stored.hierarchy)
        stored.hierarchy->slot = slot;
    residency_add(s, stored.hierarchy); // first, as both may have one source
    release_geometry(s, state);
    state->hierarchy = stored.hierarchy;
    count_users(&s->meshes, state, state->users);
    memcpy(state->ranges, stored.ranges, sizeof stored.ranges);
    state->deformation = stored.deformation;
    state->has_given_clusters = !desc->hierarchy && desc->cluster_count > 0;
    state->opacity = opacity_of_vertices(desc);
    set_label(state->label, desc->label);
    *scene_mesh(s, slot) = stored.record;
    note_primitives(&s->meshes, &stored.record, scene_level(s, stored.record.first_level));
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

static culet_result create(scene *s, const culet_mesh_desc *descs, size_t count,
                           const uint8_t *present, culet_mesh *meshes)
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
        culet_result result = set_geometry(s, slot, &descs[i], present);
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

culet_result meshes_create(scene *s, const culet_mesh_desc *descs, size_t count, culet_mesh *meshes)
{
    return create(s, descs, count, NULL, meshes);
}

culet_result meshes_create_in_part(scene *s, const culet_mesh_desc *desc, const uint8_t *present,
                                   culet_mesh *mesh)
{
    return create(s, desc, 1, present, mesh);
}

culet_result meshes_update(scene *s, culet_mesh mesh, const culet_mesh_desc *desc)
{
    TRY(SLOTS_CHECK(s->ctx, &s->meshes.slots, mesh));
    const mesh_state *state = &s->meshes.states.items[mesh.slot];
    if (corners_of(desc->hierarchy ? CULET_TRIANGLES : desc->topology) !=
        scene_mesh(s, mesh.slot)->corners)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "mesh \"%s\" cannot change its topology",
                    state->label);
    TRY(groups_reserve(s, state->users, 0));
    opacity old = state->opacity;
    TRY(bins_reserve_leaving(s, state->users));
    TRY(set_geometry(s, mesh.slot, desc, NULL));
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
    count_users(&s->meshes, &s->meshes.states.items[slot], 1);
}

void meshes_release(scene *s, uint32_t slot)
{
    mesh_state *state = &s->meshes.states.items[slot];
    count_users(&s->meshes, state, -1);
    if (--state->users > 0)
        return;
    release_geometry(s, state);
    slots_vacate(&s->meshes.slots, slot);
}
