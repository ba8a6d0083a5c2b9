// Picks, against rays that are cast at boxes on the CPU.
#include "checks.h"

#include <culet/culet_camera.h>
#include <culet/culet_pick.h>

enum { WIDTH = 40, HEIGHT = 30, BOXES = 2, NO_FACE = -1 };

// Of half size 1. Both have one id, so that a step between them is no edge of the object.
typedef struct box {
    double center[3], axes[3][3];
} box;

typedef struct cast {
    int face;
    double distance, position[3], normal[3], facing;
} cast;

static double dot3(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static cast cast_ray(const box boxes[BOXES], const culet_camera *camera, int x, int y)
{
    culet_ray ray;
    cast best = {.face = NO_FACE, .distance = INFINITY};
    assert_int_equal(culet_camera_ray(camera, WIDTH, HEIGHT, x + 0.5, y + 0.5, &ray, NULL), 0);
    for (int face = 0; face < 6 * BOXES; face++) {
        const box *b = &boxes[face / 6];
        cast c = {.face = face};
        double from[3], reach = 0;
        for (int i = 0; i < 3; i++) {
            c.normal[i] = b->axes[face % 3][i] * (face % 6 < 3 ? 1 : -1);
            from[i] = ray.origin[i] - b->center[i];
        }
        c.facing = -dot3(c.normal, ray.direction);
        c.distance = (dot3(c.normal, from) - 1) / c.facing;
        for (int i = 0; i < 3; i++) {
            from[i] += c.distance * ray.direction[i];
            c.position[i] = b->center[i] + from[i];
        }
        for (int i = 0; i < 3; i++)
            reach = fmax(reach, fabs(dot3(from, b->axes[i])));
        if (c.facing > 0 && reach < 1 + 1e-9 && c.distance > 0 && c.distance < best.distance)
            best = c;
    }
    return best;
}

static int face_at(cast casts[HEIGHT][WIDTH], int x, int y)
{
    return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT ? casts[y][x].face : NO_FACE;
}

// Whether the pixel's face goes on for two more pixels along two lines, of the four through it.
static bool shows_its_plane(cast casts[HEIGHT][WIDTH], int x, int y)
{
    const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    int lines = 0, face = casts[y][x].face;
    for (int i = 0; i < 4; i++) {
        int u = steps[i][0], v = steps[i][1];
        lines +=
            (face_at(casts, x + u, y + v) == face &&
             face_at(casts, x + 2 * u, y + 2 * v) == face) ||
            (face_at(casts, x - u, y - v) == face && face_at(casts, x - 2 * u, y - 2 * v) == face);
    }
    return lines >= 2;
}

static bool is_at_an_edge(cast casts[HEIGHT][WIDTH], int x, int y)
{
    bool differs = false;
    for (int i = 0; i < 9; i++)
        differs |= face_at(casts, x + i % 3 - 1, y + i / 3 - 1) != casts[y][x].face;
    return differs;
}

static void place_boxes(fixture *f, dice *d, double x, box boxes[BOXES], culet_instance *instances)
{
    for (int i = 0; i < BOXES; i++) {
        boxes[i] = (box){.center = {x + 1.3 * i - 0.5, 0.4 * i, -4 - 1.5 * i}};
        random_rotation(d, boxes[i].axes);
        float basis[9];
        for (int j = 0; j < 9; j++)
            basis[j] = (float)boxes[i].axes[j / 3][j % 3];
        culet_instance_desc desc = {f->cube, .basis = basis, .id = 0xFFFFFFFF};
        memcpy(desc.position, boxes[i].center, sizeof desc.position);
        assert_ok(f, culet_instances_create(f->renderer, &desc, 1, &instances[i]));
    }
}

static void assert_hit(const culet_hit *hit, const cast *expected, bool knows_normal)
{
    double tolerance = 2e-3 / expected->facing; // vertices snap to 1/256 of a pixel
    const double normal[3] = {hit->normal[0], hit->normal[1], hit->normal[2]};
    assert_int_equal(hit->id, 0xFFFFFFFF);
    assert_close(hit->distance, expected->distance, tolerance);
    assert_close(dot3(normal, normal), 1, 1e-3);
    for (int i = 0; i < 3; i++) {
        assert_close(hit->position[i], expected->position[i], tolerance);
        if (knows_normal)
            assert_close(normal[i], expected->normal[i], 0.01);
    }
}

// The pixels along creases, steps and silhouettes, in a viewport that is not at the origin.
static void pick_along_edges(fixture *f, dice *d, culet_camera camera, uint32_t outputs)
{
    static cast casts[HEIGHT][WIDTH];
    box boxes[BOXES];
    culet_instance instances[BOXES];
    place_boxes(f, d, camera.position[0], boxes, instances);
    const culet_view_desc desc = {.width = 60,
                                  .height = 40,
                                  .viewport = {11, 7, WIDTH, HEIGHT},
                                  .camera = camera,
                                  .look.no_shadows = true,
                                  .outputs = outputs};
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture p = picture_read(f, view, desc.width, desc.height);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        casts[i / WIDTH][i % WIDTH] = cast_ray(boxes, &camera, i % WIDTH, i / WIDTH);

    uint32_t normals = 0, strays = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        const cast *expected = &casts[y][x];
        if (expected->face == NO_FACE || !is_at_an_edge(casts, x, y))
            continue;
        culet_hit hit;
        assert_ok(f, culet_view_pick(f->renderer, view, (culet_area){x + 11, y + 7, 0, 0}, &hit));
        if (fabs(hit.distance - expected->distance) > 0.3) { // snapping has moved a silhouette
            strays++;
            continue;
        }
        bool knows_normal = outputs || shows_its_plane(casts, x, y);
        assert_hit(&hit, expected, knows_normal);
        assert_true(hit.x == x + 11U && hit.y == y + 7U);
        assert_true(hit.depth == p.depth[hit.y * desc.width + hit.x]);
        normals += knows_normal;
    }
    assert_true(normals > 40 && strays <= 1);
    picture_free(&p);
    assert_ok(f, culet_instances_destroy(f->renderer, instances, BOXES));
}

