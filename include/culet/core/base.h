// Results, limits and handles. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_BASE_H
#define CULET_CORE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CULET_API
#if defined(__GNUC__) && !defined(_WIN32)
#define CULET_API __attribute__((visibility("default")))
#else
#define CULET_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

// The library's version, as "major.minor.patch".
CULET_API const char *culet_version(void);

// ---- Results ------------------------------------------------------------------------------------

typedef enum culet_result {
    CULET_OK,
    CULET_NOT_READY,           // not a failure: the GPU has yet to finish what was polled for
    CULET_ERROR_ARGUMENT,      // a null pointer or a value out of range
    CULET_ERROR_HANDLE,        // a null, destroyed or foreign handle
    CULET_ERROR_LIMIT,         // past a CULET_MAX_ limit or one of the device
    CULET_ERROR_MEMORY,        // the host is out of memory
    CULET_ERROR_DEVICE_MEMORY, // the device is out of memory
    CULET_ERROR_UNSUPPORTED,   // no device, or it lacks something
    CULET_ERROR_DEVICE,        // a Vulkan call failed
    CULET_ERROR_DEVICE_LOST,   // only destroying the renderer is still of use
    CULET_ERROR_FILE,          // a file cannot be read or written
    CULET_ERROR_FORMAT,        // data is broken, or needs what Culet does not read
    CULET_ERROR_OUTSIDE_ROOT,  // a model names a file outside the folder that it may read
} culet_result;

typedef struct culet_error {
    culet_result code;
    char message[1024]; // UTF-8, one line
} culet_error;

// A short fixed phrase for a result.
CULET_API const char *culet_result_name(culet_result result);

// Whether a call that needs the GPU's answer returns CULET_NOT_READY or blocks.
typedef enum culet_wait { CULET_POLL, CULET_WAIT } culet_wait;

// ---- Limits -------------------------------------------------------------------------------------

enum {
    CULET_MAX_INSTANCES = 1 << 26,
    CULET_MAX_MESHES = 1 << 20,
    CULET_MAX_MATERIALS = 1 << 20,
    CULET_MAX_VERTICES = 1 << 28, // of all meshes together
    CULET_MAX_INDICES = 1 << 30,  // of all meshes together
    CULET_MAX_LEVELS = 16,        // of one mesh, the full one included
    CULET_MAX_MOVE_SETS = 1 << 12,
    CULET_MAX_TEXTURES = 1 << 14,
    CULET_MAX_LIGHTS = 1 << 16,  // of one world
    CULET_MAX_WORLDS = 1 << 18,  // besides world 0
    CULET_MAX_JOINTS = 1 << 16,  // of one mesh
    CULET_MAX_INFLUENCES = 16,   // joints that move one vertex
    CULET_MAX_TARGETS = 1 << 12, // of one mesh
    CULET_MAX_VIEWS = 256,
    CULET_MAX_VIEW_CANVASES = 8,
    CULET_MAX_CLIP_PLANES = 6,
    CULET_MAX_LINE_WIDTH = 64, // pixels, of points too, unless the device allows fewer
    CULET_MAX_BATCHES = 256,
    CULET_MAX_BATCH_CAMERAS = 1 << 14,
    CULET_MAX_VIEW_SIZE = 16384, // pixels a side, of textures too, unless the device allows fewer
    CULET_MAX_FRAMES_IN_FLIGHT = 4,

    CULET_CLUSTER_TRIANGLES = 64, // see culet_mesh_desc::clusters
    CULET_LARGE_MESH = 2048,      // triangles
};

// ---- Handles ------------------------------------------------------------------------------------

// A handle is a slot that never moves and the generation of its occupant. A zeroed handle is null;
// a live one has a generation other than 0.
typedef struct culet_mesh {
    uint32_t slot, generation;
} culet_mesh;
typedef struct culet_material {
    uint32_t slot, generation;
} culet_material;
typedef struct culet_instance {
    uint32_t slot, generation;
} culet_instance;
typedef struct culet_move_set {
    uint32_t slot, generation;
} culet_move_set;
typedef struct culet_texture {
    uint32_t slot, generation;
} culet_texture;
typedef struct culet_light {
    uint32_t slot, generation;
} culet_light;
typedef struct culet_canvas {
    uint32_t slot, generation;
} culet_canvas;
typedef struct culet_view {
    uint32_t slot, generation;
} culet_view;
typedef struct culet_readback {
    uint32_t slot, generation;
} culet_readback;
typedef struct culet_batch {
    uint32_t slot, generation;
} culet_batch;

#define CULET_IS_NULL(handle) ((handle).generation == 0)

#ifdef __cplusplus
}
#endif

#endif
