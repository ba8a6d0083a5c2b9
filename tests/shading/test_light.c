// Known lights on known surfaces, against the specifications' formulas.
#include "studio.h"

static const vector CLAY = {0.8, 0.45, 0.2};

static void a_white_furnace_hides_a_white_ball(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){FORWARDS, grey(0)}, grey(0.5));
    s->views.desc.look.plain_background = false;
    for (int metallic = 0; metallic <= 2; metallic++) {
        for (int roughness = 0; roughness <= 5; roughness++) {
            show(s, s->ball, surface(grey(1), metallic / 2.0, roughness / 5.0));
            assert_true(picture_count(&s->shot, 1) > SIZE * SIZE / 2);
            for (EACH_PIXEL(s, p))
                assert_color(s, p, 2, grey(0.5));
        }
    }
}

static void a_mirror_shows_the_sky_in_its_own_colour(void **state)
{
    studio *s = *state;
    const culet_environment sky = {
        .to_sun = {0, 1, 0}, .zenith = {0.1F, 0.3F, 0.9F}, .ground = {0.6F, 0.3F, 0.1F}};
    assert_ok(s->f, culet_set_environment(s->renderer, &sky));
    s->views.desc.look.plain_background = false;
    for (int up = -1; up <= 1; up += 2) {
        const float *behind = up > 0 ? sky.zenith : sky.ground;
        look_at(s, (vector){0, 5 * up, 0}, grey(0));
        s->views.desc.camera.fov_y = 0.01;
        store_doubles(s->views.desc.camera.up, FORWARDS);
        clear_instances(s);
        shoot(s);
        assert_color(s, CENTER, 2, VECTOR_OF(up > 0 ? sky.ground : sky.zenith));
        show(s, s->ball, surface(CLAY, 1, 0));
        assert_color(s, CENTER, 4, tinted(CLAY, VECTOR_OF(behind)));
    }
}

static void the_sun_lights_as_gltf_says(void **state)
{
    studio *s = *state;
    const beam sun = {unit((vector){-0.3, 0.4, 1}), {1.5, 1.2, 0.9}};
    set_daylight(s, (beam){times(sun.to_light, 7), sun.illuminance}, grey(0));
    look_at(s, (vector){0.3, -0.2, 2}, grey(0));
    for (int metallic = 0; metallic <= 2; metallic++) {
        for (int roughness = 1; roughness <= 4; roughness++) {
            culet_material_desc material = surface(CLAY, metallic / 2.0, roughness / 4.0);
            show(s, s->quad, material);
            assert_true(picture_count(&s->shot, 1) > SIZE * SIZE / 2);
            for (EACH_PIXEL(s, p)) {
                if (id_at(s, p))
                    assert_color(s, p, 2, reflected(&material, FORWARDS, to_eye_at(s, p), sun));
            }
        }
    }
}

static void a_mesh_without_normals_is_flat(void **state)
{
    studio *s = *state;
    const beam sun = {unit((vector){1, 0.5, 1}), grey(2)};
    set_daylight(s, sun, grey(0));
    culet_material_desc material = surface(CLAY, 0, 0.7);
    show(s, s->f->cube, material);
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 2, reflected(&material, FORWARDS, FORWARDS, sun));
}

static void assert_lit_by(studio *s, const culet_light_desc *lights, size_t count, vector site)
{
    culet_material_desc material = surface(CLAY, 0, 0.6);
    clear_instances(s);
    put(s, s->quad, material, placed(site, 1));
    store_doubles(s->views.desc.camera.position, plus(site, times(FORWARDS, 5)));
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 1), SIZE * SIZE);
    for (EACH_PIXEL(s, p)) {
        vector sum = grey(0);
        for (size_t i = 0; i < count; i++)
            sum = plus(
                sum, reflected(&material, FORWARDS, FORWARDS, beam_at(&lights[i], point_at(s, p))));
        assert_color(s, p, 2, sum);
    }
}

static const culet_light_desc LIGHTS[] = {
    {CULET_LIGHT_DIRECTIONAL, {9, 9, -9}, {1, -2, -4}, {0.5F, 1, 1.5F}, .range = 0},
    {CULET_LIGHT_DIRECTIONAL, {0}, {0, 1, 1}, {3, 3, 3}, .range = 0}, // from behind
    {CULET_LIGHT_POINT, {0.3, 0.2, 0.8}, {0, 0, -1}, {1, 0.8F, 0.6F}, .range = 0},
    {CULET_LIGHT_POINT, {-0.3, 0.2, 0.8}, {0, 0, -1}, {1, 1, 2}, 1.3F, 0, .outer_angle = 0},
    {CULET_LIGHT_SPOT, {0.5, 0, 1.5}, {-1, 0.5F, -3}, {4, 4, 3}, 0, 0.2F, .outer_angle = 0.5F},
    {CULET_LIGHT_SPOT, {0, 0, 1}, {0, 0, -1}, {2, 1, 2}, 1.5F, 0, .outer_angle = (float)PI / 4},
};

