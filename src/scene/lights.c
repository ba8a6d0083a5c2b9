#include "scene/lights.h"

#include "base/maths.h"
#include "scene/exposure.h"
#include "scene/scene.h"

double light_outer_angle(const culet_light_desc *desc)
{
    return desc->outer_angle != 0 ? desc->outer_angle : PI / 4;
}

vec3 light_direction(const culet_light_desc *desc)
{
    return vec3_direction(vec3_widen(desc->direction), (vec3){0, 0, -1});
}

static culet_result describe(context *ctx, const culet_light_desc *desc, light_record *record)
{
    double outer = light_outer_angle(desc);
    vec3 position = vec3_from(desc->position);
    if ((unsigned)desc->kind > CULET_LIGHT_DIRECTIONAL)
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "light: there is no kind %d", (int)desc->kind);
    if (!(vec3_length(position) < 1e18) || !vec3_finite(vec3_widen(desc->direction)))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "light: position or direction is not finite");
    if (!all_within(desc->color, 3, 0, BRIGHTEST) || !(desc->range >= 0))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "light: color or range is out of range");
    if (!all_within(&desc->exposed_for, 1, 0, BRIGHTEST))
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "light: exposed_for is not between 0 and 1e12");
    if (!(desc->inner_angle >= 0 && outer > 0 && outer <= PI && desc->inner_angle <= (float)outer))
        return FAIL(ctx, CULET_ERROR_ARGUMENT,
                    "light: its angles are not 0 <= inner <= outer <= pi");

    vec3 direction = light_direction(desc);
    double cone_scale = 1 / fmax(cos((double)desc->inner_angle) - cos(outer), 1e-3);
    bool is_spot = desc->kind == CULET_LIGHT_SPOT;
    *record = (light_record){
        .direction = {(float)direction.x, (float)direction.y, (float)direction.z},
        .color = {desc->color[0], desc->color[1], desc->color[2]},
        .is_directional = desc->kind == CULET_LIGHT_DIRECTIONAL,
        .inverse_range = desc->range > 0 ? 1 / MAX(desc->range, 1e-9F) : 0,
        .cone_scale = is_spot ? (float)cone_scale : 0,
        .cone_offset = is_spot ? (float)(-cos(outer) * cone_scale) : 1,
    };
    split_double(position.x, &record->position_high.x, &record->position_low.x);
    split_double(position.y, &record->position_high.y, &record->position_low.y);
    split_double(position.z, &record->position_high.z, &record->position_low.z);
    return CULET_OK;
}

static culet_result reserve_in_world(scene *s, uint32_t world)
{
    TRY(worlds_reserve(s, world));
    if (s->worlds.states.items[world].lights == CULET_MAX_LIGHTS)
        return FAIL(s->ctx, CULET_ERROR_LIMIT, "another light in world %u is past the limit of %d",
                    world, CULET_MAX_LIGHTS);
    return CULET_OK;
}

static void count_in_world(scene *s, uint32_t slot, int change)
{
    s->worlds.states.items[s->lights.descs.items[slot].world].lights += change;
    s->worlds.is_stale[WORLD_LIGHTS] = true;
}

static void count_by_kind(scene *s, uint32_t slot, int change)
{
    const culet_light_desc *desc = &s->lights.descs.items[slot];
    if (desc->kind == CULET_LIGHT_DIRECTIONAL)
        return;
    s->lights.placed += change;
    s->lights.casting += desc->casts_shadows ? change : 0;
}

static void store(scene *s, uint32_t slot, const culet_light_desc *desc, light_record record)
{
    culet_light_desc *own = &s->lights.descs.items[slot];
    float earlier = own->exposed_for;
    *own = *desc;
    if (desc->exposed_for == 0)
        own->exposed_for = earlier > 0 ? earlier : typical_illuminance(desc);
    *TABLE_ROW(light_record, &s->tables[TABLE_LIGHTS], slot) = record;
    table_mark(&s->tables[TABLE_LIGHTS], slot);
}

culet_result lights_create(scene *s, const culet_light_desc *desc, culet_light *light)
{
    light_record record;
    size_t end;
    TRY(describe(s->ctx, desc, &record));
    TRY(reserve_in_world(s, desc->world));
    TRY(slots_reserve(s->ctx, &s->lights.slots, 1, &end));
    TRY(ARRAY_EXTEND(s->ctx, &s->lights.descs, end));
    TRY(table_extend(s->gpu, &s->tables[TABLE_LIGHTS], end));
    uint32_t slot = slots_take(&s->lights.slots);
    store(s, slot, desc, record);
    count_in_world(s, slot, 1);
    count_by_kind(s, slot, 1);
    *light = SLOTS_HANDLE(culet_light, &s->lights.slots, slot);
    return CULET_OK;
}

culet_result lights_update(scene *s, culet_light light, const culet_light_desc *desc)
{
    light_record record;
    TRY(SLOTS_CHECK(s->ctx, &s->lights.slots, light));
    TRY(describe(s->ctx, desc, &record));
    if (desc->world != s->lights.descs.items[light.slot].world) {
        TRY(reserve_in_world(s, desc->world));
        count_in_world(s, light.slot, -1);
        s->lights.descs.items[light.slot].world = desc->world;
        count_in_world(s, light.slot, 1);
    }
    count_by_kind(s, light.slot, -1);
    store(s, light.slot, desc, record);
    count_by_kind(s, light.slot, 1);
    return CULET_OK;
}

culet_result lights_destroy(scene *s, culet_light light)
{
    TRY(SLOTS_CHECK(s->ctx, &s->lights.slots, light));
    count_in_world(s, light.slot, -1);
    count_by_kind(s, light.slot, -1);
    store(s, light.slot, &(culet_light_desc){0}, (light_record){0});
    s->lights.descs.items[light.slot].exposed_for = 0;
    slots_revoke(&s->lights.slots, light.slot);
    slots_vacate(&s->lights.slots, light.slot);
    return CULET_OK;
}

void lights_free(scene *s)
{
    slots_free(s->ctx, &s->lights.slots);
    ARRAY_FREE(s->ctx, &s->lights.descs);
}
