// The outline of what a scene shows, as a camera with given axes sees it from any distance.
#ifndef APPS_OUTLINE_H
#define APPS_OUTLINE_H

#include "common/vec3.h"
#include "scene.h"

enum { OUTLINE_SLICES = 512 };

typedef enum outline_axis { AXIS_RIGHT, AXIS_UP, AXIS_BACK } outline_axis;

// A stack of thin boxes, one behind the other, along the axes and relative to the centre.
typedef struct scene_outline {
    scene_contents box; // around it all, in the world
    vec3 centre, axes[3];
    double depth; // of the stack, to either side of the centre
    struct {
        double min[3], max[3];
    } slices[OUTLINE_SLICES];
} scene_outline;

// An empty one, for what lies in the box.
void outline_start(scene_outline *outline, const scene_contents *box, const vec3 axes[3]);

void outline_add_box(scene_outline *outline, const scene_contents *box);

// Adds what the planes keep of a file's objects that no rule hides. The scene must be attached.
culet_result outline_add_objects(scene_outline *outline, const loaded_scene *scene,
                                 const double planes[CULET_MAX_CLIP_PLANES][4], culet_error *error);

// The most of `side` times a point's place along the axis, plus `back` times that along AXIS_BACK.
// It is never too small, and is minus infinity if the outline is empty.
double outline_reach(const scene_outline *outline, outline_axis axis, double side, double back);

#endif
