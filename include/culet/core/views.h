// Views, their frames, and what comes of those. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_VIEWS_H
#define CULET_CORE_VIEWS_H

#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Views --------------------------------------------------------------------------------------

// All modes give the same depth, IDs and colour, bit for bit, even where surfaces tie in depth.
typedef enum culet_mode {
    CULET_MODE_OCCLUSION, // frustum and two-pass occlusion culling on the GPU
    CULET_MODE_FRUSTUM,   // frustum culling on the GPU
    CULET_MODE_DIRECT,    // frustum culling on the CPU, and ordinary draws
    CULET_MODE_NONE,      // draws everything: the reference for the others
} culet_mode;

typedef struct culet_camera {
    double position[3];
    double forward[3];   // any length; -Z
    double up[3];        // any length; +Y, or another axis when the camera looks along it
    double fov_y;        // radians; 50 degrees
    double ortho_height; // above 0, the camera is orthographic and sees this height
    double near_plane;   // perspective: 0.1. Orthographic: as given, and it may be negative
    double far_plane;    // perspective: none. Orthographic: required

    // For a pinhole with focal lengths fx and fy whose axis meets a picture of w by h pixels at
    // (cx, cy) from its top left corner: tan(fov_y / 2) = h / (2 fy), aspect = (w fy) / (h fx) and
    // shift = (1/2 - cx / w, cy / h - 1/2).
    double aspect;    // the width of what it sees over the height; the viewport's
    double shift[2];  // moves what it sees right and up, in widths and heights of the picture
    double jitter[2]; // moves the samples right and down, by up to a pixel either way

    // It sees all around, in an equirectangular picture with `forward` in the middle. Its depth is
    // the distance from the eye. It has no `fov_y`, `ortho_height`, `aspect`, `shift` or `jitter`.
    // It is drawn as the six faces of a cube, which its planes cut and its counts are summed over.
    bool panorama;

    uint32_t world; // it sees the instances and lights of this world, and those of world 0
} culet_camera;

typedef struct culet_rect {
    uint32_t x, y, width, height; // pixels, from the top left
} culet_rect;

enum { CULET_MAX_SAMPLES = 64 };

// How a view's colour is made. None of it changes depth or IDs, but see `temporal`.
typedef struct culet_look {
    float exposure;       // a factor; 1
    bool no_tone_mapping; // else Khronos PBR Neutral
    bool no_shadows;
    double shadow_distance; // from the eye; as far as the size of the scene's objects suggests
    bool plain_background;  // shows `background` in place of the sky
    float background[4];    // linear RGBA
    bool edges;             // dark lines along outlines and creases
    float cap_color[4]; // linear RGB, and its share; the rest is a dark shade of the solid's own
    float selection_color[3];  // linear RGB, of the outline around what is CULET_SELECTED; orange
    bool no_ambient_occlusion; // else corners and crevices get less of the light all around
    uint32_t samples;          // of colour, spread over each pixel's square; 1
    // Anti-aliases by earlier frames, in place of `samples`. While anything moves, depth and IDs
    // are of a sample beside each pixel's centre, unless the view's `outputs` ask for more than
    // colour.
    bool temporal;
    float render_scale;    // with `temporal`, it draws at this share of its size, from 0.25; 1
    bool lamp_shadows;     // all point and spot lights cast shadows, and not only those that ask to
    bool no_auto_exposure; // else lamps that are too bright for the picture are turned down
} culet_look;

// What a view draws of the scene. Unlike its look, this changes depth and IDs too.
typedef struct culet_draw_options {
    uint32_t layers; // it draws the instances that are in any of these; all

    // Each keeps A x + B y + C z + D >= 0, and one of zeros is unused. What is cut away casts no
    // shadow. Where a plane cuts an opaque solid there is a cap, with the solid's id. A solid is a
    // closed mesh, or is closed by the meshes of instances that share an id and a transform.
    double clip_planes[CULET_MAX_CLIP_PLANES][4];
    bool no_caps;

    bool two_sided;   // draws back faces, whatever the material says
    bool solid_glass; // blended surfaces look the same, and own all the other pictures' pixels
    float line_width, point_size; // pixels, and no less than 1; 1
} culet_draw_options;

