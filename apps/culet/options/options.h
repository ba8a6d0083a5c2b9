// The command line. All commands share one set of options.
#ifndef CULET_OPTIONS_H
#define CULET_OPTIONS_H

#include "scene.h"

#include <culet/culet_diagnostics.h>
#include <culet/culet_pick.h>

#include <stdio.h>

// The pictures come first.
typedef enum output_kind {
    OUTPUT_COLOR,
    OUTPUT_DEPTH,
    OUTPUT_IDS,
    OUTPUT_NORMALS,
    OUTPUT_FLOW,
    OUTPUT_BASE_COLOR,
    OUTPUT_LINEAR,
    OUTPUT_STATS,
    OUTPUT_COVERAGE,
    OUTPUT_ANNOTATIONS,
    OUTPUT_OBJECTS,
    OUTPUT_CAPTURE,
    OUTPUT_JSON,
} output_kind;
enum { PICTURE_KINDS = OUTPUT_STATS, OUTPUT_KINDS = OUTPUT_JSON + 1 };

// A command takes all of a group's options, or none.
typedef enum option_group {
    GROUP_ALWAYS,
    GROUP_SCENE,
    GROUP_FILE,
    GROUP_MODE,
    GROUP_POSES,
    GROUP_PICTURE,
    GROUP_PAINT,
    GROUP_DATA,
    GROUP_OBJECTS,
    GROUP_PICK,
    GROUP_CAPTURE,
    GROUP_JSON,
    GROUP_EXPLAIN,
    GROUP_BENCH,
    GROUP_COOK,
    GROUP_INFO,
    GROUP_COUNT
} option_group;

enum {
    SCENE_GROUPS = 1 << GROUP_SCENE | 1 << GROUP_FILE | 1 << GROUP_MODE,
    OUTPUT_GROUPS = 1 << GROUP_PICTURE | 1 << GROUP_PAINT | 1 << GROUP_DATA | 1 << GROUP_CAPTURE,
    DRAWING_GROUPS = SCENE_GROUPS | OUTPUT_GROUPS | 1 << GROUP_POSES | 1 << GROUP_OBJECTS,
};

enum { MODE_COUNT = CULET_MODE_NONE + 1, PAINT_COUNT = CULET_PAINT_HZB + 1 };

// A frame without history, one with it, and one for the first timed frame to queue behind.
enum { MIN_WARM_UP = 3 };

enum { MAX_REPEATS = 1024 }; // of the options that name objects, together; and of --add

// Its `scene` points into it, so it must outlive its copies.
typedef struct command_options {
    scene_desc scene; // its name is the first input, be it a capture, or NULL
    const char *second_input;
    culet_view_desc view; // size, mode, level of detail, look, draw options and outputs
    unsigned modes;       // a bit for each that --mode lists; the view has the last
    uint32_t warm_up;     // frames
    uint32_t frames;      // 0 leaves it to the command
    double fps;
    const char *device;
    culet_raster raster;
    uint32_t memory;  // MiB for the meshes that stream; 0 leaves it to the library
    uint32_t threads; // 0 for all cores
    uint32_t pace;    // frames a second at most; 0 for any number
    uint32_t views;   // of a batch; 0 for a single view
    bool stays_on_gpu;
    bool validate;
    const char *outputs[OUTPUT_KINDS]; // names, or NULL
    culet_paint paint;
    uint32_t hzb_mip;
    uint32_t object; // 0 if none was given
    culet_area pick; // without width if none was given
    bool transitions;
    bool help;
    bool has_size, has_lod, has_taa, has_eye, has_target, has_near,
        has_axes; // whether the user gave them

    // The name of an option of each group that was given, or NULL.
    const char *given[GROUP_COUNT];

    object_rule rules[MAX_REPEATS];
    scene_addition additions[MAX_REPEATS];
} command_options;

// Reads the arguments that follow the command's name. `parsed` points into them.
culet_result options_parse(int count, const char *const *arguments, command_options *parsed,
                           culet_error *error);

void options_print_help(FILE *stream);

// Refuses the options of all but `groups`, which has a bit for each, in the name of `command`.
culet_result options_allow(const command_options *options, unsigned groups, const char *command,
                           culet_error *error);

bool options_name_an_output(const command_options *options);

// Whether they name depth, IDs, normals, flow, coverage or annotations.
bool options_measure(const command_options *options);

// For the commands that test or time levels of detail. Measurements stay at full detail.
void options_default_to_levels(command_options *options);

// For the commands that draw stills.
void options_default_to_samples(command_options *options);

// For the commands that look at no colour themselves: saves its cost unless an output holds it.
void options_skip_unseen_color(command_options *options);

// The picture that an output before PICTURE_KINDS holds.
culet_output picture_source(const command_options *options, output_kind kind);

const char *mode_name(culet_mode mode);
const char *paint_name(culet_paint paint);

#endif
