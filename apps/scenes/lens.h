// The user's changes to a camera, and the planes and heights that suit a scene's box.
#ifndef APPS_LENS_H
#define APPS_LENS_H

#include "box.h"

static const vec3 default_up = {0, 1, 0};
static const double frame_share = 0.9; // of the picture, that is filled by what a camera must see

typedef struct camera_axes {
    vec3 right, up, back;
} camera_axes;

// Looking along `up`, the camera has X to its right, or as near as can be.
camera_axes axes_of(vec3 back, const double wanted_up[3]);

bool lens_is_changed(const scene_lens *lens);
bool lens_is_orthographic(const scene_lens *lens);

// Of a perspective camera, wherever it is and whatever it looks at.
double default_near_plane(const scene_contents *box);

// Sees all that a file's camera does, and more above and below if the picture is narrower.
culet_camera uncropped_camera(const culet_model_camera *own, double aspect);

// Makes the user's changes to a camera, and finds the planes that they leave open.
void apply_lens(culet_camera *camera, const scene_lens *lens, const scene_contents *box);

// The same with the changes that depend on the picture's size, and on the box of what is `shown`.
culet_result apply_whole_lens(culet_camera *camera, const scene_lens *lens,
                              const scene_contents *box, const scene_contents *shown,
                              uint32_t width, uint32_t height, culet_error *error);

#endif
