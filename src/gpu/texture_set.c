#include "gpu/texture_set.h"

#include "base/maths.h"

enum { TEXTURE_BINDING, SAMPLER_BINDING, MOST_ANISOTROPY = 8 };

static culet_result create_layout(gpu_device *gpu)
{
    const VkShaderStageFlags stages = VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT;
    const VkDescriptorSetLayoutBinding bindings[] = {
        {TEXTURE_BINDING, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, TEXTURE_IMAGES, stages, NULL},
        {SAMPLER_BINDING, VK_DESCRIPTOR_TYPE_SAMPLER, SAMPLER_COUNT, stages, NULL},
    };
    const VkDescriptorBindingFlags flags = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                                           VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                                           VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext =
            &(VkDescriptorSetLayoutBindingFlagsCreateInfo){
                .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
                .bindingCount = COUNT_OF(bindings),
                .pBindingFlags = (VkDescriptorBindingFlags[]){flags, flags},
            },
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
        .bindingCount = COUNT_OF(bindings),
        .pBindings = bindings,
    };
    VkDescriptorSetLayout layout;
    TRY_VK(gpu, gpu->vk.CreateDescriptorSetLayout(gpu->device, &info, NULL, &layout),
           "creating the textures' layout");
    gpu->texture_set_layout = layout;
    return CULET_OK;
}

culet_result gpu_create_texture_set(gpu_device *gpu)
{
    TRY(create_layout(gpu));
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, TEXTURE_IMAGES},
                                          {VK_DESCRIPTOR_TYPE_SAMPLER, SAMPLER_COUNT}};
    VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
        .maxSets = 1,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    VkDescriptorPool pool;
    TRY_VK(gpu, gpu->vk.CreateDescriptorPool(gpu->device, &pool_info, NULL, &pool),
           "creating the textures' pool");
    gpu->texture_pool = pool;
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &gpu->texture_set_layout,
    };
    return gpu_check(gpu, gpu->vk.AllocateDescriptorSets(gpu->device, &info, &gpu->texture_set),
                     "allocating the textures' descriptors");
}

void gpu_destroy_texture_set(gpu_device *gpu)
{
    gpu->vk.DestroyDescriptorPool(gpu->device, gpu->texture_pool, NULL);
    gpu->vk.DestroyDescriptorSetLayout(gpu->device, gpu->texture_set_layout, NULL);
    for (size_t i = 0; i < SAMPLER_COUNT; i++)
        gpu->vk.DestroySampler(gpu->device, gpu->samplers[i], NULL);
}

static void write_descriptor(gpu_device *gpu, uint32_t index, VkDescriptorImageInfo info)
{
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = gpu->texture_set,
        .dstBinding = info.sampler ? SAMPLER_BINDING : TEXTURE_BINDING,
        .dstArrayElement = index,
        .descriptorCount = 1,
        .descriptorType =
            info.sampler ? VK_DESCRIPTOR_TYPE_SAMPLER : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        .pImageInfo = &info,
    };
    gpu->vk.UpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

void gpu_set_texture(gpu_device *gpu, uint32_t index, const gpu_resource *image)
{
    write_descriptor(gpu, index,
                     (VkDescriptorImageInfo){.imageView = image->view,
                                             .imageLayout = VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL});
}

uint32_t gpu_sampler_index(const culet_sampler *sampler)
{
    return ((sampler->wrap_u * 3 + sampler->wrap_v) * 3 + sampler->mips) * 4 +
           sampler->nearest_when_magnified * 2U + sampler->nearest_when_minified;
}

static culet_result make_sampler(gpu_device *gpu, const culet_sampler *sampler)
{
    static const VkSamplerAddressMode wraps[] = {
        [CULET_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [CULET_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [CULET_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    uint32_t index = gpu_sampler_index(sampler);
    if (gpu->samplers[index])
        return CULET_OK;

    bool is_smooth = !sampler->nearest_when_magnified && !sampler->nearest_when_minified &&
                     sampler->mips != CULET_MIPS_NONE;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = sampler->nearest_when_magnified ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = sampler->nearest_when_minified ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .mipmapMode = sampler->mips == CULET_MIPS_BLENDED ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                          : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[sampler->wrap_u],
        .addressModeV = wraps[sampler->wrap_v],
        .anisotropyEnable = is_smooth && gpu->info.anisotropy,
        .maxAnisotropy = MIN(MOST_ANISOTROPY, gpu->limits.maxSamplerAnisotropy),
        // Above 0, so that minifying is still told from magnifying.
        .maxLod = sampler->mips == CULET_MIPS_NONE ? 0.25F : VK_LOD_CLAMP_NONE,
    };
    VkSampler made;
    TRY_VK(gpu, gpu->vk.CreateSampler(gpu->device, &info, NULL, &made), "creating a sampler");
    gpu->samplers[index] = made;
    write_descriptor(gpu, index, (VkDescriptorImageInfo){.sampler = made});
    return CULET_OK;
}

culet_result gpu_prepare_sampler(gpu_device *gpu, const culet_sampler *sampler)
{
    if ((unsigned)sampler->wrap_u > CULET_MIRROR || (unsigned)sampler->wrap_v > CULET_MIRROR ||
        (unsigned)sampler->mips > CULET_MIPS_NONE)
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT,
                    "sampler: wrap_u, wrap_v or mips is out of range");
    if (gpu->info.kind == CULET_DEVICE_SOFTWARE) {
        // Its kernels take one of these in its place: see with_one_filter in textures.slang.
        culet_sampler minified = *sampler, magnified = *sampler;
        minified.nearest_when_magnified = sampler->nearest_when_minified;
        magnified.nearest_when_minified = sampler->nearest_when_magnified;
        TRY(make_sampler(gpu, &minified));
        TRY(make_sampler(gpu, &magnified));
    }
    return make_sampler(gpu, sampler);
}
