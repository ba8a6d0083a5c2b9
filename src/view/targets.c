#include "view/targets.h"

#include "gpu/capabilities.h"
#include "view/view.h"

enum { HZB_TOP_TEXELS = 8 }; // the most along a side of the coarsest mip

static uint32_t top_mip(uint2 size)
{
    uint32_t top = 1;
    while (hzb_mip_size(MAX(size.x, size.y), top) > HZB_TOP_TEXELS)
        top++;
    return top;
}

picture_grid grid_for(const gpu_device *gpu, uint2 size, uint32_t count, uint64_t most_texels)
{
    // No texel of the HZB may lie in two cells.
    uint32_t step = 1U << top_mip(size);
    uint2 cell = {(uint32_t)round_up(size.x, step), (uint32_t)round_up(size.y, step)};
    count = (uint32_t)MIN(count, most_texels / cell.x / cell.y);
    uint32_t rows = gpu->info.max_view_size / cell.y;
    uint32_t columns = MIN(gpu->info.max_view_size / cell.x, count);
    if (count <= 1 || rows == 0 || columns == 0)
        return lone_picture(size.x, size.y);
    count = MIN(count, rows * columns);
    return (picture_grid){size, cell, divide_up(count, divide_up(count, columns)), count};
}

static culet_result create_hzb(gpu_device *gpu, gpu_image_desc desc, uint32_t top,
                               gpu_resource **hzb)
{
    desc.name = "HZB";
    desc.format = HZB_FORMAT;
    desc.usage = USAGE(STORAGE) | USAGE(SAMPLED) | USAGE(TRANSFER_SRC);
    // Vulkan rounds a mip's size down and the pyramid rounds it up, so pad until all are even.
    desc.width = (uint32_t)round_up(desc.width, 1U << top);
    desc.height = (uint32_t)round_up(desc.height, 1U << top);
    desc.mips = top + 1;
    return gpu_create_image(gpu, &desc, hzb);
}

#define DEPTH_USAGE (USAGE(DEPTH_STENCIL_ATTACHMENT) | USAGE(SAMPLED))
#define COLOR_USAGE (USAGE(COLOR_ATTACHMENT) | USAGE(STORAGE))
#define HISTORY_USAGE (USAGE(STORAGE) | USAGE(SAMPLED))
#define WORDS_FORMAT VK_FORMAT_R32G32B32A32_UINT
#define MEAN_FORMAT VK_FORMAT_R32G32B32A32_SFLOAT
#define AT(member) offsetof(view_targets, member)

