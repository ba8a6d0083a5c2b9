#include "saboteur.h"

#include <stdlib.h>
#include <string.h>
#include <unwind.h>

enum {
    MAX_SITES = 4096,
    MAX_TURNS = 4,     // of one loop that are failed
    HEADER_BYTES = 16, // before each host block, with its size
};

typedef struct site {
    uint64_t stack;
    uint32_t visits; // since arming
    uint32_t failures;
} site;

// Vulkan's functions take no user pointer.
static struct {
    holdings held;
    bool is_armed;
    sabotage done;
    site sites[MAX_SITES];
    size_t site_count;
    const char *planted_call;
    VkResult planted_error;
    VkDevice device;
} spy;

static _Unwind_Reason_Code hash_frame(struct _Unwind_Context *frame, void *user)
{
    uint64_t *hash = user;
    *hash = (*hash ^ _Unwind_GetIP(frame)) * 0x100000001B3U;
    return _URC_NO_REASON;
}

static site *current_site(void)
{
    uint64_t stack = 1;
    (void)_Unwind_Backtrace(hash_frame, &stack);
    for (size_t i = 0; i < spy.site_count; i++)
        if (spy.sites[i].stack == stack)
            return &spy.sites[i];
    assert_true(spy.site_count < MAX_SITES);
    spy.sites[spy.site_count] = (site){.stack = stack};
    return &spy.sites[spy.site_count++];
}

static bool strikes(const char *call, culet_result expected)
{
    if (!spy.is_armed)
        return false;
    if (spy.done.call) // what has run out stays so, or the GPU's allocator would just ask again
        return strcmp(call, spy.done.call) == 0;
    site *here = current_site();
    if (here->visits++ < here->failures || here->failures == MAX_TURNS)
        return false;
    here->failures++;
    spy.done = (sabotage){call, expected};
    return true;
}

void saboteur_arm(void)
{
    for (size_t i = 0; i < spy.site_count; i++)
        spy.sites[i].visits = 0;
    spy.done = (sabotage){0};
    spy.is_armed = true;
}

sabotage saboteur_disarm(void)
{
    spy.is_armed = false;
    return spy.done;
}

void saboteur_forget(void)
{
    spy.site_count = 0;
}

void saboteur_plant(const char *call, VkResult error)
{
    spy.planted_call = call;
    spy.planted_error = error;
}

holdings saboteur_holdings(void)
{
    return spy.held;
}

static void *resize(void *user, void *memory, size_t bytes)
{
    (void)user;
    if (bytes > 0 && strikes("the allocator", CULET_ERROR_MEMORY))
        return NULL;
    size_t *header = memory ? (void *)((char *)memory - HEADER_BYTES) : NULL;
    spy.held.host_blocks += (bytes > 0) - (memory != NULL);
    spy.held.host_bytes += (int64_t)bytes - (int64_t)(header ? *header : 0);
    if (bytes == 0) {
        free(header);
        return NULL;
    }
    size_t *moved = realloc(header, HEADER_BYTES + bytes);
    assert_non_null(moved);
    *moved = bytes;
    return (char *)moved + HEADER_BYTES;
}

culet_allocator saboteur_allocator(void)
{
    return (culet_allocator){.resize = resize};
}

static VkResult verdict(const char *call)
{
    if (spy.planted_call && strcmp(call, spy.planted_call) == 0) {
        spy.planted_call = NULL;
        if (spy.planted_error == VK_ERROR_DEVICE_LOST) // a lost device runs nothing
            (void)vkDeviceWaitIdle(spy.device);
        return spy.planted_error;
    }
    return strikes(call, CULET_ERROR_DEVICE_MEMORY) ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
}

