// Hierarchies that stream, within budgets that hold only a part of them.
#include "fixture.h"
#include "nesting.h"
#include "rock.h"
#include "source.h"

#include <culet/culet_diagnostics.h>

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, CAMERAS = 8 };
enum { BUDGET = 3 << 20, MOST_FRAMES = 5000 };

static rock stone;
static source disk;

// Each sees a small part at full detail.
static culet_view_desc close_up(uint32_t number)
{
    double x = sin(0.8 * number), z = cos(0.8 * number), y = 0.3 * (number % 3) - 0.3;
    return (culet_view_desc){
        .width = WIDTH,
        .height = HEIGHT,
        .camera = {.position = {1.5 * x, 1.5 * y, 1.5 * z},
                   .forward = {-x, -y, -z},
                   .fov_y = 0.3,
                   .far_plane = 0.7},
        .look.no_shadows = true,
    };
}

static picture render(fixture *f, culet_view view, const culet_view_desc *desc)
{
    assert_ok(f, culet_view_update(f->renderer, view, desc));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    assert_pages_nest(f->renderer);
    return picture_read(f, view, WIDTH, HEIGHT);
}

static void assert_same(picture *own, const picture *expected)
{
    assert_memory_equal(own->raw_depth, expected->raw_depth, sizeof(float) * PIXELS);
    assert_memory_equal(own->rgba, expected->rgba, (size_t)4 * PIXELS);
    picture_free(own);
}

typedef struct stage {
    fixture *f;
    culet_mesh mesh;
    culet_view view;
    picture expected[CAMERAS], shadowed; // with all of it in memory
} stage;

static culet_view_desc with_shadows(void)
{
    return (culet_view_desc){
        .width = WIDTH, .height = HEIGHT, .camera.position = {0.4, 0.3, 1.8}, .lod_pixels = 4};
}

static int open_stage(void **state)
{
    stage *s = *state = calloc(1, sizeof *s);
    s->f = fixture_open_empty((culet_renderer_desc){.streaming_bytes = BUDGET});
    culet_renderer *r = s->f->renderer;
    s->mesh = culet_mesh_create(r, &stone.paged);
    culet_instance_create(r, &(culet_instance_desc){.mesh = s->mesh});
    s->view = culet_view_create(r, &(culet_view_desc){0});
    for (uint32_t i = 0; i < CAMERAS; i++) {
        const culet_view_desc desc = close_up(i);
        s->expected[i] = render(s->f, s->view, &desc);
    }
    const culet_view_desc desc = with_shadows();
    s->shadowed = render(s->f, s->view, &desc);
    return 0;
}

static int close_stage(void **state)
{
    stage *s = *state;
    fixture_close(s->f);
    assert_int_equal(disk.holders, 0);
    for (uint32_t i = 0; i < CAMERAS; i++)
        picture_free(&s->expected[i]);
    picture_free(&s->shadowed);
    free(s);
    return 0;
}

// With nothing in memory but its coarsest levels.
static stage *start_afresh(void **state)
{
    stage *s = *state;
    assert_ok(s->f, culet_mesh_update(s->f->renderer, s->mesh, &stone.paged));
    assert_int_equal(disk.holders, 0);
    const culet_mesh_desc desc = source_open(&disk, stone.paged.hierarchy);
    assert_ok(s->f, culet_mesh_update(s->f->renderer, s->mesh, &desc));
    assert_int_equal(disk.holders, 1);
    assert_true(disk.reads < disk.desc.page_count / 4);
    disk.reads = 0;
    return s;
}

static void a_view_that_waits_shows_the_same_with_any_budget(void **state)
{
    stage *s = start_afresh(state);
    for (uint32_t i = 0; i < 2 * CAMERAS; i++) {
        if (i == CAMERAS)
            disk.reads = 0;
        culet_view_desc desc = close_up(i % CAMERAS);
        desc.mode = (culet_mode)(i % MODE_COUNT);
        picture p = render(s->f, s->view, &desc);
        assert_true(p.stats.pages.bytes <= BUDGET && p.stats.pages.resident > 0);
        assert_int_equal(p.stats.pages.missing, 0);
        assert_same(&p, &s->expected[i % CAMERAS]);
    }
    assert_true(disk.reads > 0); // so some have gone and come again
    const culet_view_desc desc = with_shadows();
    picture p = render(s->f, s->view, &desc);
    assert_same(&p, &s->shadowed);
}

