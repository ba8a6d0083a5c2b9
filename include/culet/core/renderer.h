// Devices and renderers. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_RENDERER_H
#define CULET_CORE_RENDERER_H

#include <culet/core/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct culet_renderer culet_renderer;

typedef enum culet_device_kind {
    CULET_DEVICE_OTHER,
    CULET_DEVICE_SOFTWARE,
    CULET_DEVICE_VIRTUAL,
    CULET_DEVICE_INTEGRATED,
    CULET_DEVICE_DISCRETE,
} culet_device_kind;

// What turns triangles into pixels. The two differ in a few pixels along edges, in the last bits of
// depth, and in which of two surfaces wins a tie.
typedef enum culet_raster {
    CULET_RASTER_AUTO, // compute on NVIDIA's data-centre cards, and else hardware if there is one
    CULET_RASTER_HARDWARE,
    CULET_RASTER_COMPUTE, // at full detail, its depth and IDs are the same bits on every device
} culet_raster;

// "auto", "hardware", "compute".
CULET_API const char *culet_raster_name(culet_raster raster);

typedef struct culet_device_info {
    char name[256];
    char driver[512];
    char missing[512]; // all that Culet needs and the device lacks; empty when it is usable
    culet_device_kind kind;
    uint32_t vulkan_version[3];
    uint64_t memory_bytes;     // device-local
    uint64_t max_buffer_bytes; // of one buffer
    uint32_t max_work_groups;  // in one dimension of a dispatch
    uint32_t max_view_size;
    uint32_t subgroup_size;
    bool multi_draw;                      // else each bin costs a draw call
    bool anisotropy;                      // else textures blur where they are seen at a slant
    bool timestamps;                      // else all GPU times are 0
    bool hardware_raster, compute_raster; // whether it can use each
    culet_raster raster; // the one in use, or in a list of devices what CULET_RASTER_AUTO takes
    bool wide_lines;     // else the hardware rasterizer's lines and points are one pixel wide
    uint8_t uuid[16];    // the same as CUDA and OpenGL give for it
} culet_device_info;

// Writes up to `capacity` devices, and to `count` how many there are. `error` may be NULL.
CULET_API culet_result culet_list_devices(culet_device_info *devices, uint32_t capacity,
                                          uint32_t *count, culet_error *error);

typedef enum culet_log_level {
    CULET_LOG_ERROR,      // a call is about to fail with this message
    CULET_LOG_VALIDATION, // a warning or error of the Vulkan validation layer
} culet_log_level;

typedef struct culet_logger {
    void (*write)(void *user, culet_log_level level, const char *message);
    void *user;
} culet_logger;

// `resize` works as realloc does, and frees when `bytes` is 0.
typedef struct culet_allocator {
    void *(*resize)(void *user, void *memory, size_t bytes);
    void *user;
} culet_allocator;

// Pretends that the device is a lesser one, to test the paths that such devices take.
typedef struct culet_device_limits {
    uint64_t max_buffer_bytes;
    uint32_t max_work_groups;
    uint32_t max_cluster_work; // entries of each list of clusters and triangles
    bool no_multi_draw;
    uint32_t max_primitive_bits; // in the compute rasterizer's keys, as if the scene were vast
} culet_device_limits;

typedef struct culet_renderer_desc {
    const char *device;        // an index into culet_list_devices(), or part of a name; the best
    uint32_t frames_in_flight; // 2
    bool validate;             // Vulkan validation with synchronization checks, sent to `logger`
    // Fills working buffers with junk before each view and puts canaries around every buffer that
    // shaders write. A broken one fails the call that collects its frame. Slow.
    bool check_memory;
    culet_device_limits limits;
    culet_logger logger;
    culet_allocator allocator; // realloc and free
    culet_error *error;        // if not NULL, receives the cause when creation fails
    culet_raster raster;
    // The most GPU memory for the meshes that stream, of which the host keeps a copy; a quarter of
    // the device's, up to 2 GiB.
    uint64_t streaming_bytes;
} culet_renderer_desc;

// On failure `*renderer` is NULL.
CULET_API culet_result culet_renderer_create(const culet_renderer_desc *desc,
                                             culet_renderer **renderer);

// Waits for the renderer's frames and frees all it owns. NULL is allowed.
CULET_API void culet_renderer_destroy(culet_renderer *renderer);

// The device in use, with the desc's limits applied. Valid as long as the renderer.
CULET_API const culet_device_info *culet_renderer_device(const culet_renderer *renderer);

// The latest failure of a call on this renderer. Valid as long as the renderer.
CULET_API const culet_error *culet_last_error(const culet_renderer *renderer);

#ifdef __cplusplus
}
#endif

#endif
