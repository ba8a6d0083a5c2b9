// Textures, their samplers and what each map does with them.
#include "studio.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t TILES[2][2][4] = {{{250, 20, 60, 255}, {30, 200, 90, 255}},
                                       {{10, 70, 220, 255}, {128, 128, 5, 255}}};
static const culet_sampler BLOCKY = {
    .nearest_when_magnified = true, .nearest_when_minified = true, .mips = CULET_MIPS_NONE};

static vector decoded(const uint8_t *texel, bool linear)
{
    return linear ? times(VECTOR_OF(texel), 1.0 / 255)
                  : (vector){linear_of_byte(texel[0]), linear_of_byte(texel[1]),
                             linear_of_byte(texel[2])};
}

static culet_material_desc showing(culet_texture texture, culet_sampler sampler)
{
    culet_material_desc material = unlit(grey(1));
    material.maps[CULET_MAP_BASE_COLOR].texture = texture;
    material.maps[CULET_MAP_BASE_COLOR].sampler = sampler;
    return material;
}

static void set_transform(culet_material_desc *material, const float transform[6])
{
    memcpy(material->maps[CULET_MAP_BASE_COLOR].transform, transform, 6 * sizeof *transform);
}

static void texels_are_decoded_upright_and_tinted(void **state)
{
    studio *s = *state;
    for (int linear = 0; linear < 2; linear++) {
        culet_material_desc material = showing(new_texture(s, 2, 2, TILES, linear), BLOCKY);
        material.base_color[1] = 0.5F;
        show(s, s->quad, material);
        for (EACH_PIXEL(s, p))
            assert_color(s, p, 1,
                         tinted(decoded(TILES[p.y / MIDDLE][p.x / MIDDLE], linear),
                                VECTOR_OF(material.base_color)));
    }
}

// Vulkan leaves a filter's precision open. NVIDIA's cards blend sRGB texels to about 7 bits of the
// brighter one, which near a dark texel is several steps.
static void magnified_texels_blend_in_linear_light(void **state)
{
    studio *s = *state;
    const culet_sampler clamped = {CULET_CLAMP, CULET_CLAMP, .nearest_when_minified = true};
    show(s, s->quad, showing(new_texture(s, 2, 1, TILES, false), clamped));
    for (EACH_PIXEL(s, p)) {
        double share = fmin(fmax((p.x + 0.5) / MIDDLE - 0.5, 0), 1);
        for (int i = 0; i < 3; i++) {
            double left = linear_of_byte(TILES[0][0][i]), right = linear_of_byte(TILES[0][1][i]);
            double wanted = left + (right - left) * share, doubt = fmax(left, right) / 128;
            assert_uint_in_range(bytes_at(&s->shot, p)[i], floor(byte_of_linear(wanted - doubt)),
                                 ceil(byte_of_linear(wanted + doubt)));
        }
    }
}

static culet_texture new_checkers(studio *s, uint32_t width, uint32_t height, bool linear)
{
    static uint8_t texels[SIZE * SIZE][4];
    for (uint32_t i = 0; i < width * height; i++) {
        memset(texels[i], (i % width + i / width) % 2 ? 255 : 0, 3);
        texels[i][3] = 255;
    }
    return new_texture(s, width, height, texels, linear);
}

static void mips_average_in_linear_light(void **state)
{
    studio *s = *state;
    static const uint32_t sizes[][2] = {{64, 64}, {64, 2}, {1, 32}, {50, 22}};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        culet_texture texture = new_checkers(s, sizes[i / 2][0], sizes[i / 2][1], i % 2);
        culet_material_desc material = showing(texture, (culet_sampler){0});
        set_transform(&material, (float[]){70.3F, 0, 0, 70.3F, 0, 0});
        show(s, s->quad, material);
        for (EACH_PIXEL(s, p))
            assert_color(s, p, 2, grey(0.5));
    }
}

static void the_mip_fits_the_size_on_screen(void **state)
{
    studio *s = *state;
    culet_texture texture = new_checkers(s, SIZE, SIZE, false);
    for (culet_mips mips = 0; mips <= CULET_MIPS_NONE; mips++) {
        culet_material_desc material = showing(texture, (culet_sampler){.mips = mips});
        show(s, s->quad, material);
        for (EACH_PIXEL(s, p))
            assert_color(s, p, 2, grey((p.x + p.y) % 2));
        // Three texels to a pixel, whose centre is that of a texel.
        set_transform(&material, (float[]){3, 0, 0, 3, 0, 0});
        show(s, s->quad, material);
        for (EACH_PIXEL(s, p))
            assert_color(s, p, 2, grey(mips == CULET_MIPS_NONE ? (p.x + p.y) % 2 : 0.5));
    }
}

