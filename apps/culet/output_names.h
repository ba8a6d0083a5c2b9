#ifndef CULET_OUTPUT_NAMES_H
#define CULET_OUTPUT_NAMES_H

#include "options.h"

// Refuses, before any long work, outputs that cannot be written, that would overwrite each other
// or the scene, or whose names promise another format.
culet_result check_output_names(const command_options *options, culet_error *error);

#endif
