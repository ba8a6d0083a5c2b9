// Clip planes and caps. The studio's camera is at z = 5.
#include "views.h"

#include <math.h>
#include <string.h>

static void keep(studio *s, size_t index, vector normal, double offset)
{
    store_doubles(s->views.desc.draw.clip_planes[index], normal);
    s->views.desc.draw.clip_planes[index][3] = offset;
}

static void keep_behind(studio *s, double z)
{
    keep(s, 0, (vector){0, 0, -1}, z);
}

static void a_cap_has_its_solids_id_and_the_planes_depth(void **state)
{
    studio *s = *state;
    put_box(s, grey(0), grey(0.5));
    keep(s, 3, (vector){0.5, 0, -2}, 0.2); // z = 0.1 + x / 4
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 1), MIDDLE * MIDDLE);
    for (EACH_PIXEL(s, p))
        if (id_at(s, p))
            assert_float_equal(point_at(s, p).z, 0.1 + point_at(s, p).x / 4, 1e-5);
    assert_color(s, CENTER, 1, grey(0.12 * 0.65));

    memcpy(s->views.desc.look.cap_color, (float[]){0, 1, 0, 1}, sizeof(float[4]));
    shoot(s);
    assert_color(s, CENTER, 0.5, (vector){0, 1, 0});
    s->views.desc.draw.no_caps = true;
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 1), 0);
}

// Where a wall stands on a floor and holds a pipe, the nearest back face would tell wrongly.
static void the_smallest_of_solids_that_overlap_shows(void **state)
{
    studio *s = *state;
    put_box(s, (vector){0.25, 0, 0}, (vector){0.125, 0.125, 2});
    put_box(s, grey(0), (vector){0.5, 0.5, 1});
    put_box(s, (vector){0, 0, -1.5}, (vector){1, 1, 0.5});
    put_box(s, (vector){-0.25, 0, -0.5}, grey(0.125)); // inside, and not cut
    keep_behind(s, 0);
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 1), 8 * 8);
    assert_int_equal(picture_count(&s->shot, 2), MIDDLE * MIDDLE - 8 * 8);
    assert_int_equal(picture_count(&s->shot, 3), SIZE * SIZE - MIDDLE * MIDDLE);
}

// Each face of a cube is an instance of a mesh of its own, with one id.
static void put_faces(studio *s, size_t count, bool is_inside_out, culet_instance faces[6])
{
    for (size_t face = 0; face < count; face++) {
        culet_mesh_desc desc = quad_desc();
        float positions[4][3];
        float side = face % 2 ? -0.5F : 0.5F;
        for (size_t i = 0; i < 4; i++) {
            positions[i][(face / 2 + 1) % 3] =
                desc.positions[3 * i] * (is_inside_out ? -side : side);
            positions[i][(face / 2 + 2) % 3] = desc.positions[3 * i + 1] * 0.5F;
            positions[i][face / 2] = side;
        }
        desc.positions = positions[0];
        faces[face] = put(s, s->quad, unlit(grey(1)), placed(grey(0), 1));
        assert_ok(s->f, culet_instance_update(s->renderer, faces[face],
                                              &(culet_instance_desc){new_mesh(s, desc), .id = 7}));
    }
}

static uint32_t count_capped(studio *s, float depth)
{
    uint32_t count = 0;
    shoot(s);
    for (EACH_PIXEL(s, p))
        count += fabsf(depth_at(s, p) - depth) < 1e-5;
    return count;
}

static void meshes_that_are_closed_together_are_one_solid(void **state)
{
    studio *s = *state;
    culet_instance faces[6];
    keep_behind(s, 0);
    put_faces(s, 1, false, faces); // of the same class, elsewhere
    const culet_transform aside = placed((vector){0, 0, -1}, 1);
    assert_ok(s->f, culet_instance_move(s->renderer, faces[0], &aside));
    put_faces(s, 6, false, faces);
    assert_int_equal(count_capped(s, 5), MIDDLE * MIDDLE);
    assert_int_equal(id_at(s, CENTER), 7);

    assert_ok(s->f, culet_instances_hide(s->renderer, &faces[5], 1, true));
    assert_int_equal(count_capped(s, 5), 0);
    assert_ok(s->f, culet_instances_hide(s->renderer, &faces[5], 1, false));
    assert_ok(s->f, culet_instance_move(s->renderer, faces[5], &aside));
    assert_int_equal(count_capped(s, 5), 0);

    clear_instances(s);
    put_faces(s, 4, false, faces); // a tube
    assert_int_equal(count_capped(s, 5), 0);
}

static void a_room_is_no_solid_unless_its_outside_is_drawn(void **state)
{
    studio *s = *state;
    culet_instance faces[6];
    keep_behind(s, 0);
    put_faces(s, 6, true, faces);
    assert_int_equal(count_capped(s, 5.5F), MIDDLE * MIDDLE);
    s->views.desc.draw.two_sided = true;
    assert_int_equal(count_capped(s, 5), MIDDLE * MIDDLE);
}

