// Canvases in views: their cameras, their order, the scene under them, and captures.
#include "easel.h"

#include <culet/culet_diagnostics.h>

#include <string.h>

static void set_camera(easel *e, culet_canvas_camera camera)
{
    assert_ok(e->f, culet_canvas_set_camera(e->renderer, e->canvas, &camera));
    e->expected.camera = camera;
}

static void the_camera_moves_sprites_but_not_clips(void **state)
{
    easel *e = *state;
    static const culet_canvas_camera cameras[] = {
        {.position = {90, 190}},
        {.position = {100, 200}, .anchor = {0.5f, 0.25f}, .zoom = 2},
        {.position = {104, 203}, .anchor = {0.5f, 0.5f}, .zoom = 1.5f, .rotation = 0.5f},
    };
    culet_sprite_desc descs[] = {textured(e, box(96, 196, 20, 12), 0),
                                 tinted(box(80, 180, 60, 60), 1, 0, 0, 1)};
    descs[1].clips = true;
    memcpy(descs[1].clip, (float[]){4, 6, 14, 12}, sizeof descs[1].clip);
    assert_ok(e->f, culet_sprites_create(e->renderer, e->canvas, descs, 2, NULL));
    for (int way = 0; way < 6; way++) {
        painting_start(&e->expected, e->view_desc.look.background);
        if (way >= 3)
            e->expected.viewport = e->view_desc.viewport = (culet_rect){10, 6, 40, 36};
        set_camera(e, cameras[way % 3]);
        easel_expect(e, descs[0]);
        easel_expect(e, descs[1]);
        easel_check(e);
    }
}

static void nothing_is_drawn_outside_the_viewport(void **state)
{
    easel *e = *state;
    e->view_desc.viewport = (culet_rect){10, 6, 20, 30};
    easel_add(e, box(-100, -100, 300, 300));
    easel_render(e);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < 4; c++)
                assert_int_equal(e->rgba[y][x][c], x >= 10 && x < 30 && y >= 6 && y < 36 ? 255 : 0);
}

static void canvases_are_drawn_in_the_views_order(void **state)
{
    enum { COUNT = CULET_MAX_VIEW_CANVASES, DESTROYED = 2, LEFT_OUT = 5 };
    easel *e = *state;
    for (int i = COUNT - 1; i >= 0; i--)
        e->view_desc.canvases[i] = culet_canvas_create(e->renderer);
    for (int i = 0; i < COUNT; i++) {
        e->canvas = e->view_desc.canvases[i];
        set_camera(e, (culet_canvas_camera){.position = {-5 * (float)i, -3 * (float)i}});
        culet_sprite_desc sprite = textured(e, box(0, 0, 24, 24), i % PATTERN_COUNT);
        sprite.layer = -i;
        assert_ok(e->f, culet_sprites_create(e->renderer, e->canvas, &sprite, 1, NULL));
        if (i != DESTROYED && i != LEFT_OUT)
            easel_expect(e, sprite);
    }
    e->view_desc.canvases[LEFT_OUT] = (culet_canvas){0};
    easel_render(e);
    assert_ok(e->f, culet_canvas_destroy(e->renderer, e->view_desc.canvases[DESTROYED]));
    const culet_sprite_desc cover = box(0, 0, WIDTH, HEIGHT);
    assert_ok(e->f,
              culet_sprites_create(e->renderer, culet_canvas_create(e->renderer), &cover, 1, NULL));
    easel_check(e);
}

static void add_cube(easel *e)
{
    add_scaled(e->f, (culet_instance_desc){.mesh = e->f->cube, .position = {0.5, 0, -5}, .id = 7},
               1, 1, 1);
}

static void no_scene_shows_no_instances(void **state)
{
    easel *e = *state;
    add_cube(e);
    easel_add(e, box(4, 4, 8, 8));
    easel_check(e);
    picture p = picture_read(e->f, e->view, WIDTH, HEIGHT);
    assert_int_equal(picture_count(&p, 0), WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        assert_true(p.raw_depth[i] == 0);
    picture_free(&p);
}

static void sprites_over_a_scene_change_its_colour_alone(void **state)
{
    easel *e = *state;
    add_cube(e);
    e->view_desc.no_scene = false;
    e->view_desc.look.exposure = 2;
    const mode_views views = mode_views_create(e->f, e->view_desc);
    picture bare = render_all_modes(e->f, &views);
    assert_true(picture_count(&bare, 7) > 100);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        e->expected.rgba[i / 4 / WIDTH][i / 4 % WIDTH][i % 4] =
            i % 4 < 3 ? linear_from_srgb(bare.rgba[i]) : bare.rgba[i] / 255.0;

    easel_add(e, textured(e, box(8, 8, 32, 16), 0));
    easel_add(e, textured(e, box(24, 16, 32, 24), 2));
    picture covered = render_all_modes(e->f, &views);
    assert_painted(&e->expected, covered.rgba);
    assert_memory_equal(covered.raw_depth, bare.raw_depth, sizeof e->rgba);
    assert_memory_equal(covered.ids, bare.ids, sizeof e->rgba);
    picture_free(&bare);
    picture_free(&covered);
}

static void assert_replays(const easel *e, const culet_capture *capture)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    culet_capture *opened;
    assert_int_equal(culet_capture_open(info->bytes, info->size, &opened, NULL), CULET_OK);
    fixture *f = fixture_open_empty((culet_renderer_desc){0});
    culet_view view;
    assert_ok(f, culet_capture_restore(opened, f->renderer, &view));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture replayed = picture_read(f, view, WIDTH, HEIGHT);
    assert_memory_equal(replayed.rgba, e->rgba, sizeof e->rgba);
    picture_free(&replayed);
    culet_capture_destroy(opened);
    fixture_close(f);
}

static void a_capture_replays_its_sprites(void **state)
{
    easel *e = *state;
    add_cube(e);
    set_camera(e, (culet_canvas_camera){.position = {-4, 2}, .zoom = 1.25f, .rotation = 0.1f});
    culet_sprite first = easel_add(e, box(0, 0, 50, 50));
    culet_sprite_desc sprite = textured(e, box(10, 8, 24, 24), 2);
    sprite.layer = 3;
    easel_add(e, sprite);
    easel_add(e, textured(e, box(4, 4, 20, 20), 1));
    assert_ok(e->f, culet_sprite_destroy(e->renderer, first));
    easel_add(e, tinted(box(0, 10, 16, 16), 1, 0, 0, 0.5f));
    assert_ok(e->f, culet_texture_destroy(e->renderer, e->textures[1]));
    e->view_desc.canvases[2] = e->canvas = culet_canvas_create(e->renderer);
    easel_add(e, textured(e, box(28, 20, 16, 16), 0));

    for (int way = 0; way < 2; way++) {
        e->view_desc.no_scene = way;
        assert_ok(e->f, culet_view_capture_next(e->renderer, e->view));
        easel_render(e);
        assert_memory_equal(e->rgba[20][28], e->patterns[0].rgba[0][0], 4);
        culet_capture *capture;
        assert_ok(e->f, culet_view_take_capture(e->renderer, e->view, CULET_WAIT, &capture));
        assert_replays(e, capture);
        culet_capture_destroy(capture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EASEL_TEST(the_camera_moves_sprites_but_not_clips),
        EASEL_TEST(nothing_is_drawn_outside_the_viewport),
        EASEL_TEST(canvases_are_drawn_in_the_views_order),
        EASEL_TEST(no_scene_shows_no_instances),
        EASEL_TEST(sprites_over_a_scene_change_its_colour_alone),
        EASEL_TEST(a_capture_replays_its_sprites),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
