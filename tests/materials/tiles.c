#include "tiles.h"

float random_between(uint32_t *seed, double low, double high)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(low + (high - low) * (*seed >> 8) / (1 << 24));
}

static void fill_between(uint32_t *seed, float color[3], double low, double high)
{
    for (int i = 0; i < 3; i++)
        color[i] = random_between(seed, low, high);
}

void add_specular(uint32_t *seed, culet_material_desc *m)
{
    m->ior = random_between(seed, 0, 1) < 0.2 ? 0 : random_between(seed, 1, 3);
    m->specular = random_between(seed, 0, 1);
    fill_between(seed, m->specular_color, 0, 3);
}

void add_clearcoat(uint32_t *seed, culet_material_desc *m)
{
    m->clearcoat = random_between(seed, 0.3, 1);
    m->clearcoat_roughness = random_between(seed, 0.2, 1);
}

void add_sheen(uint32_t *seed, culet_material_desc *m)
{
    fill_between(seed, m->sheen_color, 0, 1);
    m->sheen_roughness = random_between(seed, 0.2, 1);
}

void add_iridescence(uint32_t *seed, culet_material_desc *m)
{
    m->iridescence = random_between(seed, 0.3, 1);
    m->iridescence_ior = random_between(seed, 1.1, 2.4);
    m->iridescence_thickness[1] = random_between(seed, 50, 900);
}

void add_anisotropy(uint32_t *seed, culet_material_desc *m)
{
    m->anisotropy = random_between(seed, 0.2, 1);
    m->anisotropy_rotation = random_between(seed, -4, 4);
}

void add_all(uint32_t *seed, culet_material_desc *m)
{
    add_specular(seed, m);
    add_clearcoat(seed, m);
    add_sheen(seed, m);
    add_iridescence(seed, m);
    add_anisotropy(seed, m);
}

tile random_tile(uint32_t *seed)
{
    tile made = {.material = culet_material_defaults()};
    fill_between(seed, made.material.base_color, 0, 1);
    made.material.metallic = fminf(fmaxf(random_between(seed, -1, 1.5), 0), 1);
    made.material.roughness = random_between(seed, 0.2, 1);

    double tilt = random_between(seed, 0, 1.45), around = random_between(seed, 0, TURN);
    double turn = random_between(seed, 0, TURN), side = random_between(seed, -1, 1) < 0 ? -1 : 1;
    vector normal = {sin(tilt) * cos(around), sin(tilt) * sin(around), cos(tilt)};
    vector tangent = unit(cross(normal, (vector){cos(turn), sin(turn), 0}));
    made.frame = (surface_frame){tangent, times(cross(normal, tangent), side), normal};
    return made;
}

static culet_mesh new_tile_mesh(studio *s, surface_frame frame)
{
    float normals[4][3], tangents[4][4];
    for (int i = 0; i < 4; i++) {
        store_floats(normals[i], frame.normal);
        store_floats(tangents[i], frame.tangent);
        tangents[i][3] = dot(cross(frame.normal, frame.tangent), frame.bitangent) < 0 ? -1 : 1;
    }
    culet_mesh_desc desc = quad_desc();
    desc.normals = normals[0];
    desc.tangents = tangents[0];
    return new_mesh(s, desc);
}

void show_tiles(studio *s, tile tiles[TILES])
{
    static float light[SIZE][SIZE][4];
    const double half = 1.0 / TILE_ROWS;
    clear_instances(s);
    for (int i = 0; i < TILES; i++) {
        int row = i / TILE_ROWS, column = i % TILE_ROWS;
        culet_mesh mesh = new_tile_mesh(s, tiles[i].frame);
        put(s, mesh, tiles[i].material,
            placed((vector){(2 * column + 1) * half - 1, 1 - (2 * row + 1) * half, 0}, half));
        assert_ok(s->f, culet_mesh_destroy(s->renderer, mesh));
    }
    s->views.desc.look.exposure = 1;
    shoot(s);
    assert_ok(s->f, culet_view_read(s->renderer, s->views.views[CULET_MODE_OCCLUSION], CULET_LINEAR,
                                    light, sizeof light));
    const int side = SIZE / TILE_ROWS;
    for (int i = 0; i < TILES; i++)
        tiles[i].light =
            VECTOR_OF(light[i / TILE_ROWS * side + side / 2][i % TILE_ROWS * side + side / 2]);
}

void assert_tile(const tile tiles[TILES], int index, vector expected, double share, double more)
{
    double found[3], wanted[3];
    store_doubles(found, tiles[index].light);
    store_doubles(wanted, expected);
    for (int i = 0; i < 3; i++)
        if (!(fabs(found[i] - wanted[i]) <= share * wanted[i] + more))
            fail_msg("channel %d of tile %d is %g, not %g; N . V is %g and roughness %g", i, index,
                     found[i], wanted[i], tiles[index].frame.normal.z,
                     tiles[index].material.roughness);
}
