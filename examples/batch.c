// Draws batches of cameras on a circle, and reads one batch while the next is being drawn.
#include "common.h"

#include <math.h>

enum { SIDE = 32, CAMERAS = 16, ROUNDS = 3, PIXELS = CAMERAS * SIDE * SIDE };

static void aim_at_wall(culet_camera *cameras, int round)
{
    for (int i = 0; i < CAMERAS; i++) {
        double angle = 0.1 * (round * CAMERAS + i);
        cameras[i] = (culet_camera){.position = {9 * sin(angle), 0, 9 * cos(angle) - 12},
                                    .forward = {-sin(angle), 0, -cos(angle)}};
    }
}

static size_t count_pixels(const uint32_t *ids, culet_instance instance)
{
    size_t count = 0;
    for (size_t i = 0; i < PIXELS; i++)
        count += ids[i] == instance.slot + 1;
    return count;
}

int main(void)
{
    culet_renderer *r;
    if (culet_renderer_create(&(culet_renderer_desc){.logger.write = exit_on_error}, &r) !=
        CULET_OK)
        return 1;
    culet_instance wall = create_wall_and_cubes(r);
    culet_camera cameras[CAMERAS];
    size_t seen = 0;

    const culet_batch_desc desc = {.width = SIDE, .height = SIDE, .capacity = CAMERAS};
    const culet_batch batches[] = {culet_batch_create(r, &desc), culet_batch_create(r, &desc)};
    for (int round = 0; round <= ROUNDS; round++) {
        if (round < ROUNDS) {
            aim_at_wall(cameras, round);
            culet_batch_render(r, batches[round % 2], cameras, CAMERAS);
        }
        if (round > 0) {
            const void *ids; // CAMERAS pictures, one after the other
            culet_batch_map(r, batches[(round - 1) % 2], CULET_IDS, CULET_WAIT, &ids);
            seen += count_pixels(ids, wall);
        }
    }

    printf("the wall has %zu of %d pixels\n", seen, ROUNDS * PIXELS);
    culet_renderer_destroy(r);
    return seen == 0;
}
