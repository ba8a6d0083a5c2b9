// One run of a command: its scene, its renderer, and how it ends.
#ifndef CULET_RUN_H
#define CULET_RUN_H

#include "options/options.h"

#include <jansson.h>

// What `verify` takes for every acceptance scene in turn.
#define ALL_SCENES "builtin:all"

typedef enum exit_status {
    STATUS_DONE,
    STATUS_DIFFERENT,
    STATUS_BAD_INPUT,
    STATUS_DEVICE
} exit_status;

// Starts zeroed.
typedef struct command_run {
    command_options options;
    loaded_scene *scene;
    culet_renderer *renderer;
    uint32_t frame_count;       // once it is prepared to draw
    culet_capture *captures[2]; // those read from files
    culet_error error;
    bool found_difference;
    _Atomic unsigned validation_messages; // a driver's threads may report too
    bool shows_progress, has_named_device, has_opened_scene;
} command_run;

// The device and the validation that the options ask for.
culet_renderer_desc run_renderer_desc(command_run *run);

// Names in one line, on standard error, whatever of the scene is left out of the picture.
void print_omissions(const loaded_scene *scene, const char *name);
void print_model_omissions(const culet_model *model, const char *name);

// Each leaves the cause of a failure in `run->error`.
culet_result run_open_scene(command_run *run);
culet_result run_create_renderer(command_run *run);

enum { FRAMES_TO_VERIFY = 0 }; // as many as the scene asks for

// Checks the outputs, opens the scene and attaches it to a new renderer: what is quickest to
// refuse comes first. `default_frames` stands in for --frames, unless there are --poses.
culet_result run_prepare_to_draw(command_run *run, uint32_t default_frames);

// On a terminal only.
culet_progress run_progress(command_run *run);
void run_show_progress(command_run *run, uint32_t frame, uint32_t frame_count);

// The moment that a frame shows.
double run_seconds_at(const command_run *run, uint32_t frame);

// Advances the scene, and shows the progress.
culet_result run_advance(command_run *run, uint32_t frame, uint32_t frame_count,
                         const culet_view_desc *asked, frame_plan *plan);

// Takes over the document for --json's file. NULL means that there was no memory for it.
culet_result run_stage_json(command_run *run, uint32_t frame, json_t *document);

// False if --json or --objects names the standard output, which then holds JSON alone.
bool run_may_print(const command_run *run);

// Call before printing.
void run_hide_progress(command_run *run);

// Frees the scene and the renderer, after which the run may be prepared again.
void run_release(command_run *run);

// Frees everything, reports a failure, and keeps the staged files only if there was none.
exit_status run_finish(command_run *run, culet_result result);

#endif
