#include "loader.h"

#include "failure.h"

#include <SDL3/SDL_vulkan.h>
#include <culet/culet_vulkan.h>

static void note_progress(void *user, const char *step, size_t done, size_t total)
{
    scene_loader *loader = user;
    loader->step = step;
    loader->share = total > 0 ? (float)done / (float)total : 0;
}

static int load(void *user)
{
    scene_loader *loader = user;
    culet_result result = scene_open(&loader->desc, &loader->scene, &loader->error);
    if (result == CULET_ERROR_LIMIT) // with no device involved yet, it is the input's fault
        result = CULET_ERROR_FORMAT;
    if (result == CULET_OK) {
        note_progress(loader, "creating objects", 0, 0);
        result = scene_attach(loader->scene, loader->renderer, &loader->error);
    }
    loader->is_done = true;
    return (int)result;
}

static bool add_surface(void *window, VkInstance instance, VkSurfaceKHR *surface)
{
    return SDL_Vulkan_CreateSurface(window, instance, NULL, surface);
}

// A scene cannot be taken out of a renderer, so each has its own.
static culet_result create_renderer(scene_loader *loader, const window_desc *desc,
                                    SDL_Window *window, culet_error *error)
{
    culet_renderer_desc renderer = desc->renderer;
    renderer.error = error;
    uint32_t count = 0;
    const char *const *extensions = SDL_Vulkan_GetInstanceExtensions(&count);
    culet_vulkan_desc vulkan = {
        .window = &(culet_window){extensions, count, add_surface, window},
        .saved_pipelines = desc->saved_pipelines,
        .saved_pipelines_size = desc->saved_pipelines_size,
        .get_instance_proc_addr = (PFN_vkGetInstanceProcAddr)SDL_Vulkan_GetVkGetInstanceProcAddr(),
    };
    return culet_vulkan_renderer_create(&renderer, &vulkan, &loader->renderer);
}

culet_result loader_start(scene_loader *loader, const scene_desc *scene, const window_desc *desc,
                          SDL_Window *window, culet_error *error)
{
    RETURN_IF_FAILED(create_renderer(loader, desc, window, error));
    loader->desc = *scene;
    loader->desc.name = loader->name = SDL_strdup(scene->name);
    loader->desc.progress = (culet_progress){note_progress, loader};
    loader->desc.skip_levels = false; // the user may switch them on at any time
    note_progress(loader, "reading", 0, 0);
    if (loader->name)
        loader->thread = SDL_CreateThread(load, "loader", loader);
    if (loader->thread)
        return CULET_OK;
    loader_clear(loader);
    return fail_with(error, CULET_ERROR_MEMORY, "cannot start loading: %s", SDL_GetError());
}

culet_result loader_join(scene_loader *loader, culet_error *error)
{
    int result = CULET_OK;
    SDL_WaitThread(loader->thread, &result);
    loader->thread = NULL;
    if (result != CULET_OK)
        *error = loader->error;
    return (culet_result)result;
}

void loader_clear(scene_loader *loader)
{
    SDL_WaitThread(loader->thread, NULL);
    scene_close(loader->scene);
    culet_renderer_destroy(loader->renderer);
    SDL_free(loader->name);
    *loader = (scene_loader){0};
}
