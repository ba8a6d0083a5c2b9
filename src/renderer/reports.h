// What a view has been asked to report, and what its recent frames have brought back for that.
#ifndef CULET_RENDERER_REPORTS_H
#define CULET_RENDERER_REPORTS_H

#include "diagnostics/diagnostics.h"
#include "renderer/capture/snapshot.h"
#include "renderer/plan.h"

typedef enum report_part {
    PART_COUNTERS,
    PART_COMMANDS,
    PART_BLEND_COMMANDS,
    PART_EXPLANATIONS,
    PART_DEPTH,
    PART_IDS,
    PART_COLOR,
    PART_HISTORY,
    PART_SAVED_TRANSFORMS,
    PART_OUTPUTS, // plus one that is made on request
    PART_COUNT = PART_OUTPUTS + MAX_OUTPUTS,
} report_part;

typedef struct frame_report {
    uint64_t frame; // 0 if the entry is free
    uint64_t submission;
    view_history drawn, before;
    bool was_cut, counts_bins, is_capture;
    gpu_resource *parts[PART_COUNT]; // NULL where there is nothing to read

    // For the counts by bin.
    direct_draw_array direct_draws;
    bin_layout bins;

    // For a capture.
    scene_snapshot snapshot;
    byte_array transitions;

    gpu_resource *explanations; // on the device, while the frame is being built
} frame_report;

typedef struct view_reports {
    culet_paint paint;
    uint32_t hzb_mip;
    bool counts_bins, captures_next, records_fates, hides_culled;
    culet_view subject;
    gpu_resource *fates;
    ARRAY(culet_instance) watched;
    job_record job;       // of the latest frame that had pixels, to draw its objects alone
    frame_report pending; // of the frame that is being built
    frame_report recent[CULET_STATS_KEPT];
    struct view_reports *faces;   // if it has been a panorama
    struct view_reports *sampler; // if it has had one
} view_reports;

// Whether the view's frames bring anything back beyond their statistics.
bool reports_are_kept(const view_reports *reports);

// Whether it has any diagnostics at all.
bool reports_are_asked_for(const view_reports *reports);

// Has a panorama's faces watch what it does. It fails if it asks for what only a face could tell.
culet_result reports_prepare_faces(context *ctx, const view_plan *v);

// Has a view's sampler leave out what it does.
culet_result reports_prepare_sampler(context *ctx, view_reports *own);

// Gives a view's job the fates of its subject, and makes room for its own and has them kept.
culet_result reports_plan_fates(culet_renderer *r, const view_plan *v, cull_job *job);

// Around the view's passes, and after the graph's planning and its submission. None adds anything
// unless the view has asked for it.
culet_result reports_before_view(frame *f, const view_plan *v);
culet_result reports_after_view(frame *f, const view_plan *v);
culet_result reports_list_transitions(frame *f, const view_plan *v);
void reports_commit(frame *f, const view_plan *v);

void report_clear(gpu_device *gpu, frame_report *report);
void reports_free(gpu_device *gpu, view_reports *reports);

// NULL if that frame made none.
frame_report *reports_of_frame(view_reports *reports, uint64_t frame_id);

// The view's report of a frame, or of its latest if `frame_id` is 0, once the GPU has finished it.
// `*found` is NULL if that frame made none.
culet_result reports_find(culet_renderer *r, culet_view handle, uint64_t frame_id, culet_wait wait,
                          frame_report **found);

#endif
