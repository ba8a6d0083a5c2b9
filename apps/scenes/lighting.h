// Chooses the light all around a scene.
#ifndef APPS_LIGHTING_H
#define APPS_LIGHTING_H

#include "scene.h"

// The path of the picture that lights the scene, or NULL.
const char *environment_file(const scene_desc *desc);

// `builtin` is NULL for a file, which `is_framed` if it is seen by a framing camera.
culet_result light_scene(culet_renderer *renderer, const scene_desc *desc,
                         const builtin_scene *builtin, bool is_framed, culet_error *error);

#endif
