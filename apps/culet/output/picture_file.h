// Pictures as files. Each of these is a file_writer for a picture.
#ifndef CULET_PICTURE_FILE_H
#define CULET_PICTURE_FILE_H

#include "picture.h"

#include <stdio.h>

bool write_npy(FILE *stream, const void *content);

// sRGB colours with alpha, or depth as 16-bit thousandths: 0 where they cannot hold it.
bool write_png(FILE *stream, const void *content);

// Whether a picture of depth has a surface that is too far for write_png().
bool depth_exceeds_png(const picture *depth);

// Linear light as R, G, B and A in half floats, or depth as Y in floats.
bool write_exr(FILE *stream, const void *content);

#endif
