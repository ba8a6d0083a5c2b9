#include "scene/instances.h"

#include "base/maths.h"
#include "scene/bins.h"
#include "scene/groups.h"
#include "scene/materials.h"
#include "scene/meshes.h"

typedef enum handedness { RIGHT_HANDED, MIRRORED, NOT_FINITE } handedness;

static const float identity[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};

static inline double determinant(const float m[9])
{
    return m[0] * ((double)m[4] * m[8] - (double)m[5] * m[7]) -
           m[1] * ((double)m[3] * m[8] - (double)m[5] * m[6]) +
           m[2] * ((double)m[3] * m[7] - (double)m[4] * m[6]);
}

// A transform that is not finite is stored as zeros, so that no NaN reaches the GPU.
static inline handedness store_transform(instance_record *restrict instance,
                                         const double *restrict position,
                                         const float *restrict basis)
{
    float3 high;
    float3 low;
    split_double(position[0], &high.x, &low.x);
    split_double(position[1], &high.y, &low.y);
    split_double(position[2], &high.z, &low.z);
    double volume = determinant(basis);
    if (!isfinite(volume + high.x + high.y + high.z)) {
        *instance = (instance_record){.mesh_and_pipeline = instance->mesh_and_pipeline};
        return NOT_FINITE;
    }
    instance->rows[0] = (float4){basis[0], basis[3], basis[6], high.x};
    instance->rows[1] = (float4){basis[1], basis[4], basis[7], high.y};
    instance->rows[2] = (float4){basis[2], basis[5], basis[8], high.z};
    instance->position_low = low;
    return volume < 0 ? MIRRORED : RIGHT_HANDED;
}

culet_transform instance_transform(const instance_record *instance)
{
    const float4 *rows = instance->rows;
    float3 low = instance->position_low;
    culet_transform transform = {
        {(double)rows[0].w + low.x, (double)rows[1].w + low.y, (double)rows[2].w + low.z},
        {rows[0].x, rows[1].x, rows[2].x, rows[0].y, rows[1].y, rows[2].y, rows[0].z, rows[1].z,
         rows[2].z},
    };
    if (pipeline_of(instance->mesh_and_pipeline) == PIPELINE_NONE)
        transform.position[0] = NAN;
    return transform;
}

// `like` is the pipeline of any instance with the same material.
static inline uint32_t pipeline_for(uint32_t like, handedness hand)
{
    if (hand == NOT_FINITE)
        return PIPELINE_NONE;
    uint32_t sides = like % SIDES_COUNT;
    return sides == SIDES_BOTH ? like : like - sides + (hand == MIRRORED ? SIDES_MIRRORED : 0);
}

static uint32_t material_slot(const scene *s, uint32_t slot)
{
    return material_of(scene_detail(s, slot)->material_and_birth);
}

static void change_bin(scene *s, uint32_t slot, handedness hand)
{
    uint32_t key = scene_instance(s, slot)->mesh_and_pipeline;
    uint32_t like = s->material_states.items[material_slot(s, slot)].pipeline;
    bins_leave(s, slot);
    bins_join(s, slot, mesh_of(key), pipeline_for(like, hand));
}

void instances_renew(scene *s, uint32_t slot)
{
    scene_detail(s, slot)->material_and_birth =
        material_slot(s, slot) | ((uint32_t)s->frame & BIRTH_MASK) << MATERIAL_BITS;
    table_mark(&s->tables[TABLE_DETAILS], slot);
}

static void settle(scene *s, uint32_t slot, const culet_instance_desc *desc)
{
    uint32_t material = CULET_IS_NULL(desc->material) ? DEFAULT_MATERIAL : desc->material.slot;
    meshes_hold(s, desc->mesh.slot);
    materials_hold(s, material);
    *scene_detail(s, slot) = (instance_detail){
        .id = desc->id ? desc->id : slot + 1,
        .material_and_birth = material,
    };
    instances_renew(s, slot);
    handedness hand = store_transform(scene_instance(s, slot), desc->position,
                                      desc->basis ? desc->basis : identity);
    bins_join(s, slot, desc->mesh.slot,
              pipeline_for(s->material_states.items[material].pipeline, hand));
    groups_add(s, slot);
}

