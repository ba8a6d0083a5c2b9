// A view's hysteresis for levels of detail. See shared/levels.h.
#ifndef CULET_VIEW_ANCHORS_H
#define CULET_VIEW_ANCHORS_H

#include "view/camera.h"

typedef struct lod_anchors {
    bool placed;
    vec3 points[LOD_ANCHORS];
    vec3 forward;
    double corner; // the squared tangent of the angle to the picture's corners
    double scale;  // lod_record::scale, which trails a zoom as the points trail the eye
} lod_anchors;

// Drags the anchors after the camera, and describes them for a viewport.
lod_record anchors_follow(lod_anchors *anchors, const camera *c, culet_rect viewport, float pixels);

#endif
