// Presenting to a headless surface, through a loader that can outdate the swapchain at will.
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

// Vulkan's functions take no user pointer.
static struct {
    PFN_vkCreateSwapchainKHR create;
    PFN_vkDestroySwapchainKHR destroy;
    PFN_vkAcquireNextImageKHR acquire;
    PFN_vkQueuePresentKHR present;
    int made, alive, presented;
    VkExtent2D size;
    VkResult next_create, next_acquire, next_present;
} spy;

static VkResult take(VkResult *planted)
{
    VkResult result = *planted;
    *planted = VK_SUCCESS;
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create(VkDevice device, const VkSwapchainCreateInfoKHR *info,
                                             const VkAllocationCallbacks *allocator,
                                             VkSwapchainKHR *chain)
{
    if (spy.next_create != VK_SUCCESS)
        return take(&spy.next_create);
    spy.made++;
    spy.alive++;
    spy.size = info->imageExtent;
    return spy.create(device, info, allocator, chain);
}

static VKAPI_ATTR void VKAPI_CALL destroy(VkDevice device, VkSwapchainKHR chain,
                                          const VkAllocationCallbacks *allocator)
{
    spy.alive -= chain != VK_NULL_HANDLE;
    spy.destroy(device, chain, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR chain,
                                              uint64_t timeout, VkSemaphore semaphore,
                                              VkFence fence, uint32_t *index)
{
    VkResult planted = take(&spy.next_acquire);
    if (planted != VK_SUCCESS && planted != VK_SUBOPTIMAL_KHR)
        return planted;
    (void)timeout; // a busy machine must not change what is counted
    VkResult result = spy.acquire(device, chain, 60000000000, semaphore, fence, index);
    return result == VK_SUCCESS ? planted : result;
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *info)
{
    spy.presented++;
    VkResult result = spy.present(queue, info);
    return result == VK_SUCCESS ? take(&spy.next_present) : result;
}

#define INTERCEPT(vulkan_name, own)                                                                \
    if (real && strcmp(name, #vulkan_name) == 0) {                                                 \
        spy.own = (PFN_##vulkan_name)real;                                                         \
        return (PFN_vkVoidFunction)(own);                                                          \
    }

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char *name)
{
    PFN_vkVoidFunction real = vkGetDeviceProcAddr(device, name);
    INTERCEPT(vkCreateSwapchainKHR, create)
    INTERCEPT(vkDestroySwapchainKHR, destroy)
    INTERCEPT(vkAcquireNextImageKHR, acquire)
    INTERCEPT(vkQueuePresentKHR, present)
    return real;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance,
                                                                  const char *name)
{
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)device_function
                                                    : vkGetInstanceProcAddr(instance, name);
}

static bool create_surface(void *user, VkInstance instance, VkSurfaceKHR *surface)
{
    (void)user;
    PFN_vkCreateHeadlessSurfaceEXT headless = (PFN_vkCreateHeadlessSurfaceEXT)vkGetInstanceProcAddr(
        instance, "vkCreateHeadlessSurfaceEXT");
    VkHeadlessSurfaceCreateInfoEXT info = {.sType =
                                               VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    return headless(instance, &info, NULL, surface) == VK_SUCCESS;
}

static int open_window(void **state)
{
    static const char *const extensions[] = {VK_KHR_SURFACE_EXTENSION_NAME,
                                             VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME};
    const culet_window window = {extensions, 2, create_surface, NULL};
    memset(&spy, 0, sizeof spy);
    fixture *f = fixture_open_vulkan(
        (culet_renderer_desc){0},
        &(culet_vulkan_desc){.get_instance_proc_addr = instance_function, .window = &window});
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {0, 0, -5}}, 1, 1, 1);
    *state = f;
    return 0;
}

static int close_window(void **state)
{
    fixture_close(*state);
    assert_int_equal(spy.alive, 0);
    return 0;
}

static culet_view_desc sized(uint32_t width, uint32_t height)
{
    return (culet_view_desc){.width = width, .height = height, .look.no_shadows = true};
}

static culet_result show(fixture *f, culet_view view, uint32_t width, uint32_t height)
{
    const culet_view_desc desc = sized(width, height);
    assert_ok(f, culet_view_update(f->renderer, view, &desc));
    assert_ok(f, culet_render(f->renderer, &view, 1));
    return culet_present(f->renderer, &(culet_present_desc){&view, 1, width, height, false});
}

static culet_view shown_view(fixture *f)
{
    const culet_view_desc desc = sized(32, 24);
    culet_view view = culet_view_create(f->renderer, &desc);
    assert_ok(f, show(f, view, 32, 24));
    return view;
}

static void the_swapchain_follows_size_and_vsync(void **state)
{
    fixture *f = *state;
    culet_view view = shown_view(f);
    for (int i = 0; i < 10; i++)
        assert_ok(f, show(f, view, 32, 24));
    assert_int_equal(spy.made, 1);
    for (uint32_t width = 1; width <= 60; width++) {
        assert_ok(f, show(f, view, width, 17));
        assert_int_equal(spy.size.width, width);
        assert_int_in_range(spy.alive, 1, 12);
    }
    assert_int_equal(show(f, view, 0, 0), CULET_NOT_READY);
    for (int i = 0; i < 12; i++)
        assert_ok(f, show(f, view, 60, 17));
    assert_int_equal(spy.made, 61);
    assert_int_equal(spy.alive, 1);
    assert_ok(f, culet_present(f->renderer, &(culet_present_desc){&view, 1, 60, 17, true}));
    assert_int_equal(spy.made, 62);
}

static void an_outdated_swapchain_is_replaced(void **state)
{
    fixture *f = *state;
    culet_view view = shown_view(f);
    const struct {
        VkResult *call, answer;
        culet_result result;
        int made;
    } events[] = {
        {&spy.next_acquire, VK_ERROR_OUT_OF_DATE_KHR, CULET_OK, 1},
        {&spy.next_acquire, VK_SUBOPTIMAL_KHR, CULET_OK, 1},
        {&spy.next_acquire, VK_TIMEOUT, CULET_NOT_READY, 0},
        {&spy.next_present, VK_ERROR_OUT_OF_DATE_KHR, CULET_NOT_READY, 1},
        {&spy.next_present, VK_SUBOPTIMAL_KHR, CULET_OK, 1},
    };
    for (size_t i = 0; i < sizeof events / sizeof *events; i++) {
        int made = spy.made;
        *events[i].call = events[i].answer;
        assert_int_equal(show(f, view, 32, 24), events[i].result);
        int presented = spy.presented;
        assert_ok(f, show(f, view, 32, 24));
        assert_ok(f, show(f, view, 32, 24));
        assert_int_equal(spy.presented, presented + 2);
        assert_int_equal(spy.made, made + events[i].made);
    }
    spy.next_create = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    assert_int_not_equal(show(f, view, 40, 24), CULET_OK);
    assert_ok(f, show(f, view, 40, 24));
}

static void damaged_pipelines_are_ignored(void **state)
{
    fixture *f = *state;
    shown_view(f);
    size_t size;
    assert_ok(f, culet_vulkan_save_pipelines(f->renderer, NULL, &size));
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    assert_ok(f, culet_vulkan_save_pipelines(f->renderer, bytes, &size));
    const size_t sizes[] = {size, size, 3};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        fixture *later = fixture_open_vulkan(
            (culet_renderer_desc){0},
            &(culet_vulkan_desc){.saved_pipelines = bytes, .saved_pipelines_size = sizes[i]});
        add_scaled(later, (culet_instance_desc){.mesh = later->cube, .position = {0, 0, -5}}, 1, 1,
                   1);
        const culet_view_desc desc = sized(8, 8);
        culet_view view = culet_view_create(later->renderer, &desc);
        assert_ok(later, culet_render(later->renderer, &view, 1));
        picture p = picture_read(later, view, 8, 8);
        assert_int_equal(p.stats.counts.main, 1);
        picture_free(&p);
        fixture_close(later);
        bytes[size - 1] ^= 0x55;
    }
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_swapchain_follows_size_and_vsync, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(an_outdated_swapchain_is_replaced, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(damaged_pipelines_are_ignored, open_window, close_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
