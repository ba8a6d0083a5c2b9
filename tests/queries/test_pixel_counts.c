// Coverage, against counts of the picture of IDs.
#include "checks.h"

#include <culet/culet_pick.h>

#include <stdlib.h>

enum { WIDTH = 150, HEIGHT = 70 };

// A unit of the world is a pixel of the viewport.
static const culet_view_desc flat_view = {
    .width = WIDTH + 9,
    .height = HEIGHT + 8,
    .viewport = {6, 3, WIDTH, HEIGHT},
    .camera = {.position = {WIDTH / 2.0, HEIGHT / 2.0, 0}, .ortho_height = HEIGHT, .far_plane = 9},
    .look.no_shadows = true,
};

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void assert_counts(const culet_coverage_list *list, const picture *p, culet_area area)
{
    uint64_t *keys = calloc((size_t)p->width * p->height, sizeof *keys);
    size_t count = 0, objects = 0;
    assert_non_null(keys);
    for (uint32_t i = 0; i < p->width * p->height; i++) {
        int64_t x = (int64_t)(i % p->width) - area.x, y = (int64_t)(i / p->width) - area.y;
        if (p->ids[i] != 0 && x >= 0 && x < area.width && y >= 0 && y < area.height)
            keys[count++] = (uint64_t)p->ids[i] << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t first = 0, end = 0; first < count; first = end) {
        uint32_t left = UINT32_MAX, right = 0, top = (uint32_t)keys[first] / p->width;
        for (; end < count && keys[end] >> 32 == keys[first] >> 32; end++) {
            uint32_t x = (uint32_t)keys[end] % p->width;
            left = x < left ? x : left;
            right = x > right ? x : right;
        }
        const culet_coverage expected = {
            (uint32_t)(keys[first] >> 32),
            (uint32_t)(end - first),
            {left, top, right + 1 - left, (uint32_t)keys[end - 1] / p->width + 1 - top}};
        assert_true(objects < list->count);
        assert_memory_equal(&list->objects[objects++], &expected, sizeof expected);
    }
    assert_int_equal(list->count, objects);
    free(keys);
}

// Returns how many objects the whole picture shows.
static size_t check_areas(fixture *f, dice *d, culet_view view)
{
    const culet_area all = {INT32_MIN, INT32_MIN, UINT32_MAX, UINT32_MAX};
    culet_coverage_list list;
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture p = picture_read(f, view, flat_view.width, flat_view.height);
    for (int i = 0; i < 12; i++) {
        culet_area area = {(int32_t)below(d, WIDTH + 40) - 20, (int32_t)below(d, HEIGHT + 40) - 20,
                           1, 1};
        area.width += below(d, WIDTH);
        area.height += below(d, HEIGHT);
        area = i == 0 ? all : i == 1 ? (culet_area){70, 30, 1, 1} : area;
        assert_ok(f, culet_view_coverage(f->renderer, view, &area, &list));
        assert_counts(&list, &p, area);
    }
    assert_ok(f, culet_view_coverage(f->renderer, view, NULL, &list));
    assert_counts(&list, &p, all);
    picture_free(&p);
    return list.count;
}

static void add_patches(fixture *f, dice *d)
{
    const uint32_t shared[] = {1, 0x80000000, 0xFFFFFFFF, 0xDEADBEEF};
    for (uint32_t i = 0; i < 200; i++) {
        culet_instance_desc desc = {f->square, .id = i % 3 ? (uint32_t)roll(d) : shared[i % 4]};
        desc.position[0] = between(d, 0, WIDTH);
        desc.position[1] = between(d, 0, HEIGHT);
        desc.position[2] = between(d, -8, -1);
        float width = (float)log_between(d, 0.4, 20);
        add_scaled(f, desc, width, (float)log_between(d, 0.4, 12), 1);
    }
}

static void add_one_for_each_pixel(fixture *f)
{
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH;
        const culet_instance_desc desc = {f->square, .position = {x + 0.5, y + 0.5, -0.5},
                                          .id = (i + 1) << 18};
        add_scaled(f, desc, 0.45F, 0.45F, 1);
    }
}

