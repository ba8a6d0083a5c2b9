// What the command says of objects as JSON: all that a scene has, those in a picture, and a pick.
#ifndef CULET_OBJECT_LISTS_H
#define CULET_OBJECT_LISTS_H

#include "scene.h"

#include <culet/culet_pick.h>

#include <stdio.h>

typedef struct seen_objects {
    const loaded_scene *scene; // NULL if there are no names, as in a capture
    culet_coverage_list list;
} seen_objects;

// Each is a file_writer, of a loaded_scene and of seen_objects. They write an object a line, so
// memory does not grow with their number.
bool write_objects(FILE *stream, const void *content);
bool write_coverage(FILE *stream, const void *content);

// One line, which is `null` if nothing was hit.
bool write_hit(FILE *stream, const loaded_scene *scene, const culet_hit *hit);

#endif
