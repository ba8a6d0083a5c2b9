#include "commands.h"
#include "failure.h"
#include "recorder.h"

// So that a run without outputs still tells something.
static culet_result print_summary(command_run *run, culet_view view)
{
    culet_stats stats;
    if (culet_view_stats(run->renderer, view, 0, CULET_WAIT, &stats) != CULET_OK)
        return fail_in_renderer(&run->error, run->renderer);
    run_hide_progress(run);
    printf("Drew %s of %s instances, %s triangles. Add -o FILE.png to keep the picture.\n",
           grouped(stats.counts.main + stats.counts.post_visible).text,
           grouped(stats.counts.candidates).text, grouped(stats.triangles).text);
    return CULET_OK;
}

static culet_result render_frames(command_run *run, output_recorder *recorder)
{
    shot_views views = {0};
    for (uint32_t frame = 0; frame < recorder->frame_count; frame++) {
        scene_shot shot;
        RETURN_IF_FAILED(run_advance(run, frame, recorder->frame_count, &run->options.view, &shot));
        RETURN_IF_FAILED(shot_views_render(&views, run->renderer, &shot, &run->error));
        RETURN_IF_FAILED(recorder_add(recorder, frame, &shot, &views, &run->error));
    }
    return options_name_an_output(&run->options) ? CULET_OK : print_summary(run, views.views[0]);
}

culet_result render_command(command_run *run)
{
    RETURN_IF_FAILED(run_prepare_to_draw(run));
    output_recorder recorder = {
        .options = &run->options,
        .renderer = run->renderer,
        .frame_count = run->options.frames ? run->options.frames : 1,
    };
    culet_result result = render_frames(run, &recorder);
    recorder_free(&recorder);
    return result;
}
