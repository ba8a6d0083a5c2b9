// Shows why anything is or is not drawn. All of it costs nothing until it is asked for, and no
// frame waits for it. The conventions of culet.h hold here too.
#ifndef CULET_DIAGNOSTICS_H
#define CULET_DIAGNOSTICS_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Asking -------------------------------------------------------------------------------------

// What CULET_RGBA8 shows. Depth and IDs are the same whichever it is.
typedef enum culet_paint {
    CULET_PAINT_SHADED,
    CULET_PAINT_FATE,  // green: main-visible; orange: post-visible; blue: history-invalid
    CULET_PAINT_ID,    // a colour for each id
    CULET_PAINT_DEPTH, // light to dark by the logarithm of distance, or by distance if orthographic
    CULET_PAINT_LEVEL, // the level of detail: white, yellow, red, purple, blue, green, and round
                       // again
    CULET_PAINT_CLUSTER, // a colour for each cluster, and grey for meshes that have none
    CULET_PAINT_HZB,     // one mip of the pyramid that the frame leaves, on the scale of depth
} culet_paint;

enum { CULET_MAX_WATCHED = 1 << 16 };

typedef struct culet_diagnostics {
    culet_paint paint;
    uint32_t hzb_mip;              // for CULET_PAINT_HZB; the coarsest if there are fewer
    bool count_bins;               // for culet_view_bins()
    const culet_instance *watched; // for culet_view_explain(); each frame then reads back pictures
    uint32_t watched_count;

    // To see one view's culling from outside. That view records every instance's fate. Another
    // names it as its subject, and CULET_PAINT_FATE then shows the fates of the subject's latest
    // frame: also red for occluded, grey for outside the frustum and purple for sub-pixel.
    bool record_fates;
    culet_view subject;
    bool hide_culled; // draws only what the subject drew; for `frustum` and `occlusion`
} culet_diagnostics;

// Sets what the view's frames do from now on. NULL turns all of it off.
CULET_API culet_result culet_view_diagnose(culet_renderer *renderer, culet_view view,
                                           const culet_diagnostics *diagnostics);

// ---- Counts by bin ------------------------------------------------------------------------------

// The instances that one frame drew with one mesh, level and pipeline.
typedef struct culet_bin_counts {
    culet_mesh mesh; // null if its handle has been destroyed
    char label[48];  // the mesh's, cut at a whole character
    uint32_t level;
    bool blended, masked, double_sided;
    bool mirrored;       // single-sided, and drawn with the other winding
    uint32_t main, post; // blended instances are all under `main`
    // Before any clusters are culled; a large instance may be in both passes. 0 for a level that is
    // drawn by a cut through its hierarchy.
    uint64_t triangles;
} culet_bin_counts;

// Writes up to `capacity` of the bins that drew anything, and to `count` how many there are.
// `frame` is as for culet_view_stats(), and must have been rendered with `count_bins`.
CULET_API culet_result culet_view_bins(culet_renderer *renderer, culet_view view, uint64_t frame,
                                       culet_wait wait, culet_bin_counts *bins, uint32_t capacity,
                                       uint32_t *count);

// ---- One instance's fate ------------------------------------------------------------------------

typedef enum culet_fate {
    CULET_FATE_OUTSIDE_FRUSTUM,
    CULET_FATE_SUB_PIXEL,       // provably covers no sample
    CULET_FATE_HISTORY_INVALID, // drawn in the first pass, for want of a last frame to judge by
    CULET_FATE_MAIN_VISIBLE,    // drawn in the first pass
    CULET_FATE_POST_VISIBLE,    // deferred, then drawn in the second pass
    CULET_FATE_OCCLUDED,        // deferred, then proven hidden
    CULET_FATE_HIDDEN,          // it is CULET_HIDDEN, or in none of the view's layers
    CULET_FATE_CLIPPED,         // a clip plane cuts all of it away
} culet_fate;

// "outside-frustum", "sub-pixel", "history-invalid", "main-visible", "post-visible", "occluded",
// "hidden", "clipped".
CULET_API const char *culet_fate_name(culet_fate fate);