static void each_light_shines_as_gltf_says(void **state)
{
    studio *s = *state;
    culet_light light = new_light(s, LIGHTS[2]);
    for (size_t i = 0; i < COUNT_OF(LIGHTS); i++) {
        assert_ok(s->f, culet_light_update(s->renderer, light, &LIGHTS[i]));
        assert_lit_by(s, &LIGHTS[i], 1, grey(0));
    }
    const culet_light_desc by_default = {
        CULET_LIGHT_SPOT, {0, 0, 1}, .color = {2, 1, 2}, .range = 1.5F};
    assert_ok(s->f, culet_light_update(s->renderer, light, &by_default));
    assert_lit_by(s, &LIGHTS[5], 1, grey(0));
}

static void lights_add_up_and_go_out_far_from_the_origin(void **state)
{
    studio *s = *state;
    const vector site = {6e6, -2e6, 1e6};
    culet_light_desc lights[COUNT_OF(LIGHTS)];
    for (size_t i = 0; i < COUNT_OF(LIGHTS); i++) {
        lights[i] = LIGHTS[i];
        store_doubles(lights[i].position, plus(site, VECTOR_OF(LIGHTS[i].position)));
        new_light(s, lights[i]);
    }
    for (size_t gone = 0; gone < COUNT_OF(LIGHTS); gone++) {
        assert_lit_by(s, lights + gone, COUNT_OF(LIGHTS) - gone, site);
        assert_ok(s->f, culet_light_destroy(s->renderer, s->lights[gone]));
    }
    assert_lit_by(s, NULL, 0, site);
}

static void emission_is_exposed_and_then_tone_mapped(void **state)
{
    studio *s = *state;
    static const vector glows[] = {{0.01, 0.02, 0.05}, {0.07, 0.3, 0.2}, {0.5, 0.5, 0.5},
                                   {1, 0.9, 0.1},      {6, 1, 0},        {300, 200, 250}};
    static const float exposures[] = {0, 0.25F, 3};
    for (size_t i = 0; i < COUNT_OF(glows) * COUNT_OF(exposures); i++) {
        vector glow = glows[i % COUNT_OF(glows)];
        float exposure = exposures[i / COUNT_OF(glows)];
        vector exposed = times(glow, exposure > 0 ? exposure : 1);
        culet_material_desc material = surface(CLAY, 0, 1);
        store_floats(material.emissive, glow);
        s->views.desc.look.exposure = exposure;
        s->views.desc.look.no_tone_mapping = true;
        show(s, s->quad, material);
        assert_color(s, CENTER, 1, exposed);
        s->views.desc.look.no_tone_mapping = false;
        shoot(s);
        assert_color(s, CENTER, 1, tone_mapped(exposed));
    }
}

static void reflected_and_emitted_light_are_exposed_together(void **state)
{
    studio *s = *state;
    const beam sun = {unit((vector){0, 1, 2}), grey(4000)};
    set_daylight(s, sun, grey(0));
    s->views.desc.look.exposure = 0.001F;
    s->views.desc.look.no_tone_mapping = false;
    culet_material_desc material = surface(CLAY, 0, 0.8);
    material.emissive[2] = 300;
    show(s, s->quad, material);
    vector sum = plus(reflected(&material, FORWARDS, FORWARDS, sun), VECTOR_OF(material.emissive));
    assert_color(s, CENTER, 2, tone_mapped(times(sum, 0.001)));
}

static void unlit_colours_come_out_exactly(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){FORWARDS, grey(3)}, grey(1));
    s->views.desc.look = (culet_look){.exposure = 4};
    vector colors[256];
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t row = i / 16;
        colors[i] =
            (vector){linear_of_byte(i), linear_of_byte(255 - i), linear_of_byte(i * 7 % 256)};
        vector center = {(i % 16 - 7.5) / 8, (7.5 - row) / 8, 0};
        put(s, s->quad, unlit(colors[i]), placed(center, 1.0 / 16));
    }
    shoot(s);
    for (EACH_PIXEL(s, p)) {
        assert_color(s, p, 0.01, colors[p.y / 4 * 16 + p.x / 4]);
        assert_int_equal(bytes_at(&s->shot, p)[3], 255);
    }
}

static void a_plain_background_is_shown_as_given(void **state)
{
    studio *s = *state;
    s->views.desc.look =
        (culet_look){.exposure = 4, .plain_background = true, .background = {1, 0.5F, 0.1F, 1}};
    shoot(s);
    assert_color(s, CENTER, 1, (vector){1, 0.5, 0.1});
    s->views.desc.look.background[3] = 0;
    shoot(s);
    assert_int_equal(bytes_at(&s->shot, CENTER)[3], 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_white_furnace_hides_a_white_ball),
        STUDIO_TEST(a_mirror_shows_the_sky_in_its_own_colour),
        STUDIO_TEST(the_sun_lights_as_gltf_says),
        STUDIO_TEST(a_mesh_without_normals_is_flat),
        STUDIO_TEST(each_light_shines_as_gltf_says),
        STUDIO_TEST(lights_add_up_and_go_out_far_from_the_origin),
        STUDIO_TEST(emission_is_exposed_and_then_tone_mapped),
        STUDIO_TEST(reflected_and_emitted_light_are_exposed_together),
        STUDIO_TEST(unlit_colours_come_out_exactly),
        STUDIO_TEST(a_plain_background_is_shown_as_given),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