static void a_picture_that_cannot_fit_says_what_would_do(void **state)
{
    stage *s = start_afresh(state);
    const culet_view_desc all = {
        .width = WIDTH, .height = HEIGHT, .camera.position = {0, 0, 4}, .look.no_shadows = true};
    assert_ok(s->f, culet_view_update(s->f->renderer, s->view, &all));
    assert_int_equal(culet_render(s->f->renderer, &s->view, 1), CULET_ERROR_LIMIT);
    const char *needs = strstr(culet_last_error(s->f->renderer)->message, "needs ");
    assert_non_null(needs);
    uint64_t enough = strtoull(needs + strlen("needs "), NULL, 10) << 20;
    const culet_view_desc next = close_up(0);
    picture p = render(s->f, s->view, &next);
    assert_same(&p, &s->expected[0]);

    source other;
    const culet_mesh_desc desc = source_open(&other, stone.paged.hierarchy);
    fixture *f = fixture_open_empty((culet_renderer_desc){.streaming_bytes = enough});
    culet_instance_create(f->renderer,
                          &(culet_instance_desc){.mesh = culet_mesh_create(f->renderer, &desc)});
    p = render(f, culet_view_create(f->renderer, &all), &all);
    assert_true(p.stats.pages.bytes <= enough && p.stats.pages.bytes + (1 << 20) > enough);
    picture_free(&p);
    fixture_close(f);
    assert_int_equal(other.holders, 0);

    f = fixture_open_empty((culet_renderer_desc){.streaming_bytes = 1000});
    assert_true(CULET_IS_NULL(culet_mesh_create(f->renderer, &desc)));
    assert_int_equal(culet_last_error(f->renderer)->code, CULET_ERROR_LIMIT);
    fixture_close(f);
}

static void a_batch_is_drawn_in_parts(void **state)
{
    (void)state;
    source own;
    const culet_mesh_desc desc = source_open(&own, stone.paged.hierarchy);
    fixture *f = fixture_open_empty(
        (culet_renderer_desc){.streaming_bytes = BUDGET, .raster = CULET_RASTER_COMPUTE});
    culet_renderer *r = f->renderer;
    culet_mesh mesh = culet_mesh_create(r, &stone.paged);
    culet_camera cameras[CAMERAS];
    for (uint32_t i = 0; i < CAMERAS; i++) {
        cameras[i] = close_up(i).camera;
        cameras[i].world = i + 1;
        culet_instance_create(r, &(culet_instance_desc){.mesh = mesh, .world = i + 1});
    }
    culet_batch batch = culet_batch_create(
        r, &(culet_batch_desc){
               .width = WIDTH, .height = HEIGHT, .capacity = CAMERAS, .outputs = 1 << CULET_DEPTH});
    static float expected[CAMERAS * PIXELS];
    const void *depths;
    assert_ok(f, culet_batch_render(r, batch, cameras, CAMERAS));
    assert_ok(f, culet_batch_map(r, batch, CULET_DEPTH, CULET_WAIT, &depths));
    memcpy(expected, depths, sizeof expected);
    assert_true(expected[CAMERAS * PIXELS - PIXELS / 2 - WIDTH / 2] < 1);

    uint64_t before = culet_frame_id(r);
    assert_ok(f, culet_mesh_update(r, mesh, &desc));
    assert_ok(f, culet_batch_render(r, batch, cameras, CAMERAS));
    assert_ok(f, culet_batch_map(r, batch, CULET_DEPTH, CULET_WAIT, &depths));
    assert_memory_equal(depths, expected, sizeof expected);
    assert_true(culet_frame_id(r) > before + 1);
    fixture_close(f);
}