// A test of an instance's bounds against an HZB. Depths are distances along the view axis.
typedef struct culet_depth_test {
    bool made;       // else there was no such pass, or the bounds were off screen or at the eye
    bool hidden;     // the verdict
    uint32_t mip;    // the one that was read
    double nearest;  // of the bounds
    double furthest; // of the HZB under the bounds' rectangle; infinity where nothing was drawn
} culet_depth_test;

enum { CULET_MAX_HIDERS = 8 };

typedef struct culet_hider {
    uint32_t id;
    uint32_t pixels; // of the rectangle, in which it lies in front of the bounds
} culet_hider;

typedef struct culet_explanation {
    uint64_t frame;
    uint32_t id;
    culet_fate fate;
    bool is_blended;           // if so it owns no pixels, unless the view has `solid_glass`
    culet_rect rectangle;      // the pixels that its bounds may cover; empty if there are none
    uint32_t pixels;           // of the rectangle that show its id
    culet_depth_test previous; // MainCull's guess, from the frame before
    culet_depth_test current;  // against this frame's HZB: PostCull's verdict if it was deferred
    uint32_t clusters, clusters_drawn; // both 0 unless it was drawn, and by clusters
    uint32_t hider_count;
    culet_hider hiders[CULET_MAX_HIDERS]; // those that cover most, first
} culet_explanation;

// What became of an instance that was watched in that frame. `frame` is as for culet_view_stats().
// A panorama answers for the face of its cube that has most to tell, and its rectangle is all of
// it.
CULET_API culet_result culet_view_explain(culet_renderer *renderer, culet_view view, uint64_t frame,
                                          culet_instance instance, culet_wait wait,
                                          culet_explanation *explanation);

// ---- Captures -----------------------------------------------------------------------------------

// One frame of one view: its settings, the device, the scene and the history, which are enough to
// draw it again, and its pictures, statistics and transitions. docs/captures.md gives the format.
// A capture belongs to no renderer.
typedef struct culet_capture culet_capture;

// Has the view's next frame captured. That frame copies the whole scene.
CULET_API culet_result culet_view_capture_next(culet_renderer *renderer, culet_view view);

// Hands over the view's capture, once. Take it before the view captures another or has rendered
// CULET_STATS_KEPT more frames.
CULET_API culet_result culet_view_take_capture(culet_renderer *renderer, culet_view view,
                                               culet_wait wait, culet_capture **capture);

// Checks and copies the contents of a capture's file. `error` may be NULL.
CULET_API culet_result culet_capture_open(const void *bytes, size_t size, culet_capture **capture,
                                          culet_error *error);

// NULL is allowed.
CULET_API void culet_capture_destroy(culet_capture *capture);

// All that it points to is valid as long as the capture.
typedef struct culet_capture_info {
    const void *bytes; // what to store in a file
    size_t size;
    uint32_t format_version;
    const char *culet_version, *device, *driver;
    culet_view_desc view;
    uint32_t meshes, materials, instances;
    culet_stats stats;
    const char *transitions; // a line for each barrier of the frame
    culet_raster raster;     // that drew it
} culet_capture_info;

// Valid as long as the capture.
CULET_API const culet_capture_info *culet_capture_get_info(const culet_capture *capture);

// Copies one of the captured pictures, as culet_view_read() does. `error` may be NULL.
CULET_API culet_result culet_capture_read(const culet_capture *capture, culet_output output,
                                          void *pixels, size_t bytes, culet_error *error);

// Puts the captured scene and history into a renderer that has never held a mesh, and makes a view
// whose next frame is the captured one: on the same device, the same pictures and counts. A new
// renderer with CULET_RASTER_AUTO takes the capture's rasterizer, if its device can. After a
// failure the renderer may hold a part of the scene.
CULET_API culet_result culet_capture_restore(const culet_capture *capture, culet_renderer *renderer,
                                             culet_view *view);

#ifdef __cplusplus
}
#endif

#endif
