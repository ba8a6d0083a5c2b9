#include "shade/environment.h"

#include "scene/transform.h"

// As exposure falls, so does the light all around, but only so far: shadows must not go black.
static const float LEAST_ENVIRONMENT_EXPOSURE = 0.4F;

float lamp_exposure(const scene *s, const view_settings *settings)
{
    world_span seen = worlds_span(s, WORLD_LIGHTS, settings->camera.world);
    float brightest = (float)PI; // under which white shows as 1
    for (uint32_t i = 0; i < seen.count && !settings->look.no_auto_exposure; i++) {
        float own = s->lights.descs.items[worlds_row(s, WORLD_LIGHTS, seen, i)].exposed_for;
        brightest = MAX(brightest, own);
    }
    return (float)PI / brightest;
}

static float3 scaled(const float color[3], float factor)
{
    return (float3){color[0] * factor, color[1] * factor, color[2] * factor};
}

environment_record environment_describe(const scene *s, const view_settings *settings)
{
    const culet_environment *e = &s->environment.desc;
    bool is_studio = e->surroundings == CULET_SURROUNDINGS_STUDIO;
    bool is_image = e->surroundings == CULET_SURROUNDINGS_IMAGE;
    const environment_map *map = is_studio ? &s->environment.studio : &s->environment.image;
    float unit = is_studio || is_image ? map->unit : 1;
    float intensity = e->intensity != 0 ? e->intensity : 1;
    float lamps = lamp_exposure(s, settings);
    float exposed = intensity * MAX(lamps, LEAST_ENVIRONMENT_EXPOSURE);
    vec3 to_sun = environment_to_sun(s);
    vec3 side = vec3_direction((vec3){to_sun.x, 0, to_sun.z}, (vec3){0});
    double turns = e->rotation / (2 * PI);
    return (environment_record){
        .to_sun = narrow(to_sun),
        .sun = scaled(e->sun, exposed),
        .zenith = scaled(e->zenith, 1),
        .horizon = scaled(e->horizon, 1),
        .ground = scaled(e->ground, 1),
        .sunward = scaled(e->sunward, 1),
        .sunny_side = {(float)side.x, (float)side.z},
        .light_factor = exposed * unit,
        .background_factor = is_studio ? 1 : intensity * unit,
        .background_blur = is_image ? e->background_blur : -1,
        .lamp_exposure = lamps,
        .turn = (float)(turns - floor(turns)),
        .map_start = map->start,
        .map_size = {map->width, map->height},
    };
}

uint32_t environment_flags(const scene *s)
{
    return s->environment.desc.surroundings != CULET_SURROUNDINGS_SKY ? LIT_BY_IMAGE : 0;
}

float exposure_of(const view_settings *settings)
{
    return settings->look.exposure != 0 ? settings->look.exposure : 1;
}