// At either scale, a pixel's centre is a quarter of a texel from that texel's, both ways.
static void the_filter_fits_the_size_on_screen(void **state)
{
    studio *s = *state;
    culet_texture texture = new_checkers(s, SIZE, SIZE, true);
    for (int i = 0; i < 8; i++) {
        bool is_minified = i & 4;
        const culet_sampler sampler = {.nearest_when_minified = i & 1,
                                       .nearest_when_magnified = i & 2,
                                       .mips = CULET_MIPS_NONE};
        bool is_nearest =
            is_minified ? sampler.nearest_when_minified : sampler.nearest_when_magnified;
        float scale = is_minified ? 1.5F : 0.5F;
        culet_material_desc material = showing(texture, sampler);
        set_transform(&material, (float[]){scale, 0, 0, scale, 0, 0});
        show(s, s->quad, material);
        double own = is_nearest ? 1 : 0.75 * 0.75 + 0.25 * 0.25;
        for (EACH_PIXEL(s, p)) {
            bool is_white = ((int)((p.x + 0.5) * scale) + (int)((p.y + 0.5) * scale)) % 2;
            assert_color(s, p, 2, grey(is_white ? own : 1 - own));
        }
    }
}

static int wrapped(double coordinate, culet_wrap wrap)
{
    int texel = (int)floor(2 * coordinate);
    if (wrap == CULET_CLAMP)
        return texel > 0;
    int turn = (texel % 4 + 4) % 4;
    return wrap == CULET_REPEAT ? turn % 2 : turn == 1 || turn == 2;
}

static void uvs_are_transformed_and_wrapped(void **state)
{
    studio *s = *state;
    // No pixel's centre falls on the border of a texel.
    const float t[6] = {4, 2, -2, 4, -0.5F, -2.5F};
    culet_texture texture = new_texture(s, 2, 2, TILES, false);
    for (int i = 0; i < 9; i++) {
        culet_sampler sampler = BLOCKY;
        sampler.wrap_u = i % 3;
        sampler.wrap_v = i / 3;
        culet_material_desc material = showing(texture, sampler);
        set_transform(&material, t);
        show(s, s->quad, material);
        for (EACH_PIXEL(s, p)) {
            double u = (p.x + 0.5) / SIZE;
            double v = (p.y + 0.5) / SIZE;
            int column = wrapped(t[0] * u + t[2] * v + t[4], sampler.wrap_u);
            int row = wrapped(t[1] * u + t[3] * v + t[5], sampler.wrap_v);
            assert_color(s, p, 1, decoded(TILES[row][column], false));
        }
    }
}

static void each_map_has_its_own_uv_set(void **state)
{
    studio *s = *state;
    culet_mesh_desc desc = quad_desc();
    desc.uvs[1] = (float[]){1, 0, 1, 1, 0, 1, 0, 0}; // the first, transposed
    culet_mesh mesh = new_mesh(s, desc);
    culet_material_desc material = showing(new_texture(s, 2, 2, TILES, false), BLOCKY);
    material.maps[CULET_MAP_BASE_COLOR].uv_set = 1;
    show(s, mesh, material);
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 1, decoded(TILES[p.x / MIDDLE][p.y / MIDDLE], false));

    material.unlit = false;
    store_floats(material.emissive, grey(1));
    material.maps[CULET_MAP_EMISSIVE] = material.maps[CULET_MAP_BASE_COLOR];
    material.maps[CULET_MAP_EMISSIVE].uv_set = 0;
    show(s, mesh, material);
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 1, decoded(TILES[p.y / MIDDLE][p.x / MIDDLE], false));
}

static void colours_and_uvs_are_interpolated_in_perspective(void **state)
{
    studio *s = *state;
    culet_mesh_desc desc = quad_desc();
    desc.colors = (float[]){0, 0, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1};
    // A sampler may round a coordinate to 1/256 texel, which at the rim would wrap.
    culet_sampler clamped = BLOCKY;
    clamped.wrap_u = clamped.wrap_v = CULET_CLAMP;
    culet_material_desc material = showing(new_texture(s, 2, 2, TILES, false), clamped);
    material.base_color[2] = 0.25F;
    look_at(s, (vector){1.5, -1, 1.2}, grey(0));
    show(s, new_mesh(s, desc), material);
    assert_true(picture_count(&s->shot, 1) > SIZE * SIZE / 4);
    for (EACH_PIXEL(s, p)) {
        vector at = point_at(s, p);
        if (!id_at(s, p) || fabs(at.x) < 0.01 || fabs(at.y) < 0.01)
            continue;
        vector color = {(at.x + 1) / 2, (at.y + 1) / 2, 0.25};
        assert_color(s, p, 2, tinted(color, decoded(TILES[at.y < 0][at.x > 0], false)));
    }
}

