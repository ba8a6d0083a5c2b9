#include "views.h"

#include <stdlib.h>

static void *shared_studio;

int views_studio(void **state)
{
    *state = shared_studio;
    return 0;
}

culet_instance put_box(studio *s, vector center, vector half)
{
    const culet_transform where = {{center.x, center.y, center.z},
                                   {(float)half.x, 0, 0, 0, (float)half.y, 0, 0, 0, (float)half.z}};
    return put(s, s->f->cube, unlit(grey(1)), where);
}

pixel pixel_of(double x, double y)
{
    return (pixel){(uint32_t)((1 + x) * MIDDLE), (uint32_t)((1 - y) * MIDDLE)};
}

void *read_output(studio *s, culet_output output, size_t pixel_bytes)
{
    size_t bytes = (size_t)s->shot.width * s->shot.height * pixel_bytes;
    char *pixels = malloc(2 * bytes);
    for (size_t mode = 0; mode < MODE_COUNT; mode++) {
        char *own = mode ? pixels + bytes : pixels;
        assert_ok(s->f, culet_view_read(s->renderer, s->views.views[mode], output, own, bytes));
        assert_memory_equal(own, pixels, bytes);
    }
    return pixels;
}

culet_explanation explain(studio *s, culet_instance instance)
{
    culet_view view = s->views.views[CULET_MODE_OCCLUSION];
    const culet_diagnostics watching = {.watched = &instance, .watched_count = 1};
    culet_explanation found;
    assert_ok(s->f, culet_view_diagnose(s->renderer, view, &watching));
    shoot(s);
    assert_ok(s->f, culet_view_explain(s->renderer, view, 0, instance, CULET_WAIT, &found));
    assert_ok(s->f, culet_view_diagnose(s->renderer, view, NULL));
    return found;
}

void assert_replays(studio *s)
{
    static const size_t pixel_bytes[] = {
        [CULET_RGBA8] = 4,   [CULET_DEPTH] = 4,    [CULET_IDS] = 4,    [CULET_RAW_DEPTH] = 4,
        [CULET_LINEAR] = 16, [CULET_NORMALS] = 12, [CULET_MOTION] = 8, [CULET_BASE_COLOR] = 4};
    culet_view view = s->views.views[CULET_MODE_OCCLUSION];
    culet_capture *capture;
    assert_ok(s->f, culet_view_capture_next(s->renderer, view));
    shoot(s);
    assert_ok(s->f, culet_view_take_capture(s->renderer, view, CULET_WAIT, &capture));
    fixture *other = fixture_open_empty((culet_renderer_desc){0});
    assert_ok(other, culet_capture_restore(capture, other->renderer, &view));
    assert_ok(other, culet_render(other->renderer, &view, 1));
    for (culet_output output = 0; output < COUNT_OF(pixel_bytes); output++) {
        if (output > CULET_IDS && !(s->views.desc.outputs >> output & 1))
            continue;
        size_t bytes = (size_t)s->shot.width * s->shot.height * pixel_bytes[output];
        void *drawn = read_output(s, output, pixel_bytes[output]);
        void *again = malloc(bytes);
        assert_int_equal(culet_capture_read(capture, output, again, bytes, NULL), CULET_OK);
        assert_memory_equal(again, drawn, bytes);
        assert_ok(other, culet_view_read(other->renderer, view, output, again, bytes));
        assert_memory_equal(again, drawn, bytes);
        free(drawn);
        free(again);
    }
    culet_stats stats;
    assert_ok(other, culet_view_stats(other->renderer, view, 0, CULET_WAIT, &stats));
    assert_memory_equal(&stats.counts, &s->shot.stats.counts, sizeof stats.counts);
    culet_capture_destroy(capture);
    fixture_close(other);
}

int main(void)
{
    studio_open(&shared_studio);
    int failed =
        test_clipping() + test_options() + test_outputs() + test_panorama() + test_instances();
    return studio_close(&shared_studio) || failed;
}
