// Blended and masked surfaces.
#include "studio.h"

static const vector RED = {0.9, 0.1, 0.05}, GREEN = {0.1, 0.7, 0.2}, BLUE = {0, 0.2, 1};

static culet_material_desc glass(vector color, double alpha)
{
    culet_material_desc material = unlit(color);
    material.base_color[3] = (float)alpha;
    material.alpha_mode = CULET_ALPHA_BLEND;
    return material;
}

static culet_transform at_z(double z)
{
    return placed(times(FORWARDS, z), 1);
}

static void blending_is_linear_and_far_to_near(void **state)
{
    studio *s = *state;
    const vector colors[] = {RED, GREEN, BLUE};
    for (int order = 0; order < 6; order++) {
        clear_instances(s);
        put(s, s->quad, unlit(grey(0.3)), at_z(-1));
        put(s, s->quad, glass(grey(1), 0.9), at_z(-2));
        for (int i = 0; i < 3; i++) {
            int layer = (order + (order < 3 ? i : 3 - i)) % 3;
            culet_material_desc material = glass(colors[layer], 0.6 - 0.2 * layer);
            material.double_sided = layer == 1;
            put(s, s->quad, material, at_z(layer));
        }
        shoot(s);
        assert_int_equal(picture_count(&s->shot, 1), SIZE * SIZE);
        for (EACH_PIXEL(s, p)) {
            assert_color(s, p, 2, mixed(mixed(mixed(grey(0.3), RED, 0.6), GREEN, 0.4), BLUE, 0.2));
            assert_float_equal(point_at(s, p).z, -1, 1e-4);
        }
    }
}

static void blended_surfaces_are_lit_and_take_every_alpha(void **state)
{
    studio *s = *state;
    const beam sun = {unit((vector){1, 0, 2}), grey(3)};
    set_daylight(s, sun, grey(0));
    culet_mesh_desc desc = quad_desc();
    desc.colors = (float[]){1, 1, 1, 0.6F, 1, 1, 1, 0.6F, 1, 1, 1, 0.6F, 1, 1, 1, 0.6F};
    culet_material_desc material = glass(RED, 0.9);
    material.unlit = false;
    material.maps[CULET_MAP_BASE_COLOR].texture =
        new_texture(s, 1, 1, (uint8_t[]){255, 255, 255, 204}, false);
    put(s, s->quad, unlit(BLUE), at_z(-1));
    put(s, new_mesh(s, desc), material, at_z(0));
    shoot(s);
    assert_color(s, CENTER, 2,
                 mixed(BLUE, reflected(&material, FORWARDS, FORWARDS, sun), 0.9 * 0.6 * 0.8));
}

// Alpha is 0, 1/3, 2/3 and 1 in four upright stripes.
static culet_material_desc stencil(studio *s, float cutoff)
{
    static const uint8_t texels[4][4] = {
        {255, 255, 255, 0}, {255, 255, 255, 85}, {255, 255, 255, 170}, {255, 255, 255, 255}};
    culet_material_desc material = unlit(RED);
    material.alpha_mode = CULET_ALPHA_MASK;
    material.alpha_cutoff = cutoff;
    material.maps[CULET_MAP_BASE_COLOR].texture = new_texture(s, 4, 1, texels, false);
    material.maps[CULET_MAP_BASE_COLOR].sampler.nearest_when_magnified = true;
    return material;
}

