// Ambient occlusion, against rays that are cast at the true shapes.
#include "studio.h"

#include <string.h>

enum { MOST_PIXELS = 384 * 384, RAYS = 256 };

static const vector UP = {0, 1, 0};

// ---- Scenes -------------------------------------------------------------------------------------

// A floor at y = 0, and what is asked for of walls at x = 0 and z = 0 and a ball of radius 1.
typedef struct room {
    bool has_walls, has_ball;
    vector ball;
} room;

static void put_matt(studio *s, culet_mesh mesh, culet_transform where)
{
    put(s, mesh, surface(grey(0.02), 0, 1), where); // so dark that no light bounces back
}

static void put_wall(studio *s, vector middle, vector across, vector along, double size)
{
    culet_transform where = placed(middle, 1);
    store_floats(where.basis, times(across, size));
    store_floats(where.basis + 3, times(along, size));
    store_floats(where.basis + 6, times(cross(across, along), size));
    put_matt(s, s->quad, where);
}

static void build_at(studio *s, room r, vector origin, double scale)
{
    const vector x = {1, 0, 0};
    clear_instances(s);
    put_wall(s, origin, FORWARDS, x, 50 * scale);
    if (r.has_walls) {
        put_wall(s, origin, x, UP, 50 * scale);
        put_wall(s, origin, UP, FORWARDS, 50 * scale);
    }
    if (r.has_ball)
        put_matt(s, s->ball, placed(plus(origin, times(r.ball, scale)), scale));
}

static void build(studio *s, room r)
{
    build_at(s, r, grey(0), 1);
}

static const room FURNISHED = {true, true, {2.5, 1, 2.5}};
static const vector EYE = {7, 4, 8}, TARGET = {1, 0.5, 1};

// ---- What is drawn ------------------------------------------------------------------------------

// The share of the light that each pixel keeps.
typedef struct shares {
    float of[MOST_PIXELS];
} shares;

static shares found, other;

static void read_light(studio *s, bool occludes, float (*light)[4])
{
    culet_view view = s->views.views[CULET_MODE_OCCLUSION];
    s->views.desc.look.no_ambient_occlusion = !occludes;
    if (occludes) {
        shoot(s);
    } else {
        assert_ok(s->f, culet_view_update(s->renderer, view, &s->views.desc));
        assert_ok(s->f, culet_render(s->renderer, &view, 1));
    }
    assert_ok(s->f,
              culet_view_read(s->renderer, view, CULET_LINEAR, light, MOST_PIXELS * sizeof *light));
}

static void measure(studio *s, shares *kept)
{
    static float without[MOST_PIXELS][4], with[MOST_PIXELS][4];
    set_daylight(s, (beam){UP, grey(0)}, grey(1));
    read_light(s, false, without);
    read_light(s, true, with);
    for (uint32_t i = 0; i < s->shot.width * s->shot.height; i++)
        kept->of[i] = without[i][0] > 0 ? with[i][0] / without[i][0] : 1;
}

static double share_at(const studio *s, const shares *kept, pixel p)
{
    return kept->of[p.y * s->shot.width + p.x];
}

static double least_share(const studio *s, const shares *kept)
{
    double least = 1;
    for (EACH_PIXEL(s, p))
        least = fmin(least, share_at(s, kept, p));
    return least;
}

static void use_parallel_rays(studio *s, double height)
{
    culet_camera *camera = &s->views.desc.camera;
    camera->fov_y = 0;
    camera->ortho_height = height;
    camera->far_plane = 100 * height;
}

// ---- What rays find -----------------------------------------------------------------------------

static double distance_to_plane(double height, double rise)
{
    return rise < 0 ? fmax(height, 0) / -rise : INFINITY;
}

