// What the longer examples share: a cube, and a logger that makes checking each call needless.
#ifndef COMMON_H
#define COMMON_H

#include <culet/culet.h>

#include <stdio.h>
#include <stdlib.h>

static inline void exit_on_error(void *user, culet_log_level level, const char *message)
{
    (void)user, (void)level;
    fprintf(stderr, "culet: %s\n", message);
    exit(1);
}

// From -1 to 1.
static inline culet_mesh_desc cube_desc(void)
{
    static const float corners[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                    -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    return (culet_mesh_desc){
        .positions = corners, .vertex_count = 8, .indices = indices, .index_count = 36};
}

// Returns a wall at (0, 0, -12), in front of 11 by 5 cubes.
static inline culet_instance create_wall_and_cubes(culet_renderer *r)
{
    const culet_mesh_desc cube = cube_desc();
    culet_instance_desc desc = {.mesh = culet_mesh_create(r, &cube), .position[2] = -24};
    for (int row = -2; row <= 2; row++) {
        for (int column = -5; column <= 5; column++) {
            desc.position[0] = 3.3 * column;
            desc.position[1] = 3.3 * row;
            culet_instance_create(r, &desc);
        }
    }
    return culet_instance_create(
        r, &(culet_instance_desc){.mesh = desc.mesh,
                                  .position = {0, 0, -12},
                                  .basis = (float[]){3, 0, 1, 0, 4, 0, 0, 0, 0.2f}});
}

static inline void move_wall(culet_renderer *r, culet_instance wall, double x)
{
    culet_instance_move(r, wall, &(culet_transform){{x, 0, -12}, {3, 0, 1, 0, 4, 0, 0, 0, 0.2f}});
}

#endif
