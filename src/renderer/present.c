// Shows views in the renderer's window.
#include "renderer/renderer.h"

#include "gpu/swapchain.h"
#include "resolve/deliver.h"

static culet_result draw_window(frame *f, const view *const *views, size_t count)
{
    const swapchain *chain = f->gpu->swapchain;
    const swapchain_image *held = &chain->images.items[chain->held];
    gpu_resource *target;
    TRY(gpu_borrow_image(f->gpu, held->image, held->view, chain->size, VK_IMAGE_LAYOUT_UNDEFINED,
                         &target));
    add_deliver(f, views, count, (delivery){target, chain->format, CULET_RGBA8});
    graph_hand_over(&f->graph, target, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    TRY(graph_plan(&f->graph));
    TRY(graph_record(&f->graph, f->batch, VK_NULL_HANDLE));
    TRY(swapchain_submit(f->batch));
    graph_commit(&f->graph);
    return swapchain_present(f->gpu);
}

culet_result culet_present(culet_renderer *r, const culet_present_desc *desc)
{
    REQUIRE(r, "desc or views", desc && (desc->views || !desc->view_count));
    if (!r->gpu.surface)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT, "culet_present: the renderer has no window");
    const view *views[CULET_MAX_VIEWS];
    TRY(renderer_list_views(r, desc->views, desc->view_count, views));
    TRY(frame_begin(&r->frame));
    TRY(swapchain_acquire(r->frame.batch, (VkExtent2D){desc->width, desc->height}, desc->no_vsync));
    return draw_window(&r->frame, views, desc->view_count);
}
