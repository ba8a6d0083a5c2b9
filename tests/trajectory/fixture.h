// Writes files of poses, and checks what is read from them. Paths are within FOLDER.
#ifndef CULET_TESTS_TRAJECTORY_FIXTURE_H
#define CULET_TESTS_TRAJECTORY_FIXTURE_H

#include "dice.h"

#include <culet/culet_trajectory.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

int run_colmap_tests(void);
int run_nerf_tests(void);
int run_npy_tests(void);
int run_tum_tests(void);

// One pose, camera to world, in two forms.
typedef struct sample {
    double rows[4][4];
    double quaternion[4]; // x y z w
} sample;

sample random_sample(dice *d);

// The same camera with its y and z reversed.
sample with_other_axes(sample s);

FILE *create(const char *name);
void finish(FILE *file);
void write_bytes(const char *name, const void *bytes, size_t size);
void write_text(const char *name, const char *text);
void remove_file(const char *name);

void put_unsigned(FILE *file, uint64_t value, size_t size, bool is_big_endian);
void put_real(FILE *file, double value, size_t size, bool is_big_endian);

// The trajectory that was loaded last. `load` asserts that it has `count` frames.
extern culet_trajectory *loaded;
const culet_trajectory_frame *load(const char *name, culet_axes axes, size_t count);

void assert_near(double value, double expected, double tolerance);
void assert_pose(const culet_trajectory_frame *frame, const sample *expected, double tolerance);
void assert_pinhole(const culet_trajectory_frame *frame, uint32_t width, uint32_t height,
                    culet_intrinsics expected);

// The message must have `words` in it.
void assert_refused(const char *name, culet_result code, const char *words);

// Loading `name` must fail with `file` cut to any length, and name that file.
void assert_cuts_refused(const char *name, const char *file);

#endif
