// Several samples of colour in one frame.
#include "antialiasing.h"

#include <stdlib.h>
#include <string.h>

static errors errors_of(studio *s, card c, uint32_t samples)
{
    clear_instances(s);
    put(s, s->quad, unlit(grey(1)), transform_of(c, 0));
    s->views.desc.look.samples = samples;
    s->views.desc.look.background[3] = 0;
    shoot(s);
    return coverage_errors(s, c);
}

void samples_cover_exact_areas(void **state)
{
    studio *s = *state;
    s->views.desc.width = s->views.desc.height = SIZE / 2;
    uint32_t seed = 1;
    const uint32_t counts[] = {2, 5, 8, 64};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        double count = counts[i];
        card c = {next_random(&seed) / 8, next_random(&seed) / 8, 0.5 + next_random(&seed) / 8, 0};
        // Each has a row and a column of its own, so a level edge is off by half of one at most.
        assert_true(errors_of(s, c, counts[i]).mean < 0.5 / count + 0.005);
        c.turn = 0.1 + next_random(&seed) / 2;
        errors turned = errors_of(s, c, counts[i]);
        assert_true(turned.mean < 0.33 * pow(count, -0.7) &&
                    turned.worst < 1.2 * pow(count, -0.65));
    }
}

void samples_leave_the_centres_alone(void **state)
{
    studio *s = *state;
    culet_view_desc desc = s->views.desc;
    desc.outputs = 1 << CULET_MOTION;
    put(s, s->quad, unlit(grey(1)), placed(grey(0), 1));
    culet_material_desc glass = unlit(grey(0.5));
    glass.alpha_mode = CULET_ALPHA_BLEND;
    glass.base_color[3] = 0.5F;
    put(s, s->quad, glass, placed((vector){0.8, 0.8, 0.5}, 0.5));
    uint32_t seed = 2;
    for (int i = 0; i < 60; i++)
        put(s, s->quad, unlit(grey(0.2)),
            placed((vector){next_random(&seed) * 4 - 2, next_random(&seed) * 4 - 2, -1},
                   0.01 + next_random(&seed) / 8));
    culet_view views[2] = {culet_view_create(s->renderer, &desc)};
    desc.look.samples = 3;
    views[1] = culet_view_create(s->renderer, &desc);
    for (int frame = 0; frame < 3; frame++) {
        static float motion[2][SIZE * SIZE * 2];
        picture got[2];
        for (int i = 0; i < 2; i++) {
            culet_camera camera = {.position = {frame * 0.7, 0.1, 4}};
            assert_ok(s->f, culet_view_set_camera(s->renderer, views[i], &camera));
            assert_ok(s->f, culet_render(s->renderer, &views[i], 1));
            got[i] = picture_read(s->f, views[i], SIZE, SIZE);
            assert_ok(s->f, culet_view_read(s->renderer, views[i], CULET_MOTION, motion[i],
                                            sizeof motion[i]));
        }
        assert_memory_equal(got[0].raw_depth, got[1].raw_depth, sizeof(float[SIZE][SIZE]));
        assert_memory_equal(got[0].ids, got[1].ids, sizeof(uint32_t[SIZE][SIZE]));
        assert_memory_equal(motion[0], motion[1], sizeof motion[0]);
        assert_memory_equal(&got[0].stats.counts, &got[1].stats.counts, sizeof(culet_counts));
        assert_int_equal(got[0].stats.triangles, got[1].stats.triangles);
        assert_int_equal(got[0].stats.draw_calls, got[1].stats.draw_calls);
        assert_true(frame == 0 || got[1].stats.counts.post_occluded > 0);
        assert_memory_not_equal(got[0].rgba, got[1].rgba, sizeof(uint32_t[SIZE][SIZE]));
        picture_free(&got[0]);
        picture_free(&got[1]);
    }
    for (int i = 0; i < 2; i++)
        assert_ok(s->f, culet_view_destroy(s->renderer, views[i]));
}

void a_highlight_does_not_harden_an_edge(void **state)
{
    studio *s = *state;
    culet_material_desc lamp = surface(grey(0), 0, 1);
    store_floats(lamp.emissive, grey(1000));
    put(s, s->quad, lamp, placed((vector){1 + 1.5 / SIZE, 0, 0}, 1)); // a quarter of a pixel
    s->views.desc.look.no_tone_mapping = false;
    s->views.desc.look.samples = 8;
    shoot(s);
    assert_color(s, CENTER, 1, grey(0.25));
    assert_float_equal(read_floats(s, CULET_LINEAR)[4 * (size_t)(MIDDLE * SIZE + MIDDLE)], 250,
                       0.5);
}

