// An updated texture must draw as one that was created with those pixels.
#include "checks.h"

#include <culet/culet_canvas.h>
#include <culet/culet_diagnostics.h>

#include <stdlib.h>

enum { SIZE = 48, BYTES = SIZE * SIZE * 4, SIDE = 32, TEXELS = SIDE * SIDE, FRAMES = 5 };

typedef struct film {
    uint8_t frames[FRAMES][TEXELS * 4];
} film;

// Opaque and with holes in turn, as only those with holes have a premultiplied copy.
static const film *shoot(void)
{
    static film made;
    dice d = {1};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < TEXELS * 4; i++) {
            bool is_hole = frame % 3 != 0 && (i / 32 + i / 1024 + frame) % 2;
            made.frames[frame][i] = i % 4 < 3 ? (uint8_t)roll(&d) : is_hole ? 0 : 255;
        }
    }
    return &made;
}

static culet_texture new_texture(fixture *f, const uint8_t *pixels)
{
    return culet_texture_create(
        f->renderer, &(culet_texture_desc){"video", .width = SIDE, .height = SIDE, pixels});
}

// A wall, and before it a screen for each alpha mode, small enough to show mips; and a sprite.
typedef struct cinema {
    culet_view view;
    culet_material materials[CULET_ALPHA_MASK + 1];
    culet_sprite sprite;
} cinema;

static void show(fixture *f, const cinema *c, culet_texture masking, culet_texture other)
{
    for (culet_alpha_mode mode = 0; mode <= CULET_ALPHA_MASK; mode++) {
        culet_material_desc desc = culet_material_defaults();
        desc.alpha_mode = mode;
        desc.base_color[3] = mode == CULET_ALPHA_BLEND ? 0.9F : 1; // at 1, parts would be masks
        desc.maps[CULET_MAP_BASE_COLOR].texture = mode == CULET_ALPHA_MASK ? masking : other;
        assert_ok(f, culet_material_update(f->renderer, c->materials[mode], &desc));
    }
    culet_sprite_desc sprite = culet_sprite_defaults();
    sprite.texture = other;
    sprite.position[1] = 34;
    sprite.size[0] = sprite.size[1] = 13;
    assert_ok(f, culet_sprite_update(f->renderer, c->sprite, &sprite));
}

static cinema build_cinema(fixture *f)
{
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    culet_renderer *r = f->renderer;
    culet_mesh screen =
        culet_mesh_create(r, &(culet_mesh_desc){.positions = corners,
                                                .uvs = {(float[]){0, 1, 1, 1, 1, 0, 0, 0}},
                                                .vertex_count = 4,
                                                .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                                                .index_count = 6});
    add_scaled(f, (culet_instance_desc){f->square, .position = {0, 0, -10}}, 9, 9, 1);
    cinema c;
    for (int i = 0; i <= CULET_ALPHA_MASK; i++) {
        c.materials[i] = add_material(f, 1, 1, 1, 1);
        const culet_instance_desc desc = {screen, c.materials[i],
                                          .position = {2.2 * i - 2.2, 1.5, -8}};
        add_scaled(f, desc, 1, 1, 1);
    }
    culet_environment day = culet_environment_defaults();
    memcpy(day.to_sun, (float[]){0, 1.2F, 1}, sizeof day.to_sun);
    assert_ok(f, culet_set_environment(r, &day));
    culet_canvas canvas = culet_canvas_create(r);
    const culet_sprite_desc sprite = culet_sprite_defaults();
    c.sprite = culet_sprite_create(r, canvas, &sprite);
    c.view = culet_view_create(
        r, &(culet_view_desc){.width = SIZE, .height = SIZE, .canvases = {canvas}});
    return c;
}

static void assert_next_frame(fixture *f, culet_view view, const uint8_t expected[BYTES])
{
    static uint8_t got[BYTES];
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_read(f->renderer, view, CULET_RGBA8, got, BYTES));
    assert_memory_equal(got, expected, BYTES);
}

