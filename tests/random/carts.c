#include "carts.h"

#include "traits.h"
#include "world.h"

#include <culet/culet_import.h>

#include <stdlib.h>

enum { BODY, WHEEL, OBJECTS, FIRST_ID = 1 << 30 };

// It stretches along the axes, and then shifts.
typedef struct stretch {
    vector shift, scale;
} stretch;

static const stretch UNSTRETCHED = {.scale = {1, 1, 1}};

typedef struct cart {
    culet_placement *placement; // or NULL
    culet_transform transform;
    vector wheel; // its node's translation
    stretch offsets[OBJECTS];
    culet_instance handles[CART_INSTANCES];
    oracle_traits traits[CART_INSTANCES];
} cart;

struct carts {
    culet_renderer *renderer;
    dice *dice;
    const stage *stage;
    culet_model *model;
    culet_error error;
    cart all[MOST_CARTS];
};

#define assert_imported(p, call) ((call) == CULET_OK ? (void)0 : fail_import(p, #call))

static void fail_import(const carts *p, const char *call)
{
    fail_msg("%s: %s", call, p->error.message);
}

static uint32_t first_id_of(const carts *p, const cart *c)
{
    return FIRST_ID + OBJECTS * (uint32_t)(c - p->all);
}

static culet_model_transform pick_place(const carts *p, cart *c)
{
    culet_model_transform wide;
    double sum = NAN;
    while (!isfinite(sum)) {
        c->transform = stage_place(p->stage, p->dice, (vector){0}, 2, ROLE_ROUND);
        store_doubles(wide.position, VECTOR_OF(c->transform.position));
        sum = length(VECTOR_OF(wide.position));
        for (int i = 0; i < 9; i++)
            sum += wide.basis[i] = c->transform.basis[i];
    }
    return wide;
}

static void replace(carts *p, cart *c)
{
    culet_placement_destroy(c->placement);
    *c = (cart){.wheel = {0, -2, 0}, .offsets = {UNSTRETCHED, UNSTRETCHED}};
    if (one_in(p->dice, 4))
        return;
    const culet_placement_desc desc = {pick_place(p, c), first_id_of(p, c), .error = &p->error};
    assert_imported(p, culet_model_place(p->model, p->renderer, &desc, &c->placement));
    assert_int_equal(culet_placement_instances(c->placement, c->handles, CART_INSTANCES),
                     CART_INSTANCES);
}

static void move(carts *p, cart *c)
{
    const culet_model_transform transform = pick_place(p, c);
    assert_imported(p, culet_placement_move(c->placement, &transform, &p->error));
}

static void animate(carts *p, cart *c)
{
    bool rests = one_in(p->dice, 4);
    double seconds = below(p->dice, 16) / 16.0;
    c->wheel = rests ? (vector){0, -2, 0} : (vector){1.5 - 3 * seconds, 2 * seconds, seconds};
    assert_imported(p, culet_placement_pose(c->placement, rests ? CULET_ANIMATION_NONE : 0, seconds,
                                            &p->error));
}

static void offset(carts *p, cart *c)
{
    uint32_t object = below(p->dice, OBJECTS);
    stretch *s = &c->offsets[object];
    bool has_offset = !one_in(p->dice, 3);
    *s = UNSTRETCHED;
    if (has_offset) {
        s->shift = within(p->dice, 2);
        s->scale = within(p->dice, 1.5);
    }
    const culet_model_transform given = {{s->shift.x, s->shift.y, s->shift.z},
                                         {s->scale.x, 0, 0, 0, s->scale.y, 0, 0, 0, s->scale.z}};
    assert_imported(p, culet_placement_offset(c->placement, object + 1, 1,
                                              has_offset ? &given : NULL, &p->error));
}

static void change_traits(carts *p, cart *c)
{
    uint32_t first = below(p->dice, CART_INSTANCES);
    uint32_t count = 1 + below(p->dice, CART_INSTANCES - first);
    trait_edit edit = traits_edit(p->renderer, p->dice, c->handles + first, count);
    for (uint32_t i = 0; i < count; i++)
        traits_follow(&c->traits[first + i], edit, i);
}

void carts_edit(carts *p)
{
    static void (*const edits[])(carts *, cart *) = {replace, move,   animate,
                                                     animate, offset, change_traits};
    while (!one_in(p->dice, 3)) {
        cart *c = &p->all[below(p->dice, MOST_CARTS)];
        edits[c->placement ? below(p->dice, sizeof edits / sizeof *edits) : 0](p, c);
    }
}

carts *carts_create(culet_renderer *renderer, dice *d, const stage *s)
{
    carts *p = calloc(1, sizeof *p);
    assert_non_null(p);
    *p = (carts){.renderer = renderer, .dice = d, .stage = s};
    const culet_model_desc desc = {.path = CART, .error = &p->error, .threads = 1};
    assert_imported(p, culet_model_load(&desc, &p->model));
    for (int i = 0; i < MOST_CARTS; i++)
        replace(p, &p->all[i]);
    return p;
}

void carts_destroy(carts *p)
{
    if (!p)
        return;
    culet_model_destroy(p->model);
    for (int i = 0; i < MOST_CARTS; i++)
        culet_placement_destroy(p->all[i].placement);
    free(p);
}

static stretch after(stretch outer, stretch inner)
{
    vector s = outer.scale;
    return (stretch){
        plus(outer.shift, (vector){s.x * inner.shift.x, s.y * inner.shift.y, s.z * inner.shift.z}),
        {s.x * inner.scale.x, s.y * inner.scale.y, s.z * inner.scale.z}};
}

static culet_transform transform_of(const cart *c, uint32_t object)
{
    stretch node = {{0, 0.25, 0}, {1, 0.5, 0.75}};
    if (object == WHEEL)
        node = after(node, (stretch){c->wheel, {0.5, -0.5, 0.5}});
    node = after(c->offsets[object], node);
    double shift[3], scale[3];
    store_doubles(shift, node.shift);
    store_doubles(scale, node.scale);
    culet_transform made;
    vector position = {0};
    for (size_t i = 0; i < 3; i++) {
        vector axis = VECTOR_OF(c->transform.basis + 3 * i);
        position = plus(position, times(axis, shift[i]));
        store_floats(made.basis + 3 * i, times(axis, scale[i]));
    }
    store_doubles(made.position, plus(position, VECTOR_OF(c->transform.position)));
    return made;
}

size_t carts_describe(const carts *p, oracle_instance instances[MOST_CARTS * CART_INSTANCES])
{
    culet_model_material material;
    assert_true(culet_model_get_material(p->model, 0, &material));
    size_t count = 0;
    for (const cart *c = p->all; c < p->all + MOST_CARTS; c++) {
        for (uint32_t i = 0; c->placement && i < CART_INSTANCES; i++) {
            uint32_t object = i < 2 ? BODY : WHEEL;
            culet_model_primitive primitive;
            assert_true(culet_model_get_primitive(p->model, object, i % 2, &primitive));
            instances[count++] = (oracle_instance){
                .mesh = primitive.geometry,
                .transform = transform_of(c, object),
                .material = material.desc,
                .id = first_id_of(p, c) + object,
                .traits = c->traits[i],
                .handle = c->handles[i],
            };
        }
    }
    return count;
}
