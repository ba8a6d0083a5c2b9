// A view's hysteresis for levels of detail. See shared/levels.h.
#ifndef CULET_VIEW_ANCHORS_H
#define CULET_VIEW_ANCHORS_H

#include "view/camera.h"

typedef struct lod_anchors {
    bool placed;
    vec3 points[LOD_ANCHORS];
    double scale; // lod_record::scale, which trails a zoom as the points trail the eye
} lod_anchors;

// Drags the anchors after the camera, and describes them for a viewport's height.
lod_record anchors_follow(lod_anchors *anchors, const camera *c, uint32_t height, float pixels);

#endif
