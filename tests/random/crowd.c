#include "crowd.h"

#include "traits.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

static const float CORNERS[] = {-0.3F, -0.2F, 0, 0.3F, -0.2F, 0, 0, 0.3F, 0.1F};
static const culet_mesh_desc TRIANGLE = {.positions = CORNERS, .vertex_count = 3};

struct crowd {
    culet_renderer *renderer;
    dice *dice;
    const stage *stage;
    culet_mesh mesh;
    culet_material two_sided;
    culet_move_set set;
    bool has_left[CROWD_SIZE]; // the set, so that its handle is now another instance's
    culet_instance handles[CROWD_SIZE];
    culet_transform transforms[CROWD_SIZE];
    oracle_traits traits[CROWD_SIZE];
    bool is_two_sided[CROWD_SIZE];
};

static culet_transform any_place(const crowd *p)
{
    return stage_place(p->stage, p->dice, (vector){0}, 1, ROLE_PROP);
}

static void add_member(crowd *p, uint32_t i)
{
    p->transforms[i] = any_place(p);
    p->traits[i] = (oracle_traits){0};
    p->is_two_sided[i] = false;
    culet_instance_desc desc = {.mesh = p->mesh, .basis = p->transforms[i].basis};
    store_doubles(desc.position, VECTOR_OF(p->transforms[i].position));
    p->handles[i] = culet_instance_create(p->renderer, &desc);
    assert_made(p->renderer, p->handles[i]);
}

static void make_set(crowd *p)
{
    p->set = culet_move_set_create(p->renderer, p->handles, CROWD_SIZE);
    assert_made(p->renderer, p->set);
    memset(p->has_left, 0, sizeof p->has_left);
}

crowd *crowd_create(culet_renderer *renderer, dice *d, const stage *s)
{
    crowd *p = calloc(1, sizeof *p);
    assert_non_null(p);
    p->renderer = renderer;
    p->dice = d;
    p->stage = s;
    p->mesh = culet_mesh_create(renderer, &TRIANGLE);
    assert_made(renderer, p->mesh);
    culet_material_desc material = culet_material_defaults();
    material.double_sided = true;
    p->two_sided = culet_material_create(renderer, &material);
    assert_made(renderer, p->two_sided);
    for (uint32_t i = 0; i < CROWD_SIZE; i++)
        add_member(p, i);
    make_set(p);
    return p;
}

void crowd_destroy(crowd *p)
{
    if (!p)
        return;
    assert_done(p->renderer, culet_instances_destroy(p->renderer, p->handles, CROWD_SIZE));
    assert_done(p->renderer, culet_move_set_destroy(p->renderer, p->set));
    assert_done(p->renderer, culet_mesh_destroy(p->renderer, p->mesh));
    assert_done(p->renderer, culet_material_destroy(p->renderer, p->two_sided));
    free(p);
}

static void move_alone(crowd *p, uint32_t i)
{
    assert_done(p->renderer, culet_instance_move(p->renderer, p->handles[i], &p->transforms[i]));
}

static void move_together(crowd *p)
{
    dice *d = p->dice;
    vector step = within(d, p->stage->radius * log_between(d, 0.01, 0.5));
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        double *position = p->transforms[i].position;
        store_doubles(position, plus(VECTOR_OF(position), times(step, i % 3 - 1.0)));
        if (one_in(d, 500)) // it may be mirrored anew, or not be finite
            p->transforms[i] = any_place(p);
    }
    assert_done(p->renderer, culet_move_set_apply(p->renderer, p->set, p->transforms, CROWD_SIZE));
    for (uint32_t i = 0; i < CROWD_SIZE; i++)
        if (p->has_left[i])
            move_alone(p, i);
}

static void edit_apart(crowd *p)
{
    dice *d = p->dice;
    for (uint32_t left = (uint32_t)log_between(d, 1, 300); left > 0; left--) {
        uint32_t i = below(d, CROWD_SIZE);
        if (one_in(d, 3)) {
            assert_done(p->renderer, culet_instance_destroy(p->renderer, p->handles[i]));
            add_member(p, i);
            p->has_left[i] = true;
        } else {
            p->transforms[i] = any_place(p);
            move_alone(p, i);
        }
    }
}

static void edit_in_bulk(crowd *p)
{
    uint32_t first = below(p->dice, CROWD_SIZE), count = 1 + below(p->dice, CROWD_SIZE - first);
    if (one_in(p->dice, 2)) {
        trait_edit edit = traits_edit(p->renderer, p->dice, p->handles + first, count);
        for (uint32_t i = 0; i < count; i++)
            traits_follow(&p->traits[first + i], edit, i);
        return;
    }
    bool is_two_sided = one_in(p->dice, 2);
    const culet_material material = is_two_sided ? p->two_sided : (culet_material){0};
    assert_done(p->renderer, culet_instances_set_materials(p->renderer, p->handles + first, count,
                                                           &material, 1));
    memset(p->is_two_sided + first, is_two_sided, count);
}

void crowd_move(crowd *p)
{
    for (uint32_t left = below(p->dice, 4); left > 0; left--) {
        if (one_in(p->dice, 4)) {
            edit_apart(p);
        } else if (!p->stage->is_plain && one_in(p->dice, 5)) {
            edit_in_bulk(p);
        } else if (one_in(p->dice, 20)) {
            assert_done(p->renderer, culet_move_set_destroy(p->renderer, p->set));
            make_set(p);
        } else {
            move_together(p);
        }
    }
}

void crowd_describe(const crowd *p, oracle_instance instances[CROWD_SIZE])
{
    const culet_material_desc material = culet_material_defaults();
    for (uint32_t i = 0; i < CROWD_SIZE; i++) {
        instances[i] = (oracle_instance){
            .mesh = &TRIANGLE,
            .transform = p->transforms[i],
            .material = material,
            .has_default_material = !p->is_two_sided[i],
            .id = p->handles[i].slot + 1,
            .traits = p->traits[i],
            .handle = p->handles[i],
        };
        instances[i].material.double_sided = p->is_two_sided[i];
    }
}
