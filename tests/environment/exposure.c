// Automatic exposure.
#include "cases.h"

static culet_light_desc sun_of(float lux)
{
    return (culet_light_desc){.kind = CULET_LIGHT_DIRECTIONAL, .color = {lux, lux, lux}};
}

// A grey card that faces the camera and the suns.
static void put_card(studio *s)
{
    s->views.desc.look.no_auto_exposure = false;
    put(s, s->quad, surface(grey(0.5), 0, 1), placed(grey(0), 1));
}

static const float *card_light(studio *s)
{
    shoot(s);
    return read_light(s)->at[MIDDLE][MIDDLE];
}

static vector card_under(double lux)
{
    const culet_material_desc card = surface(grey(0.5), 0, 1);
    return reflected(&card, FORWARDS, FORWARDS, (beam){FORWARDS, grey(lux)});
}

void real_units_give_the_picture_of_plain_ones(void **state)
{
    studio *s = *state;
    put_card(s);
    const float suns[] = {0.1F, 1, 3, 683, 100000};
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        culet_light light = new_light(s, sun_of(suns[i]));
        assert_near(card_light(s), 0.02, card_under(fmin(suns[i], PI)));
        assert_ok(s->f, culet_light_destroy(s->renderer, light));
    }

    culet_light bulb =
        new_light(s, (culet_light_desc){.position = {0, 0, 4}, .color = {20, 20, 20}});
    assert_near(card_light(s), 0.02, card_under(20.0 / 16));
    assert_ok(s->f, culet_light_destroy(s->renderer, bulb));
    // As in Blender's first scene.
    new_light(s, (culet_light_desc){.position = {0, 0, 6}, .color = {54351, 54351, 54351}});
    assert_near(card_light(s), 0.25, card_under(PI));

    s->views.desc.look.exposure = 0.5F;
    assert_near(card_light(s), 0.25, card_under(PI / 2));
    s->views.desc.look.no_auto_exposure = true;
    assert_near(card_light(s), 0.02, card_under(54351.0 / 36 / 2));
}

void emission_and_shadows_keep_their_light(void **state)
{
    studio *s = *state;
    s->views.desc.look.no_auto_exposure = false;
    s->views.desc.look.plain_background = false;
    set_daylight(s, (beam){FORWARDS, grey(0)}, grey(1));
    culet_material_desc material = surface(grey(1), 0, 1);
    material.emissive[0] = 0.5F;
    put(s, s->quad, material, placed(grey(0), 0.5));
    culet_light_desc behind = sun_of((float)(2 * PI));
    behind.direction[2] = 1;
    new_light(s, behind);
    assert_near(card_light(s), 0.02, (vector){1, 0.5, 0.5});
    behind.color[1] = 100000;
    new_light(s, behind);
    assert_near(card_light(s), 0.02, (vector){0.9, 0.4, 0.4});
    assert_near(read_light(s)->at[0][0], 0.01, grey(1));
}

void exposure_ignores_flicker_and_other_worlds(void **state)
{
    studio *s = *state;
    put_card(s);
    culet_light light = new_light(s, sun_of(0));
    const float flicker[] = {600, 300, 0, 900, 600};
    for (size_t i = 0; i < COUNT_OF(flicker); i++) {
        const culet_light_desc desc = sun_of(flicker[i]);
        assert_ok(s->f, culet_light_update(s->renderer, light, &desc));
        assert_near(card_light(s), 0.02, card_under(PI * flicker[i] / 600));
    }
    culet_light_desc told = sun_of(600);
    told.exposed_for = 1200;
    assert_ok(s->f, culet_light_update(s->renderer, light, &told));
    assert_near(card_light(s), 0.02, card_under(PI / 2));

    culet_light_desc elsewhere = sun_of(6000);
    elsewhere.world = 2;
    new_light(s, elsewhere);
    for (uint32_t world = 0; world <= 3; world++) {
        s->views.desc.camera.world = world;
        assert_near(card_light(s), 0.02, card_under(world == 2 ? 1.1 * PI : PI / 2));
    }
}
