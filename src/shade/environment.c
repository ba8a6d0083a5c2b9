#include "shade/environment.h"

#include "scene/transform.h"

environment_record environment_describe(const scene *s, const view_settings *settings)
{
    (void)settings;
    const culet_environment *e = &s->environment.desc;
    return (environment_record){
        .to_sun = narrow(environment_to_sun(s)),
        .sun = {e->sun[0], e->sun[1], e->sun[2]},
        .zenith = {e->zenith[0], e->zenith[1], e->zenith[2]},
        .horizon = {e->horizon[0], e->horizon[1], e->horizon[2]},
        .ground = {e->ground[0], e->ground[1], e->ground[2]},
    };
}

uint32_t environment_flags(const scene *s, const view_settings *settings)
{
    (void)s, (void)settings;
    return 0;
}

float exposure_of(const scene *s, const view_settings *settings)
{
    (void)s;
    return settings->look.exposure != 0 ? settings->look.exposure : 1;
}
