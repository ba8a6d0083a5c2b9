// What needs Vulkan's own types: windows, a host's own device, images and pipelines, and shaders.
// The conventions of culet.h hold here too.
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

// Sets the features that Culet needs, in structs that the host will create its device with. Those
// that only help, such as multi-draw and anisotropy, and those of each rasterizer, are set if
// `supported` and `supported12` have them. If those are NULL, the hardware rasterizer's alone are
// set.
CULET_API void culet_vulkan_request_features(const VkPhysicalDeviceFeatures *supported,
                                             const VkPhysicalDeviceVulkan12Features *supported12,
                                             VkPhysicalDeviceFeatures *features,
                                             VkPhysicalDeviceVulkan12Features *features12,
                                             VkPhysicalDeviceVulkan13Features *features13);

// A host's device, which must outlive the renderer. Culet needs Vulkan 1.3, of the instance too,
// and no extension; enable VK_EXT_depth_clamp_zero_one where there is one. It uses this one queue,
// and waits only for its own work on it.
typedef struct culet_host_device {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family, queue_index; // of a queue for graphics and compute

    // What the device was created with. Culet checks these, and names all that are missing.
    const VkPhysicalDeviceFeatures *features;
    const VkPhysicalDeviceVulkan12Features *features12;
    const VkPhysicalDeviceVulkan13Features *features13;
    bool has_debug_utils; // the instance has VK_EXT_debug_utils, so objects and passes get names

    // If set, these surround each use of the queue, on the thread that called Culet.
    void (*lock_queue)(void *user);
    void (*unlock_queue)(void *user);
    void *user;
} culet_host_device;

