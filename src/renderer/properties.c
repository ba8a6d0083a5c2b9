// The public calls that read an instance or a material, or change one property of many instances.
#include "renderer/renderer.h"

#include "scene/side_tables.h"

#define LIVE_HANDLE(type, pool, slot)                                                              \
    (slots_live(pool, slot) ? SLOTS_HANDLE(type, pool, slot) : (type){0})

static culet_instance_info describe_instance(scene *s, uint32_t slot)
{
    move_sets_sync_instance(s, slot);
    const instance_record *instance = scene_instance(s, slot);
    const instance_detail *detail = scene_detail(s, slot);
    uint32_t layers = side_table_word(s, side_field_of(TABLE_LAYERS), slot);
    uint32_t tint = side_table_word(s, side_field_of(TABLE_TINTS), slot);
    culet_instance_info info = {
        .mesh = LIVE_HANDLE(culet_mesh, &s->meshes.slots, mesh_of(instance->mesh_and_pipeline)),
        .material = LIVE_HANDLE(culet_material, &s->materials.slots,
                                material_of(detail->material_and_birth)),
        .transform = instance_transform(instance),
        .id = detail->id,
        .layers = layers ? layers : 1,
        .flags = side_table_word(s, side_field_of(TABLE_FLAGS), slot),
        .world = world_of(s, slot),
    };
    memcpy(info.tint, &tint, sizeof tint);
    return info;
}

bool culet_instance_exists(const culet_renderer *r, culet_instance instance)
{
    return r && SLOTS_HOLD(&r->scene.instances.slots, instance);
}

culet_result culet_instances_get(culet_renderer *r, const culet_instance *instances, size_t count,
                                 culet_instance_info *infos)
{
    REQUIRE(r, "instances or infos", !count || (instances && infos));
    TRY(instances_check(&r->scene, instances, count));
    for (size_t i = 0; i < count; i++)
        infos[i] = describe_instance(&r->scene, instances[i].slot);
    return CULET_OK;
}

culet_result culet_material_get(culet_renderer *r, culet_material material,
                                culet_material_desc *desc)
{
    REQUIRE(r, "desc", desc);
    TRY(SLOTS_CHECK(&r->ctx, &r->scene.materials.slots, material));
    *desc = r->scene.materials.states.items[material.slot].desc;
    return CULET_OK;
}

// Sets the bits of `mask` in each instance's word, from one word for all or from one for each.
static culet_result set_words(scene *s, const culet_instance *instances, size_t count,
                              table_kind kind, uint32_t mask, const void *words, size_t word_count)
{
    const side_field *field = side_field_of(kind);
    TRY(instances_check(s, instances, count));
    TRY(side_table_reserve(s, field, slots_end(&s->instances.slots)));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = instances[i].slot;
        uint32_t word;
        memcpy(&word, (const char *)words + (word_count > 1 ? i * sizeof word : 0), sizeof word);
        side_table_store(s, field, slot, (side_table_word(s, field, slot) & ~mask) | word);
    }
    return CULET_OK;
}

culet_result culet_instances_hide(culet_renderer *r, const culet_instance *instances, size_t count,
                                  bool hidden)
{
    REQUIRE(r, "instances", !count || instances);
    uint32_t word = hidden ? CULET_HIDDEN : 0;
    return set_words(&r->scene, instances, count, TABLE_FLAGS, CULET_HIDDEN, &word, 1);
}

culet_result culet_instances_select(culet_renderer *r, const culet_instance *instances,
                                    size_t count, bool selected)
{
    REQUIRE(r, "instances", !count || instances);
    uint32_t word = selected ? CULET_SELECTED : 0;
    return set_words(&r->scene, instances, count, TABLE_FLAGS, CULET_SELECTED, &word, 1);
}

culet_result culet_instances_set_layers(culet_renderer *r, const culet_instance *instances,
                                        size_t count, uint32_t layers)
{
    REQUIRE(r, "instances", !count || instances);
    return set_words(&r->scene, instances, count, TABLE_LAYERS, UINT32_MAX, &layers, 1);
}

static culet_result check_one_or_each(context *ctx, const char *what, size_t given, size_t count)
{
    if (given != 1 && given != count)
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "%zu instances take one %s or one each, not %zu",
                    count, what, given);
    return CULET_OK;
}

culet_result culet_instances_set_tints(culet_renderer *r, const culet_instance *instances,
                                       size_t count, const uint8_t *tints, size_t tint_count)
{
    REQUIRE(r, "instances or tints", !count || (instances && tints));
    TRY(check_one_or_each(&r->ctx, "tint", tint_count, count));
    return set_words(&r->scene, instances, count, TABLE_TINTS, UINT32_MAX, tints, tint_count);
}

culet_result culet_instances_set_materials(culet_renderer *r, const culet_instance *instances,
                                           size_t count, const culet_material *materials,
                                           size_t material_count)
{
    REQUIRE(r, "instances or materials", !count || (instances && materials));
    scene *s = &r->scene;
    TRY(check_one_or_each(&r->ctx, "material", material_count, count));
    TRY(instances_check(s, instances, count));
    for (size_t i = 0; i < MIN(material_count, count); i++)
        if (!CULET_IS_NULL(materials[i]))
            TRY(SLOTS_CHECK(s->ctx, &s->materials.slots, materials[i]));
    TRY(bins_reserve_leaving(s, count));
    for (size_t i = 0; i < count; i++) {
        culet_material material = materials[material_count > 1 ? i : 0];
        instances_give_material(s, instances[i].slot,
                                CULET_IS_NULL(material) ? DEFAULT_MATERIAL : material.slot);
    }
    return CULET_OK;
}
