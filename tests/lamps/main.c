#include "lamps.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(culled_lights_give_what_all_lights_do),
        STUDIO_TEST(lights_out_of_range_change_nothing),
        STUDIO_TEST(translucent_surfaces_get_their_lights),
        STUDIO_TEST(lamp_shadows_are_those_of_rays),
        STUDIO_TEST(grazing_lamplight_leaves_no_acne),
        STUDIO_TEST(no_lamplight_leaves_a_closed_box),
        STUDIO_TEST(lamp_shadows_follow_every_change),
        STUDIO_TEST(the_nearest_lights_have_shadows),
        STUDIO_TEST(batches_and_worlds_are_lit_as_views_alone),
        STUDIO_TEST(a_thin_leg_casts_from_its_foot),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
