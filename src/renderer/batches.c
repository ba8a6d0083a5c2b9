// The public calls for batches.
#include "renderer/renderer.h"

#include "gpu/export.h"
#include "renderer/shadows.h"
#include "view/sampler.h"

#include <inttypes.h>

enum { DEFAULT_OUTPUTS = 1 << CULET_RGBA8 | 1 << CULET_DEPTH | 1 << CULET_IDS };

#define BAD_BATCH(r, code, label, format, ...)                                                     \
    FAIL(&(r)->ctx, code, "batch \"%s\": " format, label, __VA_ARGS__)

// Of something that one frame has many of, so that its buffers leave the device room to spare. More
// would draw no faster.
static uint64_t most_a_frame(const gpu_device *gpu, uint64_t most, uint64_t bytes_each)
{
    enum { MEMORY_SHARES = 12 };
    return MIN(most, MIN(gpu->info.memory_bytes / MEMORY_SHARES, gpu->info.max_buffer_bytes) /
                         bytes_each);
}

static picture_grid lay_out_grid(const gpu_device *gpu, const camera_batch *batch)
{
    enum { MOST_PIXELS = 1 << 25, PIXEL_BYTES = 48, SAMPLER_BYTES = 80 };
    const view_settings *settings = &batch->view.settings;
    bool is_one_set = gpu->info.raster == CULET_RASTER_COMPUTE && culls_on_gpu(settings->mode);
    uint64_t bytes = PIXEL_BYTES + (needs_sampler(&batch->view) ? SAMPLER_BYTES : 0);
    return grid_for(gpu, (uint2){settings->width, settings->height},
                    is_one_set ? batch->capacity : 1, most_a_frame(gpu, MOST_PIXELS, bytes));
}

// For the sealed scene, whose lists have room for all that each camera could see.
static uint32_t cameras_a_frame(const scene *s, const camera_batch *batch)
{
    enum { MOST_PAIRS = 1 << 25, MOST_BLENDED = 1 << 24, MOST_MAP_TEXELS = 1 << 28 };
    enum { PAIR_BYTES = 2 * sizeof(group_item), BLENDED_BYTES = 24 };
    const view_settings *settings = &batch->view.settings;
    uint64_t maps = has_shadows(s, settings) ? MAX_CASCADES : 0;
    uint64_t side = shadow_size(settings);
    uint64_t texels = maps * side * side + most_lamp_texels(s, settings);
    maps += most_lamp_maps(s, settings);
    uint64_t count =
        MIN(batch->grid.count, CULET_MAX_BATCH_CAMERAS / MAX(settings->look.samples, 1));
    count = MIN(count, most_a_frame(s->gpu, MOST_PAIRS, PAIR_BYTES) /
                           MAX(MAX(maps, 1) * worlds_most_groups(s), 1));
    count = MIN(count, most_a_frame(s->gpu, MOST_PAIRS, sizeof(page_walk)) /
                           MAX(MAX(maps, 1) * s->meshes.paged.walks, 1));
    count = MIN(count, UINT32_MAX / MAX(MAX(maps, 1) * s->groups.count, 1)); // see group_item
    count = MIN(count, most_a_frame(s->gpu, MOST_BLENDED, BLENDED_BYTES) / MAX(s->bins.blended, 1));
    count = MIN(count, most_a_frame(s->gpu, MOST_MAP_TEXELS, sizeof(float)) / MAX(texels, 1));
    return (uint32_t)MAX(count, 1);
}

static bool has_motion(const camera_batch *batch)
{
    return batch->outputs & 1 << CULET_MOTION;
}

static uint64_t array_bytes(const camera_batch *batch, culet_output output, uint64_t count)
{
    const view_settings *settings = &batch->view.settings;
    return count * settings->width * settings->height * output_desc_of(output)->pixel_bytes;
}

static culet_result create_straight_colors(gpu_device *gpu, gpu_resource **colors)
{
    enum { BYTE_VALUES = 256 };
    TRY(gpu_create_buffer(gpu, "straight colours", MEMORY_UPLOAD,
                          (uint64_t)BYTE_VALUES * BYTE_VALUES, colors));
    for (uint32_t i = 0; i < BYTE_VALUES * BYTE_VALUES; i++)
        (*colors)->mapped[i] =
            output_straighten((unsigned char)i, (unsigned char)(i / BYTE_VALUES));
    return CULET_OK;
}