static void each_frame_shows_its_own_pixels(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const film *video = shoot();
    const cinema c = build_cinema(f);
    culet_texture texture = new_texture(f, video->frames[0]);
    show(f, &c, texture, texture);
    culet_readback tickets[FRAMES];
    for (int i = 0; i < FRAMES; i++) { // with frames in flight, and an update that none shows
        for (int j = 1; i > 0 && j >= 0; j--)
            assert_ok(f, culet_texture_update(r, texture, video->frames[(i + j) % FRAMES],
                                              sizeof video->frames[0]));
        if (i == FRAMES - 1)
            assert_ok(f, culet_view_capture_next(r, c.view));
        assert_ok(f, culet_render(r, &c.view, 1));
        tickets[i] = culet_view_request(r, c.view, CULET_RGBA8);
    }
    culet_capture *capture;
    assert_ok(f, culet_view_take_capture(r, c.view, CULET_WAIT, &capture));

    static uint8_t played[FRAMES][BYTES];
    for (int i = 0; i < FRAMES; i++) {
        assert_ok(f, culet_readback_take(r, tickets[i], CULET_WAIT, played[i], BYTES));
        if (i > 0)
            assert_memory_not_equal(played[i], played[i - 1], BYTES);
        texture = new_texture(f, video->frames[i]);
        show(f, &c, texture, texture);
        assert_next_frame(f, c.view, played[i]);
    }

    fixture *other = fixture_open_empty((culet_renderer_desc){0});
    culet_view restored;
    assert_ok(other, culet_capture_restore(capture, other->renderer, &restored));
    assert_next_frame(other, restored, played[FRAMES - 1]);
    fixture_close(other);
    culet_capture_destroy(capture);
}

static culet_stats render(fixture *f, culet_view view)
{
    culet_stats stats;
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_ok(f, culet_view_stats(f->renderer, view, 0, CULET_WAIT, &stats));
    return stats;
}

static bool draws_shadows(fixture *f, culet_view view)
{
    culet_stats stats = render(f, view);
    bool found = false;
    for (uint32_t i = 0; i < stats.pass_count; i++)
        found |= strcmp(stats.passes[i].name, "shadows") == 0;
    return found;
}

static void only_a_mask_has_shadows_drawn_again(void **state)
{
    fixture *f = *state;
    const film *video = shoot();
    culet_texture masking = new_texture(f, video->frames[1]);
    culet_texture other = new_texture(f, video->frames[1]);
    const cinema c = build_cinema(f);
    show(f, &c, masking, other);
    assert_true(draws_shadows(f, c.view));
    assert_ok(f,
              culet_texture_update(f->renderer, other, video->frames[0], sizeof video->frames[0]));
    assert_false(draws_shadows(f, c.view));
    assert_ok(
        f, culet_texture_update(f->renderer, masking, video->frames[2], sizeof video->frames[0]));
    assert_true(draws_shadows(f, c.view));
}

// The texture is too large to be created in one piece, and its last is still waiting.
static void memory_does_not_grow_with_updates(void **state)
{
    fixture *f = *state;
    enum { WIDE = 4096, HIGH = 2049 };
    const size_t bytes = (size_t)WIDE * HIGH * 4;
    uint8_t *pixels = calloc(bytes, 1);
    assert_non_null(pixels);
    culet_sprite_desc sprite = culet_sprite_defaults();
    sprite.texture = culet_texture_create(
        f->renderer, &(culet_texture_desc){.width = WIDE, .height = HIGH, .pixels = pixels});
    sprite.size[1] = 2;
    culet_canvas canvas = culet_canvas_create(f->renderer);
    assert_ok(f, culet_sprites_create(f->renderer, canvas, &sprite, 1, NULL));
    memset(pixels, 255, bytes);
    for (int i = 0; i < 6; i++)
        assert_ok(f, culet_texture_update(f->renderer, sprite.texture, pixels, bytes));
    culet_view view = culet_view_create(
        f->renderer,
        &(culet_view_desc){.width = 1, .height = 2, .no_scene = true, .canvases = {canvas}});
    // The image with its mips, the first piece, and one update.
    assert_true(render(f, view).peak_gpu_bytes < bytes * 7 / 2);
    uint8_t shown[8];
    assert_ok(f, culet_view_read(f->renderer, view, CULET_RGBA8, shown, sizeof shown));
    assert_memory_equal(shown, pixels, sizeof shown);
    free(pixels);
}

static void misuse_is_refused(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const culet_error *error = culet_last_error(r);
    static const uint8_t pixels[TEXELS * 4];
    culet_texture texture = new_texture(f, pixels);
    assert_refused(culet_texture_update(r, texture, pixels, sizeof pixels - 1),
                   CULET_ERROR_ARGUMENT, error, "\"video\": 4095 bytes do not hold 32x32");
    assert_refused(culet_texture_update(r, texture, NULL, sizeof pixels), CULET_ERROR_ARGUMENT,
                   error, "NULL");
    assert_int_equal(culet_texture_update(NULL, texture, pixels, sizeof pixels),
                     CULET_ERROR_ARGUMENT);
    assert_ok(f, culet_texture_update(r, texture, pixels, sizeof pixels));
    assert_ok(f, culet_texture_destroy(r, texture));
    assert_int_equal(culet_texture_update(r, texture, pixels, sizeof pixels), CULET_ERROR_HANDLE);
    assert_ok(f, culet_render(r, NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_frame_shows_its_own_pixels),
        FIXTURE_TEST(only_a_mask_has_shadows_drawn_again),
        FIXTURE_TEST(memory_does_not_grow_with_updates),
        FIXTURE_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
