#include "gpu/instance.h"

#include "gpu/capabilities.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

enum { MAX_DEVICES = 64, MAX_EXTENSIONS = 128 };

culet_result gpu_report_missing(gpu_device *gpu, const char *missing)
{
    return FAIL(
        gpu->ctx, CULET_ERROR_UNSUPPORTED,
        "no Vulkan %s was found. Install your GPU's driver or, if there is no GPU, Mesa's "
        "lavapipe (Debian, Ubuntu, Fedora: mesa-vulkan-drivers). NVIDIA's driver also needs "
        "libEGL of libglvnd, and libXext (Debian, Ubuntu: libegl1 libxext6). A container "
        "needs \"graphics\" in NVIDIA_DRIVER_CAPABILITIES or, for other GPUs, /dev/dri",
        missing);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity;
    (void)types;
    const culet_logger *logger = user;
    if (logger->write)
        logger->write(logger->user, CULET_LOG_VALIDATION, data->pMessage);
    return VK_FALSE;
}

static culet_result find_extensions(gpu_device *gpu, bool *has_portability)
{
    PFN_vkEnumerateInstanceExtensionProperties enumerate =
        (PFN_vkEnumerateInstanceExtensionProperties)gpu->vk.GetInstanceProcAddr(
            NULL, "vkEnumerateInstanceExtensionProperties");
    VkExtensionProperties extensions[MAX_EXTENSIONS];
    uint32_t count = MAX_EXTENSIONS;
    TRY_VK(gpu, enumerate(NULL, &count, extensions), "listing instance extensions");
    for (uint32_t i = 0; i < count; i++) {
        const char *name = extensions[i].extensionName;
        gpu->has_debug_names |= strcmp(name, VK_EXT_DEBUG_UTILS_EXTENSION_NAME) == 0;
        *has_portability |= strcmp(name, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME) == 0;
    }
    return CULET_OK;
}

static culet_result create_messenger(gpu_device *gpu,
                                     const VkDebugUtilsMessengerCreateInfoEXT *info)
{
    VkDebugUtilsMessengerEXT messenger;
    TRY_VK(gpu, gpu->vk.CreateDebugUtilsMessengerEXT(gpu->instance, info, NULL, &messenger),
           "starting validation");
    gpu->messenger = messenger;
    return CULET_OK;
}

static void choose_loader(gpu_device *gpu, const culet_vulkan_desc *vulkan)
{
    gpu->vk.GetInstanceProcAddr =
        vulkan->get_instance_proc_addr ? vulkan->get_instance_proc_addr : vkGetInstanceProcAddr;
}

static void load_instance(gpu_device *gpu, VkInstance instance)
{
    gpu->instance = instance;
#define LOAD(name) gpu->vk.name = (PFN_vk##name)gpu->vk.GetInstanceProcAddr(instance, "vk" #name);
    INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
}

static culet_result create_surface(gpu_device *gpu, const culet_window *window)
{
    VkSurfaceKHR surface;
    if (!window->create_surface || !window->create_surface(window->user, gpu->instance, &surface))
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED, "the window gave no Vulkan surface");
    gpu->surface = surface;
    return CULET_OK;
}

static culet_result list_extensions(gpu_device *gpu, const culet_window *window,
                                    bool has_portability, const char *names[MAX_EXTENSIONS],
                                    uint32_t *count)
{
    *count = window ? window->instance_extension_count : 0;
    if (*count > MAX_EXTENSIONS - 2 || (*count && !window->instance_extensions))
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT, "window: its extensions are NULL or too many");
    for (uint32_t i = 0; i < *count; i++)
        names[i] = window->instance_extensions[i];
    if (gpu->has_debug_names)
        names[(*count)++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    if (has_portability) // without which the loader hides drivers such as MoltenVK
        names[(*count)++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    return CULET_OK;
}

culet_result gpu_create_instance(gpu_device *gpu, bool validate, const culet_vulkan_desc *vulkan)
{
    choose_loader(gpu, vulkan);
    bool has_portability = false;
    TRY(find_extensions(gpu, &has_portability));
    gpu->has_debug_names |= validate; // the layer brings the extension
    const char *extensions[MAX_EXTENSIONS];
    uint32_t extension_count;
    TRY(list_extensions(gpu, vulkan->window, has_portability, extensions, &extension_count));

    VkDebugUtilsMessengerCreateInfoEXT messages = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message,
        .pUserData = &gpu->ctx->logger,
    };
    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT checks[] = {
        {VALIDATION_LAYER, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
        {VALIDATION_LAYER, "syncval_shader_accesses_heuristic", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
         &on},
    };
    VkLayerSettingsCreateInfoEXT settings = {
        .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
        .pNext = &messages,
        .settingCount = COUNT_OF(checks),
        .pSettings = checks,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &settings : NULL,
        .flags = has_portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo =
            &(VkApplicationInfo){
                .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                .pEngineName = "Culet",
                .apiVersion = VK_API_VERSION_1_3,
            },
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = (const char *[]){VALIDATION_LAYER},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)gpu->vk.GetInstanceProcAddr(NULL, "vkCreateInstance");
    VkInstance instance;
    VkResult result = create(&info, NULL, &instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED,
                    "validation needs " VALIDATION_LAYER
                    ", which was not found or did not load. Install it (Debian, Ubuntu: "
                    "vulkan-validationlayers), or name its folder in VK_ADD_LAYER_PATH");
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        return gpu_report_missing(gpu, "driver that starts");
    TRY_VK(gpu, result, "starting Vulkan");
    load_instance(gpu, instance);
    if (validate)
        TRY(create_messenger(gpu, &messages));
    return vulkan->window ? create_surface(gpu, vulkan->window) : CULET_OK;
}

void gpu_destroy_instance(gpu_device *gpu)
{
    if (gpu->surface)
        gpu->vk.DestroySurfaceKHR(gpu->instance, gpu->surface, NULL);
    if (gpu->messenger)
        gpu->vk.DestroyDebugUtilsMessengerEXT(gpu->instance, gpu->messenger, NULL);
    if (gpu->instance)
        gpu->vk.DestroyInstance(gpu->instance, NULL);
}

static culet_result enumerate_devices(gpu_device *gpu, VkPhysicalDevice devices[MAX_DEVICES],
                                      uint32_t *count)
{
    *count = MAX_DEVICES;
    VkResult result = gpu->vk.EnumeratePhysicalDevices(gpu->instance, count, devices);
    if (result == VK_ERROR_INITIALIZATION_FAILED) { // the loader's word for drivers with no device
        *count = 0;
        return CULET_OK;
    }
    return gpu_check(gpu, result, "listing devices");
}

static bool contains_ignoring_case(const char *text, const char *part)
{
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i])
            return true;
    }
    return false;
}

