#include "recorder.h"

#include "annotation_job.h"
#include "capture_file.h"
#include "failure.h"
#include "frame_name.h"
#include "object_lists.h"
#include "output_names.h"
#include "picture_job.h"
#include "threading.h"

#include <stdlib.h>

enum { MOST_QUEUED_BYTES = 256 << 20 }; // and as much again in their readbacks

output_recorder recorder_for(const command_options *options, const loaded_scene *scene,
                             culet_renderer *renderer, uint32_t frame_count)
{
    return (output_recorder){
        .diagnostics = {.paint = options->paint,
                        .hzb_mip = options->hzb_mip,
                        .count_bins = options->outputs[OUTPUT_STATS] != NULL},
        .options = options,
        .scene = scene,
        .renderer = renderer,
        .frame_count = frame_count,
        .annotations = {.pattern = options->outputs[OUTPUT_ANNOTATIONS], .scene = scene},
    };
}

static bool is_last(const output_recorder *recorder, uint32_t frame)
{
    return frame + 1 == recorder->frame_count;
}

static bool file_is_due(const output_recorder *recorder, int kind, uint32_t frame)
{
    const char *pattern = recorder->options->outputs[kind];
    return pattern && (is_last(recorder, frame) || frame_name_is_numbered(pattern));
}

static bool capture_is_due(const output_recorder *recorder, uint32_t frame)
{
    return file_is_due(recorder, OUTPUT_CAPTURE, frame) ||
           (recorder->always_captures && is_last(recorder, frame));
}

// ---- Writing the frames that are done -----------------------------------------------------------

static culet_result open_stats(output_recorder *recorder, uint32_t frame, culet_error *error)
{
    if (recorder->stats.stream)
        return CULET_OK;
    char *path = frame_name(recorder->options->outputs[OUTPUT_STATS], frame);
    return stats_file_open(&recorder->stats, path, culet_renderer_device(recorder->renderer),
                           error);
}

static culet_result record_stats(output_recorder *recorder, const recorded_frame *frame,
                                 culet_error *error)
{
    RETURN_IF_FAILED(open_stats(recorder, frame->index, error));
    json_t *entry;
    RETURN_IF_FAILED(
        stats_of_frame(recorder->renderer, frame->view, frame->id, frame->index, &entry, error));
    RETURN_IF_FAILED(stats_file_add(&recorder->stats, entry, error));
    bool alone = frame_name_is_numbered(recorder->options->outputs[OUTPUT_STATS]);
    return alone ? stats_file_close(&recorder->stats, error) : CULET_OK;
}

static culet_result record_coverage(output_recorder *recorder, recorded_frame *frame,
                                    culet_error *error)
{
    seen_objects seen = {.scene = recorder->scene};
    if (culet_readback_take_coverage(recorder->renderer, frame->coverage, CULET_WAIT, &seen.list) !=
        CULET_OK)
        return fail_in_renderer(error, recorder->renderer);
    frame->coverage = (culet_readback){0};
    return stage_output(recorder->options, OUTPUT_COVERAGE, frame->index, write_coverage, &seen,
                        error);
}

static culet_result open_queue(output_recorder *recorder, culet_error *error)
{
    if (!recorder->jobs)
        recorder->jobs = job_queue_create(usable_core_count(), MOST_QUEUED_BYTES);
    return recorder->jobs ? CULET_OK : fail_out_of_memory(error);
}

static culet_result record_picture(output_recorder *recorder, recorded_frame *frame,
                                   output_kind kind, culet_error *error)
{
    RETURN_IF_FAILED(open_queue(recorder, error));
    char *path = frame_name(recorder->options->outputs[kind], frame->index);
    if (!path)
        return fail_out_of_memory(error);
    picture_order order = {path, picture_writer(recorder->options, kind),
                           &recorder->has_lost_depth};
    culet_result result =
        submit_picture(recorder->jobs, &frame->pictures[kind], recorder->renderer, order, error);
    free(path);
    return result;
}

