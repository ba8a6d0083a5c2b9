// Balls in a room, whose shadows are found by casting rays.
#include "lamps.h"

#include <stdlib.h>
#include <string.h>

enum { ROOM_ID = 1, BALLS = 7, PICTURE_SIZE = 128 };

#define PENUMBRA 0.045 // radians, as the light sees it: any shade will do so near a shadow's edge

static const vector HALF_ROOM = {5, 3, 5};

// It is given in its own units. Its walls have no thickness, and the camera is in a corner.
typedef struct room {
    studio *s;
    vector site;
    double scale;
    uint32_t count;
    vector centers[BALLS];
    double radii[BALLS];
    culet_light_desc lamp;
    culet_light light;
} room;

static vector in_world(const room *r, vector point)
{
    return plus(r->site, times(point, r->scale));
}

static culet_transform box_at(vector center, vector half)
{
    return (culet_transform){{center.x, center.y, center.z},
                             {(float)half.x, 0, 0, 0, (float)half.y, 0, 0, 0, (float)half.z}};
}

static culet_material_desc plaster(void)
{
    culet_material_desc desc = chalk();
    desc.double_sided = true;
    return desc;
}

static room room_at(studio *s, vector site, double scale)
{
    void *state = s;
    studio_reset(&state);
    room r = {.s = s, .site = site, .scale = scale};
    put(s, s->f->cube, plaster(), box_at(site, times(HALF_ROOM, scale)));
    look_at(s, in_world(&r, (vector){4.5, 2, 4.7}), site);
    s->views.desc.camera.near_plane *= scale;
    s->views.desc.camera.fov_y = 1.4;
    s->views.desc.width = s->views.desc.height = PICTURE_SIZE;
    s->views.desc.look.no_shadows = false;
    r.lamp = lamp_at(site, 20 * scale * scale, 0);
    r.lamp.casts_shadows = true;
    r.light = new_light(s, r.lamp);
    return r;
}

static void add_ball(room *r, vector center, double radius)
{
    put(r->s, r->s->ball, chalk(), placed(in_world(r, center), radius * r->scale));
    r->centers[r->count] = center;
    r->radii[r->count++] = radius;
}

static void update_lamp(const room *r)
{
    assert_ok(r->s->f, culet_light_update(r->s->renderer, r->light, &r->lamp));
}

// The angle by which the way from the light to a point misses all balls. Negative if it hits one.
static double clearance(const room *r, vector point)
{
    vector light = times(minus(VECTOR_OF(r->lamp.position), r->site), 1 / r->scale);
    double least = INFINITY;
    for (uint32_t i = 0; i < r->count; i++) {
        vector to_ball = minus(r->centers[i], light);
        double angle = acos(fmin(dot(unit(to_ball), unit(minus(point, light))), 1));
        least = fmin(least, angle - asin(r->radii[i] / length(to_ball)));
    }
    return least;
}

// Of the wall that a point lies on; zero within two texels of a corner, which the filter spans.
static vector wall_normal(vector point)
{
    const double near = 0.12;
    vector normal = {HALF_ROOM.x - fabs(point.x) < near ? -copysign(1, point.x) : 0,
                     HALF_ROOM.y - fabs(point.y) < near ? -copysign(1, point.y) : 0,
                     HALF_ROOM.z - fabs(point.z) < near ? -copysign(1, point.z) : 0};
    return dot(normal, normal) == 1 ? normal : grey(0);
}

// Shoots, and judges the walls. Returns how many of their pixels a ball keeps light from.
static uint32_t judge(const room *r)
{
    studio *s = r->s;
    const culet_material_desc material = chalk();
    uint32_t dark = 0;
    shoot(s);
    for (EACH_PIXEL(s, p)) {
        vector point = times(minus(point_at(s, p), r->site), 1 / r->scale);
        vector normal = wall_normal(point);
        if (id_at(s, p) != ROOM_ID || length(normal) == 0)
            continue;
        beam light = beam_at(&r->lamp, point_at(s, p));
        vector lit = reflected(&material, normal, to_eye_at(s, p), light);
        double angle = clearance(r, point);
        if (angle < -PENUMBRA) {
            assert_color(s, p, 1, grey(0));
            dark += lit.x > 0.005;
        } else if (angle > PENUMBRA) {
            assert_color(s, p, 3, lit);
        }
    }
    return dark;
}

