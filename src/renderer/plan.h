// What a frame will draw, settled before any pass is added: its views, and their cull jobs.
#ifndef CULET_RENDERER_PLAN_H
#define CULET_RENDERER_PLAN_H

#include "raster/raster.h"
#include "resolve/resolve.h"
#include "view/view.h"

typedef struct job_plan {
    cull_job job;
    rasterizer raster;
    uint32_t view;         // its index in the frame
    size_t first_lighting; // unless it is a shadow map's
    uint32_t sample;       // of a sampler's
    float2 offset;         // of that sample
} job_plan;

// The view itself changes only when all has succeeded.
typedef struct view_plan {
    view *view;
    struct view_reports *reports;
    const picture_arrays *arrays; // if it is a batch's
    bool skips_color;             // nothing wants it
    bool is_sampler;              // or a face of one
    bool has_sampler;             // or is a face of a panorama that has
    bool is_counted; // in the statistics: the view itself, or its sampler if it skips its centres
    uint32_t temporal_age; // of the history that it adds to
    uint32_t first_face;   // a panorama's, among the frame's views
    view_history next;     // the view's history once the frame has been submitted
    const char *history_reset;
    cull_job *job; // NULL if it has no pixels; of a sampler, that of its latest sample
    size_t first_lighting;
    uint32_t draw_calls, light_draw_calls; // the second are of one sample
    uint32_t owner;                        // the index of the view that it is, or is a part of
} view_plan;

typedef struct frame_plan {
    ARRAY(view_plan) views;           // as they were ordered, and then their samplers and faces
    ARRAY(job_plan) jobs;             // each view's sampler, shadow maps or faces, and then its own
    ARRAY(job_record) records;        // of those sets, in their order
    ARRAY(lighting_record) lightings; // of each picture and sample
    ARRAY(lamp_shadow) lamp_shadows;  // of each picture in turn
    uint64_t lightings_offset;        // among the frame's constants
} frame_plan;

// A view to draw. A batch's has a camera for each picture, and arrays that those go to.
typedef struct view_order {
    view *view;
    struct view_reports *reports;
    const camera *cameras;
    uint32_t count;
    picture_grid grid; // that its images have room for
    const picture_arrays *arrays;
    const camera *earlier; // for motion, in place of the history's
} view_order;

// Seals the scene, and prepares the workspace, the constants and each view's targets.
culet_result plan_frame(culet_renderer *r, const view_order *orders, size_t count);
void plan_free(context *ctx, frame_plan *plan);

static inline bool is_lit(const view_plan *v)
{
    return !v->skips_color && !v->has_sampler;
}

// Has a job draw what a camera in a world sees.
void plan_choose_world(const scene *s, uint32_t world, job_record *record);

// Starts a set with its first job, or adds one to the latest set. Both use room that is reserved.
cull_job *plan_add_set(frame_plan *plan, const view_plan *v, cull_job job, rasterizer raster);
void plan_add_job(frame_plan *plan, const job_record *record);

#endif
