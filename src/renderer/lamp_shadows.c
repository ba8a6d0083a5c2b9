#include "renderer/lamp_shadows.h"

#include "frame/copy.h"
#include "gpu/capabilities.h"
#include "renderer/shadows.h"

#include <stdlib.h>

// One light's maps, for one picture.
typedef struct map_request {
    lamp_maps lamp;
    uint32_t world;
    uint32_t shadow; // its index in the plan
} map_request;

typedef ARRAY(map_request) request_array;

static culet_result request_maps(const scene *s, frame_plan *plan, const view_settings *settings,
                                 lamps_record *lamps, request_array *requests)
{
    const view_volume viewer = view_volume_of(settings);
    lamp_map_set set;
    lamp_maps_choose(s, &viewer, settings->camera.world, settings->look.lamp_shadows, &set);
    TRY(ARRAY_RESERVE_MORE(s->ctx, requests, set.count));
    TRY(ARRAY_RESERVE_MORE(s->ctx, &plan->lamp_shadows, set.count));
    lamps->first_shadow =
        (uint32_t)(plan->lamp_shadows.count * sizeof(lamp_shadow) / sizeof(uint32_t));
    lamps->shadow_count = set.count;
    for (uint32_t i = 0; i < set.count; i++) {
        ARRAY_NEXT(requests) =
            (map_request){set.lamps[i], settings->camera.world, (uint32_t)plan->lamp_shadows.count};
        ARRAY_NEXT(&plan->lamp_shadows) = lamp_maps_describe(&set.lamps[i]);
    }
    return CULET_OK;
}

// Those that are equal can share their maps.
static int compare_requests(const void *first, const void *second)
{
    const map_request *a = first, *b = second;
    if (a->lamp.size != b->lamp.size)
        return (int)b->lamp.size - (int)a->lamp.size;
    return a->lamp.slot != b->lamp.slot ? (int)a->lamp.slot - (int)b->lamp.slot
                                        : (int)a->world - (int)b->world;
}

// Leaves each request once, and returns how many texels they take.
static uint32_t place_maps(frame_plan *plan, request_array *requests)
{
    qsort(requests->items, requests->count, sizeof *requests->items, compare_requests);
    size_t distinct = 0;
    uint32_t texels = 0;
    for (size_t i = 0; i < requests->count; i++) {
        map_request own = requests->items[i];
        if (i == 0 || compare_requests(&own, &requests->items[distinct - 1]) != 0) {
            own.lamp.first_texel = texels;
            texels += own.lamp.faces * own.lamp.size * own.lamp.size;
            requests->items[distinct++] = own;
        }
        plan->lamp_shadows.items[own.shadow].first_texel =
            requests->items[distinct - 1].lamp.first_texel;
    }
    requests->count = distinct;
    return texels;
}