static void maps_multiply_their_factors(void **state)
{
    studio *s = *state;
    static const uint8_t color[] = {230, 150, 90, 40};
    static const uint8_t data[] = {30, 140, 220, 70};
    const beam sun = {unit((vector){0.2, 0.3, 1}), grey(1)};
    set_daylight(s, sun, grey(0));
    culet_material_desc material = surface((vector){0.9, 0.7, 1}, 0.8, 0.9);
    store_floats(material.emissive, (vector){0.05, 0.1, 0.9});
    material.maps[CULET_MAP_BASE_COLOR].texture = new_texture(s, 1, 1, color, false);
    material.maps[CULET_MAP_EMISSIVE].texture = new_texture(s, 1, 1, data, false);
    material.maps[CULET_MAP_METALLIC_ROUGHNESS].texture = new_texture(s, 1, 1, data, true);
    material.maps[CULET_MAP_OCCLUSION].texture = new_texture(s, 1, 1, data, true);
    show(s, s->quad, material);

    culet_material_desc same =
        surface(tinted(VECTOR_OF(material.base_color), decoded(color, false)), 0.8 * data[2] / 255,
                0.9 * data[1] / 255);
    vector glow = tinted(VECTOR_OF(material.emissive), decoded(data, false));
    assert_color(s, CENTER, 2, plus(glow, reflected(&same, FORWARDS, FORWARDS, sun)));
    assert_int_equal(bytes_at(&s->shot, CENTER)[3], 255);
}

static void occlusion_dims_the_sky(void **state)
{
    studio *s = *state;
    set_daylight(s, (beam){FORWARDS, grey(0)}, grey(0.8));
    culet_material_desc material = surface(grey(1), 0, 1);
    material.maps[CULET_MAP_OCCLUSION].texture =
        new_texture(s, 1, 1, (uint8_t[]){51, 200, 255, 255}, true);
    for (int halves = 0; halves <= 2; halves++) {
        material.occlusion_strength = (float)halves / 2;
        show(s, s->quad, material);
        assert_color(s, CENTER, 2, grey(0.8 * (1 + material.occlusion_strength * (0.2 - 1))));
    }
}

typedef struct bump_case {
    bool has_tangents, mirrors_uvs, mirrors_instance, is_from_behind;
    float scale;
} bump_case;

static void assert_bumped(studio *s, bump_case c)
{
    static const uint8_t texel[] = {190, 90, 230, 255};
    static const float mirrored_uvs[] = {1, 1, 0, 1, 0, 0, 1, 0};
    float u = c.mirrors_uvs ? -1 : 1;
    float x = c.mirrors_instance ? -1 : 1;
    double side = c.is_from_behind ? -1 : 1;
    const float tangents[] = {u, 0, 0, u, u, 0, 0, u, u, 0, 0, u, u, 0, 0, u};
    culet_mesh_desc desc = quad_desc();
    desc.tangents = c.has_tangents ? tangents : NULL;
    if (c.mirrors_uvs)
        desc.uvs[0] = mirrored_uvs;
    culet_material_desc material = surface(grey(0.8), 0, 1);
    material.double_sided = true;
    material.normal_scale = c.scale;
    material.maps[CULET_MAP_NORMAL].texture = new_texture(s, 1, 1, texel, true);
    clear_instances(s);
    put(s, new_mesh(s, desc), material, (culet_transform){{0}, {x, 0, 0, 0, 1, 0, 0, 0, 1}});
    s->views.desc.camera.position[2] = 5 * side;
    s->views.desc.camera.forward[2] = -side;

    // Red points along U and green to the top of the texture. A back face reverses the result.
    vector bump = minus(times(decoded(texel, true), 2), grey(1));
    vector normal = times(unit(tinted(bump, (vector){c.scale * u * x, c.scale, 1})), side);
    const beam sun = {unit((vector){0.5, 0.3, side}), grey(3)};
    set_daylight(s, sun, grey(0));
    shoot(s);
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 3, reflected(&material, normal, times(FORWARDS, side), sun));
}

static void assert_bumped_every_way(studio *s, bool has_tangents)
{
    for (int i = 0; i < 8; i++)
        assert_bumped(s, (bump_case){has_tangents, i & 1, i & 2, i & 4, 1});
    assert_bumped(s, (bump_case){has_tangents, .scale = 0.4F});
    assert_bumped(s, (bump_case){has_tangents, .scale = 0});
}

static void normal_maps_follow_given_tangents(void **state)
{
    assert_bumped_every_way(*state, true);
}

static void normal_maps_follow_uvs_without_tangents(void **state)
{
    assert_bumped_every_way(*state, false);
}