static culet_result create_arrays(culet_renderer *r, camera_batch *batch)
{
    gpu_device *gpu = &r->gpu;
    for (culet_output output = 0; (uint64_t)batch->outputs >> output; output++) {
        if (!(batch->outputs >> output & 1))
            continue;
        uint64_t bytes = array_bytes(batch, output, batch->capacity);
        if (bytes > gpu->info.max_buffer_bytes)
            return BAD_BATCH(
                r, CULET_ERROR_LIMIT, batch->view.label,
                "the device's largest buffer holds the %s of %" PRIu64 " such pictures, not %u",
                output_desc_of(output)->name,
                gpu->info.max_buffer_bytes / array_bytes(batch, output, 1), batch->capacity);
        TRY(gpu_create_buffer(gpu, "batch array", batch->memory, bytes,
                              &batch->arrays.outputs[output]));
        if (batch->memory == MEMORY_DOWNLOADED)
            TRY(gpu_create_buffer(gpu, "batch copy", MEMORY_READBACK, bytes,
                                  &batch->copies[output]));
    }
    return CULET_OK;
}

static const char *label_of(const culet_batch_desc *desc)
{
    return desc->label ? desc->label : "a batch";
}

static uint32_t outputs_of(const culet_batch_desc *desc)
{
    return desc->outputs ? desc->outputs : DEFAULT_OUTPUTS;
}

static gpu_memory memory_of(const culet_batch_desc *desc)
{
    return desc->exported       ? MEMORY_EXPORTED
           : desc->stays_on_gpu ? MEMORY_DEVICE
                                : MEMORY_DOWNLOADED;
}

static culet_result configure_view(gpu_device *gpu, camera_batch *batch,
                                   const culet_batch_desc *desc)
{
    culet_view_desc each = {
        .label = label_of(desc),
        .width = desc->width,
        .height = desc->height,
        .mode = desc->mode,
        .lod_pixels = desc->lod_pixels,
        .look = desc->look,
        .draw = desc->draw,
        .outputs = outputs_of(desc),
    };
    each.look.temporal = false; // its pictures owe nothing to earlier ones
    bool has_colors = each.outputs & 1 << CULET_RGBA8;
    if (!has_colors && !(each.outputs & 1 << CULET_LINEAR)) { // nothing else depends on these
        each.look.no_shadows = true;
        each.look.samples = 1;
    }
    if (has_colors && output_may_be_translucent(&each.look) && !batch->arrays.straight_colors)
        TRY(create_straight_colors(gpu, &batch->arrays.straight_colors));
    return view_configure(gpu, &batch->view, &each);
}

static culet_result configure(culet_renderer *r, camera_batch *batch, const culet_batch_desc *desc)
{
    if (desc->width == 0 || desc->height == 0 || desc->capacity == 0)
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, label_of(desc), "its %s is 0",
                         "width, height or capacity");
    if (desc->capacity > CULET_MAX_BATCH_CAMERAS)
        return BAD_BATCH(r, CULET_ERROR_LIMIT, label_of(desc),
                         "%u cameras are past the limit of %d", desc->capacity,
                         CULET_MAX_BATCH_CAMERAS);
    TRY(configure_view(&r->gpu, batch, desc));
    batch->capacity = desc->capacity;
    batch->outputs = outputs_of(desc);
    batch->memory = memory_of(desc);
    TRY(ARRAY_RESERVE(&r->ctx, &batch->cameras,
                      (size_t)batch->capacity * (has_motion(batch) ? 2 : 1)));
    return create_arrays(r, batch);
}

void batch_free(gpu_device *gpu, camera_batch *batch)
{
    if (!batch)
        return;
    download_destroy(gpu, &batch->download);
    for (size_t i = 0; i < MAX_OUTPUTS; i++) {
        gpu_retire(gpu, &batch->arrays.outputs[i]);
        gpu_retire(gpu, &batch->copies[i]);
    }
    gpu_retire(gpu, &batch->arrays.straight_colors);
    targets_retire(gpu, &batch->view.targets);
    reports_free(gpu, &batch->reports);
    ARRAY_FREE(gpu->ctx, &batch->cameras);
    memory_free(gpu->ctx, batch);
}

static culet_result create_batch(culet_renderer *r, const culet_batch_desc *desc,
                                 culet_batch *handle)
{
    REQUIRE(r, "desc", desc);
    size_t end;
    TRY(slots_reserve(&r->ctx, &r->batch_slots, 1, &end));
    TRY(ARRAY_EXTEND(&r->ctx, &r->batches, end));
    camera_batch *batch = memory_zeroed(&r->ctx, 1, sizeof *batch);
    culet_result result = batch ? configure(r, batch, desc) : CULET_ERROR_MEMORY;
    if (result != CULET_OK) {
        batch_free(&r->gpu, batch);
        return result;
    }
    uint32_t slot = slots_take(&r->batch_slots);
    r->batches.items[slot] = batch;
    *handle = SLOTS_HANDLE(culet_batch, &r->batch_slots, slot);
    return CULET_OK;
}