static void hits_are_right_next_to_edges(void **state)
{
    const culet_camera cameras[] = {
        {.position = {0}},
        {.position = {6e6, 0, 0}, .aspect = 1.1, .shift = {0.1, -0.2}, .jitter = {0.4, -0.3}},
        {.ortho_height = 4, .near_plane = -1, .far_plane = 20, .shift = {0.2}, .jitter = {0, 1}},
    };
    dice d = {1};
    for (size_t i = 0; i < COUNT_OF(cameras); i++)
        pick_along_edges(*state, &d, cameras[i], 0);
}

static void a_frames_normals_serve_for_the_thinnest_faces(void **state)
{
    dice d = {2};
    pick_along_edges(*state, &d, (culet_camera){0}, 1 << CULET_NORMALS);
}

// From inside a cube of half size 5, whose walls are squares. Its rows are curves on those.
static void a_panorama_is_picked_all_around(void **state)
{
    fixture *f = *state;
    for (int wall = 0; wall < 6; wall++) {
        int axis = wall % 3;
        float side = wall < 3 ? 1 : -1, basis[9] = {0};
        basis[(axis + 1) % 3] = 5, basis[3 + (axis + 2) % 3] = -5 * side, basis[6 + axis] = -side;
        culet_instance_desc desc = {f->square, .basis = basis, .id = (uint32_t)wall + 1};
        desc.position[axis] = 5 * side;
        assert_ok(f, culet_instances_create(f->renderer, &desc, 1, NULL));
    }
    const culet_view_desc desc = {
        .width = 64, .height = 32, .camera.panorama = true, .look.no_shadows = true};
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    for (int i = 0; i < 64 * 32; i += 11) {
        int x = i % 64, y = i / 64;
        double longitude = ((x + 0.5) / 64 - 0.5) * TURN,
               latitude = (0.5 - (y + 0.5) / 32) * TURN / 2;
        const double along[3] = {cos(latitude) * sin(longitude), sin(latitude),
                                 -cos(latitude) * cos(longitude)};
        int axis = fabs(along[0]) > fabs(along[1]) ? 0 : 1;
        axis = fabs(along[2]) > fabs(along[axis]) ? 2 : axis;
        culet_hit hit;
        assert_ok(f, culet_view_pick(f->renderer, view, (culet_area){x, y, 1, 1}, &hit));
        assert_int_equal(hit.id, axis + (along[axis] > 0 ? 1 : 4));
        assert_close(hit.depth, 5 / fabs(along[axis]), 1e-4);
        assert_close(hit.distance, hit.depth, 1e-6);
        for (int j = 0; j < 3; j++) {
            assert_close(hit.position[j], 5 * along[j] / fabs(along[axis]), 1e-4);
            assert_close(hit.normal[j], j == axis ? -copysign(1, along[j]) : 0, 1e-3);
        }
    }
}