// A number is an index if there is such a device, so that "4090" can still be part of a name.
static bool is_wanted(const char *wanted, uint32_t index, uint32_t count, const char *name)
{
    if (!wanted || !*wanted)
        return true;
    char *end;
    unsigned long number = strtoul(wanted, &end, 10);
    if (!*end && (number < count || number < 100))
        return number == index;
    return contains_ignoring_case(name, wanted);
}

static bool is_better(const culet_device_info *a, const culet_device_info *b)
{
    if (!a->missing[0] != !b->missing[0])
        return !a->missing[0];
    return a->kind != b->kind ? a->kind > b->kind : a->memory_bytes > b->memory_bytes;
}

static void take_device(gpu_device *gpu, VkPhysicalDevice device, const gpu_capabilities *found)
{
    gpu->physical = device;
    gpu->info = found->info;
    gpu->limits = found->limits;
    gpu->queue_family = found->queue_family;
    gpu->copy_family = found->copy_family;
    gpu->timestamp_bits = found->timestamp_bits;
}

culet_result gpu_borrow_device(gpu_device *gpu, const culet_vulkan_desc *vulkan)
{
    const culet_host_device *host = vulkan->host;
    if (!host->instance || !host->physical_device || !host->device || !host->features ||
        !host->features12 || !host->features13 || !host->lock_queue != !host->unlock_queue ||
        vulkan->window)
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT,
                    "host: it needs an instance, both devices, all three sets of features, both "
                    "locks or neither, and no window");
    gpu->host = *host;
    gpu->has_debug_names = host->has_debug_utils;
    choose_loader(gpu, vulkan);
    load_instance(gpu, host->instance);
    gpu_capabilities found;
    gpu_inspect(gpu, host->physical_device, &found);
    take_device(gpu, host->physical_device, &found);
    if (gpu->info.missing[0])
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED,
                    "the host's %s lacks, or was created without, %s", gpu->info.name,
                    gpu->info.missing);
    return CULET_OK;
}

culet_result gpu_choose_device(gpu_device *gpu, const char *wanted)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count;
    TRY(enumerate_devices(gpu, devices, &count));
    for (uint32_t i = 0; i < count; i++) {
        gpu_capabilities found;
        gpu_inspect(gpu, devices[i], &found);
        if (!is_wanted(wanted, i, count, found.info.name) ||
            (gpu->physical && !is_better(&found.info, &gpu->info)))
            continue;
        take_device(gpu, devices[i], &found);
    }
    if (count == 0)
        return gpu_report_missing(gpu, "device");
    if (!gpu->physical)
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT, "there is no device \"%s\" among the %u found",
                    wanted, count);
    if (gpu->info.missing[0])
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED, "%s lacks %s", gpu->info.name,
                    gpu->info.missing);
    return CULET_OK;
}

static culet_result list_devices(gpu_device *gpu, culet_device_info *infos, uint32_t capacity,
                                 uint32_t *count)
{
    if (!count || (capacity && !infos))
        return FAIL(gpu->ctx, CULET_ERROR_ARGUMENT, "devices or count is NULL");
    VkPhysicalDevice devices[MAX_DEVICES];
    *count = 0;
    TRY(gpu_create_instance(gpu, false, &(culet_vulkan_desc){0}));
    TRY(enumerate_devices(gpu, devices, count));
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        gpu_capabilities found;
        gpu_inspect(gpu, devices[i], &found);
        infos[i] = found.info;
    }
    return CULET_OK;
}

culet_result culet_list_devices(culet_device_info *devices, uint32_t capacity, uint32_t *count,
                                culet_error *error)
{
    context ctx = context_make((culet_allocator){0}, (culet_logger){0});
    gpu_device gpu = {.ctx = &ctx};
    culet_result result = list_devices(&gpu, devices, capacity, count);
    gpu_destroy_instance(&gpu);
    if (error)
        *error = ctx.error;
    return result;
}