static void a_face_in_the_plane_is_kept_whole(void **state)
{
    studio *s = *state;
    put(s, s->quad, unlit(grey(1)), placed((vector){0, 0, 0.3}, 30));
    look_at(s, (vector){0.7, -0.9, 3.1}, grey(0));
    for (int sign = -1; sign <= 1; sign += 2) {
        keep(s, 0, (vector){0, 0, sign * 3}, sign * -0.9);
        shoot(s);
        assert_int_equal(picture_count(&s->shot, 1), SIZE * SIZE);
    }
}

static void a_cap_may_reach_behind_the_eye(void **state)
{
    studio *s = *state;
    put_box(s, grey(0), (vector){3, 50, 4});
    keep(s, 0, (vector){0, -1, 0}, 0);
    look_at(s, (vector){0, 1, 0}, (vector){1, 0.5, -2});
    for (int roll = -1; roll <= 1; roll++) {
        s->views.desc.camera.up[0] = 2 * roll;
        shoot(s);
        assert_uint_in_range(picture_count(&s->shot, 1), SIZE * SIZE / 5, SIZE * SIZE / 2);
        for (EACH_PIXEL(s, p)) {
            vector way = times(to_eye_at(s, p), -1);
            vector met = times(way, -1 / way.y);
            double inside = way.y < 0 ? fmin(3 - fabs(met.x), 4 - fabs(met.z)) : -1;
            assert_true(fabs(inside) < 1e-3 || id_at(s, p) == (inside > 0));
        }
    }
}

static void planes_cut_glass_lines_and_masks(void **state)
{
    studio *s = *state;
    keep(s, 0, (vector){1, 0, 0}, 0);
    keep(s, 1, (vector){0, 1, 0}, 0.75);
    for (int kind = 0; kind < 3; kind++) {
        culet_material_desc material = unlit(grey(1));
        culet_mesh_desc desc = quad_desc();
        material.alpha_mode = kind == 0 ? CULET_ALPHA_BLEND : CULET_ALPHA_MASK;
        desc.topology = kind == 2 ? CULET_LINES : CULET_TRIANGLES;
        clear_instances(s);
        put(s, new_mesh(s, desc), material, placed(grey(0), 0.9));
        shoot(s);
        uint32_t lit = 0;
        for (EACH_PIXEL(s, p)) {
            bool is_lit = bytes_at(&s->shot, p)[0] > 0;
            lit += is_lit;
            assert_true(!is_lit || (p.x >= MIDDLE && p.y < SIZE * 7 / 8));
        }
        assert_true(kind == 2 ? lit > 20 : lit == 29 * 53);
    }
}

static void what_is_cut_away_is_culled_and_casts_no_shadow(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){{0, 1, 1}, grey(3)}, grey(0));
    s->views.desc.look.no_shadows = false;
    put(s, s->quad, surface(grey(0.8), 0, 1), placed(grey(0), 1));
    put_box(s, (vector){0, 0.8, 0.5}, (vector){0.25, 0.05, 0.5}); // shades y from -0.25 up
    culet_instance lost = put_box(s, (vector){0.7, 0.7, 0.9}, grey(0.2));
    const pixel near = pixel_of(0, 0.5), far = pixel_of(0, 0);
    shoot(s);
    assert_color(s, far, 0.5, grey(0));
    keep_behind(s, 0.5);
    assert_int_equal(explain(s, lost).fate, CULET_FATE_CLIPPED);
    assert_int_equal(s->shot.stats.counts.outside_frustum, 1);
    assert_color(s, near, 0.5, grey(0));
    assert_true(bytes_at(&s->shot, far)[0] > 150);
    assert_replays(s);
}

static void bad_planes_are_refused(void **state)
{
    studio *s = *state;
    const double planes[][4] = {{0, 0, 0, 1}, {NAN, 0, 1, 0}, {0, 1, 0, INFINITY}};
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        memcpy(s->views.desc.draw.clip_planes[5], planes[i], sizeof planes[i]);
        assert_int_equal(culet_view_update(s->renderer, s->views.views[0], &s->views.desc),
                         CULET_ERROR_ARGUMENT);
        assert_non_null(strstr(culet_last_error(s->renderer)->message, "clip plane 5"));
    }
}

int test_clipping(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_cap_has_its_solids_id_and_the_planes_depth),
        STUDIO_TEST(the_smallest_of_solids_that_overlap_shows),
        STUDIO_TEST(meshes_that_are_closed_together_are_one_solid),
        STUDIO_TEST(a_room_is_no_solid_unless_its_outside_is_drawn),
        STUDIO_TEST(a_face_in_the_plane_is_kept_whole),
        STUDIO_TEST(a_cap_may_reach_behind_the_eye),
        STUDIO_TEST(planes_cut_glass_lines_and_masks),
        STUDIO_TEST(what_is_cut_away_is_culled_and_casts_no_shadow),
        STUDIO_TEST(bad_planes_are_refused),
    };
    return cmocka_run_group_tests(tests, views_studio, NULL);
}