// A unit of the world is a pixel, and y points down from the top left.
static culet_view_desc flat_view(void)
{
    return (culet_view_desc){.width = WIDTH,
                             .height = HEIGHT,
                             .camera = {.position = {WIDTH / 2.0, -HEIGHT / 2.0, 0},
                                        .ortho_height = HEIGHT,
                                        .far_plane = 20},
                             .look.no_shadows = true};
}

static culet_instance add_speck(fixture *f, uint32_t id, int x, int y, double depth)
{
    const culet_instance_desc desc = {f->square, .position = {x + 0.5, -y - 0.5, -depth}, .id = id};
    return add_scaled(f, desc, 0.4F, 0.4F, 1);
}

static void an_area_gives_the_hit_nearest_its_centre(void **state)
{
    fixture *f = *state;
    add_speck(f, 1, 0, 0, 5);
    add_speck(f, 2, 10, 10, 5);
    add_speck(f, 3, 14, 10, 4);
    add_speck(f, 4, WIDTH - 1, HEIGHT - 1, 5);
    const culet_view_desc desc = flat_view();
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    const struct {
        culet_area area;
        uint32_t id;
    } cases[] = {
        {{7, 6, 9, 9}, 2},
        {{9, 6, 9, 9}, 3},
        {{8, 6, 9, 9}, 3}, // a tie, to the nearer
        {{11, 9, 3, 3}, 0},
        {{11, 10, 0, 0}, 0},
        {{-4, -4, 5, 5}, 1},
        {{-4, -4, 4, 4}, 0},
        {{37, 27, 128, 128}, 4},
        {{WIDTH, 0, 9, 99}, 0},
        {{INT32_MAX, INT32_MIN, 9, 9}, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        culet_hit hit;
        assert_ok(f, culet_view_pick(f->renderer, view, cases[i].area, &hit));
        assert_int_equal(hit.id, cases[i].id);
        assert_close(hit.position[0], hit.id ? hit.x + 0.5 : 0, 1e-9);
        assert_close(hit.position[1], hit.id ? -0.5 - hit.y : 0, 1e-9);
        assert_close(hit.normal[2], hit.id ? 1 : 0, 1e-6); // a speck faces the eye
    }
}

static void the_normal_is_the_shading_one_only_while_that_is_made(void **state)
{
    fixture *f = *state;
    const culet_mesh_desc leaning = {.positions = (float[]){0, 0, 0, 0, -9, 0, 9, 0, 0},
                                     .normals = (float[]){3, 0, 4, 3, 0, 4, 3, 0, 4},
                                     .vertex_count = 3};
    add_scaled(f,
               (culet_instance_desc){culet_mesh_create(f->renderer, &leaning), .position[2] = -5},
               1, 1, 1);
    culet_view_desc desc = flat_view();
    culet_view view = culet_view_create(f->renderer, &desc);
    for (int frame = 0; frame < 3; frame++) {
        culet_hit hit;
        desc.outputs = frame == 1 ? 1 << CULET_NORMALS : 0;
        assert_ok(f, culet_view_update(f->renderer, view, &desc));
        assert_ok(f, culet_render(f->renderer, &view, 1));
        assert_ok(f, culet_view_pick(f->renderer, view, (culet_area){2, 2, 1, 1}, &hit));
        assert_close(hit.normal[0], frame == 1 ? 0.6 : 0, 1e-3);
        assert_close(hit.normal[2], frame == 1 ? 0.8 : 1, 1e-3);
    }
}

static void a_request_outlasts_its_picture(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    culet_instance speck = add_speck(f, 9, 3, 4, 5);
    const culet_view_desc desc = flat_view();
    const culet_area area = {3, 4, 1, 1};
    culet_view view = culet_view_create(r, &desc);
    assert_ok(f, culet_render(r, &view, 1));
    assert_ok(f, culet_view_update(r, view, &(culet_view_desc){.width = 7, .height = 5}));
    assert_ok(f, culet_instance_destroy(r, speck));
    culet_readback before = culet_view_request_pick(r, view, area);
    assert_ok(f, culet_render(r, &view, 1));
    culet_readback after = culet_view_request_pick(r, view, area);
    assert_false(CULET_IS_NULL(culet_view_request_pick(r, view, area))); // left to the renderer
    assert_ok(f, culet_view_destroy(r, view));

    culet_hit hit;
    assert_ok(f, culet_readback_take_pick(r, after, CULET_WAIT, &hit));
    assert_int_equal(hit.id, 0);
    assert_ok(f, culet_readback_take_pick(r, before, CULET_POLL, &hit));
    assert_int_equal(hit.id, 9);
    assert_close(hit.position[2], -5, 1e-5);
    assert_int_equal(culet_readback_take_pick(r, before, CULET_WAIT, &hit), CULET_ERROR_HANDLE);
}

static void misuse_is_refused(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const culet_error *error = culet_last_error(r);
    const culet_area area = {0};
    culet_view view = culet_view_create(r, &(culet_view_desc){0});
    culet_hit hit = {.id = 1};
    assert_refused(culet_view_pick(r, view, area, &hit), CULET_ERROR_ARGUMENT, error, "render it");
    assert_ok(f, culet_render(r, &view, 1));
    assert_ok(f, culet_view_pick(r, view, area, &hit)); // a view without pixels shows nothing
    assert_int_equal(hit.id, 0);
    assert_refused(culet_view_pick(r, view, (culet_area){0, 0, 1, CULET_MAX_PICK_SIZE + 1}, &hit),
                   CULET_ERROR_LIMIT, error, "1x129");
    assert_refused(culet_view_pick(r, view, area, NULL), CULET_ERROR_ARGUMENT, error, "NULL");
    assert_int_equal(culet_view_pick(r, (culet_view){0}, area, &hit), CULET_ERROR_HANDLE);
    assert_int_equal(culet_view_pick(NULL, view, area, &hit), CULET_ERROR_ARGUMENT);
    assert_true(CULET_IS_NULL(culet_view_request_pick(NULL, view, area)));

    culet_readback pick = culet_view_request_pick(r, view, area);
    assert_int_equal(culet_readback_take_pick(r, pick, CULET_WAIT, NULL), CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_readback_take_pick(NULL, pick, CULET_WAIT, &hit), CULET_ERROR_ARGUMENT);
    assert_refused(culet_readback_take(r, pick, CULET_WAIT, &hit, sizeof hit), CULET_ERROR_ARGUMENT,
                   error, "of a pick");
    assert_refused(
        culet_readback_take_pick(r, culet_view_request(r, view, CULET_IDS), CULET_WAIT, &hit),
        CULET_ERROR_ARGUMENT, error, "of a picture");
    assert_ok(f, culet_readback_take(r, pick, CULET_POLL, NULL, 0));
    assert_int_equal(culet_readback_take_pick(r, pick, CULET_WAIT, &hit), CULET_ERROR_HANDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(hits_are_right_next_to_edges),
        FIXTURE_TEST(a_frames_normals_serve_for_the_thinnest_faces),
        FIXTURE_TEST(the_normal_is_the_shading_one_only_while_that_is_made),
        FIXTURE_TEST(a_panorama_is_picked_all_around),
        FIXTURE_TEST(an_area_gives_the_hit_nearest_its_centre),
        FIXTURE_TEST(a_request_outlasts_its_picture),
        FIXTURE_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
