// The oracle accepts a picture worked out by hand, and refuses each way of spoiling it.
#include "oracle.h"
#include "vector.h"

#include <cmocka.h>

#include <string.h>

enum { SIDE = 8, PIXELS = SIDE * SIDE, INSIDE = 2 * SIDE + 5, ID = 7 };

typedef struct example {
    oracle_instance instances[2];
    oracle_scene scene;
    culet_view_desc view;
    float raw_depth[PIXELS], depth[PIXELS];
    uint32_t ids[PIXELS];
    float normals[PIXELS][3], motion[PIXELS][2];
    uint8_t base_colors[PIXELS][4];
} example;

// Something white that faces the eye from 4 units away, where a unit is a pixel; or nothing.
static void paint(example *e, int pixel, bool is_covered)
{
    e->raw_depth[pixel] = is_covered ? 0.25F : 0;
    e->depth[pixel] = is_covered ? 4 : INFINITY;
    e->ids[pixel] = is_covered ? ID : 0;
    e->normals[pixel][2] = is_covered;
    memset(e->base_colors[pixel], is_covered ? 255 : 0, 4);
}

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
    e.instances[0].material = culet_material_defaults();
    e.view.camera =
        (culet_camera){.forward = {0, 0, -1}, .up = {0, 1, 0}, .fov_y = TURN / 4, .near_plane = 1};
    for (int i = 0; i < PIXELS; i++)
        paint(&e, i, i % SIDE >= SIDE / 2 && i / SIDE < SIDE / 2);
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
    e->instances[0].material.base_color[3] = 1;
    assert_string_equal(judge(e).fault, "");
    e->instances[0].material.transmission = 1;
    assert_string_not_equal(judge(e).fault, "");
    e->instances[0].material.transmission = 0;
    e->instances[0].material.base_color[3] = 0.99F;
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

static oracle_frame frame_of(const example *e)
{
    return (oracle_frame){e->scene, e->view, lens_of_camera(&e->view.camera, e->view.viewport)};
}

static oracle_verdict judge_all(example *e, const oracle_frame *frame, const oracle_frame *earlier)
{
    return oracle_judge_frame(
        frame, &(oracle_picture){e->raw_depth, e->depth, e->ids},
        &(oracle_surfaces){e->normals[0], e->motion[0], e->base_colors[0], earlier});
}

static oracle_verdict judge_since(example *e, const oracle_frame *earlier)
{
    const oracle_frame frame = frame_of(e);
    return judge_all(e, &frame, earlier);
}

#define assert_accepted(verdict) assert_string_equal((verdict).fault, "")
#define assert_refused(verdict, words) assert_non_null(strstr((verdict).fault, words))

static void knows_what_is_hidden(void **state)
{
    example *e = *state;
    e->view.draw.layers = 6;
    assert_refused(judge(e), "no surface");
    e->instances[0].traits.layers = 3;
    assert_accepted(judge(e));
    e->instances[0].traits.flags = CULET_HIDDEN;
    assert_refused(judge(e), "no surface");
}

static void follows_the_draw_options(void **state)
{
    example *e = *state;
    e->instances[0].transform.basis[8] = -1;
    e->instances[0].material.alpha_mode = CULET_ALPHA_BLEND;
    e->instances[0].material.base_color[3] = 0.5F;
    e->view.draw.solid_glass = true;
    assert_refused(judge(e), "no surface");
    e->view.draw.two_sided = true;
    assert_accepted(judge(e));
    assert_int_equal(judge(e).glass, PIXELS / 4);
}

// Each sees the example's triangle from a pixel further right.
static void reads_intrinsics_and_matrices(void **state)
{
    static const double pose[16] = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 1};
    static const double view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1};
    static const double opengl[16] = {1, 0, 0, 0, 0, 1, 0, 0, -0.25, 0, -1, -1, 0, 0, -2, 0};
    static const double vulkan[16] = {1, 0, 0, 0, 0, -1, 0, 0, -0.25, 0, 0, -1, 0, 0, 1, 0};
    example *e = *state;
    oracle_frame frame = frame_of(e);
    const culet_rect area = e->view.viewport;
    const lens lenses[] = {
        lens_of_intrinsics(&(culet_intrinsics){4, 4, 4.5, 3.5}, pose, 1, 0, area),
        lens_of_matrices(opengl, view, (culet_clip_space){0}, area),
        lens_of_matrices(vulkan, view, (culet_clip_space){true, true, true}, area),
        lens_of_eye(frame.lens, 1, 4),
    };
    for (size_t i = 0; i < sizeof lenses / sizeof *lenses; i++) {
        frame.lens = lenses[i];
        assert_accepted(judge_all(e, &frame, NULL));
    }
    frame.lens = lens_of_intrinsics(&(culet_intrinsics){4, 4, 3.5, 3.5}, pose, 1, 0, area);
    assert_refused(judge_all(e, &frame, NULL), "missing");
}

