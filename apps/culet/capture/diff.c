#include "commands.h"
#include "difference_picture.h"
#include "failure.h"
#include "output/capture_file.h"
#include "output/output_names.h"
#include "output/picture_file.h"

#include <stdlib.h>

static culet_result stage_difference(command_run *run, const capture_pair *pair)
{
    picture drawn;
    culet_result result = draw_difference(pair, &drawn, &run->error);
    if (result == CULET_OK)
        result = stage_output(&run->options, OUTPUT_COLOR, 0, write_png, &drawn, &run->error);
    free(drawn.pixels);
    return result;
}

static void print_report(command_run *run, const capture_pair *pair)
{
    fputs("A: ", stdout);
    print_escaped(stdout, run->options.scene.name);
    fputs("\nB: ", stdout);
    print_escaped(stdout, run->options.second_input);
    fputs("\n\n", stdout);

    bool in_facts = false;
    for (int topic = 0; topic < TOPIC_COUNT; topic++)
        in_facts |= report_facts(pair, (fact_topic)topic);
    bool in_pictures = report_pictures(pair);
    run->found_difference = in_facts || in_pictures;

    if (!in_pictures)
        puts(in_facts ? "\nThe captures differ, but their pictures are equal."
                      : "\nThe captures are equal.");
    else if (run->options.outputs[OUTPUT_COLOR])
        puts("\nThe pictures differ. Red marks depth, blue IDs, and green the rest.");
    else
        puts("\nThe pictures differ. Add -o FILE.png to see where.");
}

static culet_result compare(command_run *run, capture_pair *pair)
{
    RETURN_IF_FAILED(capture_pair_read_pictures(pair, &run->error));
    if (run->options.outputs[OUTPUT_COLOR])
        RETURN_IF_FAILED(stage_difference(run, pair));
    print_report(run, pair);
    return CULET_OK;
}

culet_result diff_command(command_run *run)
{
    if (picture_source(&run->options, OUTPUT_COLOR) == CULET_LINEAR)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "%s: diff draws a .png file, not .exr",
                         run->options.outputs[OUTPUT_COLOR]);
    RETURN_IF_FAILED(check_output_names(&run->options, &run->error));
    RETURN_IF_FAILED(check_output_clashes(&run->options, NULL, 1, &run->error));
    RETURN_IF_FAILED(read_capture(run->options.scene.name, &run->captures[0], &run->error));
    RETURN_IF_FAILED(read_capture(run->options.second_input, &run->captures[1], &run->error));
    capture_pair pair = {{
        {.title = "A", .capture = run->captures[0]},
        {.title = "B", .capture = run->captures[1]},
    }};
    culet_result result = compare(run, &pair);
    capture_pair_free(&pair);
    return result;
}
