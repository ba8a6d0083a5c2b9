// Reads pictures of light for culet_set_environment_image(). It is part of the import library, and
// needs no GPU. See docs/environment.md.
#ifndef CULET_HDR_H
#define CULET_HDR_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

// Reads a Radiance .hdr or an OpenEXR file, whose path is UTF-8. On failure `*image` is zeroed, and
// `error`, if not NULL, receives the file and the cause.
CULET_API culet_result culet_hdr_load(const char *path, culet_environment_image *image,
                                      culet_error *error);

// Frees the pixels of an image that was loaded, and zeroes it. NULL is allowed.
CULET_API void culet_hdr_free(culet_environment_image *image);

#ifdef __cplusplus
}
#endif

#endif