culet_batch culet_batch_create(culet_renderer *r, const culet_batch_desc *desc)
{
    culet_batch handle = {0};
    (void)create_batch(r, desc, &handle);
    return handle;
}

static culet_result find_batch(culet_renderer *r, culet_batch handle, camera_batch **found)
{
    if (!r)
        return CULET_ERROR_ARGUMENT;
    TRY(SLOTS_CHECK(&r->ctx, &r->batch_slots, handle));
    *found = r->batches.items[handle.slot];
    return CULET_OK;
}

culet_result culet_batch_update(culet_renderer *r, culet_batch handle, const culet_batch_desc *desc)
{
    REQUIRE(r, "desc", desc);
    camera_batch *batch;
    TRY(find_batch(r, handle, &batch));
    const view_settings *own = &batch->view.settings;
    if (desc->width != own->width || desc->height != own->height || desc->mode != own->mode ||
        desc->capacity != batch->capacity || outputs_of(desc) != batch->outputs ||
        memory_of(desc) != batch->memory)
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, batch->view.label, "%s",
                         "only its label, lod_pixels, look and draw can change");
    return configure_view(&r->gpu, batch, desc);
}

static culet_result check_cameras(culet_renderer *r, camera_batch *batch,
                                  const culet_camera *cameras, const culet_camera *earlier,
                                  size_t count)
{
    const char *label = batch->view.label;
    if (count > batch->capacity)
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, label,
                         "%zu cameras are more than its capacity of %u", count, batch->capacity);
    context quiet = {0};
    camera *checked = batch->cameras.items;
    for (size_t i = 0; i < count; i++) {
        if (camera_from_desc(&quiet, &cameras[i], &checked[i]) != CULET_OK)
            return BAD_BATCH(r, CULET_ERROR_ARGUMENT, label, "at index %zu, %s", i,
                             quiet.error.message);
        if (!has_motion(batch))
            continue;
        if (camera_from_desc(&quiet, &earlier[i], &checked[count + i]) != CULET_OK)
            return BAD_BATCH(r, CULET_ERROR_ARGUMENT, label, "at index %zu, the earlier %s", i,
                             quiet.error.message);
        if (cameras[i].panorama != cameras->panorama || earlier[i].panorama != cameras->panorama)
            return BAD_BATCH(r, CULET_ERROR_ARGUMENT, label,
                             "at index %zu, motion needs all cameras to be panoramas, or none", i);
    }
    return CULET_OK;
}

static culet_result draw_cameras(culet_renderer *r, culet_batch handle, camera_batch *batch,
                                 uint32_t count, bool has_earlier_scene)
{
    TRY(scene_seal(&r->scene)); // which settles how many groups there are
    batch->grid = lay_out_grid(&r->gpu, batch);
    view_order order = {&batch->view, &batch->reports, .arrays = &batch->arrays};
    uint32_t most = cameras_a_frame(&r->scene, batch);
    for (batch->arrays.first = 0; batch->arrays.first < count; batch->arrays.first += order.count) {
        order.cameras = batch->cameras.items + batch->arrays.first;
        order.count = MIN(count - batch->arrays.first, most);
        for (uint32_t i = 0; i < order.count; i++) // a panorama takes a frame of its own
            order.count = order.cameras[i].is_panorama ? MAX(i, 1) : order.count;
        order.grid = order.cameras->is_panorama
                         ? lone_picture(batch->grid.size.x, batch->grid.size.y)
                         : batch->grid;
        batch->view.settings.camera = order.cameras[0];
        order.earlier = has_motion(batch) ? order.cameras + count : NULL;
        batch->view.is_cut = true;
        batch->view.batch = (batch_motion){true, has_earlier_scene,
                                           .goes_on = batch->arrays.first + order.count < count};
        culet_result result = renderer_render(r, &order, 1, NULL, handle);
        if (result == CULET_NOT_READY) { // their pages do not fit together
            most = order.count / 2;
            order.count = 0;
        } else if (result != CULET_OK) {
            return result;
        }
    }
    return CULET_OK;
}

static culet_result copy_to_host(gpu_device *gpu, camera_batch *batch, uint32_t count)
{
    download_part parts[MAX_OUTPUTS];
    size_t part_count = 0;
    for (culet_output output = 0; count > 0 && output_desc_of(output); output++)
        if (batch->copies[output])
            parts[part_count++] =
                (download_part){batch->arrays.outputs[output], batch->copies[output],
                                array_bytes(batch, output, count)};
    return part_count > 0 ? download_submit(gpu, &batch->download, parts, part_count) : CULET_OK;
}

