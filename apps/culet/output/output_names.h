#ifndef CULET_OUTPUT_NAMES_H
#define CULET_OUTPUT_NAMES_H

#include "options/options.h"
#include "staged_files.h"

// Refuses what can be told before any long work: outputs that cannot be written, whose names
// promise another format, or whose unnumbered names clash.
culet_result check_output_names(const command_options *options, culet_error *error);

// Refuses an output that at any frame would replace an input, a file of the scene or its poses, or
// another output. `scene` may be NULL.
culet_result check_output_clashes(const command_options *options, const loaded_scene *scene,
                                  uint32_t frame_count, culet_error *error);

// For the format that the name of an output before PICTURE_KINDS asks for.
file_writer *picture_writer(const command_options *options, output_kind kind);

// Stages one frame's file of an output that the options name.
culet_result stage_output(const command_options *options, output_kind kind, uint32_t frame,
                          file_writer *write, const void *content, culet_error *error);

#endif
