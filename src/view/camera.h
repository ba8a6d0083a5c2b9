// A camera that has been checked, with its defaults filled in. projection.h puts it to use.
#ifndef CULET_VIEW_CAMERA_H
#define CULET_VIEW_CAMERA_H

#include "base/context.h"
#include "base/maths.h"

// As in culet_camera. Zeroed, it is centred and has square pixels.
typedef struct camera_lens {
    double aspect;
    double shift[2], jitter[2];
} camera_lens;

typedef struct camera {
    vec3 eye;
    vec3 right, up, forward;
    bool is_orthographic, is_panorama;
    double half_height; // of the picture: at any distance if orthographic, else at distance 1
    double near_plane, far_plane;
    camera_lens lens;
    uint32_t world;
} camera;

culet_result camera_from_desc(context *ctx, const culet_camera *desc, camera *made);
culet_camera camera_to_desc(const camera *c);

enum { PANORAMA_FACES = 6 };

// Of the cube around a panorama's eye: right, left, up, down, ahead and behind.
camera camera_of_face(const camera *panorama, uint32_t face);

#endif
