// Draco's encoder, which only C++ can reach.
#ifndef CULET_TESTS_IMPORT_DRACO_TRIANGLE_H
#define CULET_TESTS_IMPORT_DRACO_TRIANGLE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Attribute 0 is the colour (255, 51, 0, 255), and 1 the corners (1, 2, 3), (4, 2, 3), (1, 6, 3).
// Returns the size; 0 on failure.
size_t encode_draco_triangle(uint8_t *bytes, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
