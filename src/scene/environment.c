#include "scene/environment.h"

#include "scene/scene.h"
#include "scene/sky_lut.h"

culet_environment culet_environment_defaults(void)
{
    return (culet_environment){
        .to_sun = {0.5F, 0.75F, 0.3F},
        .sun = {2.3F, 2.15F, 1.9F},
        .zenith = {0.42F, 0.53F, 0.74F},
        .horizon = {0.82F, 0.85F, 0.9F},
        .ground = {0.22F, 0.22F, 0.23F},
    };
}

culet_result environment_set(scene *s, const culet_environment *e)
{
    vec3 to_sun = vec3_widen(e->to_sun);
    if (!vec3_finite(to_sun) || vec3_length(to_sun) == 0)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "environment: to_sun is zero or not finite");
    if (!all_within(e->sun, 3, 0, BRIGHTEST) || !all_within(e->zenith, 3, 0, BRIGHTEST) ||
        !all_within(e->horizon, 3, 0, BRIGHTEST) || !all_within(e->ground, 3, 0, BRIGHTEST))
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                    "environment: a colour is not between 0 and 1e12");
    s->environment.desc = *e;
    return CULET_OK;
}

culet_result environment_init(scene *s)
{
    s->environment.desc = culet_environment_defaults();
    return sky_lut_init(s);
}

void environment_free(scene *s)
{
    (void)s;
}

vec3 environment_to_sun(const scene *s)
{
    return vec3_direction(vec3_widen(s->environment.desc.to_sun), (vec3){0, 1, 0});
}
