#include "commands.h"
#include "failure.h"
#include "output/object_lists.h"
#include "output/recorder.h"
#include "poses.h"

// So that a run without outputs still tells something.
static culet_result print_summary(command_run *run, culet_view view)
{
    culet_stats stats;
    if (culet_view_stats(run->renderer, view, 0, CULET_WAIT, &stats) != CULET_OK)
        return fail_in_renderer(&run->error, run->renderer);
    printf("Drew %s of %s instances, %s triangles. Add -o FILE.png to keep the picture.\n",
           grouped(stats.counts.main + stats.counts.post_visible).text,
           grouped(stats.counts.candidates).text, grouped(stats.triangles).text);
    return CULET_OK;
}

static culet_result print_pick(command_run *run, const frame_plan *plan, culet_view view)
{
    if (!frame_plan_draws_view(plan, 0))
        return fail_without_main_view(run->frame_count - 1, &run->error);
    const culet_view_desc *desc = &plan->views[0].desc;
    culet_area area = run->options.pick;
    uint32_t x = (uint32_t)area.x + area.width / 2, y = (uint32_t)area.y + area.height / 2;
    if (x >= desc->width || y >= desc->height)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "--pick %u,%u is outside the picture of %ux%u", x, y, desc->width,
                         desc->height);
    culet_hit hit;
    if (culet_view_pick(run->renderer, view, area, &hit) != CULET_OK)
        return fail_in_renderer(&run->error, run->renderer);
    if (!write_hit(stdout, run->scene, &hit))
        return fail_with(&run->error, CULET_ERROR_FILE, "cannot write to standard output");
    return CULET_OK;
}

static culet_result render_frames(command_run *run, output_recorder *recorder)
{
    view_set views = {0};
    frame_plan plan = {0};
    for (uint32_t frame = 0; frame < recorder->frame_count; frame++) {
        RETURN_IF_FAILED(run_advance(run, frame, recorder->frame_count, &run->options.view, &plan));
        RETURN_IF_FAILED(recorder_draw(recorder, frame, &plan, &views, &run->error));
    }
    run_hide_progress(run);
    if (run->options.pick.width > 0)
        return print_pick(run, &plan, views.views[0]);
    if (options_name_an_output(&run->options))
        return CULET_OK;
    if (frame_plan_draws_view(&plan, 0))
        return print_summary(run, views.views[0]);
    puts("The scene leaves its main view out of the last frame.");
    return CULET_OK;
}

culet_result render_command(command_run *run)
{
    options_default_to_samples(&run->options);
    options_skip_unseen_color(&run->options);
    RETURN_IF_FAILED(run_prepare_to_draw(run, 1));
    warn_of_unnumbered_outputs(&run->options, run->frame_count);
    output_recorder recorder =
        recorder_for(&run->options, run->scene, run->renderer, run->frame_count);
    culet_result result = render_frames(run, &recorder);
    recorder_free(&recorder);
    return result;
}
