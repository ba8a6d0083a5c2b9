#include "scene/materials.h"

#include "base/maths.h"
#include "scene/lobes.h"
#include "scene/opacity.h"
#include "scene/reflectance.h"
#include "scene/scene.h"

culet_material_desc culet_material_defaults(void)
{
    culet_material_desc desc = {
        .base_color = {1, 1, 1, 1},
        .roughness = 0.7F,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5F,
        .attenuation_color = {1, 1, 1},
        .ior = 1.5F,
        .specular = 1,
        .specular_color = {1, 1, 1},
        .clearcoat_normal_scale = 1,
        .iridescence_ior = 1.3F,
        .iridescence_thickness = {100, 400},
    };
    for (int i = 0; i < CULET_MAP_COUNT; i++)
        desc.maps[i].transform[0] = desc.maps[i].transform[3] = 1;
    return desc;
}

#define BAD_MATERIAL(s, cause) FAIL((s)->ctx, CULET_ERROR_ARGUMENT, "material: " cause)

static culet_result check_desc(scene *s, const culet_material_desc *desc)
{
    const float shares[] = {desc->metallic, desc->roughness, desc->occlusion_strength};
    if (!all_within(desc->base_color, 4, 0, BRIGHTEST) ||
        !all_within(desc->emissive, 3, 0, BRIGHTEST))
        return BAD_MATERIAL(s, "base_color or emissive is not between 0 and 1e12");
    if (!all_within(shares, COUNT_OF(shares), 0, 1))
        return BAD_MATERIAL(s, "metallic, roughness or occlusion_strength is not between 0 and 1");
    if (!isfinite(desc->normal_scale) || !isfinite(desc->alpha_cutoff))
        return BAD_MATERIAL(s, "normal_scale or alpha_cutoff is not finite");
    if ((unsigned)desc->alpha_mode > CULET_ALPHA_MASK)
        return BAD_MATERIAL(s, "alpha_mode is out of range");
    for (int i = 0; i < CULET_MAP_COUNT; i++) {
        const culet_map *map = &desc->maps[i];
        if (map->uv_set > 1 || !all_within(map->transform, 6, -1e18F, 1e18F))
            return BAD_MATERIAL(s, "a map's uv_set is not 0 or 1, or its transform is not finite");
        TRY(textures_prepare_use(s, map->texture, &map->sampler, opacity_uses_alpha(desc, i)));
    }
    return lobes_check(s, desc);
}

static void release_textures(scene *s, const culet_material_desc *desc)
{
    for (int i = 0; i < CULET_MAP_COUNT; i++)
        textures_release(s, desc->maps[i].texture);
}

static material_record *record_of(scene *s, uint32_t slot)
{
    return TABLE_ROW(material_record, &s->tables[TABLE_MATERIALS], slot);
}

static void store(scene *s, uint32_t slot, const culet_material_desc *desc)
{
    const float *color = desc->base_color;
    material_record record = {
        .base_color = {color[0], color[1], color[2], color[3]},
        .emissive = {desc->emissive[0], desc->emissive[1], desc->emissive[2]},
        .metallic = desc->metallic,
        .roughness = desc->roughness,
        .normal_scale = desc->normal_scale,
        .occlusion_strength = desc->occlusion_strength,
        .alpha_cutoff = opacity_cutoff(desc),
        .flags = desc->unlit ? MATERIAL_IS_UNLIT : 0,
    };
    map_record maps[CULET_MAP_COUNT];
    for (int i = 0; i < CULET_MAP_COUNT; i++) {
        const culet_map *map = &desc->maps[i];
        const float *t = map->transform;
        uint32_t word = textures_word(s, map->texture, &map->sampler, opacity_uses_alpha(desc, i)) |
                        (map->uv_set ? TEXTURE_USES_UV1 : 0);
        maps[i] = (map_record){word, {t[0], t[1]}, {t[2], t[3]}, {t[4], t[5]}};
        if (i < MAP_COUNT && !CULET_IS_NULL(map->texture))
            record.flags |= MATERIAL_HAS_MAPS;
        textures_hold(s, map->texture);
    }
    memcpy(record.maps, maps, sizeof record.maps);
    record.lobes = lobes_store(s, desc, maps + MAP_COUNT);
    *record_of(s, slot) = record;
    table_mark(&s->tables[TABLE_MATERIALS], slot);
    s->materials.states.items[slot].desc = *desc;
    s->materials.states.items[slot].pipeline = opacity_kind(s, desc);
}

