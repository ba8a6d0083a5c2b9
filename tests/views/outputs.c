// Normals, base colour and motion.
#include "views.h"

#include <stdlib.h>
#include <string.h>

static void normals_and_base_colors_are_of_the_surface(void **state)
{
    studio *s = *state;
    s->views.desc.outputs = 1 << CULET_NORMALS | 1 << CULET_BASE_COLOR;
    s->views.desc.viewport = (culet_rect){0, 0, SIZE, SIZE};
    s->views.desc.width = SIZE + 3;
    show(s, s->ball, surface((vector){1, 0.2159, 0}, 1, 0.3));
    float *normals = read_output(s, CULET_NORMALS, 12);
    uint8_t *colors = read_output(s, CULET_BASE_COLOR, 4);
    for (EACH_PIXEL(s, p)) {
        size_t at = (size_t)p.y * s->shot.width + p.x;
        vector normal = {normals[3 * at], normals[3 * at + 1], normals[3 * at + 2]};
        const uint8_t expected[2][4] = {{0}, {255, 128, 0, 255}};
        assert_memory_equal(colors + 4 * at, expected[id_at(s, p)], 4);
        assert_float_equal(length(normal), id_at(s, p), 1e-5);
        // The ball's facets are within a hundredth of its radius.
        assert_float_equal(normal.x, id_at(s, p) * ((p.x + 0.5) / MIDDLE - 1), 0.012);
        assert_float_equal(normal.y, id_at(s, p) * (1 - (p.y + 0.5) / MIDDLE), 0.012);
        assert_true(normal.z >= 0);
    }
    s->views.desc.outputs = 0;
    shoot(s);
    assert_int_equal(culet_view_read(s->renderer, s->views.views[0], CULET_NORMALS, normals,
                                     (size_t)12 * s->shot.width * SIZE),
                     CULET_ERROR_ARGUMENT);
    free(normals);
    free(colors);
}

// Of every pixel of one id. If it is 0, it is exactly that.
static void assert_motion(studio *s, uint32_t id, double x, double y)
{
    float *motion = read_output(s, CULET_MOTION, 8);
    assert_true(picture_count(&s->shot, id) > 0);
    for (size_t i = 0; i < (size_t)SIZE * SIZE; i++) {
        if (s->shot.ids[i] != id)
            continue;
        assert_float_equal(motion[2 * i], x, x || y ? 1e-3 : 0);
        assert_float_equal(motion[2 * i + 1], y, x || y ? 1e-3 : 0);
    }
    free(motion);
}

static void move_to(studio *s, culet_instance instance, double x, double y)
{
    const culet_transform where = placed((vector){x, y, 0}, 0.25);
    assert_ok(s->f, culet_instance_move(s->renderer, instance, &where));
}

static void motion_is_since_the_views_own_frame(void **state)
{
    studio *s = *state;
    s->views.desc.outputs = 1 << CULET_MOTION;
    culet_instance mover = put(s, s->quad, unlit(grey(1)), placed(grey(0), 0.25));
    put(s, s->quad, unlit(grey(1)), placed((vector){-0.6, 0.6, 0}, 0.25));
    shoot(s);
    assert_motion(s, 1, 0, 0);
    for (int frame = 1; frame <= 3; frame++) { // in which the views sleep
        move_to(s, mover, 0.125 * frame, 0.25);
        assert_ok(s->f, culet_render(s->renderer, NULL, 0));
    }
    shoot(s);
    assert_motion(s, 0, 0, 0);
    assert_motion(s, 1, -12, 8);
    assert_motion(s, 2, 0, 0);

    // Another in its slot has come from nowhere.
    assert_ok(s->f, culet_instance_destroy(s->renderer, mover));
    assert_int_equal(put(s, s->quad, unlit(grey(1)), placed(grey(0), 0.25)).slot, mover.slot);
    s->views.desc.camera.position[0] = 0.125;
    shoot(s);
    assert_motion(s, 3, 4, 0);

    s->views.desc.camera.position[0] = 0;
    for (size_t mode = 0; mode < MODE_COUNT; mode++)
        assert_ok(s->f, culet_view_cut(s->renderer, s->views.views[mode]));
    shoot(s);
    assert_motion(s, 3, 0, 0);
}

static void motion_follows_skins_and_is_captured(void **state)
{
    studio *s = *state;
    culet_mesh_desc desc = quad_desc();
    desc.joints = (uint16_t[4]){0};
    desc.weights = (float[]){1, 1, 1, 1};
    desc.influences = desc.joint_count = 1;
    culet_mesh skinned = new_mesh(s, desc), remade = new_mesh(s, desc);
    s->views.desc.outputs = 1 << CULET_NORMALS | 1 << CULET_MOTION | 1 << CULET_BASE_COLOR;
    put(s, skinned, unlit(grey(1)), placed((vector){-0.6, 0, 0}, 0.25));
    put(s, remade, unlit(grey(1)), placed((vector){0, -0.7, 0}, 0.25));
    culet_instance mover = put(s, s->quad, unlit(grey(1)), placed(grey(0), 0.25));
    float joint[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0.5F, 0};
    assert_ok(s->f, culet_mesh_pose(s->renderer, skinned, joint, NULL));
    shoot(s);
    joint[10] = 2;
    assert_ok(s->f, culet_mesh_pose(s->renderer, skinned, joint, NULL));
    assert_ok(s->f, culet_mesh_update(s->renderer, remade, &desc));
    joint[10] = 0.25F;
    assert_ok(s->f, culet_mesh_pose(s->renderer, remade, joint, NULL));
    move_to(s, mover, 0.5, 0);
    assert_replays(s);
    assert_motion(s, 1, 0, 12);
    assert_motion(s, 2, 0, 0);
    assert_motion(s, 3, -16, 0);
}

int test_outputs(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(normals_and_base_colors_are_of_the_surface),
        STUDIO_TEST(motion_is_since_the_views_own_frame),
        STUDIO_TEST(motion_follows_skins_and_is_captured),
    };
    return cmocka_run_group_tests(tests, views_studio, NULL);
}
