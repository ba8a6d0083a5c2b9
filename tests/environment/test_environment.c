// The built-in environments, and the program for those of images and for exposure.
#include "cases.h"

#include <string.h>

const light_picture *read_light(studio *s)
{
    static light_picture light;
    assert_ok(s->f, culet_view_read(s->renderer, s->views.views[CULET_MODE_OCCLUSION], CULET_LINEAR,
                                    &light, sizeof light));
    return &light;
}

void check_near(const float found[3], double share, vector expected, const char *file, int line)
{
    const double wanted[] = {expected.x, expected.y, expected.z};
    for (int i = 0; i < 3; i++)
        if (!(fabs(found[i] - wanted[i]) <= share * wanted[i] + 1e-4))
            fail_msg("%s:%d: channel %d is %g, not %g", file, line, i, found[i], wanted[i]);
}

// Of a white matt ball, where it faces that way.
static const float *light_facing(studio *s, vector normal)
{
    look_at(s, times(unit(normal), 9), grey(0));
    store_doubles(s->views.desc.camera.up, (vector){0.1, 1, 0.2});
    s->views.desc.camera.fov_y = 0.01;
    show(s, s->ball, surface(grey(1), 0, 1));
    return read_light(s)->at[MIDDLE][MIDDLE];
}

// Under a light of 1, tone mapping takes off the gloss and leaves the base colour.
static void the_studio_shows_base_colours(void **state)
{
    studio *s = *state;
    const culet_environment room = culet_environment_studio();
    assert_ok(s->f, culet_set_environment(s->renderer, &room));
    const vector sides[] = {{0, 0, 1}, {0, 1, 0}, {0.47, 0.55, 0.69}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        assert_near(light_facing(s, sides[i]), 0.15, grey(1));
    // No side is dark.
    const vector others[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, -1}, {0, -1, 0}};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_near(light_facing(s, others[i]), 0.45, grey(1));
}

static void a_mirror_in_the_studio_has_contrast_and_the_backdrop_none(void **state)
{
    studio *s = *state;
    culet_environment room = culet_environment_studio();
    memset(room.sun, 0, sizeof room.sun);
    assert_ok(s->f, culet_set_environment(s->renderer, &room));
    s->views.desc.look.plain_background = false;
    show(s, s->ball, surface(grey(1), 1, 0));
    const light_picture *light = read_light(s);
    int dark = 0, bright = 0;
    for (EACH_PIXEL(s, p)) {
        const float *own = light->at[p.y][p.x];
        if (!id_at(s, p))
            assert_near(own, 0.3, grey(1.1));
        dark += own[0] < 0.3;
        bright += own[0] > 3;
    }
    assert_true(dark > 200 && bright > 100);
}

static void the_sky_lights_walls_by_the_side_of_its_sun(void **state)
{
    studio *s = *state;
    const culet_environment sky = {.to_sun = {0, 5, 1},
                                   .zenith = {1, 1, 1},
                                   .horizon = {1, 1, 1},
                                   .ground = {1, 1, 1},
                                   .sunward = {0.5F, 0.25F, 0},
                                   .rotation = (float)(PI / 2),
                                   .intensity = 0.5F};
    assert_ok(s->f, culet_set_environment(s->renderer, &sky));
    assert_near(light_facing(s, (vector){1, 0, 0}), 0.03, (vector){0.75, 0.625, 0.5});
    assert_near(light_facing(s, (vector){-1, 0, 0}), 0.03, (vector){0.25, 0.375, 0.5});
    assert_near(light_facing(s, FORWARDS), 0.03, grey(0.5));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(bad_environments_change_nothing), // before there is an image
        STUDIO_TEST(a_picture_is_upright_and_turns),
        STUDIO_TEST(the_studio_shows_base_colours),
        STUDIO_TEST(a_mirror_in_the_studio_has_contrast_and_the_backdrop_none),
        STUDIO_TEST(the_sky_lights_walls_by_the_side_of_its_sun),
        STUDIO_TEST(each_level_is_the_integral_of_its_lobe),
        STUDIO_TEST(an_even_picture_hides_a_white_ball),
        STUDIO_TEST(a_small_bright_light_becomes_the_sun),
        STUDIO_TEST(bad_pixels_count_as_black),
        STUDIO_TEST(a_large_picture_is_reduced),
        STUDIO_TEST(real_units_give_the_picture_of_plain_ones),
        STUDIO_TEST(emission_and_shadows_keep_their_light),
        STUDIO_TEST(exposure_ignores_flicker_and_other_worlds),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