// Writes the oldest frame, if the slot holds one.
static culet_result move_to_next_slot(output_recorder *recorder, culet_error *error)
{
    recorder->next_slot = (recorder->next_slot + 1) % RECORDER_SLOTS;
    recorded_frame *frame = &recorder->slots[recorder->next_slot];
    if (frame->id == 0)
        return CULET_OK;
    for (int kind = 0; kind < PICTURE_KINDS; kind++)
        if (!CULET_IS_NULL(frame->pictures[kind].readback))
            RETURN_IF_FAILED(record_picture(recorder, frame, (output_kind)kind, error));
    if (!CULET_IS_NULL(frame->coverage))
        RETURN_IF_FAILED(record_coverage(recorder, frame, error));
    if (recorder->options->outputs[OUTPUT_STATS])
        RETURN_IF_FAILED(record_stats(recorder, frame, error));
    frame->id = 0;
    return CULET_OK;
}

static bool names_one_file(const output_recorder *recorder, int kind)
{
    const char *pattern = recorder->options->outputs[kind];
    return pattern && !frame_name_is_numbered(pattern);
}

static culet_result end_frame(output_recorder *recorder, uint32_t frame, culet_error *error)
{
    if (!is_last(recorder, frame))
        return move_to_next_slot(recorder, error);
    for (int i = 0; i < RECORDER_SLOTS; i++)
        RETURN_IF_FAILED(move_to_next_slot(recorder, error));
    if (recorder->jobs)
        RETURN_IF_FAILED(job_queue_drain(recorder->jobs, error));
    if (names_one_file(recorder, OUTPUT_ANNOTATIONS))
        RETURN_IF_FAILED(coco_file_close(&recorder->annotations, frame, error));
    if (!names_one_file(recorder, OUTPUT_STATS))
        return CULET_OK;
    RETURN_IF_FAILED(open_stats(recorder, frame, error)); // if no frame was drawn
    return stats_file_close(&recorder->stats, error);
}

// ---- Around a frame -----------------------------------------------------------------------------

culet_result recorder_before_frame(output_recorder *recorder, uint32_t frame, culet_view view,
                                   culet_error *error)
{
    culet_renderer *renderer = recorder->renderer;
    culet_result result = culet_view_diagnose(renderer, view, &recorder->diagnostics);
    if (result == CULET_OK && capture_is_due(recorder, frame))
        result = culet_view_capture_next(renderer, view);
    return renderer_result(result, renderer, error);
}

// A view holds one capture at a time, so this does not lag behind as the pictures do.
static culet_result take_capture(output_recorder *recorder, uint32_t frame, culet_view view,
                                 culet_error *error)
{
    culet_capture_destroy(recorder->capture);
    recorder->capture = NULL;
    if (culet_view_take_capture(recorder->renderer, view, CULET_WAIT, &recorder->capture) !=
        CULET_OK)
        return fail_in_renderer(error, recorder->renderer);
    if (!file_is_due(recorder, OUTPUT_CAPTURE, frame))
        return CULET_OK;
    return stage_output(recorder->options, OUTPUT_CAPTURE, frame, write_capture, recorder->capture,
                        error);
}

// It draws the frame's objects again, so it cannot lag behind either.
static culet_result annotate(output_recorder *recorder, uint32_t frame, culet_view view,
                             const culet_view_desc *desc, culet_error *error)
{
    RETURN_IF_FAILED(open_queue(recorder, error));
    const culet_trajectory_frame *pose =
        recorder->scene ? scene_pose(recorder->scene, frame) : NULL;
    annotation_order order = {&recorder->annotations, frame, view, desc, pose ? pose->name : ""};
    char *name = NULL;
    if (file_is_due(recorder, OUTPUT_COLOR, frame))
        order.picture_name = name = frame_name(recorder->options->outputs[OUTPUT_COLOR], frame);
    culet_result result = order.picture_name
                              ? submit_annotations(recorder->jobs, recorder->renderer, order, error)
                              : fail_out_of_memory(error);
    free(name);
    return result;
}