static void set_plane(example *e, int index, double a, double b, double c, double d)
{
    memcpy(e->view.draw.clip_planes[index], (double[]){a, b, c, d}, 4 * sizeof(double));
}

static void knows_what_is_cut_away(void **state)
{
    example *e = *state;
    set_plane(e, 3, -2, 0, 0, 4);
    assert_refused(judge(e), "no surface");
    for (int i = 0; i < PIXELS; i++)
        paint(e, i, e->ids[i] && i % SIDE < 6);
    assert_accepted(judge(e));
    assert_int_equal(judge(e).cut, PIXELS / 8);
    set_plane(e, 0, 0, 0, -1, -4); // the face lies in it, and must stay
    assert_accepted(judge(e));
    paint(e, INSIDE, false);
    assert_refused(judge(e), "missing");
}

static void refuses_a_wrong_normal(void **state)
{
    example *e = *state;
    assert_accepted(judge_since(e, NULL));
    assert_int_equal(judge_since(e, NULL).normals, PIXELS / 4);
    const vector wrong[] = {{0, 0, -1}, {0, 0, 0.99}, unit((vector){0.001, 0, 1}), {0, 0, 0}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        store_floats(e->normals[INSIDE], wrong[i]);
        assert_refused(judge_since(e, NULL), "normal");
    }
    paint(e, INSIDE, true);
    e->normals[0][2] = 1;
    assert_refused(judge_since(e, NULL), "normal");
}

static void a_stretch_turns_normals_the_other_way(void **state)
{
    example *e = *state;
    culet_mesh_desc mesh = *e->instances[0].mesh;
    mesh.normals = (const float[]){0.6F, 0, 0.8F, 0.6F, 0, 0.8F, 0.6F, 0, 0.8F};
    e->instances[0].mesh = &mesh;
    e->instances[0].transform.basis[0] = 2;
    for (int i = 0; i < PIXELS; i++)
        if (e->ids[i])
            store_floats(e->normals[i], unit((vector){0.3, 0, 0.8}));
    assert_accepted(judge_since(e, NULL));
    store_floats(e->normals[INSIDE], unit((vector){1.2, 0, 0.8}));
    assert_refused(judge_since(e, NULL), "normal");
}

static void refuses_a_wrong_base_color(void **state)
{
    example *e = *state;
    memcpy(e->instances[0].traits.tint, (uint8_t[]){255, 100, 255, 255}, 4);
    for (int i = 0; i < PIXELS; i++)
        e->base_colors[i][1] = e->ids[i] ? 100 : 0;
    assert_accepted(judge_since(e, NULL));
    e->base_colors[INSIDE][1] = 110;
    assert_refused(judge_since(e, NULL), "base colour");
}

// Only this motion is accepted.
static void assert_motion(example *e, const oracle_frame *earlier, float right, float down)
{
    for (int i = 0; i < PIXELS; i++) {
        e->motion[i][0] = e->ids[i] ? right : 0;
        e->motion[i][1] = e->ids[i] ? down : 0;
    }
    assert_accepted(judge_since(e, earlier));
    for (int axis = 0; axis < 2; axis++) {
        e->motion[INSIDE][axis] += 0.01F;
        assert_refused(judge_since(e, earlier), "motion");
        e->motion[INSIDE][axis] -= 0.01F;
    }
}

static void follows_cameras_and_instances(void **state)
{
    example *e = *state;
    oracle_frame earlier = frame_of(e);
    oracle_instance was = e->instances[0];
    earlier.scene.instances = &was;
    assert_motion(e, NULL, 0, 0);
    assert_motion(e, &earlier, 0, 0);
    was.transform.position[1] = 2;
    assert_motion(e, &earlier, 0, -2);
    earlier.lens.eye.x = 1;
    assert_motion(e, &earlier, -1, -2);
    e->view.camera.jitter[0] = 0.25;
    assert_motion(e, &earlier, -0.75F, -2);
    e->instances[0].updates++;
    assert_motion(e, &earlier, -0.75F, 0);
    earlier.lens.eye.z = -5;
    assert_motion(e, &earlier, 0, 0);
}

