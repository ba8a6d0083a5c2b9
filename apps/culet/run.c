#include "run.h"

#include "failure.h"
#include "output/capture_file.h"
#include "output/json_file.h"
#include "output/output_names.h"
#include "output/staged_files.h"
#include "platform.h"
#include "poses.h"

#include <errno.h>
#include <math.h>
#include <string.h>

// One fault tends to repeat in every frame.
enum { MAX_SHOWN_VALIDATION_MESSAGES = 10 };

// A progress line fills this many columns, so that it covers the one before.
enum { PROGRESS_COLUMNS = 48 };

static void show_progress(command_run *run, const char *what, size_t done, size_t total)
{
    if (total <= 1 || !platform_is_terminal(stderr))
        return;
    run->shows_progress = true;
    char line[2 * PROGRESS_COLUMNS];
    snprintf(line, sizeof line, "%s %s of %s", what, grouped(done).text, grouped(total).text);
    fprintf(stderr, "%-*s\r", PROGRESS_COLUMNS, line);
}

static void show_loading(void *run, const char *stage, size_t done, size_t total)
{
    show_progress(run, stage, done, total);
}

culet_progress run_progress(command_run *run)
{
    return (culet_progress){show_loading, run};
}

// Returns false, and ends the line, at the NULL that follows the last.
static bool print_omission(const char *name, uint32_t index, const char *omission)
{
    if (!omission) {
        fputs(index > 0 ? "\n" : "", stderr);
        return false;
    }
    if (index == 0) {
        fputs("culet: ", stderr);
        print_escaped(stderr, name);
    }
    fputs(index == 0 ? ": left out of the picture: " : "; ", stderr);
    print_escaped(stderr, omission);
    return true;
}

void print_omissions(const loaded_scene *scene, const char *name)
{
    for (uint32_t i = 0; print_omission(name, i, scene_omission(scene, i));)
        i++;
}

void print_model_omissions(const culet_model *model, const char *name)
{
    for (uint32_t i = 0; print_omission(name, i, culet_model_omission(model, i));)
        i++;
}

static void print_pose_omissions(const culet_trajectory *poses, const char *name)
{
    for (uint32_t i = 0; print_omission(name, i, culet_trajectory_omission(poses, i));)
        i++;
}

// An aspect of 0 leaves the size alone.
static void shrink_to_aspect(culet_view_desc *view, double aspect)
{
    if (aspect > (double)view->width / view->height)
        view->height = (uint32_t)fmax(round(view->width / aspect), 1);
    else if (aspect > 0)
        view->width = (uint32_t)fmax(round(view->height * aspect), 1);
}

culet_result run_open_scene(command_run *run)
{
    const char *name = run->options.scene.name;
    if (strcmp(name, ALL_SCENES) == 0)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "only verify takes " ALL_SCENES "; 'culet --help' lists the scenes");
    if (file_is_capture(name))
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "%s is a capture, not a scene; 'culet replay' draws it", name);
    run->options.scene.progress = run_progress(run);
    run->options.scene.skip_levels = run->options.view.lod_pixels == 0;
    culet_result result = scene_open(&run->options.scene, &run->scene, &run->error);
    run_hide_progress(run);
    RETURN_IF_FAILED(result);
    if (run->has_opened_scene)
        return CULET_OK;
    run->has_opened_scene = true;
    print_omissions(run->scene, name);
    if (run->options.scene.poses)
        print_pose_omissions(scene_trajectory(run->scene), run->options.scene.poses);
    const scene_lens *lens = &run->options.scene.lens;
    if (!run->options.has_size && lens->projection != PROJECTION_EQUIRECT &&
        lens->intrinsics.fx == 0)
        shrink_to_aspect(&run->options.view, scene_camera_aspect(run->scene));
    return CULET_OK;
}

static void note_validation(void *user, culet_log_level level, const char *message)
{
    command_run *run = user;
    if (level == CULET_LOG_VALIDATION && run->validation_messages++ < MAX_SHOWN_VALIDATION_MESSAGES)
        fprintf(stderr, "culet: validation: %s\n", message);
}

culet_renderer_desc run_renderer_desc(command_run *run)
{
    return (culet_renderer_desc){
        .device = run->options.device,
        .raster = run->options.raster,
        .streaming_bytes = (uint64_t)run->options.memory << 20,
        .validate = run->options.validate,
        .logger = {.write = note_validation, .user = run},
        .error = &run->error,
    };
}

