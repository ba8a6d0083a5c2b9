// Each world looks as it would if there were no other.
#include "showroom.h"

#include <culet/culet_diagnostics.h>

#include <stdlib.h>
#include <string.h>

enum { WORLDS = 5, THINGS = 400, LAMPS = 6, WIDTH = 40, HEIGHT = 30, PIXELS = WIDTH * HEIGHT };
enum { BYTES = 4 * PIXELS };

typedef struct thing {
    culet_instance_desc desc;
    culet_transform transform;
    culet_instance instance;
} thing;

// The cameras are those of worlds 0 to WORLDS, of which the last is empty.
typedef struct setup {
    fixture *f;
    dice d;
    culet_material materials[3];
    thing things[THINGS];
    culet_light_desc lamps[LAMPS];
    culet_light lights[LAMPS];
    culet_camera cameras[WORLDS + 1];
} setup;

// Higher worlds reach further, so each would stretch the shadow maps of those below it.
static void scatter(setup *s, thing *t)
{
    t->transform = (culet_transform){0};
    store_doubles(t->transform.position, within(&s->d, 4 + 3 * t->desc.world));
    for (size_t i = 0; i < 9; i += 4)
        t->transform.basis[i] = (float)between(&s->d, 0.3, 1);
}

static culet_instance_desc desc_of(const thing *t, uint32_t world)
{
    culet_instance_desc desc = t->desc;
    memcpy(desc.position, t->transform.position, sizeof desc.position);
    desc.basis = t->transform.basis;
    desc.world = world;
    return desc;
}

// Creates all, or what a camera in one world sees as if it were all of world 0.
static void create(setup *s, const culet_camera *alone)
{
    for (thing *t = s->things; t < s->things + THINGS; t++) {
        const culet_instance_desc desc = desc_of(t, alone ? 0 : t->desc.world);
        t->instance = (culet_instance){0};
        if (!alone || t->desc.world == 0 || t->desc.world == alone->world)
            assert_ok(s->f, culet_instances_create(s->f->renderer, &desc, 1, &t->instance));
    }
    for (int i = 0; i < LAMPS; i++) {
        culet_light_desc desc = s->lamps[i];
        bool is_seen = !alone || desc.world == 0 || desc.world == alone->world;
        desc.world = alone ? 0 : desc.world;
        s->lights[i] = is_seen ? culet_light_create(s->f->renderer, &desc) : (culet_light){0};
    }
}

static void destroy(setup *s)
{
    for (thing *t = s->things + THINGS; t-- > s->things;)
        if (!CULET_IS_NULL(t->instance))
            assert_ok(s->f, culet_instance_destroy(s->f->renderer, t->instance));
    for (int i = LAMPS; i-- > 0;)
        if (!CULET_IS_NULL(s->lights[i]))
            assert_ok(s->f, culet_light_destroy(s->f->renderer, s->lights[i]));
}

static setup *fill(fixture *f, uint64_t seed)
{
    setup *s = calloc(1, sizeof *s);
    s->f = f;
    s->d = (dice){seed};
    for (int i = 0; i < 3; i++)
        s->materials[i] = add_material(f, 0.9F, 0.4F * (float)i, 0.3F, i == 0 ? 0.5F : 1);
    for (uint32_t i = 0; i < THINGS; i++) {
        thing *t = &s->things[i];
        t->desc = (culet_instance_desc){.mesh = f->cube,
                                        .material = s->materials[below(&s->d, 3)],
                                        .id = 1 + i % 50,
                                        .world = i < 10 ? 0 : 1 + below(&s->d, WORLDS - 1)};
        scatter(s, t);
    }
    for (uint32_t i = 0; i < LAMPS; i++) {
        s->lamps[i] = (culet_light_desc){.color = {9, 3, (float)i}, .world = i % WORLDS};
        store_doubles(s->lamps[i].position, within(&s->d, 5));
    }
    for (uint32_t i = 0; i <= WORLDS; i++) {
        s->cameras[i] = showroom_camera(&s->d);
        s->cameras[i].world = i;
    }
    create(s, NULL);
    return s;
}

static void edit(setup *s)
{
    culet_renderer *r = s->f->renderer;
    for (thing *t = s->things; t < s->things + THINGS; t++) {
        if (one_in(&s->d, 3))
            continue;
        bool changes_world = t->desc.world != 0 && one_in(&s->d, 3);
        t->desc.world = changes_world ? 1 + below(&s->d, WORLDS - 1) : t->desc.world;
        scatter(s, t);
        const culet_instance_desc desc = desc_of(t, t->desc.world);
        assert_ok(s->f, changes_world ? culet_instance_update(r, t->instance, &desc)
                                      : culet_instance_move(r, t->instance, &t->transform));
    }
    s->lamps[1].world = 1 + below(&s->d, WORLDS - 1);
    assert_ok(s->f, culet_light_update(r, s->lights[1], &s->lamps[1]));
}

