// Draws the frames as `render` does, and watches one object's instances in the last of them.
#include "commands.h"
#include "failure.h"
#include "output/explanation.h"
#include "output/recorder.h"

#include <stdlib.h>

// The second frame is the first with history.
enum { DEFAULT_FRAMES = 2 };

typedef struct object_query {
    output_recorder recorder;
    culet_instance *watched;
    object_explanation about;
} object_query;

static culet_result check_object(command_run *run)
{
    uint32_t objects = scene_get_info(run->scene).contents.objects;
    if (run->options.object <= objects)
        return CULET_OK;
    fail_with(&run->error, CULET_ERROR_ARGUMENT, "%s: no object %u; the scene has ",
              run->options.scene.name, run->options.object);
    if (objects == 0)
        failure_append(&run->error, "none");
    else
        failure_append(&run->error, "objects 1 to %u", objects);
    return run->error.code;
}

static culet_result watch_object(command_run *run, object_query *query)
{
    object_explanation *about = &query->about;
    uint32_t count = scene_object_instances(run->scene, about->object, NULL, 0);
    query->watched = calloc((size_t)count + 1, sizeof *query->watched);
    about->instances = calloc((size_t)count + 1, sizeof *about->instances);
    if (!query->watched || !about->instances)
        return fail_out_of_memory(&run->error);
    about->instance_count =
        scene_object_instances(run->scene, about->object, query->watched, count);
    query->recorder.diagnostics.watched = query->watched;
    query->recorder.diagnostics.watched_count = count;
    return CULET_OK;
}

static culet_result collect_answers(culet_renderer *renderer, culet_view view, object_query *query)
{
    object_explanation *about = &query->about;
    culet_stats stats;
    RETURN_IF_FAILED(culet_view_stats(renderer, view, 0, CULET_WAIT, &stats));
    about->history_reset = stats.history_reset;
    for (uint32_t i = 0; i < about->instance_count; i++)
        RETURN_IF_FAILED(culet_view_explain(renderer, view, 0, query->watched[i], CULET_WAIT,
                                            &about->instances[i]));
    return CULET_OK;
}

static culet_result draw_and_ask(command_run *run, object_query *query)
{
    uint32_t last = query->about.frame;
    view_set views = {0};
    frame_plan plan;
    for (uint32_t frame = 0; frame <= last; frame++) {
        RETURN_IF_FAILED(run_advance(run, frame, last + 1, &run->options.view, &plan));
        if (frame == last)
            RETURN_IF_FAILED(watch_object(run, query));
        RETURN_IF_FAILED(recorder_draw(&query->recorder, frame, &plan, &views, &run->error));
    }
    if (!frame_plan_draws_view(&plan, 0))
        return fail_without_main_view(last, &run->error);
    query->about.view = plan.views[0].desc;
    return renderer_result(collect_answers(run->renderer, views.views[0], query), run->renderer,
                           &run->error);
}

static culet_result tell(command_run *run, const object_explanation *about)
{
    run_hide_progress(run);
    if (run_may_print(run))
        print_explanation(about);
    if (!run->options.outputs[OUTPUT_JSON])
        return CULET_OK;
    return run_stage_json(run, about->frame, explanation_document(about));
}

culet_result explain_command(command_run *run)
{
    if (run->options.object == 0)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "explain needs --object N: an object's number, as --ids writes it");
    options_skip_unseen_color(&run->options);
    RETURN_IF_FAILED(run_prepare_to_draw(run, DEFAULT_FRAMES));
    RETURN_IF_FAILED(check_object(run));
    uint32_t frames = run->frame_count;
    object_query query = {
        .recorder = recorder_for(&run->options, run->scene, run->renderer, frames),
        .about = {.scene = run->scene, .object = run->options.object, .frame = frames - 1},
    };
    culet_result result = draw_and_ask(run, &query);
    if (result == CULET_OK)
        result = tell(run, &query.about);
    free(query.about.instances);
    free(query.watched);
    recorder_free(&query.recorder);
    return result;
}
