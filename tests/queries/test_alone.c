// The pixels of objects alone, in scenes where they can be told by hand.
#include "checks.h"

#include <culet/culet_pick.h>

enum { WIDTH = 60, HEIGHT = 40 };

// A unit of the world is a pixel of the viewport.
static const culet_view_desc flat_view = {
    .width = WIDTH + 9,
    .height = HEIGHT + 8,
    .viewport = {6, 3, WIDTH, HEIGHT},
    .camera = {.position = {WIDTH / 2.0, HEIGHT / 2.0}, .ortho_height = HEIGHT, .far_plane = 999},
    .look.no_shadows = true,
};

typedef struct counts {
    uint32_t id, pixels, alone;
} counts;

static culet_instance add_patch(fixture *f, culet_instance_desc desc, culet_area area, double depth)
{
    desc.mesh = f->square;
    desc.position[0] = area.x + area.width / 2.0;
    desc.position[1] = area.y + area.height / 2.0;
    desc.position[2] = -depth;
    return add_scaled(f, desc, (float)area.width / 2, (float)area.height / 2, 1);
}

#define WITH_ID(number) ((culet_instance_desc){.id = (number)})

static void assert_alone(fixture *f, culet_view view, const counts *expected, size_t count)
{
    culet_coverage_list list;
    const uint32_t *alone;
    assert_ok(f, culet_view_coverage_alone(f->renderer, view, &list, &alone));
    assert_int_equal(list.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(list.objects[i].id, expected[i].id);
        assert_int_equal(list.objects[i].pixels, expected[i].pixels);
        assert_int_equal(alone[i], expected[i].alone);
    }
}

static culet_view draw_new_view(fixture *f, const culet_view_desc *desc)
{
    culet_view view = culet_view_create(f->renderer, desc);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    return view;
}

static void an_object_is_all_that_is_drawn_with_its_id(void **state)
{
    fixture *f = *state;
    culet_material glass = add_material(f, 1, 1, 1, 0.5F);
    add_patch(f, WITH_ID(UINT32_MAX), (culet_area){0, 0, 10, 10}, 1);
    add_patch(f, WITH_ID(7), (culet_area){5, 0, 10, 10}, 2);
    add_patch(f, WITH_ID(7), (culet_area){10, 0, 10, 10}, 3);  // overlaps its own
    add_patch(f, WITH_ID(7), (culet_area){1, 1, 2, 2}, 4);     // wholly hidden
    add_patch(f, WITH_ID(7), (culet_area){55, 35, 10, 10}, 4); // partly out of the picture
    add_patch(f, (culet_instance_desc){.id = 7, .flags = CULET_HIDDEN}, (culet_area){30, 0, 5, 5},
              1);
    add_patch(f, (culet_instance_desc){.id = 7, .layers = 2}, (culet_area){40, 0, 5, 5}, 1);
    add_patch(f, (culet_instance_desc){.id = 7, .material = glass}, (culet_area){0, 20, 4, 4}, 1);
    add_patch(f, WITH_ID(8), (culet_area){4, 4, 2, 2}, 5); // never seen
    add_patch(f, WITH_ID(9), (culet_area){2, 20, 4, 4}, 2);

    culet_view_desc desc = flat_view;
    desc.draw.layers = 1;
    for (desc.mode = 0; desc.mode < (int)MODE_COUNT; desc.mode++)
        assert_alone(f, draw_new_view(f, &desc),
                     (counts[]){{7, 125, 179}, {9, 16, 16}, {UINT32_MAX, 100, 100}}, 3);
    desc.mode = CULET_MODE_OCCLUSION;
    desc.draw.solid_glass = true;
    assert_alone(f, draw_new_view(f, &desc),
                 (counts[]){{7, 141, 195}, {9, 8, 16}, {UINT32_MAX, 100, 100}}, 3);
}

