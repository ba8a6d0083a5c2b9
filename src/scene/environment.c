#include "scene/environment.h"

#include "scene/scene.h"
#include "scene/sky_lut.h"
#include "scene/studio.h"

culet_environment culet_environment_defaults(void)
{
    return (culet_environment){
        .to_sun = {0.5F, 0.75F, 0.3F},
        .sun = {2.1F, 1.97F, 1.75F},
        .zenith = {0.59F, 0.67F, 0.83F},
        .horizon = {0.9F, 0.91F, 0.93F},
        .ground = {0.5F, 0.47F, 0.43F},
        .sunward = {0.36F, 0.32F, 0.26F},
    };
}

static culet_result store_map(scene *s, const culet_environment_image *image, uint32_t start,
                              environment_map *map)
{
    table *t = &s->tables[TABLE_ENVIRONMENT];
    uint32_t texels = environment_map_texels(image->width, image->height);
    TRY(table_extend(s->gpu, t, start + texels));
    TRY(environment_map_make(s->ctx, image, TABLE_ROW(uint32_t, t, start), map));
    table_mark_range(t, start, texels);
    map->start = start;
    return CULET_OK;
}

static culet_result make_studio(scene *s)
{
    float *pixels =
        memory_resize(s->ctx, NULL, (size_t)STUDIO_WIDTH * STUDIO_HEIGHT, 3 * sizeof *pixels);
    if (!pixels)
        return CULET_ERROR_MEMORY;
    studio_draw(pixels);
    const culet_environment_image image = {pixels, STUDIO_WIDTH, STUDIO_HEIGHT, .no_sun = true};
    culet_result result = store_map(s, &image, 0, &s->environment.studio);
    memory_free(s->ctx, pixels);
    return result;
}

static culet_result check(const scene *s, const culet_environment *e)
{
    vec3 to_sun = vec3_widen(e->to_sun);
    if (!vec3_finite(to_sun) || vec3_length(to_sun) == 0)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "environment: to_sun is zero or not finite");
    if (!all_within(e->sun, 3, 0, BRIGHTEST) || !all_within(e->zenith, 3, 0, BRIGHTEST) ||
        !all_within(e->horizon, 3, 0, BRIGHTEST) || !all_within(e->ground, 3, 0, BRIGHTEST) ||
        !all_within(&e->intensity, 1, 0, BRIGHTEST))
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                    "environment: a colour or the intensity is not between 0 and 1e12");
    if (!all_within(e->sunward, 3, 0, 1) || !all_within(&e->background_blur, 1, 0, 1))
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                    "environment: sunward or background_blur is not between 0 and 1");
    if (!isfinite(e->rotation))
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "environment: rotation is not finite");
    if ((unsigned)e->surroundings > CULET_SURROUNDINGS_IMAGE)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "environment: there are no surroundings %d",
                    (int)e->surroundings);
    if (e->surroundings == CULET_SURROUNDINGS_IMAGE && s->environment.image.width == 0)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                    "environment: there is no image; call culet_set_environment_image()");
    return CULET_OK;
}

culet_result environment_set(scene *s, const culet_environment *e)
{
    TRY(check(s, e));
    if (e->surroundings == CULET_SURROUNDINGS_STUDIO && s->environment.studio.width == 0)
        TRY(make_studio(s));
    s->environment.desc = *e;
    return CULET_OK;
}

culet_result environment_set_image(scene *s, const culet_environment_image *image)
{
    if (image->width == 0 || image->height == 0)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT, "environment: the image has no pixels");
    if (image->width > CULET_MAX_ENVIRONMENT_WIDTH || image->height > CULET_MAX_ENVIRONMENT_HEIGHT)
        return FAIL(s->ctx, CULET_ERROR_LIMIT, "environment: %ux%u is past the limit of %dx%d",
                    image->width, image->height, CULET_MAX_ENVIRONMENT_WIDTH,
                    CULET_MAX_ENVIRONMENT_HEIGHT);
    environment_map *map = &s->environment.image;
    TRY(store_map(s, image, environment_map_texels(STUDIO_WIDTH, STUDIO_HEIGHT), map));
    vec3 to_sun = map->sun.direction, sun = map->sun.illuminance;
    s->environment.desc = (culet_environment){
        .to_sun = {(float)to_sun.x, (float)to_sun.y, (float)to_sun.z},
        .sun = {(float)sun.x, (float)sun.y, (float)sun.z},
        .surroundings = CULET_SURROUNDINGS_IMAGE,
    };
    return CULET_OK;
}

void environment_get_image(const scene *s, float *pixels)
{
    const environment_map *map = &s->environment.image;
    environment_map_read(map, TABLE_ROW(uint32_t, &s->tables[TABLE_ENVIRONMENT], map->start),
                         pixels);
}

culet_result environment_init(scene *s)
{
    s->environment.desc = culet_environment_defaults();
    return sky_lut_init(s);
}

vec3 environment_to_sun(const scene *s)
{
    const culet_environment *e = &s->environment.desc;
    vec3 own = vec3_direction(vec3_widen(e->to_sun), (vec3){0, 1, 0});
    double cosine = cos((double)e->rotation), sine = sin((double)e->rotation);
    return (vec3){own.x * cosine + own.z * sine, own.y, own.z * cosine - own.x * sine};
}