static void a_destroyed_texture_lasts_while_it_is_used(void **state)
{
    studio *s = *state;
    culet_texture texture = new_texture(s, 1, 1, TILES[0][0], false);
    put(s, s->quad, showing(texture, BLOCKY), placed(grey(0), 1));
    assert_ok(s->f, culet_texture_destroy(s->renderer, texture));
    for (int frame = 0; frame < 4; frame++) {
        new_texture(s, 1, 1, TILES[1][0], false);
        shoot(s);
        assert_color(s, CENTER, 1, decoded(TILES[0][0], false));
    }
}

// Of 144 MiB. Each band of rows has a colour of its own.
static void a_large_texture_arrives_whole_through_little_staging(void **state)
{
    studio *s = *state;
    enum { WIDTH = 4096, BAND = 144, HEIGHT = SIZE * BAND, MOST_STAGED = 66 << 20 };
    const size_t band_bytes = (size_t)4 * WIDTH * BAND;
    uint8_t *texels = malloc(band_bytes * SIZE);
    assert_non_null(texels);
    for (size_t band = 0; band < SIZE; band++)
        memset(texels + band * band_bytes, (int)(4 * band), band_bytes);
    culet_texture texture = new_texture(s, WIDTH, HEIGHT, texels, false);
    free(texels);
    show(s, s->quad, showing(texture, BLOCKY));
    for (EACH_PIXEL(s, p))
        assert_color(s, p, 1, grey(linear_of_byte(4 * p.y)));
    shoot(s);
    assert_true(s->shot.stats.peak_gpu_bytes - s->shot.stats.gpu_bytes < MOST_STAGED);

    culet_material_desc far = showing(texture, (culet_sampler){0});
    set_transform(&far, (float[]){0.5F, 0, 0, 0.5F, 0.25F, 0.25F});
    show(s, s->quad, far); // from a mip, which is made once the last rows are there
    assert_color(s, ((pixel){MIDDLE, SIZE - 2}), 3, grey(linear_of_byte(4 * 47)));
    assert_ok(s->f, culet_texture_destroy(s->renderer, texture));
}

static uint32_t draw_calls_for(studio *s, uint32_t materials)
{
    enum { ACROSS = 20, COUNT = 300 };
    uint8_t texels[COUNT][4];
    culet_instance_desc descs[COUNT];
    culet_instance instances[COUNT];
    const culet_transform small = placed(grey(0), 1.0 / ACROSS);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t row = i / ACROSS;
        memcpy(texels[i], (uint8_t[]){(uint8_t)i, (uint8_t)(row * 16), 77, 255}, 4);
        descs[i] = (culet_instance_desc){
            .mesh = s->quad,
            .material =
                i < materials
                    ? new_material(s, showing(new_texture(s, 1, 1, texels[i], false), BLOCKY))
                    : descs[0].material,
            .position = {(i % ACROSS - 9.5) / 10, (row - 9.5) / 10, 0},
            .basis = small.basis,
            .id = i + 1};
    }
    assert_ok(s->f, culet_instances_create(s->renderer, descs, COUNT, instances));
    shoot(s);
    shoot(s);
    assert_ok(s->f, culet_instances_destroy(s->renderer, instances, COUNT));
    assert_int_equal(picture_count(&s->shot, 0), SIZE * SIZE / 4);
    for (EACH_PIXEL(s, p)) {
        if (id_at(s, p))
            assert_color(s, p, 1, decoded(texels[(id_at(s, p) - 1) % materials], false));
    }
    return s->shot.stats.draw_calls;
}

static void draw_calls_do_not_grow_with_materials(void **state)
{
    uint32_t calls = draw_calls_for(*state, 1);
    assert_true(calls > 0);
    assert_int_equal(draw_calls_for(*state, 300), calls);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(texels_are_decoded_upright_and_tinted),
        STUDIO_TEST(magnified_texels_blend_in_linear_light),
        STUDIO_TEST(mips_average_in_linear_light),
        STUDIO_TEST(the_mip_fits_the_size_on_screen),
        STUDIO_TEST(the_filter_fits_the_size_on_screen),
        STUDIO_TEST(uvs_are_transformed_and_wrapped),
        STUDIO_TEST(each_map_has_its_own_uv_set),
        STUDIO_TEST(colours_and_uvs_are_interpolated_in_perspective),
        STUDIO_TEST(maps_multiply_their_factors),
        STUDIO_TEST(occlusion_dims_the_sky),
        STUDIO_TEST(normal_maps_follow_given_tangents),
        STUDIO_TEST(normal_maps_follow_uvs_without_tangents),
        STUDIO_TEST(a_destroyed_texture_lasts_while_it_is_used),
        STUDIO_TEST(a_large_texture_arrives_whole_through_little_staging),
        STUDIO_TEST(draw_calls_do_not_grow_with_materials),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