// Until nothing is missing, or nothing has arrived for long. No frame may have a hole.
static picture settle(stage *s, culet_view_desc desc)
{
    desc.interactive = true;
    for (uint32_t frame = 0, idle = 0, reads = 0;; frame++) {
        picture p = render(s->f, s->view, &desc);
        assert_true(frame < MOST_FRAMES && p.stats.pages.bytes <= BUDGET);
        assert_int_not_equal(p.ids[PIXELS / 2 + WIDTH / 2], 0);
        idle = p.stats.pages.arrived || disk.reads != reads ? 0 : idle + 1;
        reads = disk.reads;
        if (p.stats.pages.missing == 0 || idle == 100)
            return p;
        picture_free(&p);
    }
}

static void an_interactive_view_never_waits_and_ends_the_same(void **state)
{
    stage *s = start_afresh(state);
    culet_view_desc desc = close_up(0);
    desc.interactive = true;
    disk.is_stuck = true;
    for (int frame = 0; frame < 4; frame++) {
        picture p = render(s->f, s->view, &desc);
        assert_true(p.stats.pages.missing > 0 && p.stats.pages.resident == 0);
        assert_int_equal(picture_count(&p, 0), 0);
        picture_free(&p);
    }
    disk.is_stuck = false;
    for (uint32_t i = 0; i < CAMERAS; i++) {
        desc = close_up(i);
        desc.mode = (culet_mode)(i % MODE_COUNT);
        picture p = settle(s, desc);
        assert_int_equal(p.stats.pages.missing, 0);
        assert_same(&p, &s->expected[i]);
    }
    start_afresh(state);
    picture p = settle(s, with_shadows());
    assert_same(&p, &s->shadowed);
}

static void assert_replays(stage *s, const culet_view_desc *desc)
{
    culet_capture *capture;
    assert_ok(s->f, culet_view_capture_next(s->f->renderer, s->view));
    picture drawn = render(s->f, s->view, desc);
    assert_ok(s->f, culet_view_take_capture(s->f->renderer, s->view, CULET_WAIT, &capture));
    fixture *f = fixture_open_empty((culet_renderer_desc){0});
    culet_view view;
    assert_ok(f, culet_capture_restore(capture, f->renderer, &view));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture again = picture_read(f, view, WIDTH, HEIGHT);
    assert_int_equal(again.stats.triangles, drawn.stats.triangles);
    assert_same(&again, &drawn);
    picture_free(&drawn);
    culet_capture_destroy(capture);
    fixture_close(f);
}

static void too_little_memory_leaves_a_coarser_picture_that_rests_and_replays(void **state)
{
    stage *s = start_afresh(state);
    culet_view_desc all = with_shadows();
    all.lod_pixels = 0;
    picture p = settle(s, all);
    assert_true(p.stats.pages.missing > 0 && p.stats.pages.bytes > BUDGET * 3 / 4);
    picture_free(&p);
    all.interactive = true;
    assert_replays(s, &all);

    p = settle(s, close_up(4)); // what is no longer seen gives way
    assert_same(&p, &s->expected[4]);
}

static void spoil_index(culet_page *contents)
{
    contents->indices[1] = CULET_PAGE_VERTICES;
}

static void a_damaged_page_fails_the_frames_that_wait_for_it(void **state)
{
    stage *s = start_afresh(state);
    culet_renderer *r = s->f->renderer;
    uint32_t page = disk.desc.page_count - 1;
    const culet_page_info *info = &disk.desc.pages[page];
    culet_view_desc desc = close_up(0);
    for (int i = 0; i < 3; i++) {
        desc.camera.position[i] = 0.75 * (info->min[i] + info->max[i]);
        desc.camera.forward[i] = -desc.camera.position[i];
    }
    disk.broken_page = page + 1;
    desc.interactive = true;
    assert_ok(s->f, culet_view_update(r, s->view, &desc));
    culet_result result = CULET_OK;
    for (int frame = 0; frame < MOST_FRAMES && result == CULET_OK; frame++)
        result = culet_render(r, &s->view, 1);
    assert_int_equal(result, CULET_ERROR_FILE);
    assert_string_equal(culet_last_error(r)->message, "the disk has gone");
    picture p = settle(s, desc); // which is told only once
    assert_int_equal(p.stats.pages.missing, 1);
    picture_free(&p);

    desc.interactive = false;
    disk.spoil = spoil_index;
    assert_ok(s->f, culet_view_update(r, s->view, &desc));
    assert_int_equal(culet_render(r, &s->view, 1), CULET_ERROR_FORMAT);
    assert_non_null(strstr(culet_last_error(r)->message, "an index past its vertices"));
    disk.broken_page = 0;
    assert_ok(s->f, culet_render(r, &s->view, 1));
}

