// The parts of one program, which share its pipelines.
#ifndef TESTS_ENVIRONMENT_CASES_H
#define TESTS_ENVIRONMENT_CASES_H

#include "studio.h"

// The latest shot's linear light. Valid until the next call.
typedef struct light_picture {
    float at[SIZE][SIZE][4];
} light_picture;
const light_picture *read_light(studio *s);

// Each channel is within a share of what is expected.
#define assert_near(found, share, ...) check_near(found, share, __VA_ARGS__, __FILE__, __LINE__)
void check_near(const float found[3], double share, vector expected, const char *file, int line);

void a_picture_is_upright_and_turns(void **state);
void each_level_is_the_integral_of_its_lobe(void **state);
void an_even_picture_hides_a_white_ball(void **state);
void a_small_bright_light_becomes_the_sun(void **state);
void bad_pixels_count_as_black(void **state);
void a_large_picture_is_reduced(void **state);
void bad_environments_change_nothing(void **state);

void real_units_give_the_picture_of_plain_ones(void **state);
void emission_and_shadows_keep_their_light(void **state);
void exposure_ignores_flicker_and_other_worlds(void **state);

#endif