static void other_worlds_do_not_count(void **state)
{
    fixture *f = *state;
    add_patch(f, WITH_ID(1), (culet_area){0, 0, 4, 4}, 1);
    add_patch(f, WITH_ID(2), (culet_area){0, 30, 1, 1}, 1);
    for (uint32_t world = 1; world <= 2; world++)
        add_patch(f, (culet_instance_desc){.id = 2, .world = world},
                  (culet_area){0, 0, 5 * world, 15 - 5 * world}, 2);
    add_patch(f, (culet_instance_desc){.id = 2, .world = 2}, (culet_area){20, 0, 3, 3}, 2);

    const counts by_world[] = {{2, 1, 1}, {2, 35, 51}, {2, 44, 60}};
    culet_view_desc desc = flat_view;
    for (; desc.camera.world < COUNT_OF(by_world); desc.camera.world++)
        assert_alone(f, draw_new_view(f, &desc),
                     (counts[]){{1, 16, 16}, by_world[desc.camera.world]}, 2);
}

// They take more rounds than are drawn at once.
static void all_objects_may_overlap(void **state)
{
    fixture *f = *state;
    counts expected[WIDTH];
    for (uint32_t i = 0; i < WIDTH; i++) {
        add_patch(f, WITH_ID(i + 1), (culet_area){0, 0, i + 1, 3}, i + 1);
        expected[i] = (counts){i + 1, 3, 3 * (i + 1)};
    }
    assert_alone(f, draw_new_view(f, &flat_view), expected, WIDTH);
}

// Seen along its walls, a cut box shows its cap alone, and none of its meshes covers a sample.
static void a_cap_counts_where_no_part_is_drawn(void **state)
{
    static const float bases[6][9] = {
        {0, 8, 0, 0, 0, 8, 8, 0, 0},  {0, 0, 8, 0, 8, 0, -8, 0, 0}, {0, 0, 8, 8, 0, 0, 0, 8, 0},
        {8, 0, 0, 0, 0, 8, 0, -8, 0}, {8, 0, 0, 0, 8, 0, 0, 0, 8},  {0, 8, 0, 8, 0, 0, 0, 0, -8},
    };
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    fixture *f = *state;
    for (const float (*basis)[9] = bases; basis < bases + 6; basis++) {
        float positions[6 * 3];
        for (int i = 0; i < 6 * 3; i++)
            positions[i] = corners[i / 3][0] * (*basis)[i % 3] +
                           corners[i / 3][1] * (*basis)[3 + i % 3] + (*basis)[6 + i % 3];
        culet_mesh wall = culet_mesh_create(
            f->renderer, &(culet_mesh_desc){.positions = positions, .vertex_count = 6});
        add_scaled(f, (culet_instance_desc){wall, .position = {20, 20, -10}, .id = 1}, 1, 1, 1);
    }
    add_scaled(f, (culet_instance_desc){f->cube, .position = {20, 20, -10}, .id = 2}, 2, 2, 2);
    culet_view_desc desc = flat_view;
    desc.camera.far_plane = 15;
    memcpy(desc.draw.clip_planes[0], (double[]){0, 0, -1, -10}, sizeof desc.draw.clip_planes[0]);
    assert_alone(f, draw_new_view(f, &desc), (counts[]){{1, 240, 256}, {2, 16, 16}}, 2);
}

enum { FRAMES = 4 };

typedef struct record {
    uint32_t pictures[3][WIDTH * HEIGHT];
    float motion[2 * WIDTH * HEIGHT];
    culet_counts counts;
    uint64_t frame, uploaded_bytes;
} record;