static double distance_to_room(room r, vector from, vector way)
{
    double nearest = distance_to_plane(from.y, way.y);
    if (r.has_walls)
        nearest =
            fmin(nearest, fmin(distance_to_plane(from.x, way.x), distance_to_plane(from.z, way.z)));
    vector to_ball = minus(r.ball, from);
    double along = dot(to_ball, way), inside = 1 - dot(to_ball, to_ball) + along * along;
    return r.has_ball && along > 0 && inside > 0 ? fmin(nearest, along - sqrt(inside)) : nearest;
}

// Of a pixel of the floor or a wall. What a ray meets counts less with distance, down to nothing.
static double cast_share(const studio *s, room r, pixel p)
{
    const culet_camera *camera = &s->views.desc.camera;
    const vector normals[] = {UP, FORWARDS, {1, 0, 0}};
    vector normal = normals[id_at(s, p) - 1], across = normals[id_at(s, p) % 3];
    vector point = point_at(s, p), sight = minus(point, VECTOR_OF(camera->position));
    double radius =
        0.3 * (camera->ortho_height > 0 ? camera->ortho_height : sqrt(dot(sight, sight)));
    double lost = 0;
    for (int i = 0; i < RAYS; i++) {
        double aside = sqrt((i + 0.5) / RAYS), angle = i * PI * (3 - sqrt(5));
        vector level = plus(times(across, cos(angle)), times(cross(normal, across), sin(angle)));
        vector way = plus(times(level, aside), times(normal, sqrt(1 - aside * aside)));
        lost += fmax(1 - pow(distance_to_room(r, point, way) / radius, 2), 0);
    }
    return 1 - lost / RAYS;
}

// In a third of the pixels, out to the picture's edges.
static void assert_as_cast(studio *s, room r, double mean_error, double worst_error)
{
    measure(s, &found);
    double sum = 0, worst = 0, darkest = 1;
    uint32_t count = 0;
    for (EACH_PIXEL(s, p)) {
        if ((p.x + p.y) % 3 != 0 || id_at(s, p) == 0 || id_at(s, p) > (r.has_walls ? 3U : 1U))
            continue;
        double wanted = cast_share(s, r, p), error = fabs(share_at(s, &found, p) - wanted);
        worst = fmax(worst, error);
        darkest = fmin(darkest, wanted);
        sum += wanted < 1 ? error : 0;
        count += wanted < 1;
    }
    assert_true(darkest < 0.6);
    assert_true(sum / count < mean_error && worst < worst_error);
}

// ---- The tests ----------------------------------------------------------------------------------

static void corners_are_as_rays_find_them(void **state)
{
    studio *s = *state;
    const room empty = {.has_walls = true};
    s->views.desc.width = s->views.desc.height = 256;
    build(s, empty);
    look_at(s, EYE, TARGET);
    assert_as_cast(s, empty, 0.04, 0.2);
    use_parallel_rays(s, 6);
    assert_as_cast(s, empty, 0.04, 0.2);
}

static void a_ball_darkens_the_floor_as_rays_find(void **state)
{
    studio *s = *state;
    const room open = {.has_ball = true, .ball = UP};
    s->views.desc.width = s->views.desc.height = 256;
    build(s, open);
    look_at(s, (vector){1, 2.5, 6}, UP);
    assert_as_cast(s, open, 0.05, 0.3);
}

static double random_between(double low, double high)
{
    static uint64_t bits = 11;
    bits = bits * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ldexp((double)(bits >> 11), -53);
}

static void flat_and_convex_surfaces_get_none(void **state)
{
    studio *s = *state;
    for (int round = 0; round < 24; round++) {
        double scale = pow(10, random_between(-4, 5)), away = pow(10, random_between(0.5, 2.5));
        double turn = random_between(0, TURN), rise = pow(10, random_between(-2, 0.5));
        if (round % 3 == 0) {
            build_at(s, (room){0}, grey(0), scale * away);
        } else {
            clear_instances(s);
            put_matt(s, round % 3 == 1 ? s->ball : s->f->cube, placed(grey(0), scale));
        }
        look_at(s, times(unit((vector){cos(turn), rise, sin(turn)}), scale * away), grey(0));
        s->views.desc.camera.near_plane = scale / 100;
        s->views.desc.camera.fov_y = random_between(2, 5) / away;
        if (round % 4 == 0)
            use_parallel_rays(s, scale * 4);
        measure(s, &found);
        assert_true(picture_count(&s->shot, 1) > SIZE / 2);
        assert_true(least_share(s, &found) == 1);
    }
}

