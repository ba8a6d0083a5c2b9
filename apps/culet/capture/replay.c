// Draws a capture's frame again, captures that too, and compares the two.
#include "commands.h"
#include "comparison.h"
#include "failure.h"
#include "output/capture_file.h"
#include "output/output_names.h"
#include "output/recorder.h"

static culet_result draw_again(command_run *run, output_recorder *recorder)
{
    culet_renderer *renderer = run->renderer;
    culet_view view;
    if (culet_capture_restore(run->captures[0], renderer, &view) != CULET_OK)
        return fail_in_file(&run->error, run->options.scene.name, culet_last_error(renderer));
    culet_view_desc desc = culet_capture_get_info(run->captures[0])->view;
    uint32_t more_outputs = run->options.view.outputs & ~desc.outputs;
    if (more_outputs & 1u << CULET_MOTION)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "%s: --flow needs a frame that was captured with --flow",
                         run->options.scene.name);
    desc.outputs |= more_outputs;
    if (run->options.given[GROUP_MODE])
        desc.mode = run->options.view.mode;
    if (run->options.given[GROUP_MODE] || more_outputs) {
        if (culet_view_update(renderer, view, &desc) != CULET_OK)
            return fail_in_renderer(&run->error, renderer);
    }
    RETURN_IF_FAILED(recorder_before_frame(recorder, 0, view, &run->error));
    RETURN_IF_FAILED(renderer_result(culet_render(renderer, &view, 1), renderer, &run->error));
    return recorder_after_frame(recorder, 0, view, &desc, &run->error);
}

static void print_device(const char *heading, const culet_capture *capture)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    fputs(heading, stdout);
    print_escaped(stdout, info->device);
    fputs("; ", stdout);
    print_escaped(stdout, info->driver);
    printf("; %s rasterizer\n", culet_raster_name(info->raster));
}

static void print_report(const command_run *run, const capture_pair *pair)
{
    print_device("Captured on ", pair->sides[0].capture);
    print_device("Replayed on ", pair->sides[1].capture);
    putchar('\n');
    if (run->options.given[GROUP_MODE])
        report_facts(pair, TOPIC_SETTINGS);
    bool in_counts = report_facts(pair, TOPIC_COUNTS);
    bool in_pictures = report_pictures(pair);

    if (in_pictures)
        puts("\nThe replay's pictures differ from the capture's.");
    else if (in_counts)
        puts("\nThe replay has the capture's pictures, but other counts.");
    else
        puts("\nThe replay equals the capture.");
}

static culet_result compare(command_run *run, const culet_capture *replayed)
{
    capture_pair pair = {{
        {.title = "the capture", .capture = run->captures[0]},
        {.title = "the replay", .capture = replayed},
    }};
    culet_result result = capture_pair_read_pictures(&pair, &run->error);
    if (result == CULET_OK)
        print_report(run, &pair);
    capture_pair_free(&pair);
    return result;
}

culet_result replay_command(command_run *run)
{
    RETURN_IF_FAILED(check_output_names(&run->options, &run->error));
    RETURN_IF_FAILED(check_output_clashes(&run->options, NULL, 1, &run->error));
    RETURN_IF_FAILED(read_capture(run->options.scene.name, &run->captures[0], &run->error));
    RETURN_IF_FAILED(run_create_renderer(run));
    output_recorder recorder = recorder_for(&run->options, run->scene, run->renderer, 1);
    recorder.always_captures = true;
    culet_result result = draw_again(run, &recorder);
    if (result == CULET_OK)
        result = compare(run, recorder.capture);
    recorder_free(&recorder);
    return result;
}
