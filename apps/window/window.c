#include "window.h"

#include "decorations.h"
#include "failure.h"

#include <culet/culet_vulkan.h>

#include <SDL3/SDL_vulkan.h>

enum { UNSEEN_WAIT_MS = 50 };

static bool create_surface(void *user, VkInstance instance, VkSurfaceKHR *surface)
{
    return SDL_Vulkan_CreateSurface(user, instance, NULL, surface);
}

static culet_result fail_in_sdl(culet_error *error)
{
    return fail_with(error, CULET_ERROR_UNSUPPORTED, "cannot open a window: %s", SDL_GetError());
}

culet_result window_create_renderer(SDL_Window *window, const window_desc *desc,
                                    culet_renderer **made, culet_error *error)
{
    culet_window target = {.create_surface = create_surface, .user = window};
    target.instance_extensions = SDL_Vulkan_GetInstanceExtensions(&target.instance_extension_count);
    if (!target.instance_extensions)
        return fail_in_sdl(error);
    culet_vulkan_desc vulkan = {
        .get_instance_proc_addr = (PFN_vkGetInstanceProcAddr)SDL_Vulkan_GetVkGetInstanceProcAddr(),
        .window = &target,
        .saved_pipelines = desc->saved_pipelines,
        .saved_pipelines_size = desc->saved_pipelines_size,
    };
    culet_renderer_desc renderer = desc->renderer;
    renderer.error = error;
    return culet_vulkan_renderer_create(&renderer, &vulkan, made);
}

static culet_result open_parts(app_window *window, const window_desc *desc, culet_error *error)
{
    // SDL draws title bars only with libdecor, which ours is built without. XWayland gives them.
    if (!SDL_GetHint(SDL_HINT_VIDEO_DRIVER) && wayland_lacks_decorations())
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,wayland");
    if (!SDL_Init(SDL_INIT_VIDEO))
        return fail_in_sdl(error);
    window->sdl =
        SDL_CreateWindow(desc->title, (int)desc->width, (int)desc->height,
                         SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (!window->sdl)
        return fail_in_sdl(error);
    return window_create_renderer(window->sdl, desc, &window->renderer, error);
}

culet_result window_open(app_window *window, const window_desc *desc, culet_error *error)
{
    *window = (app_window){0};
    culet_result result = open_parts(window, desc, error);
    if (result != CULET_OK)
        window_close(window);
    return result;
}

window_size window_measure(const app_window *window)
{
    int width = 0;
    int height = 0;
    // Wayland never tells that a window is minimised, only that it cannot be seen.
    SDL_WindowFlags unseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED;
    if (!(SDL_GetWindowFlags(window->sdl) & unseen))
        SDL_GetWindowSizeInPixels(window->sdl, &width, &height);
    return (window_size){
        .width = (uint32_t)width,
        .height = (uint32_t)height,
        .scale = SDL_GetWindowDisplayScale(window->sdl),
        .density = SDL_GetWindowPixelDensity(window->sdl),
    };
}

culet_result window_present(app_window *window, const culet_view *views, size_t count, bool vsync,
                            culet_error *error)
{
    window_size size = window_measure(window);
    culet_present_desc desc = {
        .views = views,
        .view_count = count,
        .width = size.width,
        .height = size.height,
        .no_vsync = !vsync,
    };
    culet_result result = culet_present(window->renderer, &desc);
    window->has_missed_picture = result == CULET_NOT_READY;
    if (result != CULET_NOT_READY)
        return renderer_result(result, window->renderer, error);
    SDL_WaitEventTimeout(NULL, UNSEEN_WAIT_MS);
    return CULET_OK;
}

const char *window_key_name(SDL_Scancode key)
{
    return SDL_GetKeyName(SDL_GetKeyFromScancode(key, SDL_KMOD_NONE, true));
}

void window_close(app_window *window)
{
    culet_renderer_destroy(window->renderer);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    *window = (app_window){0};
}
