// Draws on an engine's device and into its image, which it then saves as host_device.ppm.
#include "common.h"
#include "engine.h"

int main(void)
{
    engine e;
    engine_start(&e);
    engine_image image = engine_create_image(&e, VK_FORMAT_R8G8B8A8_SRGB, (VkExtent2D){640, 360});
    VkSemaphore timeline = engine_create_timeline(&e);

    culet_renderer *r;
    const culet_renderer_desc desc = {.logger.write = exit_on_error};
    if (culet_vulkan_renderer_create(&desc, &(culet_vulkan_desc){.host = &e.host}, &r) != CULET_OK)
        return 1;
    printf("drawing on %s\n", culet_renderer_device(r)->name);
    culet_instance wall = create_wall_and_cubes(r);
    culet_view view = culet_view_create(r, &(culet_view_desc){.width = 640, .height = 360});

    for (uint64_t frame = 1; frame <= 3; frame++) {
        move_wall(r, wall, (double)frame);
        culet_render(r, &view, 1);
        const culet_vulkan_target target = {
            .image = image.image,
            .view = image.view,
            .format = image.format,
            .extent = image.extent,
            .layout = VK_IMAGE_LAYOUT_UNDEFINED,
            .final_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
            .signal = timeline,
            .signal_value = frame,
        };
        culet_vulkan_deliver(r, &view, 1, &target);
    }
    engine_wait(&e, timeline, 3);
    culet_renderer_destroy(r); // the device stays the engine's

    engine_save(&e, &image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, "host_device.ppm");
    vkDestroySemaphore(e.host.device, timeline, NULL);
    engine_destroy_image(&e, &image);
    return engine_stop(&e) != 0;
}