static void what_is_well_in_front_leaves_no_halo(void **state)
{
    studio *s = *state;
    build(s, (room){.has_ball = true, .ball = {0, 6, 0}});
    look_at(s, (vector){0, 11, 1}, grey(0));
    measure(s, &found);
    assert_true(picture_count(&s->shot, 2) > SIZE && least_share(s, &found) == 1);
}

static void lines_occlude_nothing(void **state)
{
    studio *s = *state;
    culet_mesh_desc wires = ball_desc();
    wires.topology = CULET_LINES;
    build(s, (room){0});
    put_matt(s, new_mesh(s, wires), placed(UP, 1));
    look_at(s, EYE, UP);
    measure(s, &found);
    assert_true(picture_count(&s->shot, 2) > SIZE);
    for (EACH_PIXEL(s, p))
        assert_true(share_at(s, &found, p) == 1);
}

static void units_and_places_change_nothing(void **state)
{
    studio *s = *state;
    const struct {
        vector origin;
        double scale;
    } rooms[] = {{{0, 0, 0}, 1}, {{0, 0, 0}, 1e-9}, {{0, 0, 0}, 1e9}, {{6e6, -2e6, 1e6}, 1}};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        double scale = rooms[i].scale;
        build_at(s, FURNISHED, rooms[i].origin, scale);
        look_at(s, plus(rooms[i].origin, times(EYE, scale)),
                plus(rooms[i].origin, times(TARGET, scale)));
        s->views.desc.camera.near_plane = scale / 10;
        measure(s, i == 0 ? &other : &found);
        uint32_t changed = 0;
        for (EACH_PIXEL(s, p))
            changed += i > 0 && fabs(share_at(s, &found, p) - share_at(s, &other, p)) > 0.01;
        assert_uint_in_range(changed, 0, 8);
    }
    assert_true(least_share(s, &other) < 0.7);
}

static bool is_amid_one_surface(const studio *s, pixel p, uint32_t reach)
{
    if (p.x < reach || p.y < reach || p.x + reach >= s->shot.width || p.y + reach >= s->shot.height)
        return false;
    bool is_one = true;
    for (uint32_t i = 0; i < 9; i++)
        is_one &= id_at(s, (pixel){p.x - reach + i % 3 * reach, p.y - reach + i / 3 * reach}) ==
                  id_at(s, p);
    return is_one;
}

static void a_large_picture_is_smooth_and_like_a_small_one(void **state)
{
    enum { SMALL = 192, TIMES = 2 };
    studio *s = *state;
    build(s, FURNISHED);
    look_at(s, EYE, TARGET);
    s->views.desc.width = s->views.desc.height = SMALL;
    measure(s, &other);
    s->views.desc.width = s->views.desc.height = SMALL * TIMES;
    measure(s, &found);

    double unlike = 0, bends = 0, worst_bend = 0;
    uint32_t count = 0;
    for (EACH_PIXEL(s, p)) {
        double own = share_at(s, &found, p);
        if (own == 1 || !is_amid_one_surface(s, p, 4))
            continue;
        double around = 0;
        for (uint32_t i = 0; i < 4; i++)
            around += share_at(s, &found, (pixel){p.x - 2 + i % 2 * 4, p.y - 2 + i / 2 * 4}) / 4;
        unlike += fabs(own - other.of[p.y / TIMES * SMALL + p.x / TIMES]);
        bends += fabs(own - around);
        worst_bend = fmax(worst_bend, fabs(own - around));
        count++;
    }
    assert_true(count > 10000);
    assert_double_equal(unlike / count, 0, 0.015);
    assert_double_equal(bends / count, 0, 0.003);
    assert_double_equal(worst_bend, 0, 0.05);
}

