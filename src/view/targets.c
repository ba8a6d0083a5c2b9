#include "view/targets.h"

#include "base/maths.h"
#include "gpu/capabilities.h"

enum { HZB_TOP_TEXELS = 8 }; // the most along a side of the coarsest mip

#define USAGE(name) VK_IMAGE_USAGE_##name##_BIT

static culet_result create_hzb(gpu_device *gpu, gpu_image_desc desc, gpu_resource **hzb)
{
    desc.name = "HZB";
    desc.format = HZB_FORMAT;
    desc.usage = USAGE(STORAGE) | USAGE(SAMPLED) | USAGE(TRANSFER_SRC);
    uint32_t top = 1;
    while (hzb_mip_size(MAX(desc.width, desc.height), top) > HZB_TOP_TEXELS)
        top++;
    // Vulkan rounds a mip's size down and the pyramid rounds it up, so pad until all are even.
    desc.width = (uint32_t)round_up(desc.width, 1U << top);
    desc.height = (uint32_t)round_up(desc.height, 1U << top);
    desc.mips = top + 1;
    return gpu_create_image(gpu, &desc, hzb);
}

static culet_result add_occlusion_targets(gpu_device *gpu, gpu_image_desc desc,
                                          view_targets *targets)
{
    if (!targets->hzb)
        TRY(create_hzb(gpu, desc, &targets->hzb));
    desc.name = "post visibility";
    desc.format = VISIBILITY_FORMAT;
    desc.usage = USAGE(COLOR_ATTACHMENT) | USAGE(STORAGE);
    return targets->post_visibility ? CULET_OK
                                    : gpu_create_image(gpu, &desc, &targets->post_visibility);
}

static culet_result create_targets(gpu_device *gpu, gpu_image_desc desc, bool needs_hzb,
                                   view_targets *targets)
{
    if (needs_hzb)
        TRY(add_occlusion_targets(gpu, desc, targets));
    const struct {
        const char *name;
        VkFormat format, attachment_format;
        VkImageUsageFlags usage;
        gpu_resource **image;
    } images[] = {
        {"depth", DEPTH_FORMAT, VK_FORMAT_UNDEFINED,
         USAGE(DEPTH_STENCIL_ATTACHMENT) | USAGE(SAMPLED) | USAGE(TRANSFER_SRC) |
             USAGE(TRANSFER_DST),
         &targets->depth},
        {"visibility", VISIBILITY_FORMAT, VK_FORMAT_UNDEFINED,
         USAGE(COLOR_ATTACHMENT) | USAGE(STORAGE) | USAGE(SAMPLED), &targets->visibility},
        {"colour", COLOR_FORMAT, COLOR_BLEND_FORMAT,
         USAGE(STORAGE) | USAGE(COLOR_ATTACHMENT) | USAGE(TRANSFER_SRC), &targets->color},
        {"ids", ID_FORMAT, VK_FORMAT_UNDEFINED, USAGE(STORAGE) | USAGE(TRANSFER_SRC),
         &targets->ids},
    };
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        desc.name = images[i].name;
        desc.format = images[i].format;
        desc.attachment_format = images[i].attachment_format;
        desc.usage = images[i].usage;
        TRY(gpu_create_image(gpu, &desc, images[i].image));
    }
    return CULET_OK;
}

culet_result targets_prepare(gpu_device *gpu, view_targets *targets, const char *owner,
                             uint32_t width, uint32_t height, bool needs_hzb)
{
    gpu_image_desc desc = {.owner = owner, .width = width, .height = height};
    if (targets->depth && targets->depth->width == width && targets->depth->height == height)
        return needs_hzb ? add_occlusion_targets(gpu, desc, targets) : CULET_OK;

    view_targets made = {0};
    culet_result result = create_targets(gpu, desc, needs_hzb, &made);
    targets_retire(gpu, result == CULET_OK ? targets : &made);
    if (result == CULET_OK)
        *targets = made;
    return result;
}

void targets_retire(gpu_device *gpu, view_targets *targets)
{
    gpu_retire(gpu, &targets->depth);
    gpu_retire(gpu, &targets->visibility);
    gpu_retire(gpu, &targets->color);
    gpu_retire(gpu, &targets->ids);
    gpu_retire(gpu, &targets->hzb);
    gpu_retire(gpu, &targets->post_visibility);
}
