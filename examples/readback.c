// Learns what is under a pixel without making frames wait, and counts Culet's allocations.
#include "common.h"

enum { WIDTH = 320, HEIGHT = 180 };

static void *count_blocks(void *user, void *memory, size_t bytes)
{
    long *blocks = user;
    if (bytes == 0) {
        *blocks -= memory != NULL;
        free(memory);
        return NULL;
    }
    bool is_new = memory == NULL;
    void *resized = realloc(memory, bytes);
    *blocks += is_new && resized;
    return resized;
}

int main(void)
{
    long blocks = 0;
    const culet_renderer_desc desc = {.logger = {exit_on_error, NULL},
                                      .allocator = {count_blocks, &blocks}};
    culet_renderer *r;
    if (culet_renderer_create(&desc, &r) != CULET_OK)
        return 1;
    culet_instance wall = create_wall_and_cubes(r);
    culet_view view = culet_view_create(r, &(culet_view_desc){.width = WIDTH, .height = HEIGHT});

    static uint32_t ids[HEIGHT][WIDTH];
    culet_render(r, &view, 1);
    culet_readback request = culet_view_request(r, view, CULET_IDS);
    while (culet_readback_take(r, request, CULET_POLL, ids, sizeof ids) == CULET_NOT_READY)
        culet_render(r, &view, 1); // frames go on meanwhile
    bool sees_wall = ids[HEIGHT / 2][WIDTH / 2] == wall.slot + 1;

    printf("the wall is%s in the middle; Culet holds %ld blocks\n", sees_wall ? "" : " not",
           blocks);
    culet_renderer_destroy(r);
    return !sees_wall || blocks != 0;
}
