// The tests of this folder are one program, so that they share their pipelines.
#ifndef TESTS_LAMPS_H
#define TESTS_LAMPS_H

#include "dice.h"
#include "studio.h"

void culled_lights_give_what_all_lights_do(void **state);
void lights_out_of_range_change_nothing(void **state);
void translucent_surfaces_get_their_lights(void **state);

void lamp_shadows_are_those_of_rays(void **state);
void grazing_lamplight_leaves_no_acne(void **state);
void no_lamplight_leaves_a_closed_box(void **state);
void lamp_shadows_follow_every_change(void **state);
void the_nearest_lights_have_shadows(void **state);
void batches_and_worlds_are_lit_as_views_alone(void **state);
void a_thin_leg_casts_from_its_foot(void **state);

static inline culet_material_desc chalk(void)
{
    return surface(grey(0.8), 0,
                   0.5); // any rougher, and models of masking differ at grazing angles
}

static inline culet_transform floor_at(vector center, double half_size)
{
    float k = (float)half_size;
    return (culet_transform){{center.x, center.y, center.z}, {k, 0, 0, 0, 0, -k, 0, k, 0}};
}

static inline vector within_box(dice *d, vector low, vector high)
{
    double x = between(d, low.x, high.x);
    double y = between(d, low.y, high.y);
    return (vector){x, y, between(d, low.z, high.z)};
}

// It shines downwards, if it is made a spot. Its brightness takes no part in exposure.
static inline culet_light_desc lamp_at(vector position, double intensity, double range)
{
    culet_light_desc desc = {
        .direction = {0, -1, 0}, .range = (float)range, .outer_angle = 1, .exposed_for = 1};
    store_doubles(desc.position, position);
    store_floats(desc.color, grey(intensity));
    return desc;
}

#endif