typedef struct culet_vulkan_desc {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr; // through which all calls go; the loader's
    // Culet's own if NULL. With one, there is no `window`, and `device` and `validate` are the
    // host's affair.
    const culet_host_device *host;
    const culet_window *window; // none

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

// ---- A host's images ----------------------------------------------------------------------------

// An image for one call. It belongs to the renderer's queue family, or is shared with it.
typedef struct culet_vulkan_target {
    VkImage image;    // with one sample, and the usage of a colour or a depth attachment
    VkImageView view; // of its first mip and layer
    VkFormat format;  // the view's
    VkExtent2D extent;
    VkImageLayout layout;       // as it is found; if undefined, what no view covers is cleared
    VkImageLayout final_layout; // as it is left
    VkSemaphore wait, signal;   // timeline or binary, before and after; either may be null
    uint64_t wait_value, signal_value;

    // What it is given. Any other format is CULET_ERROR_UNSUPPORTED.
    //   CULET_RGBA8       any that holds colours, but those of CULET_LINEAR are given that
    //   CULET_LINEAR      R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT, B10G11R11_UFLOAT_PACK32
    //   CULET_BASE_COLOR  any that holds colours; those three are given linear values
    //   CULET_DEPTH       R32_SFLOAT
    //   CULET_RAW_DEPTH   R32_SFLOAT, D32_SFLOAT
    //   CULET_IDS         R32_UINT
    //   CULET_NORMALS     R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT, R16G16B16A16_SNORM; alpha is 0
    //   CULET_MOTION      R32G32_SFLOAT, R16G16_SFLOAT
    culet_output output;
} culet_vulkan_target;

// Submits a copy of each view's latest picture, with premultiplied alpha, into its viewport of the
// target, first to last. It is ordered after all earlier work on the queue, and before all later.
// For CULET_RGBA8, a view that has none is skipped; for the other outputs that is an error.
CULET_API culet_result culet_vulkan_deliver(culet_renderer *renderer, const culet_view *views,
                                            size_t count, const culet_vulkan_target *target);

// The renderer's timeline semaphore, and in `latest`, which may be NULL, the value at which all
// that it has submitted so far is done. The host may wait for it, and then free what it lent.
CULET_API VkSemaphore culet_vulkan_timeline(const culet_renderer *renderer, uint64_t *latest);

// ---- The visibility alone -----------------------------------------------------------------------

enum {
    CULET_VULKAN_SLOT_MASK = (1 << 26) - 1, // of an id: the instance's slot
    CULET_VULKAN_CLOCKWISE = 1 << 30, // of a blended id: show only clockwise faces, else the others
    CULET_VULKAN_MESH_MASK = (1 << 20) - 1, // of `mesh` below: the mesh's slot
};

// The records that a host's shaders read, in scalar layout.
typedef struct culet_vulkan_instance {
    float rows[3][4]; // of its transform; each ends with the high part of a position
    float position_low[3];
    uint32_t mesh;
} culet_vulkan_instance;

typedef struct culet_vulkan_detail {
    uint32_t internal;
    uint32_t id; // culet_instance_desc::id: a good place for an index into the host's own data
    uint32_t material; // its slot in the low 20 bits
} culet_vulkan_detail;

typedef struct culet_vulkan_command {
    VkDrawIndexedIndirectCommand draw; // a vertex's index within its mesh is less its vertexOffset
    uint32_t internal;
    uint32_t mesh; // also the level of detail, in the top 4 bits
    uint32_t unused;
} culet_vulkan_command;

// The arguments of one vkCmdDrawIndexedIndirectCount(), whose stride is a culet_vulkan_command.
typedef struct culet_vulkan_draw_list {
    VkDeviceSize offset, count_offset;
    uint32_t max_count;
    VkPrimitiveTopology topology;
    VkCullModeFlags cull_mode; // with counter-clockwise front faces
    bool masked;
} culet_vulkan_draw_list;

typedef enum culet_vulkan_phase {
    CULET_VULKAN_MAIN,    // always first: clear the host's attachments
    CULET_VULKAN_POST,    // if the view has a history: load them
    CULET_VULKAN_BLENDED, // if there are blended instances: far to near, without writing depth
} culet_vulkan_phase;

// Can be copied into push constants. With p = basis * v + ((high - eye_high) + (low - eye_low)) and
// d = dot(forward, p), an instance's vertex v lands in clip space at
//     (dot(x_row, p), dot(y_row, p), depth[0] * d + depth[1], depth[2] * d + depth[3]).
// examples/materials.slang does this with Culet's rounding, and so gets its depth bit for bit.
typedef struct culet_vulkan_camera {
    float x_row[3], y_row[3], forward[3];
    float depth[4];
    float eye_high[3], eye_low[3];
} culet_vulkan_camera;

// Valid during the call alone.
typedef struct culet_vulkan_draws {
    VkCommandBuffer command_buffer; // outside any rendering
    culet_vulkan_phase phase;
    VkExtent2D extent;               // the viewport's size; draw to all of it, from (0, 0)
    VkRenderingAttachmentInfo depth; // D32_SFLOAT, reversed: compare with GREATER_OR_EQUAL
    float depth_bias_slope;          // for vkCmdSetDepthBias(); culling relies on it

    const culet_vulkan_draw_list *lists;
    uint32_t list_count;
    VkBuffer commands, counts;
    VkBuffer indices, positions; // 32-bit; 3 floats a vertex

    // For vertex and fragment shaders. The instance index, with firstInstance in it, indexes `ids`,
    // which are 32-bit, and an id's slot indexes `instances` and `details`.
    VkDeviceAddress commands_address, ids, instances, details;

    culet_vulkan_camera camera;
} culet_vulkan_draws;

// `draw` is called within culet_render(), and must not call Culet. It begins and ends rendering,
// with `depth` and its own colour attachments, whose barriers are its own affair. The picture stays
// exact as long as it moves no vertex and writes no depth of its own. If culet_render() fails, what
// it recorded is never submitted.
typedef struct culet_vulkan_drawer {
    void (*draw)(void *user, const culet_vulkan_draws *draws);
    void *user;
} culet_vulkan_drawer;

// Has the host draw a view with its own pipelines; NULL gives that back to Culet. Such a view is in
// `occlusion` or `frustum` mode, has statistics and depth, and has no other picture or diagnostics.
// It has no clip planes or solid glass, and is no panorama. The device must have been created with
// the multi-draw features.
CULET_API culet_result culet_vulkan_set_drawer(culet_renderer *renderer, culet_view view,
                                               const culet_vulkan_drawer *drawer);

// ---- Batches ------------------------------------------------------------------------------------

typedef struct culet_vulkan_array {
    VkBuffer buffer; // for storage and as the source of copies
    VkDeviceAddress address;
    VkDeviceSize bytes;
} culet_vulkan_array;

// One of a batch's arrays on the GPU, which is the same as long as the batch lasts. It holds a
// call's pictures once the timeline has reached the value that followed that call. Finish reading
// it before the batch is rendered again or destroyed.
CULET_API culet_result culet_vulkan_batch_array(culet_renderer *renderer, culet_batch batch,
                                                culet_output output, culet_vulkan_array *array);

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
