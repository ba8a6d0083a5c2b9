// A Vulkan layer that specializes shaders before the validation layer and the driver see them.
//
// Those two take most of the time of a small test. For every pipeline they read the whole module,
// and optimise code that its constants turn off; one with such constants is validated anew each
// time. Behind this layer they get only the code that runs, and each variant is validated once.
#include "variants.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#define EXPORT __attribute__((visibility("default")))
#define NEXT(device, name) ((PFN_##name)link_of(device)->device_function(device, #name))

enum { MAX_LINKS = 4096, MAX_STAGES = 5 };

EXPORT PFN_vkVoidFunction layer_instance_function(VkInstance instance, const char *name);
EXPORT PFN_vkVoidFunction layer_device_function(VkDevice device, const char *name);

// The next layer of an instance or a device, whose handles all start with the same pointer.
typedef struct layer_link {
    _Atomic(void *) key;
    VkInstance instance;
    PFN_vkGetInstanceProcAddr instance_function;
    PFN_vkGetDeviceProcAddr device_function;
} layer_link;

// What a VkShaderModule points to. The real one is made with each pipeline.
typedef struct shader {
    size_t count;
    uint32_t words[];
} shader;

static layer_link *link_of(void *handle)
{
    static layer_link links[MAX_LINKS];
    void *key = *(void **)handle;
    for (layer_link *each = links; each < links + MAX_LINKS; each++) {
        void *found = NULL;
        if (atomic_compare_exchange_strong(&each->key, &found, key) || found == key)
            return each;
    }
    abort();
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    VkLayerInstanceCreateInfo *chain = (void *)info->pNext;
    while (chain->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           chain->function != VK_LAYER_LINK_INFO)
        chain = (void *)chain->pNext;
    PFN_vkGetInstanceProcAddr next = chain->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    chain->u.pLayerInfo = chain->u.pLayerInfo->pNext;
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)next(NULL, "vkCreateInstance");
    VkResult result = create(info, allocator, instance);
    if (result == VK_SUCCESS) {
        link_of(*instance)->instance = *instance;
        link_of(*instance)->instance_function = next;
    }
    return result;
}

static VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkLayerDeviceCreateInfo *chain = (void *)info->pNext;
    while (chain->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO ||
           chain->function != VK_LAYER_LINK_INFO)
        chain = (void *)chain->pNext;
    VkLayerDeviceLink next = *chain->u.pLayerInfo;
    chain->u.pLayerInfo = next.pNext;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)next.pfnNextGetInstanceProcAddr(
        link_of(gpu)->instance, "vkCreateDevice");
    VkResult result = create(gpu, info, allocator, device);
    if (result == VK_SUCCESS)
        link_of(*device)->device_function = next.pfnNextGetDeviceProcAddr;
    return result;
}

static VkResult keep_shader(VkDevice device, const VkShaderModuleCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    (void)device;
    (void)allocator;
    shader *kept = malloc(sizeof *kept + info->codeSize);
    if (!kept)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    kept->count = info->codeSize / sizeof *kept->words;
    memcpy(kept->words, info->pCode, info->codeSize);
    *module = (VkShaderModule)kept;
    return VK_SUCCESS;
}

static void drop_shader(VkDevice device, VkShaderModule module,
                        const VkAllocationCallbacks *allocator)
{
    (void)device;
    (void)allocator;
    free(module);
}

// Gives the stage a real module; on failure, none.
static VkResult specialize_stage(VkDevice device, VkPipelineShaderStageCreateInfo *stage)
{
    shader *kept = (shader *)stage->module;
    spirv_code selected = select_stage((spirv_code){kept->words, kept->count}, stage);
    spirv_code variant = selected.words ? find_variant(selected) : selected;
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = variant.count * sizeof *variant.words,
                                     .pCode = variant.words};
    stage->module = VK_NULL_HANDLE;
    VkResult result = variant.words
                          ? NEXT(device, vkCreateShaderModule)(device, &info, NULL, &stage->module)
                          : VK_ERROR_OUT_OF_HOST_MEMORY;
    free(selected.words);
    free(variant.words);
    return result;
}

static VkResult create_compute(VkDevice device, VkPipelineCache cache, uint32_t count,
                               const VkComputePipelineCreateInfo *infos,
                               const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        VkComputePipelineCreateInfo info = infos[i];
        result = specialize_stage(device, &info.stage);
        if (result == VK_SUCCESS)
            result = NEXT(device, vkCreateComputePipelines)(device, cache, 1, &info, allocator,
                                                            &pipelines[i]);
        NEXT(device, vkDestroyShaderModule)(device, info.stage.module, NULL);
    }
    return result;
}

static VkResult create_graphics(VkDevice device, VkPipelineCache cache, uint32_t count,
                                const VkGraphicsPipelineCreateInfo *infos,
                                const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        VkGraphicsPipelineCreateInfo info = infos[i];
        VkPipelineShaderStageCreateInfo stages[MAX_STAGES];
        uint32_t made = 0;
        for (; made < info.stageCount && result == VK_SUCCESS; made++) {
            stages[made] = info.pStages[made];
            result = specialize_stage(device, &stages[made]);
        }
        info.pStages = stages;
        if (result == VK_SUCCESS)
            result = NEXT(device, vkCreateGraphicsPipelines)(device, cache, 1, &info, allocator,
                                                             &pipelines[i]);
        while (made)
            NEXT(device, vkDestroyShaderModule)(device, stages[--made].module, NULL);
    }
    return result;
}

static PFN_vkVoidFunction own_function(const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {
        {"vkGetInstanceProcAddr", (PFN_vkVoidFunction)layer_instance_function},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)layer_device_function},
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkCreateShaderModule", (PFN_vkVoidFunction)keep_shader},
        {"vkDestroyShaderModule", (PFN_vkVoidFunction)drop_shader},
        {"vkCreateComputePipelines", (PFN_vkVoidFunction)create_compute},
        {"vkCreateGraphicsPipelines", (PFN_vkVoidFunction)create_graphics},
    };
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    return NULL;
}

PFN_vkVoidFunction layer_instance_function(VkInstance instance, const char *name)
{
    PFN_vkVoidFunction own = own_function(name);
    return own || !instance ? own : link_of(instance)->instance_function(instance, name);
}

PFN_vkVoidFunction layer_device_function(VkDevice device, const char *name)
{
    PFN_vkVoidFunction own = own_function(name);
    return own ? own : link_of(device)->device_function(device, name);
}