// Jitter moves such a camera's eye, and the maps must not move with it.
void samples_keep_parallel_shadows_in_place(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){unit((vector){1, 0, 1}), grey(3)}, grey(0));
    put(s, s->quad, surface(grey(1), 0, 1), placed(grey(0), 1));
    put(s, s->quad, unlit(grey(0)), placed((vector){0.5 + 0.5 / 4, 0, 0.5}, 0.25));
    s->views.desc.width = s->views.desc.height = 8;
    s->views.desc.look.no_shadows = false;
    s->views.desc.look.no_ambient_occlusion = true;
    s->views.desc.look.samples = 8;
    shoot(s);
    const float *row = read_floats(s, CULET_LINEAR) + (size_t)4 * 8 * 4;
    assert_true(row[0] > 0.5);
    assert_float_equal(row[12] / row[0], 0.5, 0.13); // the shadow's edge halves the fourth pixel
}

void samples_keep_textures_sharp(void **state)
{
    studio *s = *state;
    enum { TEXELS = 4 * SIZE };
    static uint8_t stripes[TEXELS][TEXELS][4];
    for (int y = 0; y < TEXELS; y++)
        for (int x = 0; x < TEXELS; x++)
            memset(stripes[y][x], x / 4 % 2 * 255, 4); // each a pixel wide
    culet_material_desc striped = unlit(grey(1));
    striped.maps[CULET_MAP_BASE_COLOR].texture = new_texture(s, TEXELS, TEXELS, stripes, true);
    s->views.desc.look.samples = 16;
    show(s, s->quad, striped);
    const float *pair = read_floats(s, CULET_LINEAR) + 4 * (size_t)(MIDDLE * SIZE + MIDDLE);
    assert_true(pair[4] - pair[0] > 0.8); // with a whole pixel's footprint, it is 0.5
}

void samples_serve_batches_and_panoramas(void **state)
{
    studio *s = *state;
    enum { SIDE = 24, BYTES = SIDE * SIDE * 4 };
    put(s, s->ball, unlit(grey(1)), placed(grey(0), 1));
    culet_view_desc *desc = &s->views.desc;
    desc->width = desc->height = SIDE;
    desc->look.samples = 4;
    desc->look.background[3] = 0;
    const culet_camera cameras[] = {
        {.position = {0.2, 0, 4}}, desc->camera, {.position = {0, 0, 2}, .panorama = true}};
    culet_batch batch = culet_batch_create(
        s->renderer,
        &(culet_batch_desc){
            .width = SIDE, .height = SIDE, .capacity = COUNT_OF(cameras), .look = desc->look});
    assert_ok(s->f, culet_batch_render(s->renderer, batch, cameras, COUNT_OF(cameras)));
    const void *colors;
    assert_ok(s->f, culet_batch_map(s->renderer, batch, CULET_RGBA8, CULET_WAIT, &colors));
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        desc->camera = cameras[i];
        shoot(s);
        assert_memory_equal((const char *)colors + i * BYTES, s->shot.rgba, BYTES);
    }
    assert_ok(s->f, culet_batch_destroy(s->renderer, batch));

    double solid_angle = 0;
    uint32_t partly = 0;
    for (EACH_PIXEL(s, p)) {
        double alpha = bytes_at(&s->shot, p)[3] / 255.0;
        solid_angle += alpha * (cos(p.y * PI / SIDE) - cos((p.y + 1) * PI / SIDE)) * TURN / SIDE;
        partly += alpha > 0 && alpha < 1;
    }
    assert_float_equal(solid_angle, TURN * (1 - cos(PI / 6)), 0.05);
    assert_true(partly >= 8);
}

void bad_sampling_is_refused(void **state)
{
    studio *s = *state;
    culet_view view = s->views.views[0];
    culet_view_desc desc = {.look.samples = CULET_MAX_SAMPLES + 1};
    assert_int_equal(culet_view_update(s->renderer, view, &desc), CULET_ERROR_LIMIT);
    const float scales[] = {-1, 0.2F, 1.01F, NAN};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        desc.look = (culet_look){.temporal = true, .render_scale = scales[i]};
        assert_int_equal(culet_view_update(s->renderer, view, &desc), CULET_ERROR_ARGUMENT);
    }
}
