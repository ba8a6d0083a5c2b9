// What needs Vulkan's own types: windows, and shaders and pipelines. The conventions of culet.h
// hold here too.
#ifndef CULET_VULKAN_H
#define CULET_VULKAN_H

#include <culet/culet.h>

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Creating a renderer ------------------------------------------------------------------------

// A window of any toolkit. With SDL, these are SDL_Vulkan_GetInstanceExtensions() and a call of
// SDL_Vulkan_CreateSurface().
typedef struct culet_window {
    const char *const *instance_extensions;
    uint32_t instance_extension_count;
    // Called once, during creation. The renderer destroys the surface; the window must outlive it.
    bool (*create_surface)(void *user, VkInstance instance, VkSurfaceKHR *surface);
    void *user;
} culet_window;

typedef struct culet_vulkan_desc {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr; // through which all calls go; the loader's
    const culet_window *window;                       // none

    // What culet_vulkan_save_pipelines() gave. If it is damaged or another driver's, it is ignored.
    const void *saved_pipelines;
    size_t saved_pipelines_size;
} culet_vulkan_desc;

// As culet_renderer_create(). Either desc may be NULL.
CULET_API culet_result culet_vulkan_renderer_create(const culet_renderer_desc *desc,
                                                    const culet_vulkan_desc *vulkan,
                                                    culet_renderer **renderer);

// ---- Windows ------------------------------------------------------------------------------------

typedef struct culet_present_desc {
    // Each one's latest picture goes to its viewport, first to last. The rest of the window is
    // black.
    const culet_view *views;
    size_t view_count;
    uint32_t width, height; // of the window, in pixels; 0 while it is minimised
    bool no_vsync;
} culet_present_desc;

// Shows pictures in the renderer's window, and follows its size and all else that outdates a
// swapchain. Returns CULET_NOT_READY, having shown nothing, while the window cannot take a picture.
CULET_API culet_result culet_present(culet_renderer *renderer, const culet_present_desc *desc);

// ---- Pipelines and shaders ----------------------------------------------------------------------

// The pipelines made so far, for a later renderer to start sooner with. With NULL `bytes` it gives
// the size alone. Otherwise `*size` is the room on the way in, and what was written on the way out.
CULET_API culet_result culet_vulkan_save_pipelines(culet_renderer *renderer, void *bytes,
                                                   size_t *size);

// For developing Culet: replaces the shader compiled from shaders/NAME.slang. If an entry point is
// missing or a pipeline cannot be made, all stay as they were. The SPIR-V must be valid, and lay
// out the shared structs as the library does. It waits for the frames in flight.
CULET_API culet_result culet_vulkan_replace_shader(culet_renderer *renderer, const char *name,
                                                   const uint32_t *spirv, size_t bytes);

#ifdef __cplusplus
}
#endif

#endif