static void a_mask_is_solid_where_alpha_reaches_the_cutoff(void **state)
{
    studio *s = *state;
    static const struct {
        float cutoff, alpha;
        uint32_t first_solid;
    } cases[] = {{0, 1, 0}, {0.2F, 1, 1}, {0.5F, 1, 2}, {1, 1, 3}, {0.5F, 0.6F, 3}, {1.1F, 1, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        culet_material_desc material = stencil(s, cases[i].cutoff);
        material.base_color[3] = cases[i].alpha;
        clear_instances(s);
        put(s, s->quad, material, at_z(1));
        put(s, s->quad, unlit(GREEN), at_z(0));
        shoot(s);
        for (EACH_PIXEL(s, p)) {
            bool is_solid = p.x / (SIZE / 4) >= cases[i].first_solid;
            assert_int_equal(id_at(s, p), is_solid ? 1 : 2);
            assert_float_equal(point_at(s, p).z, is_solid, 1e-4);
            assert_color(s, p, 1, is_solid ? RED : GREEN);
            assert_int_equal(bytes_at(&s->shot, p)[3], 255);
        }
    }
}

static void a_mask_takes_the_alpha_of_vertices(void **state)
{
    studio *s = *state;
    culet_mesh_desc desc = quad_desc();
    desc.colors = (float[]){1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    culet_material_desc material = unlit(RED);
    material.alpha_mode = CULET_ALPHA_MASK;
    material.alpha_cutoff = 0.75F;
    show(s, new_mesh(s, desc), material);
    for (EACH_PIXEL(s, p))
        assert_int_equal(id_at(s, p), p.y < SIZE / 4);
}

// Both triangles have a corner at each end of the diagonal, with UVs of their own.
static void a_mask_keeps_its_uv_seams(void **state)
{
    studio *s = *state;
    const culet_mesh_desc desc = {
        .positions = (float[]){-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0},
        .uvs = {(float[]){0.1F, 0, 0.1F, 0, 0.1F, 0, 0.9F, 0, 0.9F, 0, 0.9F, 0}},
        .vertex_count = 6};
    show(s, new_mesh(s, desc), stencil(s, 0.5F));
    for (EACH_PIXEL(s, p)) {
        if (p.x + p.y != SIZE - 1)
            assert_int_equal(id_at(s, p), p.x + p.y < SIZE);
    }
}

static void only_the_solid_part_of_a_mask_occludes(void **state)
{
    studio *s = *state;
    put(s, s->quad, stencil(s, 0.5F), at_z(1));
    put(s, s->f->cube, unlit(GREEN), placed((vector){-0.5, 0, 0}, 0.125));
    put(s, s->f->cube, unlit(BLUE), placed((vector){0.5, 0, 0}, 0.125));
    shoot(s);
    shoot(s);
    assert_int_equal(picture_count(&s->shot, 2), 8 * 8);
    assert_int_equal(picture_count(&s->shot, 3), 0);
    assert_int_equal(s->shot.stats.counts.post_occluded, 1);
}

static void only_the_solid_part_of_a_mask_casts(void **state)
{
    studio *s = *state;
    const beam sun = {unit((vector){1, 0, 1}), grey(3)};
    set_daylight(s, sun, grey(0));
    s->views.desc.look.no_shadows = false;
    culet_material_desc floor = surface(grey(0.8), 0, 1);
    put(s, s->quad, floor, at_z(0));
    put(s, s->quad, glass(RED, 0.99), placed((vector){2.5, 0, 2.5}, 1));
    culet_material_desc material = stencil(s, 0.5F);
    culet_instance_desc caster = {
        .mesh = s->quad, .material = new_material(s, material), .position = {3, 0, 3}};
    assert_ok(s->f, culet_instance_update(s->renderer, put(s, s->quad, floor, at_z(0)), &caster));
    for (uint32_t first_solid = 1; first_solid < 4; first_solid++) {
        material.alpha_cutoff = ((float)first_solid - 0.5F) / 3;
        assert_ok(s->f, culet_material_update(s->renderer, caster.material, &material));
        for (int frame = 0; frame < 2; frame++) {
            shoot(s);
            for (uint32_t stripe = 0; stripe < 4; stripe++) {
                pixel p = {stripe * SIZE / 4 + SIZE / 8, MIDDLE};
                assert_color(s, p, 2,
                             stripe < first_solid ? reflected(&floor, FORWARDS, FORWARDS, sun)
                                                  : grey(0));
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(blending_is_linear_and_far_to_near),
        STUDIO_TEST(blended_surfaces_are_lit_and_take_every_alpha),
        STUDIO_TEST(a_mask_is_solid_where_alpha_reaches_the_cutoff),
        STUDIO_TEST(a_mask_takes_the_alpha_of_vertices),
        STUDIO_TEST(a_mask_keeps_its_uv_seams),
        STUDIO_TEST(only_the_solid_part_of_a_mask_occludes),
        STUDIO_TEST(only_the_solid_part_of_a_mask_casts),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
