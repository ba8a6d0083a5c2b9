// Compares a cooked model with its source.
#ifndef CULET_TESTS_COOKED_COMPARE_H
#define CULET_TESTS_COOKED_COMPARE_H

#include <culet/culet_import.h>

// Valid until the next call.
const culet_page *read_page(const culet_hierarchy *hierarchy, uint32_t page);

// Every query, at rest and in several poses, and the pixels of textures. Geometries have the same
// triangles, and with `exactly` the same arrays, levels and pages.
void assert_same_model(culet_model *source, culet_model *cooked, bool exactly);

// Cooks what `desc` loads into `path`, and compares the two, with their images and without.
void assert_round_trip(culet_model_desc desc, const char *path);

#endif
