// A blended surface is solid where its alpha is 1.
#include "glass.h"

#include "dice.h"

enum { STRIPES = 4 };

static void fill_stripes(uint8_t texels[STRIPES][4], const uint8_t alphas[STRIPES])
{
    memset(texels, 255, sizeof(uint8_t[STRIPES][4]));
    for (int i = 0; i < STRIPES; i++)
        texels[i][3] = alphas[i];
}

static culet_material_desc striped(studio *s, const uint8_t alphas[STRIPES])
{
    uint8_t texels[STRIPES][4];
    fill_stripes(texels, alphas);
    culet_material_desc material = blended(RED, 1);
    material.maps[CULET_MAP_BASE_COLOR].texture = new_texture(s, STRIPES, 1, texels, false);
    material.maps[CULET_MAP_BASE_COLOR].sampler.nearest_when_magnified = true;
    return material;
}

void alpha_of_one_is_solid(void **state)
{
    studio *s = *state;
    const uint8_t alphas[STRIPES] = {0, 100, 254, 255};
    put(s, s->quad, striped(s, alphas), at_z(1));
    put(s, s->quad, unlit(GREEN), at_z(0));
    put(s, s->quad, blended(BLUE, 0.5), at_z(0.5));
    put(s, s->f->cube, unlit(BLUE), placed((vector){0.75, 0, 0.25}, 0.0625));
    for (int turn = 0; turn < 2; turn++) {
        s->views.desc.draw.solid_glass = turn;
        shoot(s);
        for (EACH_PIXEL(s, p)) {
            uint8_t alpha = alphas[p.x * STRIPES / SIZE];
            uint32_t id = alpha >= (turn ? 1 : 255) ? 1 : turn ? 3 : 2;
            assert_int_equal(id_at(s, p), id);
            assert_float_equal(point_at(s, p).z, id == 1 ? 1 : id == 3 ? 0.5 : 0, 1e-4);
            assert_color(s, p, 1, mixed(mixed(GREEN, BLUE, 0.5), RED, alpha / 255.0));
        }
    }
    assert_int_equal(s->shot.stats.counts.post_occluded, 1);
}

// A card over the upper half of a floor, and another out of sight that shadows all of it.
void solid_parts_follow_every_update(void **state)
{
    studio *s = *state;
    static const uint8_t alphas[][STRIPES] = {
        {255, 255, 255, 255}, {255, 0, 90, 255}, {90, 255, 255, 0}, {0, 90, 90, 254}};
    const beam sun = {unit((vector){1, 0, 1}), grey(3)};
    set_daylight(s, sun, grey(0));
    s->views.desc.look.no_shadows = false;
    const culet_material_desc floor = surface(grey(0.8), 0, 1);
    const vector sunlit = reflected(&floor, FORWARDS, FORWARDS, sun);
    put(s, s->quad, floor, at_z(0));

    culet_material_desc material = striped(s, alphas[0]);
    culet_mesh_desc mesh = quad_desc();
    culet_instance_desc card = {.mesh = new_mesh(s, mesh),
                                .material = new_material(s, material),
                                .position = {3, 0, 3},
                                .id = 2};
    assert_ok(s->f, culet_instance_update(s->renderer, put(s, s->quad, floor, at_z(0)), &card));
    memcpy(card.position, (double[]){0, 1, 4}, sizeof card.position);
    assert_ok(s->f, culet_instance_update(s->renderer, put(s, s->quad, floor, at_z(0)), &card));

    dice d = {3};
    const uint8_t *stripes = alphas[0];
    float colors[4][4] = {{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}};
    for (int edit = 0; edit < 24; edit++) {
        if (edit % 3 == 0) {
            uint8_t texels[STRIPES][4];
            fill_stripes(texels, stripes = alphas[below(&d, COUNT_OF(alphas))]);
            assert_ok(s->f,
                      culet_texture_update(s->renderer, material.maps[CULET_MAP_BASE_COLOR].texture,
                                           texels[0], sizeof texels));
        } else if (edit % 3 == 1) {
            material.base_color[3] = one_in(&d, 3) ? 0.999F : 1;
            assert_ok(s->f, culet_material_update(s->renderer, card.material, &material));
        } else {
            colors[0][3] = colors[1][3] = colors[2][3] = colors[3][3] = one_in(&d, 3) ? 0.5F : 1;
            mesh.colors = colors[0];
            assert_ok(s->f, culet_mesh_update(s->renderer, card.mesh, &mesh));
        }
        shoot(s);
        for (uint32_t i = 0; i < STRIPES; i++) {
            double alpha = stripes[i] / 255.0 * material.base_color[3] * colors[0][3];
            const pixel above = {(2 * i + 1) * SIZE / STRIPES / 2, SIZE / 4};
            const pixel under = {above.x, SIZE * 3 / 4};
            assert_int_equal(id_at(s, above), alpha == 1 ? 2 : 1);
            assert_color(s, under, 2, alpha == 1 ? grey(0) : sunlit);
            assert_color(s, above, 2, mixed(sunlit, RED, alpha));
        }
    }
}

// Neither its mips nor the edges of its texels count the solid parts twice, or leave a gap.
void solid_parts_keep_their_share_from_afar(void **state)
{
    studio *s = *state;
    culet_material_desc material = striped(s, (uint8_t[]){255, 255, 0, 102});
    material.base_color[0] = 1;
    culet_map *map = &material.maps[CULET_MAP_BASE_COLOR];
    map->sampler.nearest_when_magnified = false;
    static const float repeats[] = {1, 5, 209};
    for (size_t i = 0; i < COUNT_OF(repeats); i++) {
        map->transform[0] = repeats[i];
        show(s, s->quad, material);
        double sum = 0;
        for (EACH_PIXEL(s, p))
            sum += linear_of_byte(bytes_at(&s->shot, p)[0]);
        assert_float_equal(sum / (SIZE * SIZE), (1 + 1 + 0 + 0.4) / STRIPES, 0.01);
        assert_int_equal(picture_count(&s->shot, 1), SIZE * SIZE / STRIPES);
    }
}
