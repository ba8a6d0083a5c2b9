// How materials take ambient occlusion, on a floor beside a wall.
#include "tiles.h"

static double total_light(studio *s, bool is_occluded)
{
    static float light[SIZE][SIZE][4];
    s->views.desc.look.no_ambient_occlusion = !is_occluded;
    shoot(s);
    assert_ok(s->f, culet_view_read(s->renderer, s->views.views[CULET_MODE_OCCLUSION], CULET_LINEAR,
                                    light, sizeof light));
    double sum = 0;
    for (EACH_PIXEL(s, p))
        sum += id_at(s, p) == 1 ? light[p.y][p.x][0] : 0;
    return sum;
}

// The share of its light that the floor loses.
static double darkening(studio *s, culet_material_desc floor)
{
    clear_instances(s);
    put(s, s->quad, floor, placed(grey(0), 1));
    put(s, s->quad, floor, (culet_transform){{-1, 0, 1}, {0, 0, -1, 0, 1, 0, 1, 0, 0}});
    return 1 - total_light(s, true) / total_light(s, false);
}

static void mirrors_and_bright_walls_lose_less(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){FORWARDS, grey(0)}, grey(1));
    look_at(s, (vector){1, 0, 2}, (vector){-1, 0, 0});
    double dark = darkening(s, surface(grey(0.1), 0, 1));
    double bright = darkening(s, surface(grey(0.9), 0, 1));
    double mirror = darkening(s, surface(grey(0.9), 1, 0));
    assert_true(dark > 0.01);
    assert_true(bright > 0.4 * dark && bright < 0.8 * dark);
    assert_true(mirror >= 0 && mirror < 0.25 * dark);
}

int run_occlusion(void)
{
    const struct CMUnitTest occlusion[] = {STUDIO_TEST(mirrors_and_bright_walls_lose_less)};
    return cmocka_run_group_tests(occlusion, share_studio, NULL);
}
