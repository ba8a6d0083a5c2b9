// Many lights over a floor, against a sum over every one of them.
#include "lamps.h"

enum { MOST_LAMPS = 1300 }; // more than one block

static const vector UP = {0, 1, 0};

typedef struct lamp_crowd {
    uint32_t count;
    culet_light_desc descs[MOST_LAMPS];
    culet_light lights[MOST_LAMPS];
} lamp_crowd;

static void add_lamp(studio *s, lamp_crowd *crowd, culet_light_desc desc)
{
    crowd->descs[crowd->count] = desc;
    crowd->lights[crowd->count] = culet_light_create(s->renderer, &desc);
    assert_false(CULET_IS_NULL(crowd->lights[crowd->count++]));
}

static void remove_lamps(studio *s, lamp_crowd *crowd, uint32_t kept)
{
    while (crowd->count > kept)
        assert_ok(s->f, culet_light_destroy(s->renderer, crowd->lights[--crowd->count]));
}

// Each is bright up to the end of its range, so that cutting any of it off would show.
static culet_light_desc random_lamp(dice *d, vector site, double scale, double share)
{
    double range = scale * between(d, 0.5, 5);
    vector place = times(within_box(d, (vector){-20, 0, -30}, (vector){20, 0, 10}), scale);
    place.y = range * between(d, 0.3, 0.9);
    culet_light_desc desc = lamp_at(plus(site, place), 0, range);
    store_floats(desc.color, times(within_box(d, grey(0), grey(share)), range * range));
    store_floats(desc.direction, within_box(d, grey(-1), (vector){1, 0.3, 1}));
    desc.kind = one_in(d, 2) ? CULET_LIGHT_SPOT : CULET_LIGHT_POINT;
    desc.outer_angle = (float)between(d, 0.2, 2.5);
    desc.inner_angle = desc.outer_angle * 0.7F;
    return desc;
}

// Where a pixel's ray meets the floor. Depth is not exact enough for the edge of a distant spot.
static vector point_on_floor(const studio *s, pixel p, double height, vector *to_eye)
{
    const culet_camera *camera = &s->views.desc.camera;
    vector forward = unit(VECTOR_OF(camera->forward));
    vector right = unit(cross(forward, VECTOR_OF(camera->up)));
    vector pixels = plus(times(right, camera->shift[0] * s->shot.width),
                         times(cross(right, forward), camera->shift[1] * s->shot.height));
    vector near = plus(point_at(s, p), times(pixels, pixel_size_at(s, p)));
    *to_eye =
        camera->ortho_height > 0 ? to_eye_at(s, p) : unit(minus(VECTOR_OF(camera->position), near));
    return plus(near, times(*to_eye, (height - near.y) / to_eye->y));
}

static void judge_floor(studio *s, const lamp_crowd *crowd, double height, double alpha)
{
    const culet_material_desc material = chalk();
    uint32_t lit = 0;
    for (EACH_PIXEL(s, p)) {
        if (!id_at(s, p))
            continue;
        vector to_eye;
        vector point = point_on_floor(s, p, height, &to_eye);
        vector sum = grey(0);
        for (uint32_t i = 0; i < crowd->count; i++) {
            beam light = beam_at(&crowd->descs[i], point);
            if (length(light.illuminance) > 0)
                sum = plus(sum, reflected(&material, UP, to_eye, light));
        }
        assert_color(s, p, 1.5, times(sum, alpha));
        lit += sum.x > 0.01 && sum.x < 1;
    }
    assert_true(lit > 30);
}

void culled_lights_give_what_all_lights_do(void **state)
{
    static const struct {
        uint32_t lamps;
        double scale, distance, ortho_height, shift;
    } cases[] = {{60, 1, 0, 0, 0},      {MOST_LAMPS, 1, 0, 0, 0}, {200, 1, 0, 30, 0},
                 {200, 1, 6e6, 0, 0.3}, {200, 0.01, 0, 0, -0.4},  {200, 0.3, 6e6, 12, 0.2}};
    static lamp_crowd crowd;
    studio *s = *state;
    s->views.desc.width = 100;
    s->views.desc.height = 70;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dice d = {i + 1};
        double scale = cases[i].scale;
        vector site = times((vector){0.6, 0.64, -0.48}, cases[i].distance);
        clear_instances(s);
        put(s, s->quad, chalk(), floor_at(site, 40 * scale));
        while (crowd.count < cases[i].lamps - 2)
            add_lamp(s, &crowd, random_lamp(&d, site, scale, fmin(100.0 / cases[i].lamps, 0.5)));
        add_lamp(s, &crowd, lamp_at(plus(site, times(UP, 9 * scale)), 0.2 * scale * scale, 0));
        culet_light_desc parallel = lamp_at(grey(0), 0.003, 1);
        parallel.kind = CULET_LIGHT_DIRECTIONAL;
        add_lamp(s, &crowd, parallel);

        vector eye = within_box(&d, (vector){-6, 2, 4}, (vector){6, 5, 9});
        look_at(s, plus(site, times(eye, scale)), site);
        culet_camera *camera = &s->views.desc.camera;
        camera->near_plane *= scale;
        camera->ortho_height = cases[i].ortho_height * scale;
        camera->far_plane = 100 * scale;
        camera->shift[0] = cases[i].shift;
        camera->shift[1] = -cases[i].shift / 2;
        shoot(s);
        judge_floor(s, &crowd, site.y, 1);
        remove_lamps(s, &crowd, 0);
    }
}

void lights_out_of_range_change_nothing(void **state)
{
    static lamp_crowd crowd;
    studio *s = *state;
    dice d = {7};
    put(s, s->quad, chalk(), floor_at(grey(0), 40));
    look_at(s, (vector){0, 4, 8}, grey(0));
    for (int i = 0; i < 40; i++)
        add_lamp(s, &crowd, random_lamp(&d, grey(0), 1, 0.5));
    shoot(s);
    while (crowd.count < MOST_LAMPS)
        add_lamp(s, &crowd,
                 lamp_at(within_box(&d, (vector){-9, 2, -9}, (vector){9, 6, 20}), 1, 1.99));
    shoot(s);
    assert_alike(s, 0, 0);
    remove_lamps(s, &crowd, 0);
}

// The pane lies high over a floor that no light reaches.
void translucent_surfaces_get_their_lights(void **state)
{
    static lamp_crowd crowd;
    studio *s = *state;
    dice d = {8};
    culet_material_desc pane = chalk();
    pane.alpha_mode = CULET_ALPHA_BLEND;
    pane.base_color[3] = 0.5F;
    put(s, s->quad, pane, floor_at(grey(0), 40));
    put(s, s->quad, chalk(), floor_at(times(UP, -30), 400));
    look_at(s, (vector){0, 4, 8}, grey(0));
    s->views.desc.draw.solid_glass = true; // for its depth
    s->views.desc.camera.fov_y = 0.6;
    for (int i = 0; i < 200; i++)
        add_lamp(s, &crowd, random_lamp(&d, grey(0), 1, 0.5));
    shoot(s);
    judge_floor(s, &crowd, 0, 0.5);
    remove_lamps(s, &crowd, 0);
}