static void follows_poses(void **state)
{
    example *e = *state;
    culet_mesh_desc mesh = *e->instances[0].mesh;
    mesh.targets = &(culet_morph_target){.positions = (const float[]){1, 0, 0, 1, 0, 0, 1, 0, 0}};
    mesh.joints = (const uint16_t[3]){0};
    mesh.weights = (const float[]){3, 3, 3};
    mesh.target_count = mesh.joint_count = mesh.influences = 1;
    e->instances[0].mesh = &mesh;
    oracle_frame earlier = frame_of(e);
    oracle_instance was = e->instances[0];
    earlier.scene.instances = &was;
    was.weights = (const float[]){1.5F};
    assert_motion(e, &earlier, 1.5F, 0);
    was.joints = (const float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0};
    assert_motion(e, &earlier, 1.5F, 1);
}

static const float BOX_CORNERS[] = {-2, -2, -1, 2, -2, -1, -2, 2, -1, 2, 2, -1,
                                    -2, -2, 1,  2, -2, 1,  -2, 2, 1,  2, 2, 1};
static const uint32_t BOX_FACES[] = {4, 5, 7, 4, 7, 6, 1, 0, 2, 1, 2, 3, 5, 1, 3, 5, 3, 7,
                                     0, 4, 6, 0, 6, 2, 6, 7, 3, 6, 3, 2, 0, 1, 5, 0, 5, 4};

static culet_mesh_desc box_faces(size_t first, uint32_t count)
{
    return (culet_mesh_desc){.positions = BOX_CORNERS,
                             .vertex_count = 8,
                             .indices = BOX_FACES + 6 * first,
                             .index_count = 6 * count};
}

// A box has lost its nearer half, and its cap fills the middle of the picture.
static int draw_cap(void **state)
{
    static culet_mesh_desc box;
    box = box_faces(0, 6);
    draw_example(state);
    example *e = *state;
    e->instances[0].mesh = &box;
    set_plane(e, 0, 0, 0, -1, -4);
    for (int i = 0; i < 4; i++)
        e->view.look.cap_color[i] = 1;
    for (int i = 0; i < PIXELS; i++)
        paint(e, i, i % SIDE >= 2 && i % SIDE < 6 && i / SIDE >= 2 && i / SIDE < 6);
    return 0;
}

static void refuses_a_wrong_cap(void **state)
{
    example *e = *state;
    oracle_verdict verdict = judge_since(e, NULL);
    assert_accepted(verdict);
    assert_int_equal(verdict.caps, PIXELS / 4);
    assert_int_equal(verdict.ambiguous, 0);
    paint(e, INSIDE, false);
    assert_refused(judge(e), "missing");
    paint(e, INSIDE, true);
    e->depth[INSIDE] = 4.001F;
    e->raw_depth[INSIDE] = 1 / e->depth[INSIDE];
    assert_refused(judge(e), "no surface");
    paint(e, INSIDE, true);
    e->normals[INSIDE][2] = -1;
    assert_refused(judge_since(e, NULL), "normal");
    paint(e, INSIDE + 1, true);
    assert_refused(judge(e), "no surface");
}

static void a_cap_is_still(void **state)
{
    example *e = *state;
    oracle_frame earlier = frame_of(e);
    oracle_instance was = e->instances[0];
    earlier.scene.instances = &was;
    was.transform.position[0] = 3;
    earlier.lens.eye.y = 1;
    assert_motion(e, &earlier, 0, 1);
}

static void knows_where_there_is_no_cap(void **state)
{
    example *e = *state;
    e->view.draw.no_caps = true;
    assert_refused(judge(e), "no surface");
    e->view.draw.no_caps = false;
    set_plane(e, 1, -1, 0, 0, 1); // the rays on the right have left by then
    assert_refused(judge(e), "no surface");
    set_plane(e, 1, 0, 0, 0, 0);
    e->instances[0].transform.basis[8] = 5;
    assert_accepted(judge(e));
    set_plane(e, 0, 0, 0, 1, 4); // it keeps the eye, which is in the box
    assert_refused(judge(e), "no surface");
    set_plane(e, 0, 0, 0, -1, -4);
    e->view.draw.solid_glass = true;
    e->instances[0].material.alpha_mode = CULET_ALPHA_BLEND;
    e->instances[0].material.base_color[3] = 0.5F;
    assert_refused(judge(e), "no surface");
}