static void counts_match_the_picture(void **state)
{
    (void)state;
    const culet_renderer_desc descs[] = {
        {0},
        {.check_memory = true,
         .limits = {.max_work_groups = 2, .max_buffer_bytes = (WIDTH * HEIGHT + 256) * 64ULL}},
    };
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        dice d = {i};
        fixture *f = fixture_open(descs[i]);
        culet_view_desc desc = flat_view;
        desc.mode = CULET_MODE_NONE;
        culet_view view = culet_view_create(f->renderer, &desc);
        assert_int_equal(check_areas(f, &d, view), 0);
        add_patches(f, &d);
        assert_uint_in_range(check_areas(f, &d, view), 80, 200);
        add_one_for_each_pixel(f);
        assert_int_equal(check_areas(f, &d, view), WIDTH * HEIGHT);
        fixture_close(f);
    }
}

static void a_request_outlasts_its_picture(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    culet_instance instances[3];
    for (int i = 0; i < 3; i++)
        instances[i] = add_scaled(
            f, (culet_instance_desc){f->square, .position = {10 + 20 * i, 10, -1}}, 3, 2, 1);
    culet_view view = culet_view_create(r, &flat_view);
    assert_ok(f, culet_render(r, &view, 1));
    assert_ok(f, culet_instances_destroy(r, instances, 3));
    assert_ok(f, culet_view_update(r, view, &(culet_view_desc){.width = 7, .height = 5}));
    culet_readback before = culet_view_request_coverage(r, view, NULL);
    assert_ok(f, culet_render(r, &view, 1));
    culet_readback after = culet_view_request_coverage(r, view, NULL);
    assert_false(CULET_IS_NULL(culet_view_request_coverage(r, view, NULL))); // left to the renderer
    assert_ok(f, culet_view_destroy(r, view));

    culet_coverage_list list;
    assert_ok(f, culet_readback_take_coverage(r, after, CULET_WAIT, &list));
    assert_int_equal(list.count, 0);
    assert_ok(f, culet_readback_take_coverage(r, before, CULET_POLL, &list));
    const culet_coverage expected[] = {
        {1, 24, {13, 61, 6, 4}}, {2, 24, {33, 61, 6, 4}}, {3, 24, {53, 61, 6, 4}}};
    assert_int_equal(list.count, 3);
    assert_memory_equal(list.objects, expected, sizeof expected);
    assert_int_equal(culet_readback_take_coverage(r, before, CULET_WAIT, &list),
                     CULET_ERROR_HANDLE);
}

static void misuse_is_refused(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const culet_error *error = culet_last_error(r);
    culet_view view = culet_view_create(r, &(culet_view_desc){0});
    culet_coverage_list list = {.count = 1};
    assert_refused(culet_view_coverage(r, view, NULL, &list), CULET_ERROR_ARGUMENT, error,
                   "render it");
    assert_ok(f, culet_render(r, &view, 1));
    assert_ok(f, culet_view_coverage(r, view, NULL, &list));
    assert_int_equal(list.count, 0);
    assert_refused(culet_view_coverage(r, view, NULL, NULL), CULET_ERROR_ARGUMENT, error, "NULL");
    assert_int_equal(culet_view_coverage(r, (culet_view){0}, NULL, &list), CULET_ERROR_HANDLE);
    assert_int_equal(culet_view_coverage(NULL, view, NULL, &list), CULET_ERROR_ARGUMENT);
    assert_true(CULET_IS_NULL(culet_view_request_coverage(NULL, view, NULL)));
    culet_readback pick = culet_view_request_pick(r, view, (culet_area){0});
    assert_refused(culet_readback_take_coverage(r, pick, CULET_WAIT, &list), CULET_ERROR_ARGUMENT,
                   error, "not of coverage");
    assert_refused(culet_readback_take_coverage(r, pick, CULET_WAIT, NULL), CULET_ERROR_ARGUMENT,
                   error, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_the_picture),
        FIXTURE_TEST(a_request_outlasts_its_picture),
        FIXTURE_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