culet_result materials_create(scene *s, const culet_material_desc *descs, size_t count,
                              culet_material *materials)
{
    size_t end, with_lobes = 0;
    TRY(slots_reserve(s->ctx, &s->materials.slots, count, &end));
    for (size_t i = 0; i < count; i++) {
        TRY(check_desc(s, &descs[i]));
        with_lobes += lobes_of(&descs[i]) != 0;
    }
    TRY(lobes_reserve(s, with_lobes));
    TRY(ARRAY_EXTEND(s->ctx, &s->materials.states, end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_MATERIALS], end));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots_take(&s->materials.slots);
        materials_hold(s, slot);
        store(s, slot, &descs[i]);
        materials[i] = SLOTS_HANDLE(culet_material, &s->materials.slots, slot);
    }
    return CULET_OK;
}

culet_result materials_create_default(scene *s)
{
    slots_init(&s->materials.lobes, "material", CULET_MAX_MATERIALS);
    TRY(reflectance_init(s));
    culet_material_desc desc = culet_material_defaults();
    desc.base_color[0] = desc.base_color[1] = desc.base_color[2] = 0.7F;
    culet_material material;
    TRY(materials_create(s, &desc, 1, &material));
    slots_revoke(&s->materials.slots, material.slot); // held for ever, and no handle names it
    return CULET_OK;
}

culet_result materials_update(scene *s, culet_material material, const culet_material_desc *desc)
{
    TRY(SLOTS_CHECK(s->ctx, &s->materials.slots, material));
    TRY(check_desc(s, desc));
    material_state old = s->materials.states.items[material.slot];
    bool changes_bins = old.pipeline != opacity_kind(s, desc) && old.users > 1;
    if (changes_bins)
        TRY(bins_reserve_leaving(s, old.users));
    TRY(lobes_reserve(s, lobes_of(desc) != 0 && lobes_of(&old.desc) == 0));
    lobes_release(s, record_of(s, material.slot)->lobes);
    store(s, material.slot, desc);
    release_textures(s, &old.desc);
    if (changes_bins || opacity_shapes_shadows(old.pipeline)) // its shadows may differ
        s->still_changed = s->moving_changed = s->frame;
    if (changes_bins)
        instances_follow_material(s, material.slot);
    return CULET_OK;
}

culet_result materials_destroy(scene *s, const culet_material *materials, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(SLOTS_CHECK(s->ctx, &s->materials.slots, materials[i]));
    for (size_t i = 0; i < count; i++) {
        if (SLOTS_HOLD(&s->materials.slots, materials[i])) {
            slots_revoke(&s->materials.slots, materials[i].slot);
            materials_release(s, materials[i].slot);
        }
    }
    return CULET_OK;
}

void materials_hold(scene *s, uint32_t slot)
{
    s->materials.states.items[slot].users++;
}

void materials_release(scene *s, uint32_t slot)
{
    material_state *state = &s->materials.states.items[slot];
    if (--state->users > 0)
        return;
    release_textures(s, &state->desc);
    lobes_release(s, record_of(s, slot)->lobes);
    slots_vacate(&s->materials.slots, slot);
}

void materials_free(scene *s)
{
    slots_free(s->ctx, &s->materials.slots);
    slots_free(s->ctx, &s->materials.lobes);
    ARRAY_FREE(s->ctx, &s->materials.states);
}