// Those that are not outputs, and have the viewport's size.
static const struct {
    const char *name;
    size_t offset;
    VkFormat format;
    VkImageUsageFlags usage;
    uint32_t needs;
} images[] = {
    {"visibility", AT(visibility[0]), VISIBILITY_FORMAT, COLOR_USAGE | USAGE(SAMPLED),
     NEEDS_SHADING},
    {"post visibility", AT(visibility[1]), VISIBILITY_FORMAT, COLOR_USAGE, NEEDS_POST},
    {"unlit share", AT(unlit_share), SHARE_FORMAT, COLOR_USAGE | USAGE(SAMPLED), NEEDS_SHADING},
    {"mean colour", AT(mean_colors), MEAN_FORMAT, USAGE(STORAGE), NEEDS_MEANS},
    {"mean light", AT(mean_light), MEAN_FORMAT, USAGE(STORAGE), NEEDS_MEANS},
    {"colour history", AT(temporal[0].colors), LIGHT_FORMAT, HISTORY_USAGE, NEEDS_HISTORY},
    {"light history", AT(temporal[0].light), LIGHT_FORMAT, HISTORY_USAGE, NEEDS_HISTORY},
    {"history notes", AT(temporal[0].notes), WORDS_FORMAT, HISTORY_USAGE, NEEDS_HISTORY},
    {"colour history", AT(temporal[1].colors), LIGHT_FORMAT, HISTORY_USAGE, NEEDS_HISTORY},
    {"light history", AT(temporal[1].light), LIGHT_FORMAT, HISTORY_USAGE, NEEDS_HISTORY},
    {"history notes", AT(temporal[1].notes), WORDS_FORMAT, HISTORY_USAGE, NEEDS_HISTORY},
    {"light hashes", AT(light_hashes), WORDS_FORMAT, HISTORY_USAGE, NEEDS_TRACKS},
    {"tracks", AT(tracks), WORDS_FORMAT, USAGE(STORAGE) | USAGE(SAMPLED), NEEDS_TRACKS},
    {"line depth", AT(line_depth[0]), DEPTH_FORMAT, DEPTH_USAGE, NEEDS_LINES},
    {"post line depth", AT(line_depth[1]), DEPTH_FORMAT, DEPTH_USAGE, NEEDS_POST | NEEDS_LINES},
    {"line visibility", AT(line_visibility[0]), VISIBILITY_FORMAT, COLOR_USAGE, NEEDS_LINES},
    {"post line visibility", AT(line_visibility[1]), VISIBILITY_FORMAT, COLOR_USAGE,
     NEEDS_POST | NEEDS_LINES},
    {"cap depth", AT(cap_depth), HZB_FORMAT, USAGE(STORAGE) | USAGE(SAMPLED), NEEDS_CAP_DEPTH},
};

static gpu_resource **image_at(view_targets *targets, size_t index)
{
    return (gpu_resource **)((char *)targets + images[index].offset);
}

static culet_result add_missing_outputs(gpu_device *gpu, gpu_image_desc desc, uint32_t needs,
                                        view_targets *targets)
{
    for (culet_output output = 0; output_desc_of(output); output++) {
        const output_desc *own = output_desc_of(output);
        desc.name = own->name;
        desc.format = own->format;
        desc.attachment_format = own->attachment_format;
        desc.usage = own->usage | USAGE(TRANSFER_SRC);
        if (own->writer == BY_RASTER && (needs & NEEDS_COMPUTE)) {
            desc.format = HZB_FORMAT;
            desc.usage ^= USAGE(DEPTH_STENCIL_ATTACHMENT) | USAGE(STORAGE);
        }
        uint32_t need = own->writer == ON_REQUEST ? NEEDS_OUTPUT << output : NEEDS_SHADING;
        if (!targets->outputs[output] && own->image == output &&
            (own->writer == BY_RASTER || (needs & need)))
            TRY(gpu_create_image(gpu, &desc, &targets->outputs[output]));
    }
    return CULET_OK;
}

static culet_result add_missing(gpu_device *gpu, gpu_image_desc desc, uint32_t needs,
                                view_targets *targets)
{
    TRY(add_missing_outputs(gpu, desc, needs, targets));
    if ((needs & NEEDS_HZB) && !targets->hzb)
        TRY(create_hzb(gpu, desc, top_mip(targets->grid.size), &targets->hzb));
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        desc.name = images[i].name;
        desc.format = images[i].format;
        desc.usage = images[i].usage;
        if (!*image_at(targets, i) && !(images[i].needs & ~needs))
            TRY(gpu_create_image(gpu, &desc, image_at(targets, i)));
    }
    return CULET_OK;
}

culet_result targets_prepare(gpu_device *gpu, view_targets *targets, const char *owner,
                             picture_grid grid, uint32_t needs)
{
    uint2 extent = grid_extent(grid);
    gpu_image_desc desc = {.owner = owner, .width = extent.x, .height = extent.y};
    const gpu_resource *depth = depth_of(targets);
    bool stores_depth = needs & NEEDS_COMPUTE;
    if (depth && depth->width == extent.x && depth->height == extent.y &&
        targets->has_stored_depth == stores_depth) {
        targets->grid = grid;
        return add_missing(gpu, desc, needs, targets);
    }

    view_targets made = {.grid = grid, .has_stored_depth = stores_depth};
    culet_result result = add_missing(gpu, desc, needs, &made);
    targets_retire(gpu, result == CULET_OK ? targets : &made);
    if (result == CULET_OK)
        *targets = made;
    return result;
}

