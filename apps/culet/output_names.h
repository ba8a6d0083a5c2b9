#ifndef CULET_OUTPUT_NAMES_H
#define CULET_OUTPUT_NAMES_H

#include "options.h"
#include "staged_files.h"

// Refuses, before any long work, outputs that cannot be written, that would overwrite each other
// or an input, or whose names promise another format.
culet_result check_output_names(const command_options *options, culet_error *error);

// Stages one frame's file of an output that the options name.
culet_result stage_output(const command_options *options, output_kind kind, uint32_t frame,
                          file_writer *write, const void *content, culet_error *error);

#endif
