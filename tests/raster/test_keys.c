// The compute rasterizer's picture depends on neither the size of its keys nor that of its lists.
#include "showroom.h"

#include <string.h>

enum { SIDE = 64, BYTES = 4 * SIDE * SIDE, CAMERAS = 4 };

static fixture *open_with(culet_device_limits limits)
{
    return fixture_open((culet_renderer_desc){.raster = CULET_RASTER_COMPUTE, .limits = limits});
}

static void assert_same(picture *a, picture *b)
{
    assert_memory_equal(a->raw_depth, b->raw_depth, BYTES);
    assert_memory_equal(a->ids, b->ids, BYTES);
    assert_memory_equal(a->rgba, b->rgba, BYTES);
}

// Each has the one before for its history. Returns the passes that overflowed.
static uint32_t draw_showroom(culet_device_limits limits, picture pictures[CAMERAS])
{
    fixture *f = open_with(limits);
    showroom_fill(f, 2);
    dice d = {1};
    culet_view view = add_view(f, &(culet_view_desc){.width = SIDE, .height = SIDE});
    uint32_t fallbacks = 0;
    for (int i = 0; i < CAMERAS; i++) {
        culet_camera camera = showroom_camera(&d);
        camera.ortho_height = 0;
        assert_ok(f, culet_view_set_camera(f->renderer, view, &camera));
        assert_ok(f, culet_render(f->renderer, &view, 1));
        pictures[i] = picture_read(f, view, SIDE, SIDE);
        fallbacks += pictures[i].stats.clusters.fallbacks;
    }
    fixture_close(f);
    return fallbacks;
}

static void short_keys_and_full_lists_change_nothing(void **state)
{
    (void)state;
    const culet_device_limits limits[] = {{.max_primitive_bits = 15}, {.max_primitive_bits = 6},
                                          {.max_primitive_bits = 1},  {.max_cluster_work = 1},
                                          {.max_cluster_work = 30},   {.max_work_groups = 3}};
    picture expected[CAMERAS], drawn[CAMERAS];
    assert_int_equal(draw_showroom((culet_device_limits){0}, expected), 0);
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        assert_int_equal(draw_showroom(limits[i], drawn) > 0, limits[i].max_cluster_work > 0);
        for (int k = 0; k < CAMERAS; k++) {
            assert_same(&drawn[k], &expected[k]);
            picture_free(&drawn[k]);
        }
    }
    for (int k = 0; k < CAMERAS; k++)
        picture_free(&expected[k]);
}

// Squares that all fill the view at one depth. The last is green, and the others are red.
static culet_mesh add_stack(fixture *f, uint32_t squares, uint32_t unseen_after)
{
    enum { MOST = 6 * 64 };
    static const float corners[6][2] = {{-2, -2}, {2, -2}, {2, 2}, {-2, -2}, {2, 2}, {-2, 2}};
    float positions[MOST][3] = {{0}}, colors[MOST][4] = {{0}};
    for (uint32_t i = 0; i < 6 * squares; i++) {
        memcpy(positions[i], corners[i % 6], sizeof corners[0]);
        colors[i][i / 6 + 1 == squares] = 1;
    }
    return add_mesh(f, &(culet_mesh_desc){.positions = positions[0],
                                          .colors = colors[0],
                                          .vertex_count = 6 * (squares + unseen_after)});
}

// The loser has the later triangles, so its hints are of no use to the winner.
static void the_later_slot_wins_a_tie_and_then_the_later_triangle(void **state)
{
    (void)state;
    for (uint32_t bits = 0; bits <= 6; bits++) {
        fixture *f = open_with((culet_device_limits){.max_primitive_bits = bits});
        culet_material_desc desc = culet_material_defaults();
        desc.unlit = true;
        culet_material unlit = culet_material_create(f->renderer, &desc);
        culet_mesh winner = add_stack(f, 21, 9);
        add_scaled(f, (culet_instance_desc){.mesh = add_stack(f, 60, 0), .material = unlit}, 1, 1,
                   1);
        add_scaled(f, (culet_instance_desc){.mesh = winner, .material = unlit}, 1, 1, 1);
        mode_views views = mode_views_create(
            f, (culet_view_desc){.width = SIDE, .height = SIDE, .camera.position = {0, 0, 1}});
        picture p = render_all_modes(f, &views);
        assert_int_equal(picture_count(&p, 2), SIDE * SIDE);
        for (size_t i = 0; i < BYTES; i += 4)
            assert_memory_equal(p.rgba + i, ((uint8_t[]){0, 255, 0, 255}), 4);
        picture_free(&p);
        fixture_close(f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_keys_and_full_lists_change_nothing),
        cmocka_unit_test(the_later_slot_wins_a_tie_and_then_the_later_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
