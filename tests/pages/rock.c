#include "rock.h"

#include "fixture.h"

#include <stdlib.h>

static void place_vertex(const double on_cube[3], float *position, float *normal)
{
    double length = hypot(hypot(on_cube[0], on_cube[1]), on_cube[2]), radius = 1;
    double x = on_cube[0] / length, y = on_cube[1] / length, z = on_cube[2] / length;
    for (int octave = 3; octave < 100; octave *= 3)
        radius += 0.25 / octave * sin(octave * x + 1) * sin(octave * y + 2) * sin(octave * z + 3);
    for (int i = 0; i < 3; i++) {
        normal[i] = (float)(on_cube[i] / length);
        position[i] = (float)(on_cube[i] / length * radius);
    }
}

rock rock_create(uint32_t side)
{
    const size_t row = side + 1, count = 6 * row * row;
    float *positions = calloc(count, 12 * sizeof(float)), *normals = positions + 3 * count;
    float *colors = normals + 3 * count, *uvs = colors + 4 * count;
    uint32_t *indices = calloc((size_t)36 * side * side, sizeof *indices), index_count = 0;
    assert_true(positions && indices);
    for (size_t i = 0; i < count; i++) {
        size_t face = i / (row * row), u = i % row, v = i / row % row;
        double on_cube[3], sign = face < 3 ? 1 : -1;
        on_cube[face % 3] = sign * side;
        on_cube[(face + 1) % 3] = sign * (2.0 * (double)u - side) + 0.0;
        on_cube[(face + 2) % 3] = 2.0 * (double)v - side;
        place_vertex(on_cube, positions + 3 * i, normals + 3 * i);
        for (size_t k = 0; k < 4; k++)
            colors[4 * i + k] = fminf(0.7F + 0.6F * normals[3 * i + k % 3], 1);
        uvs[2 * i] = (float)u / (float)side;
        uvs[2 * i + 1] = (float)v / (float)side;
        const size_t square[] = {i, i + 1, i + row + 1, i, i + row + 1, i + row};
        for (size_t k = 0; u < side && v < side && k < 6; k++)
            indices[index_count++] = (uint32_t)square[k];
    }
    rock made = {.plain = {.label = "rock",
                           .positions = positions,
                           .normals = normals,
                           .colors = colors,
                           .uvs = {uvs},
                           .vertex_count = (uint32_t)count,
                           .indices = indices,
                           .index_count = index_count}};
    const culet_cook_desc desc = {.meshes = &made.plain, .mesh_count = 1, .hierarchy_triangles = 1};
    assert_int_equal(culet_cook(&desc, &made.cooked), CULET_OK);
    made.paged = *culet_cooked_meshes(made.cooked);
    assert_non_null(made.paged.hierarchy);
    return made;
}

void rock_destroy(rock *r)
{
    free((void *)r->plain.positions);
    free((void *)r->plain.indices);
    culet_cooked_destroy(r->cooked);
}

culet_camera camera_around_rock(dice *d)
{
    vector way = within(d, 1), aim = within(d, 0.7);
    double scale = (1.12 + log_between(d, 0.01, 6)) / hypot(hypot(way.x, way.y), way.z);
    return (culet_camera){
        .position = {way.x * scale, way.y * scale, way.z * scale},
        .forward = {aim.x - way.x * scale, aim.y - way.y * scale, aim.z - way.z * scale},
        .fov_y = between(d, 0.4, 1.6),
        .near_plane = 0.005,
    };
}