typedef struct culet_view_desc {
    const char *label;
    uint32_t width, height; // of its pictures. While either is 0, rendering skips the view
    culet_rect viewport;    // the part of the pictures that the camera fills; all
    culet_camera camera;
    culet_mode mode;
    float lod_pixels; // the largest error on screen that a coarser level may cause; 0: full detail
    culet_look look;
    bool no_scene; // draws only the look's `background` and the canvases
    // Drawn over the scene, first to last; see culet_canvas.h. Null and destroyed ones are skipped.
    culet_canvas canvases[CULET_MAX_VIEW_CANVASES];
    culet_draw_options draw;
    // 1 << output for each from CULET_NORMALS on that is wanted, and for depth or IDs that are to
    // be exact in a temporal view.
    uint32_t outputs;
    // Never waits for a mesh that streams, and draws what it has of it: see culet_page_counts. Else
    // rendering first reads all that the picture needs, and fails if that cannot fit.
    bool interactive;
} culet_view_desc;

// It has no picture until it is rendered.
CULET_API culet_view culet_view_create(culet_renderer *renderer, const culet_view_desc *desc);

// Replaces all that the desc describes. The view keeps its history where that is still of use.
CULET_API culet_result culet_view_update(culet_renderer *renderer, culet_view view,
                                         const culet_view_desc *desc);

// Its desc as it was last given, with its latest camera. The label lasts until a view is created.
CULET_API culet_result culet_view_get(culet_renderer *renderer, culet_view view,
                                      culet_view_desc *desc);

// As culet_view_update(), for the camera alone.
CULET_API culet_result culet_view_set_camera(culet_renderer *renderer, culet_view view,
                                             const culet_camera *camera);

// Announces that the next frame has nothing to do with the last. The picture is right without it.
CULET_API culet_result culet_view_cut(culet_renderer *renderer, culet_view view);

// Frees its pictures and history, once the frames in flight are done with them.
CULET_API culet_result culet_view_destroy(culet_renderer *renderer, culet_view view);

// ---- Frames -------------------------------------------------------------------------------------

// Seals the edits made so far and submits one frame of the given views, each listed once. Blocks
// only while `frames_in_flight` earlier frames are unfinished.
CULET_API culet_result culet_render(culet_renderer *renderer, const culet_view *views,
                                    size_t count);

// The id of the latest frame. Frames count from 1.
CULET_API uint64_t culet_frame_id(const culet_renderer *renderer);

// ---- Pictures -----------------------------------------------------------------------------------

// Each has the view's size, top row first, with no padding, and 4 bytes a pixel unless it says so.
typedef enum culet_output {
    CULET_RGBA8,     // sRGB colour with straight alpha; 0 outside the viewport
    CULET_DEPTH,     // float: distance along the view axis; infinity where nothing is
    CULET_IDS,       // uint32_t: the instance's id; 0 where nothing is
    CULET_RAW_DEPTH, // float: the depth buffer itself, 1 at the near plane and 0 at the far one
    // 4 floats a pixel: linear light times the exposure, and alpha, by which it is premultiplied.
    // It is the mean of the samples, is not tone-mapped, and has the range and precision of half
    // floats.
    CULET_LINEAR,

    // A view makes these only if its desc asks for them. Each is 0 where nothing is.
    CULET_NORMALS, // 3 floats: the unit shading normal in the world, on the side that is seen
    // 2 floats: where the surface point was in the viewport in the view's frame before, less where
    // it is now, in pixels. It is 0 unless that frame made motion too; after a cut, a change of
    // size or one to or from a panorama; and for a point that was behind the eye. New and updated
    // instances, and caps, count as still.
    CULET_MOTION,
    CULET_BASE_COLOR, // sRGB, with textures and tint but no light; its alpha is 255
} culet_output;