static void evict(scene *s, uint32_t slot)
{
    groups_remove(s, slot);
    bins_leave(s, slot);
    meshes_release(s, mesh_of(scene_instance(s, slot)->mesh_and_pipeline));
    materials_release(s, material_slot(s, slot));
}

static culet_result check_descs(scene *s, const culet_instance_desc *descs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        TRY(SLOTS_CHECK(s->ctx, &s->meshes, descs[i].mesh));
        if (!CULET_IS_NULL(descs[i].material))
            TRY(SLOTS_CHECK(s->ctx, &s->materials, descs[i].material));
    }
    return CULET_OK;
}

// Checks the handles, and lets each leave its bin and its group.
static culet_result prepare_edit(scene *s, const culet_instance *instances, size_t count)
{
    if (count > CULET_MAX_INSTANCES)
        return FAIL(s->ctx, CULET_ERROR_LIMIT, "%zu instances are past the limit of %d", count,
                    CULET_MAX_INSTANCES);
    for (size_t i = 0; i < count; i++)
        TRY(SLOTS_CHECK(s->ctx, &s->instances, instances[i]));
    TRY(bins_reserve_leaving(s, count));
    return groups_reserve(s, count, 0);
}

culet_result instances_create(scene *s, const culet_instance_desc *descs, size_t count,
                              culet_instance *instances)
{
    size_t end;
    TRY(slots_reserve(s->ctx, &s->instances, count, &end));
    TRY(check_descs(s, descs, count));
    TRY(table_extend(s->gpu, &s->tables[TABLE_INSTANCES], end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_DETAILS], end));
    TRY(groups_reserve(s, count, end));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots_take(&s->instances);
        settle(s, slot, &descs[i]);
        if (instances)
            instances[i] = SLOTS_HANDLE(culet_instance, &s->instances, slot);
    }
    return CULET_OK;
}

culet_result instances_update(scene *s, const culet_instance *instances,
                              const culet_instance_desc *descs, size_t count)
{
    TRY(prepare_edit(s, instances, count));
    TRY(check_descs(s, descs, count));
    for (size_t i = 0; i < count; i++) {
        evict(s, instances[i].slot);
        settle(s, instances[i].slot, &descs[i]);
    }
    return CULET_OK;
}

culet_result instances_move(scene *s, const culet_instance *instances,
                            const culet_transform *transforms, size_t count)
{
    TRY(prepare_edit(s, instances, count));
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            table_prefetch(&s->tables[TABLE_INSTANCES], instances[i + PREFETCH_DISTANCE].slot);
        uint32_t slot = instances[i].slot;
        instance_record *instance = scene_instance(s, slot);
        handedness hand = store_transform(instance, transforms[i].position, transforms[i].basis);
        uint32_t pipeline = pipeline_of(instance->mesh_and_pipeline);
        if (pipeline == PIPELINE_NONE || pipeline != pipeline_for(pipeline, hand))
            change_bin(s, slot, hand);
    }
    for (size_t i = 0; i < count; i++)
        table_mark(&s->tables[TABLE_INSTANCES], instances[i].slot);
    groups_note_moves(s, instances, count);
    return CULET_OK;
}

culet_result instances_destroy(scene *s, const culet_instance *instances, size_t count)
{
    TRY(prepare_edit(s, instances, count));
    // Backwards, so that the slots are given out again in the order in which they were listed.
    for (size_t i = count; i-- > 0;) {
        if (SLOTS_HOLD(&s->instances, instances[i])) {
            evict(s, instances[i].slot);
            slots_revoke(&s->instances, instances[i].slot);
            slots_vacate(&s->instances, instances[i].slot);
        }
    }
    return CULET_OK;
}

void instances_follow_material(scene *s, uint32_t material)
{
    for (uint32_t slot = 0; slot < slots_end(&s->instances); slot++) {
        const instance_record *instance = scene_instance(s, slot);
        if (slots_live(&s->instances, slot) && material_slot(s, slot) == material &&
            pipeline_of(instance->mesh_and_pipeline) != PIPELINE_NONE)
            change_bin(s, slot,
                       determinant(instance_transform(instance).basis) < 0 ? MIRRORED
                                                                           : RIGHT_HANDED);
    }
}
