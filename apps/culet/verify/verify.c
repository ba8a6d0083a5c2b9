#include "commands.h"
#include "failure.h"
#include "output/capture_file.h"
#include "output/frame_name.h"
#include "output/output_names.h"
#include "poses.h"
#include "verification.h"

#include <stdlib.h>
#include <string.h>

// ---- Keeping a fault ----------------------------------------------------------------------------

// `*name` is for the caller to free.
static culet_result write_fault(command_run *run, uint32_t frame, const culet_capture *capture,
                                char **name)
{
    const char *pattern = run->options.outputs[OUTPUT_CAPTURE];
    if (!pattern || run->validation_messages > 0) // which fail the run, and so its outputs
        return write_new_file("culet-failure-%d.capture", write_capture, capture, name,
                              &run->error);
    *name = frame_name(pattern, frame);
    if (!*name)
        return fail_out_of_memory(&run->error);
    staged_files_withdraw(*name);
    return staged_files_add(*name, write_capture, capture, &run->error);
}

// The verdict stands even if this fails.
static void keep_fault(command_run *run, fault_place place)
{
    culet_capture *capture = NULL;
    char *name = NULL;
    fflush(stdout);
    culet_result result = capture_fault(run, place, &capture);
    if (result == CULET_OK)
        result = write_fault(run, place.frame, capture, &name);
    run_hide_progress(run);
    print_fault_place(place);
    fputs(result == CULET_OK ? "captured in " : "cannot be captured: ", stderr);
    print_escaped(stderr, result == CULET_OK ? name : run->error.message);
    fputc('\n', stderr);
    free(name);
    culet_capture_destroy(capture);
}

// ---- One scene ----------------------------------------------------------------------------------

static void print_findings(command_run *run, const verify_report *report)
{
    culet_view_desc first = run->options.view;
    size_for_pose(&run->options, run->scene, 0, &first);
    run_hide_progress(run);
    print_escaped(stdout, run->options.scene.name);
    printf(": %s instances, %ux%u, %u frame%s on %s\n\n",
           grouped(scene_get_info(run->scene).contents.instances).text, first.width, first.height,
           report->frame_count, plural(report->frame_count),
           culet_renderer_device(run->renderer)->name);
    verify_report_print(report, stdout);
}

static culet_result verify_one(command_run *run)
{
    RETURN_IF_FAILED(run_prepare_to_draw(run, FRAMES_TO_VERIFY));
    verify_report report = {0};
    culet_result result = verify_scene(run, &report);
    if (result == CULET_OK) {
        print_findings(run, &report);
        run->found_difference = report.faults > 0;
        if (run->found_difference)
            keep_fault(run, report.first_fault);
    }
    verify_report_free(&report);
    return result;
}

// ---- All acceptance scenes ----------------------------------------------------------------------

typedef struct scene_counts {
    unsigned passed, failed;
} scene_counts;

static void print_line(const char *name, exit_status status, const verify_report *report)
{
    printf("%-28s ", name);
    if (status == STATUS_DONE)
        printf("passed  %u frame%s, %u picture%s in each mode\n", report->frame_count,
               plural(report->frame_count), report->pictures, plural(report->pictures));
    else if (report->faults > 0)
        printf("FAILED  %u fault%s, from frame %u in mode %s\n", report->faults,
               plural(report->faults), report->first_fault.frame,
               mode_name(report->first_fault.mode));
    else
        puts("FAILED  with the error above");
    fflush(stdout);
}

// The scene is a run of its own, so that whatever goes wrong in it, the others follow. Only the
// lack of a renderer ends them all.
static culet_result verify_member(command_run *all, const builtin_scene *scene, scene_counts *score)
{
    char name[128];
    snprintf(name, sizeof name, "builtin:%s", scene->name);
    command_run run = {.options = all->options, .has_named_device = all->has_named_device};
    run.options.scene.name = name;
    run.options.outputs[OUTPUT_CAPTURE] = NULL;
    culet_result result = run_prepare_to_draw(&run, FRAMES_TO_VERIFY);
    all->has_named_device = run.has_named_device;
    if (!run.renderer) {
        run_release(&run);
        all->error = run.error;
        return result;
    }

    verify_report report = {0};
    if (result == CULET_OK)
        result = verify_scene(&run, &report);
    run.found_difference = report.faults > 0;
    if (result == CULET_OK && run.found_difference) {
        run.options.outputs[OUTPUT_CAPTURE] = all->options.outputs[OUTPUT_CAPTURE];
        all->options.outputs[OUTPUT_CAPTURE] = NULL; // later faults take new names
        keep_fault(&run, report.first_fault);
    }
    exit_status status = run_finish(&run, result);
    print_line(name, status, &report);
    ++*(status == STATUS_DONE ? &score->passed : &score->failed);
    verify_report_free(&report);
    return CULET_OK;
}

static culet_result verify_all(command_run *run)
{
    RETURN_IF_FAILED(options_allow(&run->options, SCENE_GROUPS | 1 << GROUP_CAPTURE,
                                   "verify " ALL_SCENES, &run->error));
    RETURN_IF_FAILED(check_output_names(&run->options, &run->error));
    // It stays idle, and keeps the driver loaded: NVIDIA's cannot be loaded dozens of times over.
    RETURN_IF_FAILED(run_create_renderer(run));
    scene_counts score = {0};
    for (const builtin_scene *const *each = builtin_scenes; *each; each++)
        if ((*each)->acceptance)
            RETURN_IF_FAILED(verify_member(run, *each, &score));
    printf("%u passed, %u failed\n", score.passed, score.failed);
    run->found_difference = score.failed > 0;
    return CULET_OK;
}

culet_result verify_command(command_run *run)
{
    options_default_to_levels(&run->options);
    if (run->options.view.look.temporal) // what scenes expect is of the pixels' centres
        run->options.view.outputs |= 1u << CULET_IDS;
    return strcmp(run->options.scene.name, ALL_SCENES) == 0 ? verify_all(run) : verify_one(run);
}
