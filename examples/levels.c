// Gives a hill levels of detail, and counts the triangles that are drawn of it from afar.
#include "common.h"

#include <culet/culet_import.h>

#include <math.h>

enum { SIDE = 32, VERTICES = SIDE * SIDE * 6 };

static void make_hill(float positions[VERTICES][3])
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < VERTICES; i++) {
        int column = i / 6 % SIDE + corners[i % 6][0], row = i / 6 / SIDE + corners[i % 6][1];
        float x = 2.0f * column / SIDE - 1, y = 2.0f * row / SIDE - 1;
        positions[i][0] = x, positions[i][1] = y, positions[i][2] = cosf(x) * cosf(y);
    }
}

int main(void)
{
    static float positions[VERTICES][3];
    make_hill(positions);
    const culet_mesh_desc desc = {.positions = (float *)positions, .vertex_count = VERTICES};
    culet_renderer *r;
    if (culet_renderer_create(&(culet_renderer_desc){.logger.write = exit_on_error}, &r) !=
        CULET_OK)
        return 1;

    culet_cooked *cooked;
    culet_cook_desc cooking = {
        .meshes = &desc, .mesh_count = 1, .hierarchy_triangles = CULET_HIERARCHY_TRIANGLES};
    if (culet_cook(&cooking, &cooked) != CULET_OK)
        return 1;
    culet_mesh mesh = culet_mesh_create(r, culet_cooked_meshes(cooked));
    culet_cooked_destroy(cooked);

    culet_instance_create(r, &(culet_instance_desc){.mesh = mesh, .position = {0, 0, -20}});
    culet_view view =
        culet_view_create(r, &(culet_view_desc){.width = 320, .height = 180, .lod_pixels = 1});
    culet_stats stats;
    culet_render(r, &view, 1);
    culet_view_stats(r, view, 0, CULET_WAIT, &stats);
    culet_renderer_destroy(r);
    printf("drew %u of %d triangles\n", (unsigned)stats.triangles, VERTICES / 3);
    return stats.triangles == 0 || stats.triangles >= VERTICES / 3;
}
