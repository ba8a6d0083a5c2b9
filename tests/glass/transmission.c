// Light from behind passes through transmissive surfaces. The studio is dark, so they reflect none.
#include "glass.h"

static const double PASSED = 0.96; // straight on, by Fresnel's equations

static culet_material_desc glass(vector color, double roughness, double thickness)
{
    culet_material_desc material = surface(color, 0, roughness);
    material.transmission = 1;
    material.thickness = (float)thickness;
    return material;
}

static double red_at(const studio *s, uint32_t x)
{
    return linear_of_byte(bytes_at(&s->shot, (pixel){x, MIDDLE})[0]);
}

void thin_glass_tints_all_behind_it(void **state)
{
    studio *s = *state;
    const vector near = {1, 0.6, 0.3}, far = {0.5, 0.9, 1};
    culet_material_desc first = glass(near, 0, 0), second = glass(far, 0, 0);
    first.base_color[3] = 0.1F; // which an opaque alpha mode ignores
    second.base_color[3] = 0.5F;
    second.alpha_mode = CULET_ALPHA_BLEND;
    put(s, s->quad, first, at_z(2));
    put(s, s->quad, unlit(grey(0.8)), at_z(-1));
    put(s, s->quad, blended(GREEN, 0.5), at_z(1));
    put(s, s->quad, second, at_z(0));
    vector behind = mixed(mixed(grey(0.8), times(far, 0.8 * PASSED), 0.5), GREEN, 0.5);
    for (int turn = 0; turn < 2; turn++) {
        s->views.desc.draw.solid_glass = turn;
        shoot(s);
        assert_int_equal(picture_count(&s->shot, turn ? 1 : 2), SIZE * SIZE);
        for (EACH_PIXEL(s, p))
            assert_color(s, p, 1.5, times(tinted(behind, near), PASSED));
    }
}

void a_volume_absorbs_by_its_scale(void **state)
{
    studio *s = *state;
    const vector left = {0.9, 0.5, 0.1};
    culet_material_desc material = glass(grey(1), 0, 0.25);
    material.double_sided = true; // and yet the far side absorbs nothing more
    material.attenuation_distance = 0.5F;
    store_floats(material.attenuation_color, left);
    for (int scale = 1; scale <= 3; scale++) {
        clear_instances(s);
        put(s, s->quad, unlit(grey(1)), at_z(-4));
        put(s, s->f->cube, material, placed(grey(0), scale));
        shoot(s);
        double lengths = 0.25 * scale / 0.5;
        vector passed = {pow(left.x, lengths), pow(left.y, lengths), pow(left.z, lengths)};
        assert_color(s, CENTER, 1.5, times(passed, PASSED));
    }
}

// The right half of the picture is white.
static void put_edge(studio *s)
{
    put(s, s->quad, unlit(grey(1)), placed((vector){1, 0, -3}, 1));
}

void a_volume_shifts_by_snells_law(void **state)
{
    studio *s = *state;
    for (int step = -2; step <= 2; step++) {
        double tilt = 0.4 * step;
        culet_material_desc material = glass(grey(1), 0, 0.4);
        material.ior = 1.8F;
        float c = 2 * (float)cos(tilt), n = 2 * (float)sin(tilt);
        clear_instances(s);
        put_edge(s);
        put(s, s->quad, material, (culet_transform){{0}, {c, 0, -n, 0, 2, 0, n, 0, c}});
        shoot(s);
        double white = 0;
        for (uint32_t x = 0; x < SIZE; x++)
            white += red_at(s, x) / red_at(s, SIZE - 1);
        double shift = 2 * 0.4 * sin(tilt - asin(sin(tilt) / 1.8));
        assert_float_equal(white, MIDDLE - shift * SIZE / 2, 0.1);
    }
}

void rough_glass_blurs_only_what_is_behind(void **state)
{
    studio *s = *state;
    uint32_t narrower = 0;
    for (int step = 0; step < 3; step++) {
        clear_instances(s);
        put_edge(s);
        put(s, s->quad, glass(grey(1), (double[]){0, 0.45, 0.65}[step], 0), at_z(0));
        put(s, s->quad, unlit((vector){0, 1, 0}), placed((vector){-0.5, 0.5, 2}, 0.125));
        shoot(s);
        uint32_t between = 0;
        for (uint32_t x = 0; x < SIZE; x++) {
            double share = red_at(s, x) / red_at(s, SIZE - 1);
            between += share > 0.02 && share < 0.98;
        }
        assert_true(step == 0 ? between == 0 : between > narrower);
        narrower = between;
        for (EACH_PIXEL(s, p))
            if (id_at(s, p) != 3)
                assert_int_equal(bytes_at(&s->shot, p)[1], bytes_at(&s->shot, p)[0]);
    }
}

void glass_keeps_a_clear_background_clear(void **state)
{
    studio *s = *state;
    s->views.desc.look.background[3] = 0;
    for (int thickness = 0; thickness < 2; thickness++) {
        show(s, s->quad, glass((vector){1, 0.5, 0.5}, 0, thickness));
        const uint8_t *shown = bytes_at(&s->shot, CENTER);
        double alpha = shown[3] / 255.0;
        assert_float_equal(alpha, 1 - 0.5 * PASSED, 0.01);
        for (int i = 0; i < 3; i++) // over white
            assert_float_equal(linear_of_byte(shown[i]) * alpha + 1 - alpha,
                               (i == 0 ? 1 : 0.5) * PASSED, 0.02);
    }
}
