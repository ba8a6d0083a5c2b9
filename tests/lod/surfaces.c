#include "surfaces.h"

#include "cook/point.h"

#include <math.h>

#include <cmocka.h>

#define TURN 6.2831853F

float random_unit(uint32_t *state)
{
    *state = *state * 747796405U + 2891336453U;
    uint32_t word = (*state >> ((*state >> 28) + 4) ^ *state) * 277803737;
    return (float)((word >> 22 ^ word) >> 8) / (1 << 24);
}

static cook_point unit(cook_point v)
{
    return times(v, 1 / sqrtf(dot(v, v)));
}

static cook_point random_in_ball(uint32_t *state)
{
    for (;;) {
        float v[3];
        for (int i = 0; i < 3; i++)
            v[i] = 2 * random_unit(state) - 1;
        cook_point p = {v[0], v[1], v[2]};
        if (dot(p, p) < 1)
            return p;
    }
}

void *surface_allocate(import_arena *memory, size_t count, size_t size)
{
    void *room = import_arena_alloc(memory, count, size);
    assert_non_null(room);
    return room;
}

culet_mesh_desc surface_empty(uint32_t vertices, uint32_t indices, import_arena *memory)
{
    return (culet_mesh_desc){.positions = surface_allocate(memory, vertices, sizeof(cook_point)),
                             .indices = surface_allocate(memory, indices, sizeof(uint32_t))};
}

static void add_vertex(culet_mesh_desc *mesh, cook_point p)
{
    ((cook_point *)mesh->positions)[mesh->vertex_count++] = p;
}

// Between the vertices that were added last, which are a row and a column more.
static void add_quads(culet_mesh_desc *mesh, uint32_t columns, uint32_t rows)
{
    uint32_t width = columns + 1, first = mesh->vertex_count - width * (rows + 1);
    const uint32_t corners[6] = {0, width, 1, 1, width, width + 1};
    for (uint32_t quad = 0; quad < columns * rows; quad++)
        for (int k = 0; k < 6; k++)
            ((uint32_t *)mesh->indices)[mesh->index_count++] =
                first + quad / columns * width + quad % columns + corners[k];
}

static void add_normals(culet_mesh_desc *mesh, import_arena *memory)
{
    const cook_point *p = (const cook_point *)mesh->positions;
    cook_point *normals = surface_allocate(memory, mesh->vertex_count, sizeof *normals);
    for (const uint32_t *v = mesh->indices; v < mesh->indices + mesh->index_count; v += 3)
        for (int k = 0; k < 3; k++)
            normals[v[k]] =
                plus(normals[v[k]], cross(minus(p[v[1]], p[v[0]]), minus(p[v[2]], p[v[0]])));
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        normals[i] = unit(normals[i]);
    mesh->normals = &normals->x;
}

// ---- Scans --------------------------------------------------------------------------------------

// Waves in all directions, down to the size of the quads. It repeats when u or v grows by 1.
static float roughness(float u, float v, uint32_t side)
{
    uint32_t random = 7;
    float sum = 0;
    for (int wave = 0; 3 * powf(1.25F, (float)wave) < (float)side; wave++) {
        float waves = 1.5F * powf(1.25F, (float)wave), angle = TURN * random_unit(&random);
        float phase = roundf(waves * cosf(angle)) * u + roundf(waves * sinf(angle)) * v;
        sum += sinf(TURN * (phase + random_unit(&random))) / waves;
    }
    return sum;
}

culet_mesh_desc surface_ground(uint32_t side, import_arena *memory)
{
    culet_mesh_desc mesh = surface_empty((side + 1) * (side + 1), 6 * side * side, memory);
    uint32_t random = 1;
    for (uint32_t row = 0; row <= side; row++)
        for (uint32_t column = 0; column <= side; column++) {
            cook_point noise = times(random_in_ball(&random), 0.3F / (float)side);
            float u = (float)column / (float)side + (column % side ? noise.x : 0);
            float v = (float)row / (float)side + (row % side ? noise.z : 0);
            float height = 0.04F * roughness(u, v, side) + 0.3F * noise.y;
            add_vertex(&mesh, (cook_point){2 * u - 1, height, 2 * v - 1});
        }
    add_quads(&mesh, side, side);
    add_normals(&mesh, memory);
    return mesh;
}

culet_mesh_desc surface_ring(uint32_t side, import_arena *memory)
{
    uint32_t columns = 2 * side, count = (columns + 1) * (side + 1);
    culet_mesh_desc mesh = surface_empty(count, 6 * columns * side, memory);
    float *uv = surface_allocate(memory, count, 2 * sizeof *uv);
    mesh.uvs[0] = uv;
    for (uint32_t row = 0; row <= side; row++)
        for (uint32_t column = 0; column <= columns; column++) {
            *uv++ = (float)column / (float)columns;
            *uv++ = (float)row / (float)side;
            float u = (float)(column % columns) / (float)columns;
            float v = (float)(row % side) / (float)side;
            float tube = 0.3F + 0.03F * roughness(u, v, side), out = 0.65F + tube * cosf(TURN * v);
            add_vertex(&mesh, (cook_point){out * cosf(TURN * u), tube * sinf(TURN * v),
                                           out * sinf(TURN * u)});
        }
    add_quads(&mesh, columns, side);
    add_normals(&mesh, memory);
    return mesh;
}