// The tables give each function's name, the objects that it makes, its parameters and its
// arguments.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CALLBACKS const VkAllocationCallbacks *
#define CREATE(X, kind) \
    X(Create##kind, 1, (VkDevice a, const Vk##kind##CreateInfo *b, CALLBACKS c, Vk##kind *d), (a, b, c, d))
#define DESTROY(X, kind) X(Destroy##kind, (VkDevice a, Vk##kind b, CALLBACKS c), (a, b, c), b)
#define PIPELINES(X, kind) \
    X(Create##kind##Pipelines, c, (VkDevice a, VkPipelineCache b, uint32_t c, \
      const Vk##kind##PipelineCreateInfo *d, CALLBACKS e, VkPipeline *f), (a, b, c, d, e, f))
#define KINDS(Y, X) \
    Y(X, Buffer) Y(X, CommandPool) Y(X, DescriptorPool) Y(X, DescriptorSetLayout) Y(X, Image) \
    Y(X, ImageView) Y(X, PipelineCache) Y(X, PipelineLayout) Y(X, QueryPool) Y(X, Sampler) \
    Y(X, Semaphore) Y(X, ShaderModule)

#define FALLIBLE(X) \
    KINDS(CREATE, X) PIPELINES(X, Compute) PIPELINES(X, Graphics) \
    X(CreateInstance, 1, (const VkInstanceCreateInfo *a, CALLBACKS b, VkInstance *c), (a, b, c)) \
    X(CreateDevice, 1, (VkPhysicalDevice a, const VkDeviceCreateInfo *b, CALLBACKS c, VkDevice *d), (a, b, c, d)) \
    X(AllocateMemory, 1, (VkDevice a, const VkMemoryAllocateInfo *b, CALLBACKS c, VkDeviceMemory *d), (a, b, c, d)) \
    X(CreateHeadlessSurfaceEXT, 1, (VkInstance a, const VkHeadlessSurfaceCreateInfoEXT *b, CALLBACKS c, VkSurfaceKHR *d), (a, b, c, d)) \
    X(CreateSwapchainKHR, 1, (VkDevice a, const VkSwapchainCreateInfoKHR *b, CALLBACKS c, VkSwapchainKHR *d), (a, b, c, d)) \
    X(AcquireNextImageKHR, 0, (VkDevice a, VkSwapchainKHR b, uint64_t c, VkSemaphore d, VkFence e, uint32_t *f), (a, b, c, d, e, f)) \
    X(GetSwapchainImagesKHR, 0, (VkDevice a, VkSwapchainKHR b, uint32_t *c, VkImage *d), (a, b, c, d)) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR, 0, (VkPhysicalDevice a, VkSurfaceKHR b, VkSurfaceCapabilitiesKHR *c), (a, b, c)) \
    X(GetPhysicalDeviceSurfaceFormatsKHR, 0, (VkPhysicalDevice a, VkSurfaceKHR b, uint32_t *c, VkSurfaceFormatKHR *d), (a, b, c, d)) \
    X(GetPhysicalDeviceSurfacePresentModesKHR, 0, (VkPhysicalDevice a, VkSurfaceKHR b, uint32_t *c, VkPresentModeKHR *d), (a, b, c, d)) \
    X(QueuePresentKHR, 0, (VkQueue a, const VkPresentInfoKHR *b), (a, b)) \
    X(EnumerateInstanceExtensionProperties, 0, (const char *a, uint32_t *b, VkExtensionProperties *c), (a, b, c)) \
    X(EnumeratePhysicalDevices, 0, (VkInstance a, uint32_t *b, VkPhysicalDevice *c), (a, b, c)) \
    X(AllocateCommandBuffers, 0, (VkDevice a, const VkCommandBufferAllocateInfo *b, VkCommandBuffer *c), (a, b, c)) \
    X(AllocateDescriptorSets, 0, (VkDevice a, const VkDescriptorSetAllocateInfo *b, VkDescriptorSet *c), (a, b, c)) \
    X(BeginCommandBuffer, 0, (VkCommandBuffer a, const VkCommandBufferBeginInfo *b), (a, b)) \
    X(EndCommandBuffer, 0, (VkCommandBuffer a), (a)) \
    X(BindBufferMemory, 0, (VkDevice a, VkBuffer b, VkDeviceMemory c, VkDeviceSize d), (a, b, c, d)) \
    X(BindImageMemory, 0, (VkDevice a, VkImage b, VkDeviceMemory c, VkDeviceSize d), (a, b, c, d)) \
    X(MapMemory, 0, (VkDevice a, VkDeviceMemory b, VkDeviceSize c, VkDeviceSize d, VkMemoryMapFlags e, void **f), (a, b, c, d, e, f)) \
    X(GetPipelineCacheData, 0, (VkDevice a, VkPipelineCache b, size_t *c, void *d), (a, b, c, d)) \
    X(GetQueryPoolResults, 0, (VkDevice a, VkQueryPool b, uint32_t c, uint32_t d, size_t e, void *f, VkDeviceSize g, VkQueryResultFlags h), (a, b, c, d, e, f, g, h)) \
    X(GetSemaphoreCounterValue, 0, (VkDevice a, VkSemaphore b, uint64_t *c), (a, b, c)) \
    X(QueueSubmit2, 0, (VkQueue a, uint32_t b, const VkSubmitInfo2 *c, VkFence d), (a, b, c, d)) \
    X(ResetCommandPool, 0, (VkDevice a, VkCommandPool b, VkCommandPoolResetFlags c), (a, b, c)) \
    X(WaitSemaphores, 0, (VkDevice a, const VkSemaphoreWaitInfo *b, uint64_t c), (a, b, c))

#define DESTROYING(X) \
    KINDS(DESTROY, X) DESTROY(X, Pipeline) DESTROY(X, SwapchainKHR) \
    X(DestroySurfaceKHR, (VkInstance a, VkSurfaceKHR b, CALLBACKS c), (a, b, c), b) \
    X(FreeMemory, (VkDevice a, VkDeviceMemory b, CALLBACKS c), (a, b, c), b) \
    X(DestroyDevice, (VkDevice a, CALLBACKS b), (a, b), a) \
    X(DestroyInstance, (VkInstance a, CALLBACKS b), (a, b), a)
// clang-format on

#define WRAP_FALLIBLE(name, made, parameters, arguments)                                           \
    static VKAPI_ATTR VkResult VKAPI_CALL spy_##name parameters                                    \
    {                                                                                              \
        VkResult result = verdict("vk" #name);                                                     \
        if (result == VK_SUCCESS)                                                                  \
            result = vk##name arguments;                                                           \
        spy.held.objects += result == VK_SUCCESS ? (made) : 0;                                     \
        return result;                                                                             \
    }
#define WRAP_DESTROYING(name, parameters, arguments, object)                                       \
    static VKAPI_ATTR void VKAPI_CALL spy_##name parameters                                        \
    {                                                                                              \
        spy.held.objects -= (object) != VK_NULL_HANDLE;                                            \
        vk##name arguments;                                                                        \
    }
#define ENTRY(name, ...) {"vk" #name, (PFN_vkVoidFunction)spy_##name},
// NOLINTEND(bugprone-macro-parentheses)

FALLIBLE(WRAP_FALLIBLE)
DESTROYING(WRAP_DESTROYING)

static PFN_vkVoidFunction wrapped(const char *name, PFN_vkVoidFunction real)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } wrappers[] = {FALLIBLE(ENTRY) DESTROYING(ENTRY)};
    for (size_t i = 0; i < sizeof wrappers / sizeof wrappers[0]; i++)
        if (strcmp(name, wrappers[i].name) == 0)
            return wrappers[i].function;
    return real;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char *name)
{
    spy.device = device;
    return wrapped(name, vkGetDeviceProcAddr(device, name));
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance,
                                                                  const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)device_function;
    return wrapped(name, vkGetInstanceProcAddr(instance, name));
}

const culet_vulkan_desc *saboteur_vulkan(void)
{
    static const culet_vulkan_desc desc = {.get_instance_proc_addr = instance_function};
    return &desc;
}

static bool create_surface(void *user, VkInstance instance, VkSurfaceKHR *surface)
{
    (void)user;
    const VkHeadlessSurfaceCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    return spy_CreateHeadlessSurfaceEXT(instance, &info, NULL, surface) == VK_SUCCESS;
}

const culet_vulkan_desc *saboteur_vulkan_with_window(void)
{
    static const char *const extensions[] = {VK_KHR_SURFACE_EXTENSION_NAME,
                                             VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME};
    static const culet_window window = {extensions, 2, create_surface, NULL};
    static const culet_vulkan_desc desc = {.get_instance_proc_addr = instance_function,
                                           .window = &window};
    return &desc;
}
