#include "scene/instances.h"

#include "scene/deformation.h"
#include "scene/opacity.h"
#include "scene/scene.h"
#include "scene/side_tables.h"
#include "scene/transform.h"

static const float identity[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

static uint32_t material_slot(const scene *s, uint32_t slot)
{
    return material_of(scene_detail(s, slot)->material_and_birth);
}

static void join_bin(scene *s, uint32_t slot, uint32_t mesh, handedness hand)
{
    uint32_t kind = opacity_kind_with(s, material_slot(s, slot), mesh);
    uint32_t like = pipeline_of(kind);
    uint32_t corners = scene_mesh(s, mesh)->corners;
    if (corners < 3 && like >= PIPELINE_BLENDED)
        like = PIPELINE_BLENDED_LINES;
    else if (corners < 3)
        like = corners == 2 ? PIPELINE_LINES : PIPELINE_POINTS;
    scene_instance(s, slot)->mesh_and_pipeline = kind;
    bins_join(s, slot, mesh, pipeline_by_handedness(like, hand));
}

void instances_change_bin(scene *s, uint32_t slot, handedness hand)
{
    bins_leave(s, slot);
    join_bin(s, slot, mesh_of(scene_instance(s, slot)->mesh_and_pipeline), hand);
}

uint32_t instances_first_of(const scene *s, uint32_t mesh)
{
    return s->meshes.states.items[mesh].first_instance;
}

uint32_t instances_next(const scene *s, uint32_t link)
{
    return s->instances.links.items[link - 1].next;
}

void instances_renew(scene *s, uint32_t slot)
{
    scene_detail(s, slot)->material_and_birth =
        material_slot(s, slot) | ((uint32_t)s->frame & BIRTH_MASK) << MATERIAL_BITS;
    table_mark(&s->tables[TABLE_DETAILS], slot);
}

static void link_to_mesh(scene *s, uint32_t slot, uint32_t mesh)
{
    uint32_t *first = &s->meshes.states.items[mesh].first_instance;
    s->instances.links.items[slot] = (instance_link){.next = *first};
    if (*first)
        s->instances.links.items[*first - 1].previous = slot + 1;
    *first = slot + 1;
}

static void unlink_from_mesh(scene *s, uint32_t slot, uint32_t mesh)
{
    instance_link *links = s->instances.links.items;
    instance_link own = links[slot];
    *(own.previous ? &links[own.previous - 1].next : &s->meshes.states.items[mesh].first_instance) =
        own.next;
    if (own.next)
        links[own.next - 1].previous = own.previous;
}

static void enter_scene(scene *s, uint32_t slot, const culet_instance_desc *desc)
{
    uint32_t material = CULET_IS_NULL(desc->material) ? DEFAULT_MATERIAL : desc->material.slot;
    s->solids.are_listed = false;
    meshes_hold(s, desc->mesh.slot);
    link_to_mesh(s, slot, desc->mesh.slot);
    materials_hold(s, material);
    *scene_detail(s, slot) = (instance_detail){
        .id = desc->id ? desc->id : slot + 1,
        .material_and_birth = material,
    };
    s->instances.highest_id = MAX(s->instances.highest_id, scene_detail(s, slot)->id);
    side_tables_store(s, slot, desc);
    instances_renew(s, slot);
    handedness hand = store_transform(scene_instance(s, slot), desc->position,
                                      desc->basis ? desc->basis : identity);
    join_bin(s, slot, desc->mesh.slot, hand);
    groups_add(s, slot, deforms(&s->meshes.states.items[desc->mesh.slot].deformation));
}

static void leave_scene(scene *s, uint32_t slot)
{
    s->solids.are_listed = false;
    move_sets_detach(s, slot);
    groups_remove(s, slot);
    bins_leave(s, slot);
    uint32_t mesh = mesh_of(scene_instance(s, slot)->mesh_and_pipeline);
    unlink_from_mesh(s, slot, mesh);
    meshes_release(s, mesh);
    materials_release(s, material_slot(s, slot));
}

static culet_result check_descs(scene *s, const culet_instance_desc *descs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TRY(SLOTS_CHECK(s->ctx, &s->meshes.slots, descs[i].mesh));
        if (!CULET_IS_NULL(descs[i].material))
            TRY(SLOTS_CHECK(s->ctx, &s->materials.slots, descs[i].material));
        if (descs[i].flags & ~(uint32_t)(CULET_HIDDEN | CULET_SELECTED))
            return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "an instance cannot have the flags 0x%X",
                        descs[i].flags);
        TRY(worlds_reserve(s, descs[i].world));
    }
    return CULET_OK;
}