culet_result culet_batch_render_from(culet_renderer *r, culet_batch handle,
                                     const culet_camera *cameras, const culet_camera *earlier,
                                     size_t count)
{
    REQUIRE(r, "cameras", (cameras && earlier) || !count);
    camera_batch *batch;
    TRY(find_batch(r, handle, &batch));
    TRY(check_cameras(r, batch, cameras, earlier, count));
    bool has_earlier_scene = batch->has_pictures && !batch->is_cut;
    batch->has_pictures = false;
    TRY(download_finish(&r->gpu, &batch->download, CULET_WAIT));
    batch->first_frame = r->scene.frame;
    batch->stats = (culet_stats){0};
    TRY(draw_cameras(r, handle, batch, (uint32_t)count, has_earlier_scene));
    batch->submission = r->gpu.submitted;
    TRY(copy_to_host(&r->gpu, batch, (uint32_t)count));
    batch->has_pictures = true;
    batch->is_cut = !has_earlier_scene && count == 0;
    return CULET_OK;
}

culet_result culet_batch_render(culet_renderer *r, culet_batch handle, const culet_camera *cameras,
                                size_t count)
{
    return culet_batch_render_from(r, handle, cameras, cameras, count);
}

culet_result culet_batch_cut(culet_renderer *r, culet_batch handle)
{
    camera_batch *batch;
    TRY(find_batch(r, handle, &batch));
    batch->is_cut = true;
    return CULET_OK;
}

static culet_result find_pictures(culet_renderer *r, culet_batch handle, camera_batch **found)
{
    TRY(find_batch(r, handle, found));
    if (!(*found)->has_pictures)
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, (*found)->view.label, "%s",
                         "it has no pictures: render it first");
    return CULET_OK;
}

static culet_result check_output(culet_renderer *r, const camera_batch *batch, culet_output output)
{
    TRY(output_check(&r->ctx, output));
    if (!batch->arrays.outputs[output])
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, batch->view.label, "%s is not among its outputs",
                         output_desc_of(output)->name);
    return CULET_OK;
}

culet_result culet_batch_map(culet_renderer *r, culet_batch handle, culet_output output,
                             culet_wait wait, const void **pixels)
{
    REQUIRE(r, "pixels", pixels);
    *pixels = NULL;
    camera_batch *batch;
    TRY(find_pictures(r, handle, &batch));
    TRY(check_output(r, batch, output));
    if (!batch->copies[output])
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, batch->view.label, "%s",
                         "its pictures stay on the GPU");
    TRY(download_finish(&r->gpu, &batch->download, wait));
    *pixels = batch->copies[output]->mapped;
    return CULET_OK;
}

culet_result culet_vulkan_batch_array(culet_renderer *r, culet_batch handle, culet_output output,
                                      culet_vulkan_array *array)
{
    REQUIRE(r, "array", array);
    camera_batch *batch;
    TRY(find_batch(r, handle, &batch));
    TRY(check_output(r, batch, output));
    const gpu_resource *own = batch->arrays.outputs[output];
    *array = (culet_vulkan_array){own->buffer, own->address, own->bytes};
    return CULET_OK;
}

culet_result culet_batch_export(culet_renderer *r, culet_batch handle, culet_output output,
                                culet_exported_array *array)
{
    REQUIRE(r, "array", array);
    camera_batch *batch;
    TRY(find_batch(r, handle, &batch));
    TRY(check_output(r, batch, output));
    if (batch->memory != MEMORY_EXPORTED)
        return BAD_BATCH(r, CULET_ERROR_ARGUMENT, batch->view.label, "%s",
                         "it was not created as `exported`");
    return export_open(&r->gpu, batch->arrays.outputs[output], array);
}

culet_result culet_batch_finish(culet_renderer *r, culet_batch handle, culet_wait wait)
{
    camera_batch *batch;
    TRY(find_pictures(r, handle, &batch));
    return gpu_reach(&r->gpu, batch->submission, wait);
}

culet_result culet_batch_stats(culet_renderer *r, culet_batch handle, culet_wait wait,
                               culet_stats *stats)
{
    REQUIRE(r, "stats", stats);
    camera_batch *batch;
    TRY(find_pictures(r, handle, &batch));
    for (size_t i = 0; i < COUNT_OF(r->queries); i++)
        if (r->queries[i].frame >= batch->first_frame && r->queries[i].frame <= batch->stats.frame)
            TRY(queries_collect(r, &r->queries[i], wait));
    *stats = batch->stats;
    return CULET_OK;
}

culet_result culet_batch_destroy(culet_renderer *r, culet_batch handle)
{
    camera_batch *batch;
    TRY(find_batch(r, handle, &batch));
    batch_free(&r->gpu, batch);
    r->batches.items[handle.slot] = NULL;
    slots_revoke(&r->batch_slots, handle.slot);
    slots_vacate(&r->batch_slots, handle.slot);
    return CULET_OK;
}
