// What the fuzzers of models share.
#ifndef CULET_TESTS_FUZZ_MODEL_H
#define CULET_TESTS_FUZZ_MODEL_H

#include <culet/culet_import.h>

void write_input(const char *path, const uint8_t *bytes, size_t size);

// It is one line, which begins with the path.
void check_error(const culet_error *error, const char *path);

// Asks all that can be asked without a renderer, in several poses, and reads every page.
void use_model(culet_model *model);

#endif
