// Captures replay to the same bytes and counts, and broken ones are refused.
#include "fixture.h"

#include "renderer/capture/format.h"

#include <stdlib.h>

enum { WIDTH = 61, HEIGHT = 47, CROWD = 700 };

static uint32_t next_random(uint32_t *seed, uint32_t below)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % below;
}

// On a coarse grid, so that many tie in depth.
static culet_transform random_transform(uint32_t *seed)
{
    float x = next_random(seed, 4) ? 1 : -1;
    return (culet_transform){{1e6 + next_random(seed, 30) - 15.1, next_random(seed, 20) - 10.0,
                              -12.0 - 3 * next_random(seed, 12)},
                             {x, 0, 0, 0, 1, 0, 0, 0, 1}};
}

static void churn(fixture *f, culet_instance *crowd, uint32_t count, uint32_t *seed)
{
    for (uint32_t i = 0; i < count; i++) {
        culet_instance *one = &crowd[count == CROWD ? i : next_random(seed, CROWD)];
        culet_transform t = random_transform(seed);
        if (!CULET_IS_NULL(*one) && next_random(seed, 3)) {
            assert_ok(f, culet_instance_move(f->renderer, *one, &t));
            continue;
        }
        if (!CULET_IS_NULL(*one))
            assert_ok(f, culet_instance_destroy(f->renderer, *one));
        culet_instance_desc desc = {
            .mesh = next_random(seed, 2) ? f->cube : f->square,
            .material = add_material(f, (float)next_random(seed, 9) / 8, 0.5F, 0.2F,
                                     next_random(seed, 8) ? 1 : 0.5F),
            .position = {t.position[0], t.position[1], t.position[2]},
        };
        *one = add_scaled(f, desc, t.basis[0], 1, 1);
    }
}

// Captures the view's last frame. Between its frames it may sleep through others.
static culet_capture *capture_crowd(culet_mode mode, uint32_t frames, uint32_t seed)
{
    fixture *f = fixture_open((culet_renderer_desc){0});
    culet_instance crowd[CROWD] = {0};
    churn(f, crowd, CROWD, &seed);
    culet_view_desc desc = {.label = "crowd", .width = WIDTH, .height = HEIGHT, .mode = mode};
    culet_view handle = culet_view_create(f->renderer, &desc);
    for (uint32_t frame = 0; frame < frames; frame++) {
        desc.camera = (culet_camera){.position = {1e6 + frame / 3.0}, .forward = {0.1, 0.03, -1}};
        assert_ok(f, culet_view_update(f->renderer, handle, &desc));
        churn(f, crowd, 40, &seed);
        if (next_random(&seed, 2)) {
            assert_ok(f, culet_render(f->renderer, NULL, 0));
            churn(f, crowd, 5, &seed);
        }
        if (frame + 1 == frames)
            assert_ok(f, culet_view_capture_next(f->renderer, handle));
        assert_ok(f, culet_render(f->renderer, &handle, 1));
    }
    churn(f, crowd, 40, &seed);
    assert_ok(f, culet_render(f->renderer, &handle, 1));
    culet_capture *capture;
    assert_ok(f, culet_view_take_capture(f->renderer, handle, CULET_WAIT, &capture));
    fixture_close(f);
    return capture;
}

static void assert_replays(const culet_capture *capture)
{
    fixture *f = fixture_open_empty((culet_renderer_desc){0});
    culet_view handle;
    assert_ok(f, culet_capture_restore(capture, f->renderer, &handle));
    assert_ok(f, culet_render(f->renderer, &handle, 1));
    for (culet_output output = 0; output <= CULET_RAW_DEPTH; output++) {
        uint32_t stored[HEIGHT][WIDTH];
        uint32_t drawn[HEIGHT][WIDTH];
        assert_int_equal(culet_capture_read(capture, output, stored, sizeof stored, NULL),
                         CULET_OK);
        assert_ok(f, culet_view_read(f->renderer, handle, output, drawn, sizeof drawn));
        assert_memory_equal(stored, drawn, sizeof drawn);
    }
    culet_stats stats;
    const culet_stats *stored = &culet_capture_get_info(capture)->stats;
    assert_ok(f, culet_view_stats(f->renderer, handle, 0, CULET_WAIT, &stats));
    assert_memory_equal(&stats.counts, &stored->counts, sizeof stats.counts);
    assert_int_equal(stats.triangles, stored->triangles);
    assert_int_equal(stats.history_reset == NULL, stored->history_reset == NULL);
    fixture_close(f);
}

static void a_frame_with_history_replays_exactly(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        culet_capture *capture = capture_crowd(CULET_MODE_OCCLUSION, 4, seed);
        const culet_capture_info *info = culet_capture_get_info(capture);
        const culet_counts *counts = &info->stats.counts;
        assert_true(counts->post_visible && counts->post_occluded && counts->history_invalid);
        assert_int_equal(info->instances, CROWD);
        assert_string_equal(info->view.label, "crowd");
        assert_non_null(
            strstr(info->transitions, info->raster == CULET_RASTER_COMPUTE
                                          ? "post_raster: face keys: compute update after"
                                          : "post_raster: depth: depth update after"));
        assert_replays(capture);
        culet_capture_destroy(capture);
    }
}

static void a_first_frame_replays_in_every_mode(void **state)
{
    (void)state;
    for (culet_mode mode = 0; mode <= CULET_MODE_NONE; mode++) {
        culet_capture *capture = capture_crowd(mode, 1, 9);
        assert_replays(capture);
        culet_capture_destroy(capture);
    }
}

static void assert_refused(const void *bytes, size_t size, const char *cause)
{
    culet_capture *opened;
    culet_error error;
    assert_int_equal(culet_capture_open(bytes, size, &opened, &error), CULET_ERROR_FORMAT);
    assert_null(opened);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" lacks \"%s\"", error.message, cause);
}

static void broken_captures_are_refused_with_their_cause(void **state)
{
    (void)state;
    culet_capture *capture = capture_crowd(CULET_MODE_OCCLUSION, 2, 1);
    size_t size = culet_capture_get_info(capture)->size;
    unsigned char *bytes = malloc(size);
    assert_non_null(bytes);
    memcpy(bytes, culet_capture_get_info(capture)->bytes, size);
    culet_capture_destroy(capture);

    assert_refused(bytes, 0, "not a Culet capture");
    assert_refused("glTF, not a capture", 19, "not a Culet capture");
    assert_refused(bytes, size / 2, "cut off");
    bytes[size / 2] ^= 1;
    assert_refused(bytes, size, "damaged");
    bytes[8] = CAPTURE_VERSION + 1;
    assert_refused(bytes, size, "newer Culet");
    bytes[8] = CAPTURE_VERSION;
    bytes[12] = 'X';
    uint64_t sum = checksum(bytes, size - sizeof sum);
    memcpy(bytes + size - sizeof sum, &sum, sizeof sum);
    assert_refused(bytes, size, "INFO section");
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_with_history_replays_exactly),
        cmocka_unit_test(a_first_frame_replays_in_every_mode),
        cmocka_unit_test(broken_captures_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
