// The public calls for a host that shares its device, its images or its drawing.
#include "renderer/renderer.h"

#include "resolve/deliver.h"

VkSemaphore culet_vulkan_timeline(const culet_renderer *r, uint64_t *latest)
{
    if (latest)
        *latest = r ? r->gpu.submitted : 0;
    return r ? r->gpu.timeline : VK_NULL_HANDLE;
}

static culet_result check_target(culet_renderer *r, const culet_vulkan_target *target)
{
    if (!target->image || !target->view || !target->extent.width || !target->extent.height ||
        target->final_layout == VK_IMAGE_LAYOUT_UNDEFINED)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                    "target: it needs an image, a view, an extent and a final_layout");
    return deliver_check_format(&r->gpu, target->output, target->format);
}

culet_result culet_vulkan_deliver(culet_renderer *r, const culet_view *handles, size_t count,
                                  const culet_vulkan_target *target)
{
    REQUIRE(r, "views or target", target && (handles || !count));
    const view *views[CULET_MAX_VIEWS];
    gpu_resource *image;
    frame *f = &r->frame;
    TRY(renderer_list_views(r, handles, count, views));
    TRY(check_target(r, target));
    for (size_t i = 0; target->output != CULET_RGBA8 && i < count; i++)
        TRY(renderer_check_picture(r, views[i], target->output));
    TRY(frame_begin(f));
    TRY(gpu_borrow_image(&r->gpu, target->image, target->view, target->extent, target->layout,
                         &image));
    if (target->format == VK_FORMAT_D32_SFLOAT)
        image->aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    add_deliver(f, views, count, (delivery){image, target->format, target->output});
    graph_hand_over(&f->graph, image, target->final_layout);
    TRY(graph_plan(&f->graph));
    TRY(graph_record(&f->graph, f->batch, VK_NULL_HANDLE));
    TRY(batch_submit(f->batch, &(batch_signals){target->wait, target->signal, target->wait_value,
                                                target->signal_value}));
    graph_commit(&f->graph);
    return CULET_OK;
}

culet_result culet_vulkan_set_drawer(culet_renderer *r, culet_view handle,
                                     const culet_vulkan_drawer *drawer)
{
    REQUIRE(r, "draw", !drawer || drawer->draw);
    view *v;
    TRY(renderer_find_view(r, handle, &v));
    if (drawer && !r->gpu.info.multi_draw)
        return FAIL(
            &r->ctx, CULET_ERROR_UNSUPPORTED,
            "a drawer needs multiDrawIndirect, drawIndirectFirstInstance and drawIndirectCount");
    if (!drawer != !v->drawer.draw) {
        targets_retire(&r->gpu, &v->targets);
        v->is_cut = true;
    }
    v->drawer = drawer ? *drawer : (culet_vulkan_drawer){0};
    return CULET_OK;
}
