// The command line. All commands share one set of options.
#ifndef CULET_OPTIONS_H
#define CULET_OPTIONS_H

#include "../scenes/scene.h"

#include <stdio.h>

// The pictures come first.
typedef enum output_kind { OUTPUT_COLOR, OUTPUT_DEPTH, OUTPUT_IDS, OUTPUT_STATS } output_kind;
enum { PICTURE_KINDS = OUTPUT_STATS, OUTPUT_KINDS };

enum { MODE_COUNT = CULET_MODE_NONE + 1 };

typedef struct command_options {
    scene_desc scene;     // its name is NULL if none was given
    culet_view_desc view; // size and mode
    uint32_t frames;      // 0 leaves it to the command
    double fps;
    const char *device;
    bool validate;
    const char *outputs[OUTPUT_KINDS]; // names, or NULL
    bool help;
} command_options;

// Reads the arguments that follow the command's name. `parsed` points into them.
culet_result options_parse(int count, const char *const *arguments, command_options *parsed,
                           culet_error *error);

void options_print_help(FILE *stream);

bool options_name_an_output(const command_options *options);

const char *mode_name(culet_mode mode);

#endif
