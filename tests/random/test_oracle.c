// The oracle accepts a picture worked out by hand, and refuses each way of spoiling it.
#include "oracle.h"
#include "vector.h"

#include <cmocka.h>

enum { SIDE = 8, PIXELS = SIDE * SIDE, INSIDE = 2 * SIDE + 5, ID = 7 };

typedef struct example {
    oracle_instance instances[2];
    oracle_scene scene;
    culet_view_desc view;
    float raw_depth[PIXELS], depth[PIXELS];
    uint32_t ids[PIXELS];
} example;

// One triangle fills the top right quarter of the picture, 4 units from the eye.
static int draw_example(void **state)
{
    static const float corners[] = {0, 0, 0, 20, 0, 0, 0, 20, 0};
    static const culet_mesh_desc mesh = {.positions = corners, .vertex_count = 3};
    static example e;
    e = (example){
        .instances = {{.mesh = &mesh, .transform = {{0, 0, -4}, {1, 0, 0, 0, 1, 0, 0, 0, 1}}}},
        .scene = {e.instances, 1},
        .view = {.width = SIDE, .height = SIDE, .viewport = {0, 0, SIDE, SIDE}},
    };
    e.instances[0].id = ID;
    e.view.camera =
        (culet_camera){.forward = {0, 0, -1}, .up = {0, 1, 0}, .fov_y = TURN / 4, .near_plane = 1};
    for (int i = 0; i < PIXELS; i++) {
        bool is_covered = i % SIDE >= SIDE / 2 && i / SIDE < SIDE / 2;
        e.raw_depth[i] = is_covered ? 0.25F : 0;
        e.depth[i] = is_covered ? 4 : INFINITY;
        e.ids[i] = is_covered ? ID : 0;
    }
    *state = &e;
    return 0;
}

static oracle_verdict judge(example *e)
{
    return oracle_judge(&e->scene, &e->view, &(oracle_picture){e->raw_depth, e->depth, e->ids});
}

static void accepts_the_true_picture(void **state)
{
    oracle_verdict verdict = judge(*state);
    assert_string_equal(verdict.fault, "");
    assert_int_equal(verdict.covered, PIXELS / 4);
    assert_int_equal(verdict.ambiguous, 0);
}

static void refuses_one_wrong_pixel(void **state)
{
    static const struct {
        float raw_depth, depth;
        uint32_t id;
    } wrong[] = {{0, INFINITY, 0},
                 {0.25F, 4, ID + 1},
                 {0.25F, 4.0001F, ID},
                 {1 / 4.001F, 4.001F, ID},
                 {1 / 3.999F, 3.999F, ID}};
    example *e = *state;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        e->raw_depth[INSIDE] = wrong[i].raw_depth;
        e->depth[INSIDE] = wrong[i].depth;
        e->ids[INSIDE] = wrong[i].id;
        assert_string_not_equal(judge(e).fault, "");
    }
}

static void excuses_only_what_is_close_to_an_edge(void **state)
{
    example *e = *state;
    e->instances[0].transform.position[0] = 0.5 + 1.0 / 256;
    assert_string_equal(judge(e).fault, "");
    assert_int_equal(judge(e).ambiguous, SIDE / 2);
    e->instances[0].transform.position[0] = 0.5 + 1.0 / 32;
    assert_string_not_equal(judge(e).fault, "");
}

static void knows_which_side_shows(void **state)
{
    example *e = *state;
    e->instances[0].transform.basis[8] = -1;
    assert_string_not_equal(judge(e).fault, "");
    e->instances[0].material.double_sided = true;
    assert_string_equal(judge(e).fault, "");
    e->instances[0].material.alpha_mode = CULET_ALPHA_BLEND;
    assert_string_not_equal(judge(e).fault, "");
}

static void follows_a_face_that_ends_beside_the_eye(void **state)
{
    // A ceiling 1 unit above the eye, with two corners exactly in its plane.
    static const float corners[] = {0.01F, 1, 0, 1000, 1, 0, 0.01F, 1, -1000};
    static const culet_mesh_desc ceiling = {.positions = corners, .vertex_count = 3};
    example *e = *state;
    e->instances[1] = e->instances[0];
    e->instances[1].mesh = &ceiling;
    e->instances[1].transform.position[2] = 0;
    e->instances[1].material.double_sided = true;
    e->scene = (oracle_scene){e->instances + 1, 1};
    for (int row = 0; row < SIDE / 2; row++) {
        for (int i = row * SIDE + SIDE / 2; i < (row + 1) * SIDE; i++) {
            e->raw_depth[i] = 1 - (2 * row + 1.0F) / SIDE;
            e->depth[i] = 1 / e->raw_depth[i];
        }
    }
    assert_string_equal(judge(e).fault, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(accepts_the_true_picture, draw_example),
        cmocka_unit_test_setup(refuses_one_wrong_pixel, draw_example),
        cmocka_unit_test_setup(excuses_only_what_is_close_to_an_edge, draw_example),
        cmocka_unit_test_setup(knows_which_side_shows, draw_example),
        cmocka_unit_test_setup(follows_a_face_that_ends_beside_the_eye, draw_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