static void a_panorama_has_no_seams(void **state)
{
    studio *s = *state;
    build(s, FURNISHED);
    look_at(s, (vector){4, 1.5, 4.5}, (vector){4, 1.5, 0}); // the corner is just beside a seam
    s->views.desc.camera.fov_y = 0;
    s->views.desc.camera.panorama = true;
    s->views.desc.width = 768;
    s->views.desc.height = 192;
    measure(s, &found);
    double step = 0;
    for (pixel p = {3 * 768 / 8, 0}; p.y < 192; p.y++) {
        pixel left = {p.x - 1, p.y};
        if (id_at(s, p) == id_at(s, left))
            step = fmax(step, fabs(share_at(s, &found, p) - share_at(s, &found, left)));
    }
    assert_true(least_share(s, &found) < 0.7);
    assert_double_equal(step, 0, 0.08);
}

static void each_picture_of_a_batch_is_that_of_a_view(void **state)
{
    enum { COUNT = 5, WIDTH = 45, HEIGHT = 30, BYTES = WIDTH * HEIGHT * 4 };
    studio *s = *state;
    build(s, FURNISHED);
    set_daylight(s, (beam){UP, grey(0)}, grey(5));
    s->views.desc.width = WIDTH;
    s->views.desc.height = HEIGHT;
    s->views.desc.look.no_ambient_occlusion = false;
    culet_camera cameras[COUNT];
    static uint8_t alone[COUNT][BYTES];
    for (int i = 0; i < COUNT; i++) {
        look_at(s, (vector){4 + i, 1 + i, 8 - i}, TARGET);
        if (i == 2)
            use_parallel_rays(s, 5);
        cameras[i] = s->views.desc.camera;
        shoot(s);
        memcpy(alone[i], s->shot.rgba, BYTES);
    }
    culet_batch_desc desc = {
        .width = WIDTH, .height = HEIGHT, .capacity = COUNT, .look = s->views.desc.look};
    culet_batch batch = culet_batch_create(s->renderer, &desc);
    const void *together;
    assert_ok(s->f, culet_batch_render(s->renderer, batch, cameras, COUNT));
    assert_ok(s->f, culet_batch_map(s->renderer, batch, CULET_RGBA8, CULET_WAIT, &together));
    assert_memory_equal(together, alone, sizeof alone);
    assert_ok(s->f, culet_batch_destroy(s->renderer, batch));
}

static uint32_t count_passes(studio *s, bool occludes)
{
    s->views.desc.look.no_ambient_occlusion = !occludes;
    shoot(s);
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->shot.stats.pass_count; i++)
        count += strstr(s->shot.stats.passes[i].name, "ambient") != NULL;
    return count;
}

static void it_leaves_sunlight_alone_and_has_no_passes_when_off(void **state)
{
    studio *s = *state;
    build(s, FURNISHED);
    look_at(s, EYE, TARGET);
    set_daylight(s, (beam){unit(grey(1)), grey(20)}, grey(0));
    assert_int_equal(count_passes(s, true), 3);
    assert_int_equal(count_passes(s, false), 0);
    assert_alike(s, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(corners_are_as_rays_find_them),
        STUDIO_TEST(a_ball_darkens_the_floor_as_rays_find),
        STUDIO_TEST(flat_and_convex_surfaces_get_none),
        STUDIO_TEST(what_is_well_in_front_leaves_no_halo),
        STUDIO_TEST(lines_occlude_nothing),
        STUDIO_TEST(units_and_places_change_nothing),
        STUDIO_TEST(a_large_picture_is_smooth_and_like_a_small_one),
        STUDIO_TEST(a_panorama_has_no_seams),
        STUDIO_TEST(each_picture_of_a_batch_is_that_of_a_view),
        STUDIO_TEST(it_leaves_sunlight_alone_and_has_no_passes_when_off),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
