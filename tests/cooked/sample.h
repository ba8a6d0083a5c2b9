// A scene with some of everything that a cooked file holds. version1.culet was cooked from it.
#ifndef CULET_TESTS_COOKED_SAMPLE_H
#define CULET_TESTS_COOKED_SAMPLE_H

#include "fixture.h"
#include "save.h"

#define COOKED_PATH FOLDER "cooked.culet"

// Mesh 0, "Ground", has a vertex at each whole X and Z up to these. It alone gets a hierarchy.
enum { GROUND_WIDTH = 40, GROUND_DEPTH = 30, GROUND_TRIANGLES = 2 * GROUND_WIDTH * GROUND_DEPTH };
#define SAMPLE_SIZES ((import_save_sizes){.hierarchy = 1000, .chains = 1000, .at_once = 1000})

typedef struct ground_vertex {
    float position[3], normal[3], uv[2];
} ground_vertex;

ground_vertex ground_at(uint32_t x, uint32_t z);

// Takes the next two accessors, for positions and indices, and with `attributes` two more.
void add_grid(fixture *file, uint32_t width, uint32_t depth, bool attributes);

// Writes it to MODEL_PATH.
void save_sample(void);

// From MODEL_PATH to COOKED_PATH.
void cook_with(culet_model_desc desc, import_save_sizes sizes);

typedef struct file_bytes {
    uint8_t *data; // for the caller to free
    size_t size;
} file_bytes;

file_bytes read_file(const char *path);

#endif
