#include "scene/materials.h"

#include "scene/bins.h"
#include "scene/instances.h"

culet_material_desc culet_material_defaults(void)
{
    return (culet_material_desc){.base_color = {1, 1, 1, 1}};
}

static culet_result check_desc(context *ctx, const culet_material_desc *desc)
{
    for (int i = 0; i < 4; i++)
        if (!(isfinite(desc->base_color[i]) && desc->base_color[i] >= 0))
            return FAIL(ctx, CULET_ERROR_ARGUMENT,
                        "material: base_color[%d] is negative or not finite", i);
    if ((unsigned)desc->alpha_mode > CULET_ALPHA_BLEND)
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "material: there is no alpha_mode %d",
                    (int)desc->alpha_mode);
    return CULET_OK;
}

static uint32_t pipeline_for(const culet_material_desc *desc)
{
    return (desc->alpha_mode == CULET_ALPHA_BLEND ? PIPELINE_BLENDED : PIPELINE_OPAQUE) +
           (desc->double_sided ? SIDES_BOTH : SIDES_FRONT);
}

static void store(scene *s, uint32_t slot, const culet_material_desc *desc)
{
    const float *color = desc->base_color;
    *TABLE_ROW(material_record, &s->tables[TABLE_MATERIALS], slot) =
        (material_record){.base_color = {color[0], color[1], color[2], color[3]}};
    table_mark(&s->tables[TABLE_MATERIALS], slot);
    s->material_states.items[slot].desc = *desc;
    s->material_states.items[slot].pipeline = pipeline_for(desc);
}

culet_result materials_create(scene *s, const culet_material_desc *descs, size_t count,
                              culet_material *materials)
{
    size_t end;
    TRY(slots_reserve(s->ctx, &s->materials, count, &end));
    for (size_t i = 0; i < count; i++)
        TRY(check_desc(s->ctx, &descs[i]));
    TRY(ARRAY_EXTEND(s->ctx, &s->material_states, end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_MATERIALS], end));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots_take(&s->materials);
        materials_hold(s, slot);
        store(s, slot, &descs[i]);
        materials[i] = SLOTS_HANDLE(culet_material, &s->materials, slot);
    }
    return CULET_OK;
}

culet_result materials_create_default(scene *s)
{
    culet_material_desc desc = culet_material_defaults();
    desc.base_color[0] = desc.base_color[1] = desc.base_color[2] = 0.7F;
    culet_material material;
    TRY(materials_create(s, &desc, 1, &material));
    slots_revoke(&s->materials, material.slot); // held for ever, and no handle names it
    return CULET_OK;
}

culet_result materials_update(scene *s, culet_material material, const culet_material_desc *desc)
{
    TRY(SLOTS_CHECK(s->ctx, &s->materials, material));
    TRY(check_desc(s->ctx, desc));
    material_state old = s->material_states.items[material.slot];
    bool changes_bins = old.pipeline != pipeline_for(desc) && old.users > 1;
    if (changes_bins)
        TRY(bins_reserve_leaving(s, old.users));
    store(s, material.slot, desc);
    if (changes_bins)
        instances_follow_material(s, material.slot);
    return CULET_OK;
}

culet_result materials_destroy(scene *s, const culet_material *materials, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(SLOTS_CHECK(s->ctx, &s->materials, materials[i]));
    for (size_t i = 0; i < count; i++) {
        if (SLOTS_HOLD(&s->materials, materials[i])) {
            slots_revoke(&s->materials, materials[i].slot);
            materials_release(s, materials[i].slot);
        }
    }
    return CULET_OK;
}

void materials_release(scene *s, uint32_t slot)
{
    if (--s->material_states.items[slot].users == 0)
        slots_vacate(&s->materials, slot);
}
