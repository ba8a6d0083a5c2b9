#include "scene.h"

const builtin_scene *const builtin_scenes[] = {
    &city_scene,
    NULL,
};
