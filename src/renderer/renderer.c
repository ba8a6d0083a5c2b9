// The life of a renderer.
#include "renderer/renderer.h"

enum { DEFAULT_FRAMES_IN_FLIGHT = 2, MAX_READBACKS = 1 << 16 };

static culet_result open_renderer(culet_renderer *r, const culet_renderer_desc *desc,
                                  const culet_vulkan_desc *vulkan)
{
    slots_init(&r->view_slots, "view", CULET_MAX_VIEWS);
    slots_init(&r->batch_slots, "batch", CULET_MAX_BATCHES);
    slots_init(&r->readback_slots, "readback", MAX_READBACKS);
    if (desc->frames_in_flight > CULET_MAX_FRAMES_IN_FLIGHT)
        return FAIL(&r->ctx, CULET_ERROR_LIMIT, "frames_in_flight is %u, and the limit is %d",
                    desc->frames_in_flight, CULET_MAX_FRAMES_IN_FLIGHT);
    r->frames_in_flight =
        desc->frames_in_flight ? desc->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT;
    TRY(gpu_open(&r->gpu, &r->ctx, desc, vulkan));
    TRY(scene_init(&r->scene, &r->gpu, desc->streaming_bytes));
    frame_init(&r->frame, &r->gpu, &r->scene);
    return CULET_OK;
}

static culet_result create(context *ctx, const culet_renderer_desc *desc,
                           const culet_vulkan_desc *vulkan, culet_renderer **renderer)
{
    if (!renderer)
        return FAIL(ctx, CULET_ERROR_ARGUMENT, "culet_renderer_create: renderer is NULL");
    *renderer = NULL;
    culet_renderer *r = memory_zeroed(ctx, 1, sizeof *r);
    if (!r)
        return CULET_ERROR_MEMORY;
    r->ctx = *ctx;
    culet_result result = open_renderer(r, desc, vulkan);
    ctx->error = r->ctx.error;
    if (result == CULET_OK)
        *renderer = r;
    else
        culet_renderer_destroy(r);
    return result;
}

culet_result culet_vulkan_renderer_create(const culet_renderer_desc *desc,
                                          const culet_vulkan_desc *vulkan,
                                          culet_renderer **renderer)
{
    const culet_renderer_desc defaults = {0};
    if (!desc)
        desc = &defaults;
    context ctx = context_make(desc->allocator, desc->logger);
    culet_result result = create(&ctx, desc, vulkan ? vulkan : &(culet_vulkan_desc){0}, renderer);
    if (desc->error)
        *desc->error = ctx.error;
    return result;
}

culet_result culet_renderer_create(const culet_renderer_desc *desc, culet_renderer **renderer)
{
    return culet_vulkan_renderer_create(desc, NULL, renderer);
}

void culet_renderer_destroy(culet_renderer *r)
{
    if (!r)
        return;
    if (r->gpu.submitted > 0 && !r->gpu.lost)
        (void)gpu_reach(&r->gpu, r->gpu.submitted, CULET_WAIT); // a lost device is as good as idle
    for (size_t i = 0; i < r->views.count; i++)
        targets_retire(&r->gpu, &r->views.items[i].targets);
    for (size_t i = 0; i < r->reports.count; i++)
        reports_free(&r->gpu, &r->reports.items[i]);
    for (size_t i = 0; i < r->readbacks.count; i++)
        readback_free(&r->gpu, &r->readbacks.items[i]);
    targets_retire(&r->gpu, &r->alone_targets);
    for (size_t i = 0; i < r->batches.count; i++)
        batch_free(&r->gpu, r->batches.items[i]);
    for (size_t i = 0; i < COUNT_OF(r->queries); i++)
        queries_free(r, &r->queries[i]);
    frame_free(&r->frame);
    scene_free(&r->scene);
    gpu_close(&r->gpu);

    context ctx = r->ctx;
    slots_free(&ctx, &r->view_slots);
    slots_free(&ctx, &r->readback_slots);
    ARRAY_FREE(&ctx, &r->views);
    ARRAY_FREE(&ctx, &r->reports);
    plan_free(&ctx, &r->plan);
    slots_free(&ctx, &r->batch_slots);
    ARRAY_FREE(&ctx, &r->batches);
    ARRAY_FREE(&ctx, &r->readbacks);
    ARRAY_FREE(&ctx, &r->coverage);
    ARRAY_FREE(&ctx, &r->alone_pixels);
    memory_free(&ctx, r);
}

const culet_device_info *culet_renderer_device(const culet_renderer *r)
{
    return r ? &r->gpu.info : NULL;
}

const culet_error *culet_last_error(const culet_renderer *r)
{
    static const culet_error no_renderer = {CULET_ERROR_ARGUMENT, "the renderer is NULL"};
    return r ? &r->ctx.error : &no_renderer;
}

uint64_t culet_frame_id(const culet_renderer *r)
{
    return r ? r->scene.frame - 1 : 0;
}