culet_result targets_prepare_shadows(gpu_device *gpu, view_targets *targets, const char *owner,
                                     uint32_t size, uint32_t layers)
{
    if (gpu->info.raster == CULET_RASTER_COMPUTE && layers > 0)
        return gpu_reserve_buffer(gpu, "shadow maps", MEMORY_DEVICE,
                                  (uint64_t)size * size * layers * sizeof(float),
                                  &targets->shadows);
    if (targets->shadows && targets->shadows->width == size && targets->shadows->layers == layers)
        return CULET_OK;
    gpu_retire(gpu, &targets->shadows);
    gpu_image_desc desc = {
        .name = "shadow maps",
        .owner = owner,
        .format = DEPTH_FORMAT,
        .usage = DEPTH_USAGE,
        .width = size,
        .height = size,
        .layers = layers,
    };
    return layers > 0 ? gpu_create_image(gpu, &desc, &targets->shadows) : CULET_OK;
}

static void take_grown(gpu_device *gpu, gpu_resource **kept, gpu_resource **grown)
{
    if (!*grown)
        return;
    gpu_retire(gpu, kept);
    *kept = *grown;
    *grown = NULL;
}

void targets_keep_outputs(gpu_device *gpu, view_targets *targets, uint32_t outputs)
{
    for (culet_output output = 0; output_desc_of(output); output++)
        if (output_desc_of(output)->writer == ON_REQUEST && !(outputs >> output & 1))
            gpu_retire(gpu, &targets->outputs[output]);
}

void targets_keep_scene(gpu_device *gpu, view_targets *targets, bool is_needed)
{
    take_grown(gpu, &targets->kept_instances, &targets->grown_instances);
    take_grown(gpu, &targets->kept_details, &targets->grown_details);
    take_grown(gpu, &targets->kept_positions, &targets->grown_positions);
    if (is_needed)
        return;
    gpu_retire(gpu, &targets->kept_instances);
    gpu_retire(gpu, &targets->kept_details);
    gpu_retire(gpu, &targets->kept_positions);
}

static void retire_images(gpu_device *gpu, view_targets *targets)
{
    targets_keep_scene(gpu, targets, false);
    for (size_t i = 0; i < MAX_OUTPUTS; i++)
        gpu_retire(gpu, &targets->outputs[i]);
    for (size_t i = 0; i < COUNT_OF(images); i++)
        gpu_retire(gpu, image_at(targets, i));
    gpu_retire(gpu, &targets->hzb);
    gpu_retire(gpu, &targets->shadows);
    for (size_t i = 0; i < PART_TARGETS; i++) {
        gpu_retire(gpu, &targets->lamps[i]);
        gpu_retire(gpu, &targets->occlusion[i]);
        gpu_retire(gpu, &targets->glass[i]);
    }
}

void targets_retire_faces(gpu_device *gpu, view_targets *targets)
{
    for (size_t i = 0; targets->faces && i < PANORAMA_FACES; i++)
        retire_images(gpu, &targets->faces[i].targets);
    memory_free(gpu->ctx, targets->faces);
    targets->faces = NULL;
}

void targets_retire_sampler(gpu_device *gpu, view_targets *targets)
{
    if (!targets->sampler)
        return;
    retire_images(gpu, &targets->sampler->targets);
    targets_retire_faces(gpu, &targets->sampler->targets);
    memory_free(gpu->ctx, targets->sampler);
    targets->sampler = NULL;
}

void targets_retire(gpu_device *gpu, view_targets *targets)
{
    targets_retire_sampler(gpu, targets);
    retire_images(gpu, targets);
    targets_retire_faces(gpu, targets);
}
