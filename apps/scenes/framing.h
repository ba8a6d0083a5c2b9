// Cameras that suit the box around a scene.
#ifndef APPS_FRAMING_H
#define APPS_FRAMING_H

#include "scene.h"

// Sees all of the box, from the front, the right and above.
culet_camera framing_camera(const scene_contents *box, const scene_lens *lens, double aspect);

// Makes the user's changes to a camera, and finds the planes that they leave open.
void apply_lens(culet_camera *camera, const scene_lens *lens, const scene_contents *box);

#endif