culet_result recorder_after_frame(output_recorder *recorder, uint32_t frame, culet_view view,
                                  const culet_view_desc *desc, culet_error *error)
{
    recorded_frame *slot = &recorder->slots[recorder->next_slot];
    slot->id = culet_frame_id(recorder->renderer);
    slot->index = frame;
    slot->view = view;
    for (int kind = 0; kind < PICTURE_KINDS; kind++)
        if (file_is_due(recorder, kind, frame))
            RETURN_IF_FAILED(pending_picture_request(
                &slot->pictures[kind], recorder->renderer, view, desc,
                picture_source(recorder->options, (output_kind)kind), error));
    if (file_is_due(recorder, OUTPUT_COVERAGE, frame)) {
        slot->coverage = culet_view_request_coverage(recorder->renderer, view, NULL);
        if (CULET_IS_NULL(slot->coverage))
            return fail_in_renderer(error, recorder->renderer);
    }
    if (file_is_due(recorder, OUTPUT_OBJECTS, frame))
        RETURN_IF_FAILED(stage_output(recorder->options, OUTPUT_OBJECTS, frame, write_objects,
                                      recorder->scene, error));
    if (capture_is_due(recorder, frame))
        RETURN_IF_FAILED(take_capture(recorder, frame, view, error));
    if (recorder->options->outputs[OUTPUT_ANNOTATIONS])
        RETURN_IF_FAILED(annotate(recorder, frame, view, desc, error));
    return end_frame(recorder, frame, error);
}

culet_result fail_without_main_view(uint32_t frame, culet_error *error)
{
    return fail_with(error, CULET_ERROR_ARGUMENT,
                     "the scene leaves its main view out of the last frame, %u; change --frames",
                     frame);
}

// Numbered files, the statistics and the annotations just leave such a frame out.
static culet_result skip_frame(output_recorder *recorder, uint32_t frame, culet_error *error)
{
    for (int kind = 0; kind < OUTPUT_KINDS && is_last(recorder, frame); kind++)
        if (kind != OUTPUT_STATS && kind != OUTPUT_ANNOTATIONS && names_one_file(recorder, kind))
            return fail_without_main_view(frame, error);
    return end_frame(recorder, frame, error);
}

// A view has to exist before its first frame to be diagnosed in it.
static culet_result create_views_up_to(uint32_t index, const frame_plan *plan, view_set *views,
                                       culet_renderer *renderer, culet_error *error)
{
    for (; views->count <= index; views->count++) {
        views->views[views->count] = culet_view_create(renderer, &plan->views[views->count].desc);
        if (CULET_IS_NULL(views->views[views->count]))
            return fail_in_renderer(error, renderer);
    }
    return CULET_OK;
}

culet_result recorder_draw(output_recorder *recorder, uint32_t frame, const frame_plan *plan,
                           view_set *views, culet_error *error)
{
    uint32_t index = recorder->view;
    bool drawn = frame_plan_draws_view(plan, index);
    if (drawn) {
        RETURN_IF_FAILED(create_views_up_to(index, plan, views, recorder->renderer, error));
        RETURN_IF_FAILED(recorder_before_frame(recorder, frame, views->views[index], error));
    }
    RETURN_IF_FAILED(view_set_render(views, recorder->renderer, plan, error));
    if (!drawn)
        return skip_frame(recorder, frame, error);
    return recorder_after_frame(recorder, frame, views->views[index], &plan->views[index].desc,
                                error);
}

void recorder_free(output_recorder *recorder)
{
    job_queue_destroy(recorder->jobs);
    coco_file_free(&recorder->annotations);
    stats_file_free(&recorder->stats);
    culet_capture_destroy(recorder->capture);
}