// ---- Thin things --------------------------------------------------------------------------------

enum { TUBE_SIDES = 5 };

static void add_tube(culet_mesh_desc *mesh, cook_point from, cook_point to, float radius, float sag,
                     uint32_t lengths)
{
    cook_point along = unit(minus(to, from));
    cook_point up = unit(cross(along, (cook_point){0.1F, 0.2F, 1})), side = cross(up, along);
    for (uint32_t i = 0; i <= lengths; i++) {
        float t = (float)i / (float)lengths;
        cook_point middle = between(from, to, t);
        middle.y -= 4 * sag * t * (1 - t);
        for (int k = 0; k <= TUBE_SIDES; k++) {
            float angle = TURN * (float)(k % TUBE_SIDES) / TUBE_SIDES;
            cook_point out = plus(times(up, cosf(angle)), times(side, sinf(angle)));
            add_vertex(mesh, plus(middle, times(out, radius)));
        }
    }
    add_quads(mesh, TUBE_SIDES, lengths);
}

// It tapers, and bends by `bend` at its tip.
static void add_blade(culet_mesh_desc *mesh, cook_point root, cook_point along, cook_point across,
                      cook_point bend, uint32_t lengths)
{
    for (uint32_t i = 0; i <= lengths; i++) {
        float t = (float)i / (float)lengths;
        cook_point middle = plus(plus(root, times(along, t)), times(bend, t * t));
        add_vertex(mesh, plus(middle, times(across, 1 - 0.7F * t * t)));
        add_vertex(mesh, minus(middle, times(across, 1 - 0.7F * t * t)));
    }
    add_quads(mesh, 1, lengths);
}

culet_mesh_desc surface_tree(uint32_t leaves, import_arena *memory)
{
    enum { LEAVES_A_TWIG = 40 };
    culet_mesh_desc mesh = surface_empty(8 * leaves + 100, 18 * leaves + 400, memory);
    uint32_t random = 2;
    add_tube(&mesh, (cook_point){0, -1, 0}, (cook_point){0, 0.4F, 0}, 0.04F, 0, 8);
    float size = 1 / sqrtf((float)leaves);
    cook_point from = {0}, to = {0};
    for (uint32_t i = 0; i < leaves; i++) {
        if (i % LEAVES_A_TWIG == 0) {
            to = times(random_in_ball(&random), 0.85F);
            from = times(to, 0.7F);
            add_tube(&mesh, from, to, 0.1F * size, 0.01F, 4);
        }
        cook_point root = between(from, to, random_unit(&random));
        root = plus(root, times(random_in_ball(&random), 0.06F));
        cook_point along = unit(random_in_ball(&random));
        cook_point across = unit(cross(along, random_in_ball(&random)));
        add_blade(&mesh, root, times(along, 2.5F * size), times(across, 0.6F * size),
                  times(cross(along, across), 0.4F * size), 2);
    }
    return mesh;
}

culet_mesh_desc surface_grass(uint32_t blades, import_arena *memory)
{
    culet_mesh_desc mesh = surface_empty(8 * blades, 18 * blades, memory);
    uint32_t random = 3;
    for (uint32_t i = 0; i < blades; i++) {
        cook_point root = {0}, lean = times(random_in_ball(&random), 0.06F);
        root.x = 1.8F * random_unit(&random) - 0.9F;
        root.z = 1.8F * random_unit(&random) - 0.9F;
        cook_point along = {0, 0.1F + 0.1F * random_unit(&random), 0};
        add_blade(&mesh, root, along, times(unit(cross(along, lean)), 8 / (float)blades), lean, 3);
    }
    return mesh;
}

culet_mesh_desc surface_wires(uint32_t wires, import_arena *memory)
{
    enum { LENGTHS = 40 };
    uint32_t vertices = wires * (TUBE_SIDES + 1) * (LENGTHS + 1), random = 4;
    culet_mesh_desc mesh = surface_empty(vertices, 6 * vertices, memory);
    for (uint32_t i = 0; i < wires; i++) {
        cook_point from = times(random_in_ball(&random), 0.8F);
        cook_point to = times(random_in_ball(&random), 0.8F);
        from.x = -1;
        to.x = 1;
        add_tube(&mesh, from, to, 0.1F / (float)wires, 0.1F, LENGTHS);
    }
    return mesh;
}
