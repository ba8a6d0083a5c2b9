#include "verification.h"

#include "compare.h"
#include "failure.h"
#include "output/recorder.h"

#include <stdlib.h>

enum { MAX_SHOWN_FAULTS = 10 };

// One view of one frame, in one mode.
typedef struct view_sample {
    culet_view view;
    culet_mode mode; // that it was really drawn in
    uint64_t frame_id;
    unsigned outputs; // a bit for each picture that is compared
    pending_picture pictures[PICTURE_SOURCES];
    culet_stats stats;
} view_sample;

typedef struct drawn_frame {
    uint32_t index;
    frame_plan plan; // of no views once it has been checked
    view_sample samples[SCENE_MAX_VIEWS][MODE_COUNT];
} drawn_frame;

typedef struct verification {
    command_run *run;
    view_set views[MODE_COUNT];
    drawn_frame frames[2];
    output_recorder recorder;
    verify_report *report;
} verification;

// ---- Drawing ------------------------------------------------------------------------------------

static culet_result request_sample(command_run *run, view_sample *sample, culet_view view,
                                   const culet_view_desc *desc)
{
    sample->view = view;
    sample->mode = desc->mode;
    sample->frame_id = culet_frame_id(run->renderer);
    sample->outputs = 1u << CULET_RAW_DEPTH | 1u << CULET_IDS | 1u << CULET_RGBA8 | desc->outputs;
    if (run->options.outputs[OUTPUT_LINEAR] ||
        picture_source(&run->options, OUTPUT_COLOR) == CULET_LINEAR)
        sample->outputs |= 1u << CULET_LINEAR;
    for (int i = 0; i < PICTURE_SOURCES; i++)
        if (sample->outputs >> i & 1)
            RETURN_IF_FAILED(pending_picture_request(&sample->pictures[i], run->renderer, view,
                                                     desc, (culet_output)i, &run->error));
    return CULET_OK;
}

static culet_result advance(command_run *run, uint32_t frame, uint32_t frame_count,
                            frame_plan *plan)
{
    culet_view_desc asked = run->options.view;
    asked.mode = CULET_MODE_OCCLUSION;
    return run_advance(run, frame, frame_count, &asked, plan);
}

// A scene that switches modes does so in the views of `occlusion`.
static void force_mode(frame_plan *plan, culet_mode mode)
{
    for (uint32_t i = 0; i < plan->view_count && mode != CULET_MODE_OCCLUSION; i++)
        plan->views[i].desc.mode = mode;
}

// Each mode is a frame of its own to the renderer, so that it has its own CPU time.
static culet_result draw_in_mode(verification *verifier, drawn_frame *frame, culet_mode mode)
{
    command_run *run = verifier->run;
    view_set *views = &verifier->views[mode];
    frame_plan plan = frame->plan;
    force_mode(&plan, mode);

    RETURN_IF_FAILED(
        mode == run->options.view.mode
            ? recorder_draw(&verifier->recorder, frame->index, &plan, views, &run->error)
            : view_set_render(views, run->renderer, &plan, &run->error));
    for (uint32_t i = 0; i < plan.view_count; i++)
        if (frame_plan_draws_view(&plan, i))
            RETURN_IF_FAILED(request_sample(run, &frame->samples[i][mode], views->views[i],
                                            &plan.views[i].desc));
    return CULET_OK;
}

// ---- Checking -----------------------------------------------------------------------------------

static culet_result collect_sample(command_run *run, view_sample *sample)
{
    for (int i = 0; i < PICTURE_SOURCES; i++)
        if (sample->outputs >> i & 1)
            RETURN_IF_FAILED(
                pending_picture_collect(&sample->pictures[i], run->renderer, &run->error));
    culet_result result =
        culet_view_stats(run->renderer, sample->view, sample->frame_id, CULET_WAIT, &sample->stats);
    return renderer_result(result, run->renderer, &run->error);
}

