#include "lighting.h"

#include "failure.h"

#include <string.h>

culet_result light_scene(culet_renderer *renderer, const scene_desc *desc,
                         const builtin_scene *builtin, bool is_framed, culet_error *error)
{
    (void)is_framed;
    const culet_environment *own = builtin ? builtin->environment : NULL;
    culet_environment environment = own ? *own : culet_environment_defaults();
    const float *to_sun = desc->to_sun;
    if (to_sun[0] != 0 || to_sun[1] != 0 || to_sun[2] != 0)
        memcpy(environment.to_sun, to_sun, sizeof environment.to_sun);
    return renderer_result(culet_set_environment(renderer, &environment), renderer, error);
}
