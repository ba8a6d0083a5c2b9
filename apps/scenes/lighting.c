#include "lighting.h"

#include "failure.h"

#include <culet/culet_hdr.h>

#include <string.h>

const char *environment_file(const scene_desc *desc)
{
    const char *name = desc->environment;
    return name && strcmp(name, "sky") != 0 && strcmp(name, "studio") != 0 ? name : NULL;
}

static culet_result load_environment(culet_renderer *renderer, const char *path,
                                     culet_environment *environment, culet_error *error)
{
    culet_environment_image image;
    RETURN_IF_FAILED(culet_hdr_load(path, &image, error));
    culet_result result = culet_set_environment_image(renderer, &image);
    culet_hdr_free(&image);
    *environment = culet_get_environment(renderer);
    return renderer_result(result, renderer, error);
}

culet_result light_scene(culet_renderer *renderer, const scene_desc *desc,
                         const builtin_scene *builtin, bool is_framed, culet_error *error)
{
    culet_environment environment = culet_environment_defaults();
    if (environment_file(desc))
        RETURN_IF_FAILED(load_environment(renderer, desc->environment, &environment, error));
    else if (desc->environment ? strcmp(desc->environment, "studio") == 0 : is_framed)
        environment = culet_environment_studio();
    else if (builtin && builtin->environment)
        environment = *builtin->environment;
    const float *to_sun = desc->to_sun;
    if (to_sun[0] != 0 || to_sun[1] != 0 || to_sun[2] != 0)
        memcpy(environment.to_sun, to_sun, sizeof environment.to_sun);
    environment.rotation = desc->environment_rotation;
    environment.intensity = desc->environment_intensity;
    return renderer_result(culet_set_environment(renderer, &environment), renderer, error);
}
