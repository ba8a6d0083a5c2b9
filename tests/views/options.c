// Sides, widths, solid glass and edges.
#include "views.h"

#include <math.h>

static culet_material_desc glass(float alpha)
{
    culet_material_desc material = unlit((vector){1, 0, 0});
    material.alpha_mode = CULET_ALPHA_BLEND;
    material.base_color[3] = alpha;
    return material;
}

static void back_faces_are_drawn_on_request(void **state)
{
    studio *s = *state;
    culet_mesh_desc clustered = quad_desc();
    clustered.clusters = (uint8_t[]){2};
    clustered.cluster_count = 1;
    const culet_mesh meshes[] = {s->quad, new_mesh(s, clustered), s->quad};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        const culet_transform turned = {{0}, {-0.5F, 0, 0, 0, 0.5F, 0, 0, 0, -0.5F}};
        clear_instances(s);
        put(s, meshes[i], i == 2 ? glass(1) : unlit((vector){1, 0, 0}), turned);
        for (int is_forced = 0; is_forced < 2; is_forced++) {
            s->views.desc.draw.two_sided = is_forced;
            shoot(s);
            assert_color(s, CENTER, 0.5, (vector){is_forced, 0, 0});
        }
    }
}

static void lines_and_points_have_their_widths(void **state)
{
    studio *s = *state;
    culet_mesh_desc desc = {.positions = (float[]){-2, 0.51F, 0, 2, 0.51F, 0},
                            .vertex_count = 2,
                            .topology = CULET_LINES};
    put(s, new_mesh(s, desc), unlit(grey(1)), placed(grey(0), 1));
    desc = (culet_mesh_desc){
        .positions = (float[]){0, 0, 0}, .vertex_count = 1, .topology = CULET_POINTS};
    put(s, new_mesh(s, desc), unlit(grey(1)), placed((vector){0.01, -0.51, 0}, 1));
    s->views.desc.draw = (culet_draw_options){.line_width = 3, .point_size = 7};
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 1), 3 * SIZE);
    assert_int_equal(picture_count(&s->shot, 2), 7 * 7);

    // Its middle is hidden, and it is not culled.
    put(s, s->quad, unlit(grey(1)), placed((vector){0.01, -0.51, 4}, 5.0 / SIZE));
    for (int frame = 0; frame < 2; frame++)
        shoot(s);
    assert_int_equal(picture_count(&s->shot, 2), 7 * 7 - 5 * 5);

    const float widths[] = {0.5F, NAN, CULET_MAX_LINE_WIDTH + 1};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        s->views.desc.draw.line_width = widths[i];
        assert_int_equal(culet_view_update(s->renderer, s->views.views[0], &s->views.desc),
                         CULET_ERROR_ARGUMENT);
    }
}

static void solid_glass_owns_pixels_and_looks_the_same(void **state)
{
    studio *s = *state;
    put(s, s->quad, unlit(grey(1)), placed(grey(0), 1));
    culet_instance pane = put(s, s->quad, glass(0.5F), placed((vector){0, 0, 2}, 0.25));
    put(s, s->quad, glass(0.5F), placed((vector){0, 0, 1}, 0.5));
    put(s, s->quad, glass(0), placed((vector){0, 0, 3}, 1));
    put(s, s->quad, glass(0.5F), placed((vector){0, 0, -1}, 1));
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 1), SIZE * SIZE);
    s->views.desc.draw.solid_glass = true;
    assert_int_equal(explain(s, pane).pixels, 16 * 16);
    assert_int_equal(count_changed(s, 0), 0);
    assert_int_equal(picture_count(&s->shot, 3), MIDDLE * MIDDLE - 16 * 16);
    assert_int_equal(picture_count(&s->shot, 1), SIZE * SIZE - MIDDLE * MIDDLE);
    assert_float_equal(depth_at(s, CENTER), 3, 1e-5);
    assert_replays(s);
}

static void edges_follow_outlines_creases_and_steps(void **state)
{
    studio *s = *state;
    s->views.desc.look.edges = true;
    put_box(s, grey(0), grey(0.5));
    shoot(s);
    s->views.desc.look.edges = false;
    shoot(s);
    assert_int_equal(count_changed(s, 0), 4 * MIDDLE - 4); // and not the face's diagonal

    // A ridge down the middle, a step, and a fold too slight to be a crease.
    const float depths[][4] = {{-0.5F, 0, 0, -0.5F}, {0, 0, 0.2F, 0.2F}, {-0.2F, 0, 0, -0.2F}};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        const float *z = depths[i];
        const float positions[] = {-1, -2, z[0], 0, -2, z[1], 0, 2, z[1], -1, 2, z[0],
                                   0,  -2, z[2], 1, -2, z[3], 1, 2, z[3], 0,  2, z[2]};
        const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
        s->views.desc.look.edges = false;
        show(s,
             new_mesh(s, (culet_mesh_desc){.positions = positions,
                                           .vertex_count = 8,
                                           .indices = indices,
                                           .index_count = 12}),
             unlit(grey(1)));
        s->views.desc.look.edges = true;
        shoot(s);
        assert_int_equal(count_changed(s, 0), i < 2 ? SIZE : 0);
    }
}

int test_options(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(back_faces_are_drawn_on_request),
        STUDIO_TEST(lines_and_points_have_their_widths),
        STUDIO_TEST(solid_glass_owns_pixels_and_looks_the_same),
        STUDIO_TEST(edges_follow_outlines_creases_and_steps),
    };
    return cmocka_run_group_tests(tests, views_studio, NULL);
}