// Cubes that hide each other and cast shadows, while one of them and the camera move.
static void record_frames(bool counts_alone, record records[FRAMES])
{
    fixture *f = fixture_open((culet_renderer_desc){0});
    culet_renderer *r = f->renderer;
    dice d = {1};
    culet_instance cube;
    for (int i = 0; i < 100; i++) {
        const vector at = within(&d, 8);
        cube = add_scaled(f, (culet_instance_desc){f->cube, .position = {at.x, at.y, at.z - 14}}, 1,
                          1, 1);
    }
    culet_view view = culet_view_create(
        r, &(culet_view_desc){.width = WIDTH, .height = HEIGHT, .outputs = 1 << CULET_MOTION});
    for (int i = 0; i < FRAMES; i++) {
        const culet_transform moved = {{i, 0, -4}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};
        assert_ok(f, culet_instance_move(r, cube, &moved));
        assert_ok(f, culet_view_set_camera(r, view, &(culet_camera){.position = {0, i / 4.0}}));
        assert_ok(f, culet_render(r, &view, 1));
        if (counts_alone)
            assert_ok(f, culet_view_coverage_alone(r, view, &(culet_coverage_list){0},
                                                   &(const uint32_t *){NULL}));
        record *own = &records[i];
        for (culet_output output = 0; output <= CULET_IDS; output++)
            assert_ok(f, culet_view_read(r, view, output, own->pictures[output],
                                         sizeof own->pictures[output]));
        assert_ok(f, culet_view_read(r, view, CULET_MOTION, own->motion, sizeof own->motion));
        culet_stats stats;
        assert_ok(f, culet_view_stats(r, view, 0, CULET_WAIT, &stats));
        assert_true(i == 0 || (!stats.history_reset && stats.counts.deferred > 0));
        own->counts = stats.counts;
        own->frame = culet_frame_id(r);
        own->uploaded_bytes = stats.uploaded_bytes;
    }
    fixture_close(f);
}

static void it_changes_no_frame(void **state)
{
    (void)state;
    static record without[FRAMES], with[FRAMES];
    record_frames(false, without);
    record_frames(true, with);
    assert_memory_equal(with, without, sizeof with);
}

static void assert_stale(fixture *f, culet_view view, const char *cause)
{
    assert_refused(culet_view_coverage_alone(f->renderer, view, &(culet_coverage_list){0},
                                             &(const uint32_t *){NULL}),
                   CULET_ERROR_ARGUMENT, culet_last_error(f->renderer), cause);
    assert_ok(f, culet_render(f->renderer, &view, 1));
}

static void it_needs_the_scene_of_the_picture(void **state)
{
    static const uint8_t texel[4] = {0};
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    culet_view view = culet_view_create(r, &flat_view);
    assert_stale(f, view, "render it");
    assert_alone(f, view, NULL, 0);
    culet_instance front = add_patch(f, WITH_ID(1), (culet_area){0, 0, 2, 2}, 1);
    culet_instance back = add_patch(f, WITH_ID(2), (culet_area){0, 0, 4, 4}, 2);
    culet_texture texture =
        culet_texture_create(r, &(culet_texture_desc){.width = 1, .height = 1, .pixels = texel});
    assert_stale(f, view, "edited");

    // The view's next frame has no say.
    assert_ok(f, culet_view_update(r, view, &(culet_view_desc){.width = 3, .height = 3}));
    assert_alone(f, view, (counts[]){{1, 4, 4}, {2, 12, 16}}, 2);
    assert_ok(f, culet_view_update(r, view, &flat_view));

    assert_alone(f, draw_new_view(f, &(culet_view_desc){0}), NULL, 0);
    assert_stale(f, view, "another frame");
    assert_ok(f, culet_instances_hide(r, &front, 1, true));
    assert_stale(f, view, "edited");
    assert_ok(f, culet_instance_move(r, back, &(culet_transform){0}));
    assert_stale(f, view, "edited");
    assert_ok(f, culet_texture_update(r, texture, texel, sizeof texel));
    assert_stale(f, view, "edited");
    assert_ok(f, culet_instance_destroy(r, back));
    assert_stale(f, view, "edited");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_object_is_all_that_is_drawn_with_its_id),
        FIXTURE_TEST(other_worlds_do_not_count),
        FIXTURE_TEST(all_objects_may_overlap),
        FIXTURE_TEST(a_cap_counts_where_no_part_is_drawn),
        cmocka_unit_test(it_changes_no_frame),
        FIXTURE_TEST(it_needs_the_scene_of_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
