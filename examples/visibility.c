// Culet decides what is visible, and an engine draws it with its own pipeline: see materials.c.
// The last frame is saved as visibility.ppm.
#include "common.h"
#include "materials.h"

int main(void)
{
    engine e;
    engine_start(&e);
    materials m = engine_create_materials(&e, (VkExtent2D){640, 360});

    culet_renderer *r;
    const culet_renderer_desc desc = {.logger.write = exit_on_error};
    if (culet_vulkan_renderer_create(&desc, &(culet_vulkan_desc){.host = &e.host}, &r) != CULET_OK)
        return 1;
    printf("drawing on %s\n", culet_renderer_device(r)->name);
    culet_instance wall = create_wall_and_cubes(r);
    culet_view view = culet_view_create(r, &(culet_view_desc){.width = 640, .height = 360});
    culet_vulkan_set_drawer(r, view, &(culet_vulkan_drawer){engine_draw, &m});

    for (int frame = 0; frame < 4; frame++) {
        move_wall(r, wall, 2.0 * frame - 3);
        culet_render(r, &view, 1);
        culet_stats stats;
        culet_view_stats(r, view, 0, CULET_WAIT, &stats);
        printf("Main drew %u and Post %u; %u were hidden\n", stats.counts.main,
               stats.counts.post_visible, stats.counts.post_occluded);
    }
    culet_renderer_destroy(r);

    engine_save(&e, &m.image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, "visibility.ppm");
    engine_destroy_materials(&e, &m);
    return engine_stop(&e) != 0;
}