culet_result run_create_renderer(command_run *run)
{
    culet_renderer_desc desc = run_renderer_desc(run);
    if (run->scene)
        scene_prepare_renderer(run->scene, &desc);
    RETURN_IF_FAILED(culet_renderer_create(&desc, &run->renderer));
    const culet_device_info *device = culet_renderer_device(run->renderer);
    if (device->kind == CULET_DEVICE_SOFTWARE && !run->has_named_device)
        fprintf(stderr, "culet: using a software driver, not a GPU: %s\n", device->name);
    run->has_named_device = true;
    return CULET_OK;
}

culet_result run_prepare_to_draw(command_run *run, uint32_t default_frames)
{
    RETURN_IF_FAILED(check_output_names(&run->options, &run->error));
    RETURN_IF_FAILED(run_open_scene(run));
    if (default_frames == FRAMES_TO_VERIFY)
        default_frames = scene_get_info(run->scene).verify_frames;
    run->frame_count = run->options.frames ? run->options.frames : default_frames;
    if (run->options.scene.poses)
        RETURN_IF_FAILED(
            count_posed_frames(&run->options, run->scene, &run->frame_count, &run->error));
    RETURN_IF_FAILED(
        check_output_clashes(&run->options, run->scene, run->frame_count, &run->error));
    RETURN_IF_FAILED(run_create_renderer(run));
    return scene_attach(run->scene, run->renderer, &run->error);
}

void run_show_progress(command_run *run, uint32_t frame, uint32_t frame_count)
{
    show_progress(run, "frame", frame + 1, frame_count);
}

double run_seconds_at(const command_run *run, uint32_t frame)
{
    return run->options.scene.start_seconds + frame / run->options.fps;
}

culet_result run_advance(command_run *run, uint32_t frame, uint32_t frame_count,
                         const culet_view_desc *asked, frame_plan *plan)
{
    run_show_progress(run, frame, frame_count);
    scene_moment moment = {frame, run_seconds_at(run, frame)};
    culet_view_desc sized = *asked;
    size_for_pose(&run->options, run->scene, frame, &sized);
    return scene_advance(run->scene, moment, &sized, plan, &run->error);
}

culet_result run_stage_json(command_run *run, uint32_t frame, json_t *document)
{
    if (!document)
        return fail_out_of_memory(&run->error);
    culet_result result =
        stage_output(&run->options, OUTPUT_JSON, frame, write_json, document, &run->error);
    json_decref(document);
    return result;
}

static bool is_standard_output(const char *path)
{
    return path && platform_standard_stream(path) == stdout;
}

bool run_may_print(const command_run *run)
{
    const char *const *named = run->options.outputs;
    return !is_standard_output(named[OUTPUT_JSON]) && !is_standard_output(named[OUTPUT_OBJECTS]);
}

void run_hide_progress(command_run *run)
{
    if (run->shows_progress)
        fprintf(stderr, "%*s\r", PROGRESS_COLUMNS, "");
    run->shows_progress = false;
}

void run_release(command_run *run)
{
    scene_close(run->scene);
    culet_renderer_destroy(run->renderer);
    run->scene = NULL;
    run->renderer = NULL;
}

static exit_status status_of_failure(culet_result result)
{
    bool bad_input = result == CULET_ERROR_ARGUMENT || result == CULET_ERROR_FILE ||
                     result == CULET_ERROR_FORMAT || result == CULET_ERROR_OUTSIDE_ROOT;
    return bad_input ? STATUS_BAD_INPUT : STATUS_DEVICE;
}

// The renderer is gone by now, so that the messages of its destruction count too.
static culet_result conclude(command_run *run)
{
    unsigned messages = run->validation_messages;
    if (messages > 0)
        return fail_with(&run->error, CULET_ERROR_DEVICE, "Vulkan validation gave %u message%s",
                         messages, plural(messages));
    if (fflush(stdout) != 0)
        return fail_with(&run->error, CULET_ERROR_FILE, "cannot write to standard output: %s",
                         strerror(errno));
    return staged_files_commit(&run->error);
}

exit_status run_finish(command_run *run, culet_result result)
{
    run_hide_progress(run);
    run_release(run);
    culet_capture_destroy(run->captures[0]);
    culet_capture_destroy(run->captures[1]);
    if (result == CULET_OK)
        result = conclude(run);
    if (result == CULET_OK)
        return run->found_difference ? STATUS_DIFFERENT : STATUS_DONE;

    staged_files_discard();
    if (lacks_streaming_memory(&run->error))
        failure_append(&run->error, "; give a larger --memory or --lod");
    fputs("culet: ", stderr);
    print_escaped(stderr, run->error.message);
    fputc('\n', stderr);
    return status_of_failure(result);
}