static void a_solid_is_closed_by_its_parts(void **state)
{
    example *e = *state;
    const culet_mesh_desc lid = box_faces(0, 1), tray = box_faces(1, 5);
    e->instances[1] = e->instances[0];
    e->instances[0].mesh = &tray;
    e->instances[1].mesh = &lid;
    assert_refused(judge(e), "no surface");
    e->scene.count = 2;
    assert_accepted(judge(e));
    assert_int_equal(judge(e).compound_caps, PIXELS / 4);
    e->instances[1].id++;
    assert_refused(judge(e), "no surface");
    e->instances[1].id--;
    e->instances[1].transform.position[0] = 1;
    assert_refused(judge(e), "no surface");
}

static void a_solid_inside_out_must_be_two_sided(void **state)
{
    example *e = *state;
    uint32_t reversed[36];
    for (int i = 0; i < 36; i++)
        reversed[i] = BOX_FACES[35 - i];
    culet_mesh_desc room = box_faces(0, 6);
    room.indices = reversed;
    e->instances[0].mesh = &room;
    assert_refused(judge(e), "no surface");
    e->view.draw.two_sided = true;
    assert_accepted(judge(e));
}

// From inside the box, each pixel has the distance to the first of its walls.
static void judges_a_panorama(void **state)
{
    enum { WIDE = 64, HIGH = 32, AHEAD = WIDE * (HIGH / 2 - 3) + WIDE / 2 - 4 };
    static float raw_depth[WIDE * HIGH], depth[WIDE * HIGH];
    static uint32_t ids[WIDE * HIGH];
    example *e = *state;
    e->view = (culet_view_desc){.width = WIDE, .height = HIGH, .viewport = {0, 0, WIDE, HIGH}};
    e->view.draw.two_sided = true;
    e->view.camera = (culet_camera){{0.5, 0.25, -4},
                                    .forward = {0, 0, -1},
                                    .up = {0, 1, 0},
                                    .near_plane = 0.1,
                                    .panorama = true};
    for (int i = 0; i < WIDE * HIGH; i++) {
        int row = i / WIDE, column = i % WIDE;
        double around = ((column + 0.5) / WIDE - 0.5) * TURN, down = (row + 0.5) / HIGH * TURN / 2;
        vector ray = {sin(around) * sin(down), cos(down), cos(around) * sin(down)};
        depth[i] = (float)fmin(
            fmin((copysign(2, ray.x) - 0.5) / ray.x, (copysign(2, ray.y) - 0.25) / ray.y),
            1 / fabs(ray.z));
        raw_depth[i] = 0.1F / depth[i];
        ids[i] = ID;
    }
    const oracle_picture picture = {raw_depth, depth, ids};
    assert_accepted(oracle_judge(&e->scene, &e->view, &picture));
    depth[AHEAD] *= 1.01F;
    raw_depth[AHEAD] /= 1.01F;
    assert_refused(oracle_judge(&e->scene, &e->view, &picture), "no surface");
    depth[AHEAD] = INFINITY;
    raw_depth[AHEAD] = 0;
    ids[AHEAD] = 0;
    assert_refused(oracle_judge(&e->scene, &e->view, &picture), "missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(accepts_the_true_picture, draw_example),
        cmocka_unit_test_setup(refuses_one_wrong_pixel, draw_example),
        cmocka_unit_test_setup(excuses_only_what_is_close_to_an_edge, draw_example),
        cmocka_unit_test_setup(knows_which_side_shows, draw_example),
        cmocka_unit_test_setup(follows_a_face_that_ends_beside_the_eye, draw_example),
        cmocka_unit_test_setup(knows_what_is_hidden, draw_example),
        cmocka_unit_test_setup(follows_the_draw_options, draw_example),
        cmocka_unit_test_setup(reads_intrinsics_and_matrices, draw_example),
        cmocka_unit_test_setup(knows_what_is_cut_away, draw_example),
        cmocka_unit_test_setup(refuses_a_wrong_normal, draw_example),
        cmocka_unit_test_setup(a_stretch_turns_normals_the_other_way, draw_example),
        cmocka_unit_test_setup(refuses_a_wrong_base_color, draw_example),
        cmocka_unit_test_setup(follows_cameras_and_instances, draw_example),
        cmocka_unit_test_setup(follows_poses, draw_example),
        cmocka_unit_test_setup(refuses_a_wrong_cap, draw_cap),
        cmocka_unit_test_setup(a_cap_is_still, draw_cap),
        cmocka_unit_test_setup(knows_where_there_is_no_cap, draw_cap),
        cmocka_unit_test_setup(a_solid_is_closed_by_its_parts, draw_cap),
        cmocka_unit_test_setup(a_solid_inside_out_must_be_two_sided, draw_cap),
        cmocka_unit_test_setup(judges_a_panorama, draw_cap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
