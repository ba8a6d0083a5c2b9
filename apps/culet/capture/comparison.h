// Two captures side by side, for `diff` and `replay`.
#ifndef CULET_CAPTURE_COMPARISON_H
#define CULET_CAPTURE_COMPARISON_H

#include "output/capture_facts.h"
#include "output/picture.h"

enum { CAPTURED_PICTURES = CULET_RAW_DEPTH + 1 }; // that every capture has

typedef struct compared_capture {
    const char *title; // a short one
    const culet_capture *capture;
    picture
        pictures[PICTURE_SOURCES]; // by culet_output; without pixels unless both captures have it
} compared_capture;

// Set the titles and the captures, and zero the rest.
typedef struct capture_pair {
    compared_capture sides[2];
} capture_pair;

// Free the pair after a failure too.
culet_result capture_pair_read_pictures(capture_pair *pair, culet_error *error);
void capture_pair_free(capture_pair *pair);

// Whether a pixel differs, or is in one picture only.
bool pixel_differs(const capture_pair *pair, culet_output kind, uint32_t x, uint32_t y);

// Each prints a line or a few, and returns whether there is a difference.
bool report_facts(const capture_pair *pair, fact_topic topic);
bool report_pictures(const capture_pair *pair);

#endif
