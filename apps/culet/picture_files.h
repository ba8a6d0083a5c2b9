// Pictures as files.
#ifndef CULET_PICTURE_FILES_H
#define CULET_PICTURE_FILES_H

#include <culet/culet.h>

#include <stdio.h>

typedef struct picture {
    culet_output kind;
    uint32_t width, height;
    uint32_t *pixels; // the 4 bytes of each, whatever they mean
} picture;

// A file_writer for a picture: colour as PNG, the others as NumPy arrays.
bool write_picture(FILE *stream, const void *content);

#endif
