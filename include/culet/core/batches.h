// Batches. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_BATCHES_H
#define CULET_CORE_BATCHES_H

#include <culet/core/views.h>

#ifdef __cplusplus
extern "C" {
#endif

// Many cameras of one size, drawn by one call into one array for each output. Each picture is that
// of a new view with its camera, bit for bit, so cameras may be anywhere from one call to the next.
typedef struct culet_batch_desc {
    const char *label;
    uint32_t width, height;
    uint32_t capacity; // the most cameras of one call
    uint32_t outputs; // 1 << output for each that is wanted; CULET_RGBA8, CULET_DEPTH and CULET_IDS
    bool stays_on_gpu; // nothing is copied to the host; see culet_vulkan_batch_array()
    bool exported;     // the same, and other APIs can import its arrays; see culet_batch_export()
    culet_mode mode;
    float lod_pixels;
    culet_look look; // `temporal` has no effect
    culet_draw_options draw;
} culet_batch_desc;

// Each of its arrays must fit the device's `max_buffer_bytes`.
CULET_API culet_batch culet_batch_create(culet_renderer *renderer, const culet_batch_desc *desc);

// Changes its label, `lod_pixels`, `look` and `draw`. The rest of the desc must be as it was.
CULET_API culet_result culet_batch_update(culet_renderer *renderer, culet_batch batch,
                                          const culet_batch_desc *desc);

// Seals the edits made so far, and submits the pictures and their copy to the host. That takes one
// frame, or more if they would not fit the device's memory. With the hardware rasterizer, and in
// `direct` and `none`, it takes a frame for each camera. To draw one batch while another is copied
// and read, use two in turn. If it fails other than on its arguments, the batch has no pictures.
CULET_API culet_result culet_batch_render(culet_renderer *renderer, culet_batch batch,
                                          const culet_camera *cameras, size_t count);

// The same, with CULET_MOTION measured from the `earlier` camera of the same index, and from the
// scene as the batch's call before found it. In culet_batch_render(), each camera is its own
// earlier one. In the first call, and after a cut or a failure, the scene counts as still.
CULET_API culet_result culet_batch_render_from(culet_renderer *renderer, culet_batch batch,
                                               const culet_camera *cameras,
                                               const culet_camera *earlier, size_t count);
CULET_API culet_result culet_batch_cut(culet_renderer *renderer, culet_batch batch);

// Whether the pictures of the latest call are in the arrays on the GPU.
CULET_API culet_result culet_batch_finish(culet_renderer *renderer, culet_batch batch,
                                          culet_wait wait);

// A dedicated allocation that starts with one of a batch's arrays, as CUDA, OpenGL and Vulkan
// import it from an opaque file descriptor.
typedef struct culet_exported_array {
    int descriptor; // the caller's, to close or to hand over
    uint64_t bytes;
} culet_exported_array;

// Of a batch that is `exported`. Read the array once the batch is finished, and until it is
// rendered again.
CULET_API culet_result culet_batch_export(culet_renderer *renderer, culet_batch batch,
                                          culet_output output, culet_exported_array *array);

// The pictures of the latest call, one after the other, each as culet_view_read() gives it. They
// are read in place, and last until the batch is rendered again or destroyed.
CULET_API culet_result culet_batch_map(culet_renderer *renderer, culet_batch batch,
                                       culet_output output, culet_wait wait, const void **pixels);

// Of the latest call: sums over its cameras and frames. Counts stop at the most that they hold.
CULET_API culet_result culet_batch_stats(culet_renderer *renderer, culet_batch batch,
                                         culet_wait wait, culet_stats *stats);

// Waits for its copy, if one is under way.
CULET_API culet_result culet_batch_destroy(culet_renderer *renderer, culet_batch batch);

#ifdef __cplusplus
}
#endif

#endif