culet_result instances_check(scene *s, const culet_instance *instances, size_t count)
{
    if (count > CULET_MAX_INSTANCES)
        return FAIL(s->ctx, CULET_ERROR_LIMIT, "%zu instances are past the limit of %d", count,
                    CULET_MAX_INSTANCES);
    const slot_pool *pool = &s->instances.slots;
    for (size_t i = 0; i < count; i++) {
        uint32_t ahead = instances[MIN(i + (size_t)4 * PREFETCH_DISTANCE, count - 1)].slot;
        if (ahead < slots_end(pool))
            __builtin_prefetch(&pool->generations.items[ahead]);
        TRY(SLOTS_CHECK(s->ctx, pool, instances[i]));
    }
    return CULET_OK;
}

culet_result instances_reserve_edit(scene *s, size_t count)
{
    TRY(bins_reserve_leaving(s, count));
    return groups_reserve(s, count, 0);
}

culet_result instances_create(scene *s, const culet_instance_desc *descs, size_t count,
                              culet_instance *instances)
{
    size_t end;
    TRY(slots_reserve(s->ctx, &s->instances.slots, count, &end));
    TRY(check_descs(s, descs, count));
    TRY(table_extend(s->gpu, &s->tables[TABLE_INSTANCES], end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_DETAILS], end));
    TRY(ARRAY_EXTEND(s->ctx, &s->instances.links, end));
    TRY(groups_reserve(s, count, end));
    TRY(side_tables_reserve(s, descs, count, end));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots_take(&s->instances.slots);
        enter_scene(s, slot, &descs[i]);
        if (instances)
            instances[i] = SLOTS_HANDLE(culet_instance, &s->instances.slots, slot);
    }
    return CULET_OK;
}

culet_result instances_update(scene *s, const culet_instance *instances,
                              const culet_instance_desc *descs, size_t count)
{
    TRY(instances_check(s, instances, count));
    TRY(instances_reserve_edit(s, count));
    TRY(check_descs(s, descs, count));
    TRY(side_tables_reserve(s, descs, count, slots_end(&s->instances.slots)));
    for (size_t i = 0; i < count; i++) {
        leave_scene(s, instances[i].slot);
        enter_scene(s, instances[i].slot, &descs[i]);
    }
    return CULET_OK;
}

culet_result instances_destroy(scene *s, const culet_instance *instances, size_t count)
{
    TRY(instances_check(s, instances, count));
    TRY(instances_reserve_edit(s, count));
    // Backwards, so that the slots are given out again in the order in which they were listed.
    for (size_t i = count; i-- > 0;) {
        if (SLOTS_HOLD(&s->instances.slots, instances[i])) {
            leave_scene(s, instances[i].slot);
            side_tables_store(s, instances[i].slot, &(culet_instance_desc){0});
            slots_revoke(&s->instances.slots, instances[i].slot);
            slots_vacate(&s->instances.slots, instances[i].slot);
        }
    }
    return CULET_OK;
}

static void follow_pipeline(scene *s, uint32_t slot)
{
    move_sets_sync_instance(s, slot);
    culet_transform transform = instance_transform(scene_instance(s, slot));
    instances_change_bin(s, slot, handedness_of(transform.position, transform.basis));
}

void instances_follow_mesh(scene *s, uint32_t mesh, bool has_new_opacity)
{
    for (uint32_t link = instances_first_of(s, mesh); link; link = instances_next(s, link)) {
        uint32_t slot = link - 1;
        move_sets_sync_instance(s, slot);
        if (has_new_opacity)
            follow_pipeline(s, slot);
        if (deforms(&s->meshes.states.items[mesh].deformation))
            groups_make_moving(s, slot);
        if (!groups_hold(s, slot))
            continue;
        groups_note_birth(s, slot);
        groups_note_new_shadow(s, slot);
        s->extent.departures++;
        extent_add(s, slot);
    }
}

void instances_follow_material(scene *s, uint32_t material)
{
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++)
        if (slots_live(&s->instances.slots, slot) && material_slot(s, slot) == material)
            follow_pipeline(s, slot);
}

void instances_give_material(scene *s, uint32_t slot, uint32_t material)
{
    uint32_t old = material_slot(s, slot);
    if (material == old)
        return;
    uint32_t kind = s->materials.states.items[material].pipeline;
    bool changes_bins = kind != s->materials.states.items[old].pipeline;
    materials_hold(s, material);
    materials_release(s, old);
    scene_detail(s, slot)->material_and_birth ^= old ^ material;
    table_mark(&s->tables[TABLE_DETAILS], slot);
    if (changes_bins)
        follow_pipeline(s, slot);
    if (changes_bins || opacity_shapes_shadows(kind))
        groups_note_new_shadow(s, slot);
}