// Starts a line about a fault, unless enough have been shown.
static bool begin_fault(verification *verifier, fault_place place)
{
    if (verifier->report->faults == 0)
        verifier->report->first_fault = place;
    if (verifier->report->faults++ >= MAX_SHOWN_FAULTS)
        return false;
    run_hide_progress(verifier->run);
    print_fault_place(place);
    return true;
}

static surface_pictures surfaces_of(const view_sample *sample)
{
    const pending_picture *all = sample->pictures;
    return (surface_pictures){all[CULET_RAW_DEPTH].picture.pixels, all[CULET_IDS].picture.pixels,
                              all[CULET_RGBA8].picture.pixels};
}

// `other` names the picture that differs, if depth, IDs and colour do not.
static void print_difference(surface_pictures drawn, surface_pictures reference, size_t at,
                             const char *other)
{
    if (!other)
        other = drawn.raw_depth[at] != reference.raw_depth[at] ? "depth" : "colour";
    if (drawn.ids[at] != reference.ids[at])
        fprintf(stderr, "shows object %u where none shows %u\n", drawn.ids[at], reference.ids[at]);
    else
        fprintf(stderr, "shows object %u as none does, but with another %s\n", drawn.ids[at],
                other);
}

static void check_pictures(verification *verifier, fault_place place, const view_sample *drawn,
                           const view_sample *reference)
{
    static const char *const others[PICTURE_SOURCES] = {[CULET_LINEAR] = "linear light",
                                                        [CULET_NORMALS] = "normal",
                                                        [CULET_MOTION] = "flow",
                                                        [CULET_BASE_COLOR] = "base colour"};
    const picture *ids = &drawn->pictures[CULET_IDS].picture;
    mode_findings *found = &verifier->report->modes[place.mode];
    comparison pixels = compare_surfaces(surfaces_of(drawn), surfaces_of(reference),
                                         (size_t)ids->width * ids->height);
    verifier->report->compared_more |= drawn->outputs >> CULET_LINEAR != 0;
    const char *other = NULL;
    for (int i = CULET_LINEAR; i < PICTURE_SOURCES && pixels.differing == 0; i++) {
        if (drawn->outputs >> i & 1)
            pixels = compare_pictures(&drawn->pictures[i].picture, &reference->pictures[i].picture);
        other = others[i];
    }
    found->differing_pictures += pixels.differing > 0;
    if (pixels.differing == 0 || !begin_fault(verifier, place))
        return;
    fprintf(stderr, "a difference in %s pixel%s; the first, at %zu,%zu, ",
            grouped(pixels.differing).text, plural(pixels.differing), pixels.first % ids->width,
            pixels.first / ids->width);
    print_difference(surfaces_of(drawn), surfaces_of(reference), pixels.first, other);
}

static void check_expectations(verification *verifier, fault_place place, const view_sample *drawn,
                               const expectation_list *expectations)
{
    const picture *ids = &drawn->pictures[CULET_IDS].picture;
    drawn_view seen = {&drawn->stats, ids->pixels, surfaces_of(drawn).colors,
                       ids->width,    ids->height, .culled = place.mode == CULET_MODE_OCCLUSION};
    unmet_message message;
    if (expectations_are_met(expectations, &seen, &message))
        return;
    verifier->report->modes[place.mode].unexpected_pictures++;
    if (begin_fault(verifier, place))
        fprintf(stderr, "%s\n", message.text);
}

static void check_view(verification *verifier, const drawn_frame *frame, uint32_t view,
                       culet_mode mode)
{
    const view_sample *drawn = &frame->samples[view][mode],
                      *reference = &frame->samples[view][CULET_MODE_NONE];
    fault_place place = {frame->index, view, mode};
    check_pictures(verifier, place, drawn, reference);

    const char *rule =
        broken_count_rule(&drawn->stats.counts, drawn->mode, &reference->stats.counts);
    verifier->report->modes[mode].miscounted_pictures += rule != NULL;
    if (rule && begin_fault(verifier, place))
        fprintf(stderr, "the counts break the rule %s\n", rule);

    check_expectations(verifier, place, drawn, &frame->plan.views[view].expectations);
    if (view == 0)
        verify_report_add_cost(verifier->report, mode, &drawn->stats);
}

