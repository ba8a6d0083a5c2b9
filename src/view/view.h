// A view: what the user asks of it, what it draws into, and what its latest frame left behind.
#ifndef CULET_VIEW_VIEW_H
#define CULET_VIEW_VIEW_H

#include "base/label.h"
#include "scene/scene.h"
#include "view/hysteresis.h"
#include "view/lamp_maps.h"
#include "view/options.h"
#include "view/targets.h"

typedef struct view_settings {
    uint32_t width, height;
    culet_rect viewport; // empty if the view has no pixels
    camera camera;
    culet_mode mode;
    float lod_pixels;
    culet_look look;
    bool no_scene;
    bool interactive;
    bool is_face; // of a panorama
    culet_canvas canvases[CULET_MAX_VIEW_CANVASES];
    culet_draw_options draw;
    uint32_t outputs;   // a bit for each of those that are made only on request
    bool wants_centers; // it is temporal, and its depth and IDs are to be exact all the same
} view_settings;

// All that decides what a shadow map holds.
typedef struct shadow_map {
    camera_record projection;
    options_record options;
    float3 lod_eye[2];
    float2 lod_lens;
    culet_rect area; // outside of which it holds nothing
    uint32_t subset;
    uint32_t casters_changed; // the frame
    uint32_t pages_changed;   // the frame plus 1, or 0 if it has waited for them
} shadow_map;

// How much of the scene a view's targets have kept, for the motion of its next frame.
typedef struct kept_scene {
    uint64_t frame; // in which they were copied; 0 if they were not
    uint32_t slots, instances, first_vertex, vertices;
} kept_scene;

static inline kept_scene kept_scene_of(const scene *s, uint64_t frame_id)
{
    return (kept_scene){frame_id, slots_end(&s->instances.slots), slots_in_use(&s->instances.slots),
                        s->meshes.first_deforming,
                        s->meshes.deforming_end - s->meshes.first_deforming};
}

// All that describes a view's latest frame, and so its pictures and its HZB.
typedef struct view_history {
    uint64_t frame; // 0 before the first
    view_settings settings;
    camera_record projection;
    lod_hysteresis hysteresis;
    shadow_map shadow_maps[2 * MAX_CASCADES];
    lamp_map_set lamp_maps;
    kept_scene kept;
    uint32_t temporal_age; // see shared/temporal.h
    bool skipped_centers;  // and so left no HZB
} view_history;

// What a batch's view is told of the motion of its next frame.
typedef struct batch_motion {
    bool has_earlier_cameras;
    bool has_earlier_scene; // though the view is cut
    bool goes_on;           // in another frame, which needs the same earlier scene
} batch_motion;

typedef struct view {
    char label[LABEL_BYTES];
    culet_view_desc desc;       // as it was given, but for its label
    view_settings settings;     // of the next frame
    culet_vulkan_drawer drawer; // if the host draws it
    bool is_cut;
    batch_motion batch;
    view_targets targets;
    view_history history;
    culet_stats stats[CULET_STATS_KEPT]; // a ring
    uint32_t frames_rendered;
} view;

// Leaves the view as it was on failure.
culet_result view_configure(const gpu_device *gpu, view *v, const culet_view_desc *desc);

// Has one face of a panorama follow it.
void view_configure_face(const gpu_device *gpu, const view *panorama, uint32_t index, view *face);

view_volume view_volume_of(const view_settings *settings);

// Of the coarsest grid that anything snaps a vertex to.
static inline uint32_t subpixel_bits(const gpu_device *gpu)
{
    // The blender snaps to the compute rasterizer's grid with either.
    return MIN(gpu->limits.subPixelPrecisionBits, SUBPIXEL_BITS);
}

camera_record view_projection(const gpu_device *gpu, const view_settings *settings);

// Why the next frame has nothing to do with the latest, or NULL.
const char *view_break(const view *v);

// Why the next frame cannot test against the view's HZB, or NULL if it can.
const char *view_history_reset(const view *v);

static inline bool needs_motion(const view_settings *settings)
{
    return settings->look.temporal || (settings->outputs & 1 << CULET_MOTION);
}

// What the next frame's motion is measured from, which may be nothing.
kept_scene view_kept_scene(const view *v);

static inline bool view_has_pixels(const view_settings *settings)
{
    return settings->viewport.width > 0;
}

#endif