// Waits for the view's latest frame and copies one of its pictures. `bytes` must hold it.
CULET_API culet_result culet_view_read(culet_renderer *renderer, culet_view view,
                                       culet_output output, void *pixels, size_t bytes);

// The same without waiting: queues a copy, which later frames and edits leave untouched.
CULET_API culet_readback culet_view_request(culet_renderer *renderer, culet_view view,
                                            culet_output output);

// Hands over the picture, and on CULET_OK ends the handle. NULL `pixels` discards it at once.
CULET_API culet_result culet_readback_take(culet_renderer *renderer, culet_readback readback,
                                           culet_wait wait, void *pixels, size_t bytes);

// Copying a picture out can take longer than drawing it. So one that has arrived may be opened, and
// then read by any thread while the renderer is in use. It lasts until its readback ends.
typedef struct culet_picture culet_picture;

CULET_API culet_result culet_readback_open(culet_renderer *renderer, culet_readback readback,
                                           culet_wait wait, const culet_picture **picture);

// `error` may be NULL.
CULET_API culet_result culet_picture_read(const culet_picture *picture, void *pixels, size_t bytes,
                                          culet_error *error);

// ---- Statistics ---------------------------------------------------------------------------------

enum {
    CULET_STATS_KEPT = 8,         // frames
    CULET_MAX_TIMED_PASSES = 128, // names; if there were more, the last would be "other"
};

// What became of the instances in one frame of one view:
//     candidates = outside_frustum + sub_pixel + main + deferred
//     deferred   = post_visible + post_occluded
typedef struct culet_counts {
    uint32_t candidates;      // those of the camera's world, and of world 0
    uint32_t outside_frustum; // or hidden, in none of the view's layers, or cut away
    uint32_t sub_pixel;       // provably covers no sample
    uint32_t main;            // drawn in the first pass; without occlusion, all that is drawn
    uint32_t deferred;        // hidden in the last frame, so tested again in this one
    uint32_t post_visible;    // deferred, and drawn in the second pass
    uint32_t post_occluded;   // deferred, and proven hidden
    uint32_t history_invalid; // part of `main`: drawn for want of a last frame to judge by
} culet_counts;

// The clusters of the meshes that were drawn, in both passes together.
typedef struct culet_cluster_counts {
    uint32_t tested;
    uint32_t drawn;     // whose triangles were then tested one by one
    uint32_t fallbacks; // passes that had too much of this work, and drew whole meshes instead
} culet_cluster_counts;

// The pages of the meshes that stream.
typedef struct culet_page_counts {
    uint32_t missing;  // that the frame wanted; unless it is 0, interactive views were coarser
    uint32_t resident; // besides the coarsest levels, which always are
    uint32_t arrived;  // for this frame
    uint64_t bytes;    // of `streaming_bytes` in use
} culet_page_counts;

typedef struct culet_pass_time {
    const char *name; // a constant of the library
    double ms;
} culet_pass_time;

typedef struct culet_stats {
    uint64_t frame;

    // Of the view. Shadows show in its times alone.
    culet_counts counts;
    culet_cluster_counts clusters;
    uint64_t triangles;        // sent to the rasterizer
    uint32_t draw_calls;       // the compute rasterizer counts one for each pass
    const char *history_reset; // why the view had no history, or NULL; a constant of the library
    uint32_t pass_count;
    culet_pass_time passes[CULET_MAX_TIMED_PASSES]; // the frame's uploads, then the view's passes
    double gpu_ms;                                  // their sum

    // Of the whole frame.
    uint64_t uploaded_bytes;
    uint64_t gpu_bytes; // in all of the renderer's buffers and images
    uint64_t peak_gpu_bytes;
    double cpu_ms; // in culet_render(), less any wait for an earlier frame; the sum of:
    double seal_ms, upload_ms, submit_ms;
    culet_page_counts pages;
} culet_stats;

// The statistics of one of the view's last CULET_STATS_KEPT frames; `frame` 0 means its latest.
CULET_API culet_result culet_view_stats(culet_renderer *renderer, culet_view view, uint64_t frame,
                                        culet_wait wait, culet_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