static void assert_in_batch(fixture *f, culet_batch batch, uint32_t index, picture *p)
{
    const void *own[] = {p->rgba, p->depth, p->ids};
    for (culet_output output = 0; output <= CULET_IDS; output++) {
        const void *all;
        assert_ok(f, culet_batch_map(f->renderer, batch, output, CULET_WAIT, &all));
        assert_memory_equal((const char *)all + (size_t)index * BYTES, own[output], BYTES);
    }
    picture_free(p);
}

static void check_worlds(fixture *f, uint64_t seed, culet_draw_options draw)
{
    setup *s = fill(f, seed);
    culet_batch batch = culet_batch_create(
        f->renderer, &(culet_batch_desc){
                         .width = WIDTH, .height = HEIGHT, .capacity = WORLDS + 1, .draw = draw});
    for (int step = 0; step < 4; step++) {
        edit(s);
        assert_ok(f, culet_batch_render(f->renderer, batch, s->cameras, WORLDS + 1));
    }
    uint32_t candidates[WORLDS + 1];
    mode_views views =
        mode_views_create(f, (culet_view_desc){.width = WIDTH, .height = HEIGHT, .draw = draw});
    for (uint32_t i = 0; i <= WORLDS; i++) {
        views.desc.camera = s->cameras[i];
        picture p = render_all_modes(f, &views);
        assert_true(i == 0 || i == WORLDS || picture_count(&p, 0) < PIXELS);
        candidates[i] = p.stats.counts.candidates;
        assert_in_batch(f, batch, i, &p);
    }
    for (uint32_t i = 0; i <= WORLDS; i++) {
        destroy(s);
        create(s, &s->cameras[i]);
        views.desc.camera = s->cameras[i];
        views.desc.camera.world = 0;
        picture p = render_all_modes(f, &views);
        assert_int_equal(p.stats.counts.candidates, candidates[i]);
        assert_in_batch(f, batch, i, &p);
    }
    destroy(s);
    free(s);
}

static void each_world_looks_as_it_does_alone(void **state)
{
    check_worlds(*state, 1, (culet_draw_options){0});
    check_worlds(*state, 2, (culet_draw_options){.clip_planes = {{0.2, -1, 0.1, 0.5}}});
}

static void a_capture_keeps_the_worlds(void **state)
{
    fixture *f = *state;
    setup *s = fill(f, 3);
    culet_view view =
        add_view(f, &(culet_view_desc){.width = WIDTH, .height = HEIGHT, .camera = s->cameras[2]});
    assert_ok(f, culet_render(f->renderer, &view, 1));
    edit(s);
    culet_capture *capture;
    assert_ok(f, culet_view_capture_next(f->renderer, view));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_take_capture(f->renderer, view, CULET_WAIT, &capture));
    picture drawn = picture_read(f, view, WIDTH, HEIGHT);

    fixture *other = fixture_open_empty((culet_renderer_desc){0});
    assert_ok(other, culet_capture_restore(capture, other->renderer, &view));
    assert_ok(other, culet_render(other->renderer, &view, 1));
    picture again = picture_read(other, view, WIDTH, HEIGHT);
    assert_memory_equal(again.rgba, drawn.rgba, BYTES);
    assert_memory_equal(again.ids, drawn.ids, BYTES);
    assert_memory_equal(&again.stats.counts, &drawn.stats.counts, sizeof drawn.stats.counts);
    picture_free(&drawn);
    picture_free(&again);
    culet_capture_destroy(capture);
    fixture_close(other);
    free(s);
}

static void each_world_has_its_own_limit_of_lights(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    for (uint32_t i = 0; i < 2 * CULET_MAX_LIGHTS; i++)
        assert_false(CULET_IS_NULL(culet_light_create(r, &(culet_light_desc){.world = 1 + i % 2})));
    culet_light light = culet_light_create(r, &(culet_light_desc){.world = CULET_MAX_WORLDS});
    assert_int_equal(culet_light_update(r, light, &(culet_light_desc){.world = 2}),
                     CULET_ERROR_LIMIT);
    assert_non_null(strstr(culet_last_error(r)->message, "world 2"));

    const culet_instance_desc beyond = {.mesh = f->cube, .world = CULET_MAX_WORLDS + 1};
    assert_int_equal(culet_instances_create(r, &beyond, 1, NULL), CULET_ERROR_LIMIT);
    assert_true(
        CULET_IS_NULL(culet_view_create(r, &(culet_view_desc){.camera.world = beyond.world})));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_world_looks_as_it_does_alone),
        FIXTURE_TEST(a_capture_keeps_the_worlds),
        FIXTURE_TEST(each_world_has_its_own_limit_of_lights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