void lamp_shadows_are_those_of_rays(void **state)
{
    static const struct {
        double scale, distance, range;
        float angle; // of a spot
    } cases[] = {{1, 0, 0, 0},    {1, 0, 12, 0.9F},   {1, 0, 0, 1.5F},
                 {1, 6e6, 14, 0}, {0.01, 0, 0, 2.6F}, {300, 0, 20, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dice d = {i + 1};
        room r =
            room_at(*state, times((vector){0.6, 0.64, -0.48}, cases[i].distance), cases[i].scale);
        vector light = within_box(&d, grey(-0.5), grey(0.5));
        add_ball(&r, plus(light, grey(-0.9)), 0.4);
        while (r.count < BALLS)
            add_ball(&r, plus(light, times(unit(within_box(&d, grey(-1), grey(1))), 1.6)),
                     between(&d, 0.2, 0.45));
        store_doubles(r.lamp.position, in_world(&r, light));
        store_floats(r.lamp.direction, within_box(&d, grey(-1), grey(-0.4)));
        r.lamp.range = (float)(cases[i].range * r.scale);
        r.lamp.kind = cases[i].angle > 0 ? CULET_LIGHT_SPOT : CULET_LIGHT_POINT;
        r.lamp.outer_angle = fmaxf(cases[i].angle, 0.1F);
        update_lamp(&r);
        assert_true(judge(&r) > 20);
    }
}

void grazing_lamplight_leaves_no_acne(void **state)
{
    room r = room_at(*state, grey(0), 1);
    studio *s = r.s;
    r.lamp.position[1] = HALF_ROOM.y - 0.3;
    update_lamp(&r);
    shoot(s);
    s->views.desc.look.no_shadows = true;
    shoot(s);
    for (EACH_PIXEL(s, p))
        if (length(wall_normal(point_at(s, p))) > 0)
            assert_true(abs(bytes_at(&s->shot, p)[0] - bytes_at(&s->before, p)[0]) <= 1);
    assert_true(bytes_at(&s->shot, (pixel){PICTURE_SIZE / 2, 2})[0] > 50);
}

static uint32_t count_lit(const studio *s)
{
    uint32_t lit = 0;
    for (EACH_PIXEL(s, p))
        lit += bytes_at(&s->shot, p)[0] > 2;
    return lit;
}

// Any gap between two faces would show on the walls.
void no_lamplight_leaves_a_closed_box(void **state)
{
    room r = room_at(*state, grey(0), 1);
    dice d = {3};
    put(r.s, r.s->f->cube, plaster(), box_at(grey(0), (vector){0.7, 0.5, 0.6}));
    for (int i = 0; i < 3; i++) {
        store_doubles(r.lamp.position, within_box(&d, grey(-0.3), grey(0.3)));
        store_floats(r.lamp.direction, within_box(&d, grey(-1), grey(1)));
        update_lamp(&r);
        shoot(r.s);
        assert_int_equal(count_lit(r.s), 0);
    }
    r.lamp.casts_shadows = false;
    update_lamp(&r);
    shoot(r.s);
    assert_true(count_lit(r.s) > PICTURE_SIZE * PICTURE_SIZE / 2);
    r.s->views.desc.look.lamp_shadows = true;
    shoot(r.s);
    assert_int_equal(count_lit(r.s), 0);
}

static bool has_drawn_maps(const studio *s)
{
    const culet_stats *stats = &s->shot.stats;
    for (uint32_t i = 0; i < stats->pass_count; i++)
        if (strcmp(stats->passes[i].name, "shadows") == 0)
            return true;
    return false;
}

// Two of the modes that are compared keep no maps.
void lamp_shadows_follow_every_change(void **state)
{
    room r = room_at(*state, grey(0), 1);
    studio *s = r.s;
    add_ball(&r, (vector){-1.5, -0.5, 0}, 0.6);
    assert_true(judge(&r) > 100);
    assert_true(has_drawn_maps(s));

    r.lamp.color[1] /= 2;
    update_lamp(&r);
    s->views.desc.camera.position[1] -= 1;
    assert_true(judge(&r) > 100);
    assert_false(has_drawn_maps(s));

    r.lamp.position[2] = 0.7;
    update_lamp(&r);
    assert_true(judge(&r) > 100);
    for (int step = 0; step < 2; step++) {
        r.centers[0].z -= 0.8;
        const culet_transform moved = placed(r.centers[0], r.radii[0]);
        assert_ok(s->f, culet_instance_move(s->renderer, s->instances[1], &moved));
        assert_true(judge(&r) > 0);
    }

    const double above_ball[4] = {0, 1, 0, -0.2};
    memcpy(s->views.desc.draw.clip_planes[0], above_ball, sizeof above_ball);
    s->views.desc.draw.no_caps = true;
    r.count = 0;
    judge(&r);
}

// All are shut in a box. The furthest, which is red, shines through it once there are too many.
void the_nearest_lights_have_shadows(void **state)
{
    room r = room_at(*state, grey(0), 1);
    studio *s = r.s;
    s->views.desc.width = s->views.desc.height = 32;
    put(s, s->f->cube, plaster(), box_at(grey(0), grey(1)));
    r.lamp.kind = CULET_LIGHT_SPOT;
    r.lamp.color[1] = r.lamp.color[2] = 0;
    update_lamp(&r);
    culet_light_desc blue = r.lamp;
    store_floats(blue.color, (vector){0, 0, 20});
    store_doubles(blue.position, grey(0.5));
    for (int i = 1; i < CULET_MAX_SHADOWED_LIGHTS; i++)
        new_light(s, blue);
    culet_light_desc unseen = lamp_at((vector){6, 3, 6.2}, 1, 1); // near, but behind the camera
    unseen.casts_shadows = true;
    culet_light last = culet_light_create(s->renderer, &unseen);
    for (int is_past = 0; is_past <= 1; is_past++) {
        assert_ok(s->f, culet_light_update(s->renderer, last, is_past ? &blue : &unseen));
        shoot(s);
        assert_int_equal(count_lit(s) > 0, is_past);
        for (EACH_PIXEL(s, p))
            assert_int_equal(bytes_at(&s->shot, p)[2], 0);
    }
    assert_ok(s->f, culet_light_destroy(s->renderer, last));
}

void batches_and_worlds_are_lit_as_views_alone(void **state)
{
    enum { CAMERAS = 6, WORLDS = 3, SIDE = 48, BYTES = SIDE * SIDE * 4 };
    room r = room_at(*state, grey(0), 1);
    studio *s = r.s;
    dice d = {5};
    add_ball(&r, (vector){-1.5, -0.5, 0}, 0.6);
    const culet_instance_desc apart = {.mesh = s->ball, .position = {0, -2, -1}, .world = 1};
    s->instances[s->instance_count++] = culet_instance_create(s->renderer, &apart);
    for (uint32_t i = 0; i < 50; i++) {
        culet_light_desc lamp = lamp_at(within_box(&d, grey(-2.8), grey(2.8)), 1, 1.0 + i % 5);
        lamp.world = i < 40 ? 2 : i % 2;
        lamp.casts_shadows = i >= 46;
        new_light(s, lamp);
    }
    culet_camera cameras[CAMERAS];
    for (uint32_t i = 0; i < CAMERAS; i++) {
        look_at(s, within_box(&d, (vector){3, -2, -4}, (vector){4, 2, 4}), grey(0));
        cameras[i] = s->views.desc.camera;
        cameras[i].world = i % WORLDS;
    }
    const culet_batch_desc desc = {
        .width = SIDE, .height = SIDE, .capacity = CAMERAS, .look = s->views.desc.look};
    culet_batch batch = culet_batch_create(s->renderer, &desc);
    const void *pixels;
    assert_ok(s->f, culet_batch_render(s->renderer, batch, cameras, CAMERAS));
    assert_ok(s->f, culet_batch_map(s->renderer, batch, CULET_RGBA8, CULET_WAIT, &pixels));
    s->views.desc.width = s->views.desc.height = SIDE;
    for (size_t i = 0; i < CAMERAS; i++) {
        s->views.desc.camera = cameras[i];
        shoot(s);
        assert_true(count_lit(s) > SIDE * SIDE / 2);
        assert_memory_equal((const char *)pixels + i * BYTES, s->shot.rgba, BYTES);
    }
    assert_ok(s->f, culet_batch_destroy(s->renderer, batch));
}

// The sun's. The leg is a pixel wide, and the camera looks down on it and its shadow.
void a_thin_leg_casts_from_its_foot(void **state)
{
    studio *s = *state;
    const double width = 2.0 / SIZE, middle = width / 2;
    put(s, s->quad, chalk(), placed(grey(0), 1));
    put(s, s->f->cube, chalk(),
        box_at((vector){middle, middle, 0.4}, (vector){middle, middle, 0.4}));
    set_daylight(s, (beam){unit((vector){-1, 0, 1}), grey(3)}, grey(0));
    s->views.desc.look.no_shadows = false;
    shoot(s);
    double lit = linear_of_byte(bytes_at(&s->shot, (pixel){MIDDLE, MIDDLE + 8})[0]);
    assert_true(lit > 0.3);
    for (uint32_t x = MIDDLE + 1; x < MIDDLE + 8; x++)
        assert_true(linear_of_byte(bytes_at(&s->shot, (pixel){x, MIDDLE - 1})[0]) < 0.4 * lit);
}