static bool is_same_memory(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

static bool is_kept(const scene *s, const frame_plan *plan, const view_plan *v,
                    const lamp_maps *lamp)
{
    const view_history *latest = &v->view->history;
    const view_settings *now = &v->next.settings, *then = &latest->settings;
    if (!may_keep_maps(s, plan, v) || !v->view->targets.lamps[LAMP_MAPS]->states->has_contents ||
        MAX(s->still_changed, s->moving_changed) > latest->frame ||
        (then->interactive && has_streaming(s) &&
         (!now->interactive || s->residency.changed >= latest->frame)) ||
        now->camera.world != then->camera.world || now->lod_pixels != then->lod_pixels ||
        now->draw.layers != then->draw.layers ||
        !is_same_memory(now->draw.clip_planes, then->draw.clip_planes,
                        sizeof now->draw.clip_planes))
        return false;
    for (uint32_t i = 0; i < latest->lamp_maps.count; i++)
        if (is_same_memory(&latest->lamp_maps.lamps[i], lamp, sizeof *lamp))
            return true;
    return false;
}

static job_record describe_job(const scene *s, const view_settings *settings,
                               const map_request *request, uint32_t face)
{
    const view_volume volume = lamp_maps_face(&request->lamp, face);
    uint32_t size = request->lamp.size;
    job_record record = shadow_job(s, settings, &volume, (culet_rect){0, 0, size, size});
    record.lod = hysteresis_follow(&(lod_hysteresis){0}, &volume, settings->lod_pixels);
    record.layer = request->lamp.first_texel / (size * size) + face;
    plan_choose_world(s, request->world, &record);
    return record;
}

static void copy_map(frame *f, const rasterizer *self, const cull_job *job)
{
    uint64_t bytes = (uint64_t)self->area.width * self->area.height * sizeof(float);
    add_image_download(f, self->depth, self->area,
                       (gpu_staged){.buffer = self->targets->lamps[LAMP_MAPS],
                                    .offset = job->record.layer * bytes});
}

static culet_result choose_rasterizer(gpu_device *gpu, view *v, uint32_t size, rasterizer *raster)
{
    if (gpu->info.raster == CULET_RASTER_COMPUTE) {
        *raster = compute_shadow_rasterizer(v->targets.lamps[LAMP_MAPS]);
        return CULET_OK;
    }
    _Static_assert(SMALLEST_LAMP_MAP << (PART_TARGETS - 1 - FIRST_LAMP_DEPTH) >= LARGEST_LAMP_MAP,
                   "each size has an image");
    gpu_resource **depth =
        &v->targets.lamps[FIRST_LAMP_DEPTH + lowest_bit(size / SMALLEST_LAMP_MAP)];
    const gpu_image_desc desc = {.name = "lamp depth",
                                 .owner = v->label,
                                 .format = DEPTH_FORMAT,
                                 .usage = USAGE(DEPTH_STENCIL_ATTACHMENT) | USAGE(TRANSFER_SRC),
                                 .width = size,
                                 .height = size};
    if (!*depth)
        TRY(gpu_create_image(gpu, &desc, depth));
    *raster = shadow_rasterizer(*depth, 0, (culet_rect){0, 0, size, size});
    raster->targets = &v->targets;
    raster->merge = copy_map;
    return CULET_OK;
}

static culet_result add_maps(const scene *s, frame_plan *plan, view_plan *v,
                             const request_array *requests, bool may_keep)
{
    uint32_t latest_size = 0; // the maps of a set have one
    for (size_t i = 0; i < requests->count; i++) {
        const map_request *request = &requests->items[i];
        if (may_keep) {
            v->next.lamp_maps.lamps[v->next.lamp_maps.count++] = request->lamp;
            if (is_kept(s, plan, v, &request->lamp))
                continue;
        }
        rasterizer raster;
        TRY(choose_rasterizer(s->gpu, v->view, request->lamp.size, &raster));
        for (uint32_t face = 0; face < request->lamp.faces; face++) {
            const job_record record = describe_job(s, &v->next.settings, request, face);
            plan_add_map(plan, v, &record, raster, request->lamp.size == latest_size);
            latest_size = request->lamp.size;
        }
    }
    return CULET_OK;
}

static culet_result plan_maps(const scene *s, frame_plan *plan, view_plan *v, const camera *cameras,
                              uint32_t count, request_array *requests)
{
    view_settings settings = v->next.settings;
    lighting_record *lightings = &plan->lightings.items[v->first_lighting];
    gpu_resource **maps = &v->view->targets.lamps[LAMP_MAPS];
    for (uint32_t i = 0; i < count && most_lamp_maps(s, &settings) > 0; i++) {
        settings.camera = cameras[i];
        TRY(request_maps(s, plan, &settings, &lightings[i].lamps, requests));
    }
    if (requests->count == 0) {
        gpu_retire(s->gpu, maps);
        return CULET_OK;
    }
    TRY(gpu_reserve_buffer(s->gpu, "lamp shadow maps", MEMORY_DEVICE,
                           (uint64_t)place_maps(plan, requests) * sizeof(float), maps));
    for (uint32_t i = 0; i < count; i++)
        lightings[i].lamps.shadow_texels = (*maps)->address;
    return add_maps(s, plan, v, requests, count == 1);
}

culet_result plan_lamp_shadows(const scene *s, frame_plan *plan, view_plan *v,
                               const camera *cameras, uint32_t count)
{
    request_array requests = {0};
    culet_result result = plan_maps(s, plan, v, cameras, count, &requests);
    ARRAY_FREE(s->ctx, &requests);
    return result;
}
