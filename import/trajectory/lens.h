// COLMAP's camera models, whose names transforms.json uses too, and the pinhole of each.
#ifndef CULET_IMPORT_TRAJECTORY_LENS_H
#define CULET_IMPORT_TRAJECTORY_LENS_H

#include "trajectory/frames.h"

enum { LENS_MAX_PARAMETERS = 12 };

// Its parameters are one or two focal lengths, cx, cy, and then those of distortion.
typedef struct trajectory_lens {
    const char *name;
    size_t focal_lengths, parameters;
} trajectory_lens;

// Each refuses a model that no pinhole resembles, and then gives NULL.
const trajectory_lens *trajectory_lens_named(trajectory_reader *reader, const char *name);
const trajectory_lens *trajectory_lens_numbered(trajectory_reader *reader, uint64_t number);

// Always false.
bool trajectory_refuse_lens(trajectory_reader *reader, const char *name);

// Refuses all but whole numbers from 1.
bool trajectory_check_size(trajectory_reader *reader, double width, double height);

// Checks a pinhole whose first pixel has its centre at (0.5, 0.5), and moves that to (0, 0).
bool trajectory_finish_pinhole(trajectory_reader *reader, culet_intrinsics *pinhole);

#endif
