#include "glass.h"

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(crossing_layers_match_an_independent_sort),
        STUDIO_TEST(ties_go_by_slot_and_then_by_triangle),
        STUDIO_TEST(a_blended_copy_shows_on_its_original),
        STUDIO_TEST(alpha_of_one_is_solid),
        STUDIO_TEST(solid_parts_follow_every_update),
        STUDIO_TEST(solid_parts_keep_their_share_from_afar),
        STUDIO_TEST(thin_glass_tints_all_behind_it),
        STUDIO_TEST(a_volume_absorbs_by_its_scale),
        STUDIO_TEST(a_volume_shifts_by_snells_law),
        STUDIO_TEST(rough_glass_blurs_only_what_is_behind),
        STUDIO_TEST(glass_keeps_a_clear_background_clear),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