static culet_result check_frame(verification *verifier, drawn_frame *frame)
{
    for (uint32_t view = 0; view < frame->plan.view_count; view++) {
        if (!frame_plan_draws_view(&frame->plan, view))
            continue;
        for (int mode = 0; mode < MODE_COUNT; mode++)
            RETURN_IF_FAILED(collect_sample(verifier->run, &frame->samples[view][mode]));
        for (int mode = 0; mode < MODE_COUNT; mode++)
            check_view(verifier, frame, view, (culet_mode)mode);
        verifier->report->pictures++;
    }
    frame->plan.view_count = 0;
    return CULET_OK;
}

// ---- All frames ---------------------------------------------------------------------------------

static culet_result verify_frames(verification *verifier)
{
    command_run *run = verifier->run;
    uint32_t frame_count = verifier->report->frame_count;
    for (uint32_t index = 0; index < frame_count; index++) {
        drawn_frame *frame = &verifier->frames[index % 2],
                    *before = &verifier->frames[(index + 1) % 2];
        frame->index = index;
        RETURN_IF_FAILED(advance(run, index, frame_count, &frame->plan));
        if (frame->plan.view_count < before->plan.view_count) // statistics go with their view
            RETURN_IF_FAILED(check_frame(verifier, before));
        // `occlusion` is first, and so meets the scene's edits just as it does on its own.
        for (int mode = CULET_MODE_OCCLUSION; mode < MODE_COUNT; mode++)
            RETURN_IF_FAILED(draw_in_mode(verifier, frame, (culet_mode)mode));
        RETURN_IF_FAILED(check_frame(verifier, before));
    }
    return check_frame(verifier, &verifier->frames[(frame_count - 1) % 2]);
}

static void free_verifier(verification *verifier)
{
    for (int frame = 0; frame < 2; frame++) {
        for (int view = 0; view < SCENE_MAX_VIEWS; view++) {
            view_sample *samples = verifier->frames[frame].samples[view];
            for (int mode = 0; mode < MODE_COUNT; mode++)
                for (int i = 0; i < PICTURE_SOURCES; i++)
                    pending_picture_free(&samples[mode].pictures[i]);
        }
    }
    recorder_free(&verifier->recorder);
    free(verifier);
}

culet_result verify_scene(command_run *run, verify_report *report)
{
    uint32_t frame_count = run->frame_count;
    RETURN_IF_FAILED(verify_report_init(report, frame_count, &run->error));
    verification *verifier = calloc(1, sizeof *verifier);
    if (!verifier)
        return fail_out_of_memory(&run->error);
    verifier->run = run;
    verifier->report = report;
    verifier->recorder = recorder_for(&run->options, run->scene, run->renderer, frame_count);
    culet_result result = verify_frames(verifier);
    free_verifier(verifier);
    return result;
}

// ---- Going back to a fault ----------------------------------------------------------------------

static culet_result draw_up_to(command_run *run, fault_place place, output_recorder *recorder)
{
    view_set views = {0};
    for (uint32_t frame = 0; frame <= place.frame; frame++) {
        frame_plan plan;
        RETURN_IF_FAILED(advance(run, frame, place.frame + 1, &plan));
        force_mode(&plan, place.mode);
        RETURN_IF_FAILED(recorder_draw(recorder, frame, &plan, &views, &run->error));
    }
    return CULET_OK;
}

culet_result capture_fault(command_run *run, fault_place place, culet_capture **capture)
{
    run_release(run);
    RETURN_IF_FAILED(run_prepare_to_draw(run, FRAMES_TO_VERIFY));
    const command_options no_outputs = {0};
    output_recorder recorder =
        recorder_for(&no_outputs, run->scene, run->renderer, place.frame + 1);
    recorder.view = place.view;
    recorder.always_captures = true;
    culet_result result = draw_up_to(run, place, &recorder);
    *capture = recorder.capture;
    recorder.capture = NULL;
    recorder_free(&recorder);
    return result;
}
