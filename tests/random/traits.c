#include "traits.h"

#include "world.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

uint32_t any_layers(dice *d)
{
    static const uint32_t layers[] = {0, 1, 2, 3, 5, 1U << 31 | 1, 1U << 31 | 2, UINT32_MAX};
    return layers[below(d, sizeof layers / sizeof *layers)];
}

static void fill_tint(uint8_t tint[4], dice *d)
{
    for (int i = 0; i < 4; i++)
        tint[i] = (uint8_t)below(d, 256);
    if (one_in(d, 2))
        tint[3] = one_in(d, 3) ? 0 : 255;
}

oracle_traits any_traits(dice *d)
{
    oracle_traits traits = {.layers = any_layers(d)};
    traits.flags = one_in(d, 8) ? CULET_HIDDEN : 0;
    traits.flags |= one_in(d, 10) ? CULET_SELECTED : 0;
    if (one_in(d, 3))
        fill_tint(traits.tint, d);
    return traits;
}

static void tint_of(uint8_t tint[4], trait_edit edit, size_t index)
{
    fill_tint(tint, &(dice){edit.value + (edit.kind == EDIT_TINTS ? index : 0)});
}

static void set_tints(culet_renderer *renderer, const culet_instance *instances, size_t count,
                      trait_edit edit)
{
    size_t tint_count = edit.kind == EDIT_TINTS ? count : 1;
    uint8_t *tints = malloc(4 * tint_count);
    assert_non_null(tints);
    for (size_t i = 0; i < tint_count; i++)
        tint_of(tints + 4 * i, edit, i);
    assert_done(renderer, culet_instances_set_tints(renderer, instances, count, tints, tint_count));
    free(tints);
}

trait_edit traits_edit(culet_renderer *renderer, dice *d, const culet_instance *instances,
                       size_t count)
{
    trait_edit edit = {.kind = below(d, EDIT_KINDS)};
    switch (edit.kind) {
    case EDIT_HIDDEN:
        edit.value = below(d, 2);
        assert_done(renderer, culet_instances_hide(renderer, instances, count, edit.value));
        break;
    case EDIT_SELECTED:
        edit.value = below(d, 2);
        assert_done(renderer, culet_instances_select(renderer, instances, count, edit.value));
        break;
    case EDIT_LAYERS:
        edit.value = any_layers(d);
        assert_done(renderer, culet_instances_set_layers(renderer, instances, count, edit.value));
        break;
    default:
        edit.value = (uint32_t)roll(d);
        set_tints(renderer, instances, count, edit);
    }
    return edit;
}

void traits_follow(oracle_traits *traits, trait_edit edit, size_t index)
{
    uint32_t flag = edit.kind == EDIT_HIDDEN ? CULET_HIDDEN : CULET_SELECTED;
    if (edit.kind <= EDIT_SELECTED)
        traits->flags = edit.value ? traits->flags | flag : traits->flags & ~flag;
    else if (edit.kind == EDIT_LAYERS)
        traits->layers = edit.value;
    else
        tint_of(traits->tint, edit, index);
}

// A position is kept as two floats, and a placement's products may be rounded otherwise than here.
static void check_transform(const culet_transform *got, const culet_transform *given)
{
    double size = 0;
    for (int i = 0; i < 9; i++)
        size += fabsf(given->basis[i]);
    double distance = length(VECTOR_OF(given->position));
    if (!isfinite(size + distance)) {
        assert_true(isnan(length(VECTOR_OF(got->position))));
        return;
    }
    vector slip = minus(VECTOR_OF(got->position), VECTOR_OF(given->position));
    assert_true(length(slip) <= 0x1p-46 * (distance + size));
    for (int i = 0; i < 9; i++)
        assert_true(fabsf(got->basis[i] - given->basis[i]) <= FLT_EPSILON * fabsf(given->basis[i]));
}

void check_instances(culet_renderer *renderer, const oracle_scene *scene)
{
    for (const oracle_instance *own = scene->instances; own < scene->instances + scene->count;
         own++) {
        culet_instance_info info;
        assert_done(renderer, culet_instances_get(renderer, &own->handle, 1, &info));
        assert_true(culet_instance_exists(renderer, own->handle));
        check_transform(&info.transform, &own->transform);
        assert_int_equal(info.id, own->id);
        assert_true(info.id <= culet_highest_id(renderer));
        assert_int_equal(info.layers, own->traits.layers ? own->traits.layers : 1);
        assert_int_equal(info.flags, own->traits.flags);
        assert_memory_equal(info.tint, own->traits.tint, sizeof info.tint);
    }
}
