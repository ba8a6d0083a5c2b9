// The tests of translucent surfaces, which are one program so that they share pipelines.
#ifndef TESTS_GLASS_H
#define TESTS_GLASS_H

#include "studio.h"

#include <string.h>

static const vector RED = {0.9, 0.1, 0.05}, GREEN = {0.1, 0.7, 0.2}, BLUE = {0, 0.2, 1};

static inline culet_material_desc blended(vector color, double alpha)
{
    culet_material_desc material = unlit(color);
    material.base_color[3] = (float)alpha;
    material.alpha_mode = CULET_ALPHA_BLEND;
    return material;
}

static inline culet_transform at_z(double z)
{
    return placed(times(FORWARDS, z), 1);
}

// order.c
void crossing_layers_match_an_independent_sort(void **state);
void ties_go_by_slot_and_then_by_triangle(void **state);
void a_blended_copy_shows_on_its_original(void **state);

// solid_parts.c
void alpha_of_one_is_solid(void **state);
void solid_parts_follow_every_update(void **state);
void solid_parts_keep_their_share_from_afar(void **state);

// transmission.c
void thin_glass_tints_all_behind_it(void **state);
void a_volume_absorbs_by_its_scale(void **state);
void a_volume_shifts_by_snells_law(void **state);
void rough_glass_blurs_only_what_is_behind(void **state);
void glass_keeps_a_clear_background_clear(void **state);

#endif