// Other meshes take rows between the pages, and make the tables move while threads write to them.
static void meshes_come_and_go_meanwhile(void **state)
{
    stage *s = start_afresh(state);
    dice d = {5};
    culet_mesh others[4] = {0};
    for (uint32_t round = 0; round < 24; round++) {
        culet_mesh *other = &others[below(&d, 4)];
        if (!CULET_IS_NULL(*other))
            assert_ok(s->f, culet_mesh_destroy(s->f->renderer, *other));
        culet_mesh_desc part = stone.plain;
        part.index_count = 3 * below(&d, 2000);
        *other = culet_mesh_create(s->f->renderer, &part);
        if (one_in(&d, 8))
            start_afresh(state);
        uint32_t number = below(&d, CAMERAS);
        culet_view_desc desc = close_up(number);
        desc.interactive = round % 3 != 2;
        picture p = render(s->f, s->view, &desc);
        assert_int_equal(picture_count(&p, 0), 0);
        if (desc.interactive)
            picture_free(&p);
        else
            assert_same(&p, &s->expected[number]);
    }
}

// Fails the allocation that brings the count to 0.
static void *resize_or_fail(void *countdown, void *memory, size_t bytes)
{
    if (bytes > 0)
        return --*(int *)countdown == 0 ? NULL : realloc(memory, bytes);
    free(memory);
    return NULL;
}

static void a_failed_allocation_loses_nothing(void **state)
{
    const stage *s = *state;
    int countdown = 0;
    source own;
    const culet_mesh_desc desc = source_open(&own, stone.paged.hierarchy);
    fixture *f = fixture_open_empty((culet_renderer_desc){
        .streaming_bytes = BUDGET, .allocator = {resize_or_fail, &countdown}});
    culet_renderer *r = f->renderer;
    culet_mesh mesh = {0};
    for (int turn = 1; CULET_IS_NULL(mesh); turn++) {
        countdown = turn;
        mesh = culet_mesh_create(r, &desc);
        assert_int_equal(own.holders, !CULET_IS_NULL(mesh));
        assert_true(!CULET_IS_NULL(mesh) || culet_last_error(r)->code == CULET_ERROR_MEMORY);
    }
    countdown = 0;
    culet_instance_create(r, &(culet_instance_desc){.mesh = mesh});
    culet_view view = culet_view_create(r, &(culet_view_desc){0});
    for (uint32_t turn = 0; turn < 3 * CAMERAS; turn++) {
        culet_view_desc next = close_up(turn % CAMERAS);
        next.interactive = turn % 3 == 1;
        assert_ok(f, culet_view_update(r, view, &next));
        countdown = (int)turn;
        culet_result result = culet_render(r, &view, 1);
        assert_true(result == CULET_OK || result == CULET_ERROR_MEMORY);
        countdown = 0;
        next.interactive = false;
        picture p = render(f, view, &next);
        assert_same(&p, &s->expected[turn % CAMERAS]);
    }
    fixture_close(f);
}

int main(void)
{
    stone = rock_create(100);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_that_waits_shows_the_same_with_any_budget),
        cmocka_unit_test(a_picture_that_cannot_fit_says_what_would_do),
        cmocka_unit_test(a_batch_is_drawn_in_parts),
        cmocka_unit_test(an_interactive_view_never_waits_and_ends_the_same),
        cmocka_unit_test(too_little_memory_leaves_a_coarser_picture_that_rests_and_replays),
        cmocka_unit_test(a_damaged_page_fails_the_frames_that_wait_for_it),
        cmocka_unit_test(meshes_come_and_go_meanwhile),
        cmocka_unit_test(a_failed_allocation_loses_nothing),
    };
    int failures = cmocka_run_group_tests(tests, open_stage, close_stage);
    rock_destroy(&stone);
    return failures;
}
