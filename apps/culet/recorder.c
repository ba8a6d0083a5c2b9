#include "recorder.h"

#include "failure.h"
#include "frame_name.h"
#include "staged_files.h"

#include <stdlib.h>

static const culet_output picture_sources[PICTURE_KINDS] = {
    [OUTPUT_COLOR] = CULET_RGBA8,
    [OUTPUT_DEPTH] = CULET_DEPTH,
    [OUTPUT_IDS] = CULET_IDS,
};

static bool file_is_due(const output_recorder *recorder, int kind, uint32_t frame)
{
    const char *pattern = recorder->options->outputs[kind];
    return pattern && (frame + 1 == recorder->frame_count || frame_name_is_numbered(pattern));
}

static culet_result stage(const output_recorder *recorder, int kind, uint32_t frame,
                          file_writer *write, const void *content, culet_error *error)
{
    char *name = frame_name(recorder->options->outputs[kind], frame);
    culet_result result =
        name ? staged_files_add(name, write, content, error) : fail_out_of_memory(error);
    free(name);
    return result;
}

static culet_result record_stats(output_recorder *recorder, const recorded_frame *frame,
                                 culet_error *error)
{
    culet_renderer *renderer = recorder->renderer;
    culet_stats stats;
    if (culet_view_stats(renderer, frame->view, frame->id, CULET_WAIT, &stats) != CULET_OK)
        return fail_in_renderer(error, renderer);
    if (!recorder->stats)
        recorder->stats = stats_document(culet_renderer_device(renderer)->name);
    if (!recorder->stats || !stats_add_frame(recorder->stats, frame->index, &stats))
        return fail_out_of_memory(error);
    if (!file_is_due(recorder, OUTPUT_STATS, frame->index))
        return CULET_OK;
    culet_result result =
        stage(recorder, OUTPUT_STATS, frame->index, write_stats, recorder->stats, error);
    json_decref(recorder->stats);
    recorder->stats = NULL;
    return result;
}

// Writes the oldest frame, if the slot holds one.
static culet_result move_to_next_slot(output_recorder *recorder, culet_error *error)
{
    recorder->next_slot = (recorder->next_slot + 1) % RECORDER_SLOTS;
    recorded_frame *frame = &recorder->slots[recorder->next_slot];
    if (frame->id == 0)
        return CULET_OK;
    for (int kind = 0; kind < PICTURE_KINDS; kind++) {
        pending_picture *pending = &frame->pictures[kind];
        if (CULET_IS_NULL(pending->readback))
            continue;
        RETURN_IF_FAILED(pending_picture_collect(pending, recorder->renderer, error));
        RETURN_IF_FAILED(
            stage(recorder, kind, frame->index, write_picture, &pending->picture, error));
    }
    if (recorder->options->outputs[OUTPUT_STATS])
        RETURN_IF_FAILED(record_stats(recorder, frame, error));
    frame->id = 0;
    return CULET_OK;
}

static culet_result request_frame(output_recorder *recorder, uint32_t index, culet_view view,
                                  const culet_view_desc *desc, culet_error *error)
{
    recorded_frame *frame = &recorder->slots[recorder->next_slot];
    frame->id = culet_frame_id(recorder->renderer);
    frame->index = index;
    frame->view = view;
    for (int kind = 0; kind < PICTURE_KINDS; kind++)
        if (file_is_due(recorder, kind, index))
            RETURN_IF_FAILED(pending_picture_request(&frame->pictures[kind], recorder->renderer,
                                                     view, desc, picture_sources[kind], error));
    return CULET_OK;
}

culet_result recorder_add(output_recorder *recorder, uint32_t frame, const scene_shot *shot,
                          const shot_views *views, culet_error *error)
{
    bool last = frame + 1 == recorder->frame_count;
    if (shot_draws_view(shot, 0))
        RETURN_IF_FAILED(
            request_frame(recorder, frame, views->views[0], &shot->views[0].desc, error));
    else if (last && options_name_an_output(recorder->options))
        return fail_with(
            error, CULET_ERROR_ARGUMENT,
            "the scene leaves its main view out of the last frame, %u; change --frames", frame);
    for (int i = 0; i < (last ? RECORDER_SLOTS : 1); i++)
        RETURN_IF_FAILED(move_to_next_slot(recorder, error));
    return CULET_OK;
}

void recorder_free(output_recorder *recorder)
{
    for (int slot = 0; slot < RECORDER_SLOTS; slot++)
        for (int kind = 0; kind < PICTURE_KINDS; kind++)
            pending_picture_free(&recorder->slots[slot].pictures[kind]);
    json_decref(recorder->stats);
}
