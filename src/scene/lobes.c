#include "scene/lobes.h"

#include "base/maths.h"
#include "scene/reflectance.h"
#include "scene/scene.h"

#include <float.h>

_Static_assert((int)MAP_COUNT + LOBE_MAP_COUNT == CULET_MAP_COUNT, "the shaders know every map");

culet_result lobes_check(scene *s, const culet_material_desc *desc)
{
    const float most = 1e12F;
    const struct {
        const char *name;
        const float *values;
        size_t bytes;
        float low, high;
    } fields[] = {
#define FIELD(name, low, high) {#name, (const float *)&desc->name, sizeof desc->name, low, high}
        FIELD(transmission, 0, 1),
        FIELD(thickness, 0, most),
        FIELD(attenuation_color, 0, 1),
        FIELD(attenuation_distance, 0, INFINITY),
        FIELD(ior, desc->ior == 0 ? 0 : 1, CULET_MAX_IOR),
        FIELD(specular, 0, 1),
        FIELD(specular_color, 0, most),
        FIELD(clearcoat, 0, 1),
        FIELD(clearcoat_roughness, 0, 1),
        FIELD(clearcoat_normal_scale, -FLT_MAX, FLT_MAX),
        FIELD(sheen_color, 0, 1),
        FIELD(sheen_roughness, 0, 1),
        FIELD(iridescence, 0, 1),
        FIELD(iridescence_ior, 1, CULET_MAX_IOR),
        FIELD(iridescence_thickness, 0, most),
        FIELD(anisotropy, 0, 1),
        FIELD(anisotropy_rotation, -FLT_MAX, FLT_MAX),
#undef FIELD
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!all_within(fields[i].values, fields[i].bytes / sizeof(float), fields[i].low,
                        fields[i].high))
            return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "material: %s is not between %g and %g",
                        fields[i].name, (double)fields[i].low, (double)fields[i].high);
    return CULET_OK;
}

static bool has_map(const culet_material_desc *desc, culet_map_kind kind)
{
    return !CULET_IS_NULL(desc->maps[kind].texture);
}

uint32_t lobes_of(const culet_material_desc *desc)
{
    if (desc->unlit)
        return 0;
    bool has_specular =
        desc->ior != 1.5F || desc->specular != 1 || !all_within(desc->specular_color, 3, 1, 1) ||
        has_map(desc, CULET_MAP_SPECULAR) || has_map(desc, CULET_MAP_SPECULAR_COLOR) ||
        has_map(desc, CULET_MAP_GLOSSINESS);
    return (has_specular ? LOBE_SPECULAR : 0) | (desc->transmission > 0 ? LOBE_TRANSMISSION : 0) |
           (desc->clearcoat > 0 ? LOBE_CLEARCOAT : 0) |
           (all_within(desc->sheen_color, 3, 0, 0) ? 0 : LOBE_SHEEN) |
           (desc->iridescence > 0 ? LOBE_IRIDESCENCE : 0) |
           (desc->anisotropy > 0 ? LOBE_ANISOTROPY : 0);
}

culet_result lobes_reserve(scene *s, size_t count)
{
    size_t end;
    TRY(slots_reserve(s->ctx, &s->materials.lobes, count, &end));
    return table_extend(s->gpu, &s->tables[TABLE_LOBES], end * LOBES_WORDS);
}

// Beer's law, solved for its coefficient.
static float attenuation_of(const culet_material_desc *desc, int channel)
{
    if (desc->attenuation_distance == 0)
        return 0;
    float lost = -logf(MAX(desc->attenuation_color[channel], 1e-30F));
    return MIN(lost / desc->attenuation_distance, 1e18F);
}

_Static_assert(sizeof(lobes_record) == LOBES_WORDS * sizeof(uint32_t), "a record is whole words");

uint32_t lobes_store(scene *s, const culet_material_desc *desc, const map_record maps[])
{
    const float *tint = desc->specular_color, *sheen = desc->sheen_color;
    lobes_record record = {
        .kinds = lobes_of(desc),
        .transmission = desc->transmission,
        .thickness = desc->thickness,
        .attenuation = {attenuation_of(desc, 0), attenuation_of(desc, 1), attenuation_of(desc, 2)},
        .ior = desc->ior == 0 ? 1e9F : desc->ior,
        .specular = desc->specular,
        .specular_color = {tint[0], tint[1], tint[2]},
        .clearcoat = desc->clearcoat,
        .clearcoat_roughness = desc->clearcoat_roughness,
        .clearcoat_normal_scale = desc->clearcoat_normal_scale,
        .sheen_color = {sheen[0], sheen[1], sheen[2]},
        .sheen_roughness = desc->sheen_roughness,
        .iridescence = desc->iridescence,
        .iridescence_ior = desc->iridescence_ior,
        .iridescence_thickness = {desc->iridescence_thickness[0], desc->iridescence_thickness[1]},
        .anisotropy = desc->anisotropy,
        .anisotropy_turn = {cosf(desc->anisotropy_rotation), sinf(desc->anisotropy_rotation)},
    };
    if (record.kinds == 0)
        return 0;
    if (record.kinds & LOBE_SHEEN)
        reflectance_add_sheen(s);
    memcpy(record.maps, maps, sizeof record.maps);
    uint32_t slot = slots_take(&s->materials.lobes), first = slot * LOBES_WORDS;
    memcpy(TABLE_ROW(uint32_t, &s->tables[TABLE_LOBES], first), &record, sizeof record);
    table_mark_range(&s->tables[TABLE_LOBES], first, LOBES_WORDS);
    return slot + 1;
}

void lobes_release(scene *s, uint32_t row)
{
    if (row == 0)
        return;
    slots_revoke(&s->materials.lobes, row - 1);
    slots_vacate(&s->materials.lobes, row - 1);
}
