// Annotations as COCO's JSON, in a staged file that takes one frame at a time, so that memory does
// not grow with their number.
#ifndef CULET_COCO_FILE_H
#define CULET_COCO_FILE_H

#include "rle_masks.h"
#include "scene.h"

#include <culet/culet_pick.h>

#include <jansson.h>
#include <stdio.h>

typedef struct coco_image {
    uint32_t frame;
    culet_view_desc view;
    json_t *file_name;
    size_t count; // of each of these:
    culet_coverage *objects;
    uint32_t *alone_pixels;
    rle_mask *masks;
} coco_image;

// Set `pattern` and `scene`, and zero the rest.
typedef struct coco_file {
    const char *pattern;       // of its name
    const loaded_scene *scene; // NULL if there are no names, as in a capture

    char *path;
    FILE *stream; // NULL unless it is open
    FILE *images; // a temporary file, in which that list waits for the end of the annotations
    bool has_images, has_annotations;
    uint64_t last_annotation;
    json_t *categories; // the id of each name
} coco_file;

// Each opens the frame's file, unless one is open. It can be used again once it is closed.
culet_result coco_file_add(coco_file *file, const coco_image *image, culet_error *error);
culet_result coco_file_close(coco_file *file, uint32_t frame, culet_error *error);

// Takes back a file that is still open.
void coco_file_free(coco_file *file);

#endif
