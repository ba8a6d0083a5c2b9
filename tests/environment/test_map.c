// A capture holds a map's finest level alone, and must get all the others back from it.
#include "scene/environment_map.h"

#include "dice.h"

#include <cmocka.h>
#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 48, FLOATS = 3 * WIDTH * HEIGHT };

static void the_finest_level_makes_the_same_map_again(void **state)
{
    (void)state;
    static float pixels[FLOATS];
    // Two lie on either side of rounding up to a power of 2.
    const float peaks[] = {511.4F, 511.6F, 1e13F, 1e-15F};
    const size_t count = environment_map_texels(WIDTH, HEIGHT);
    context ctx = context_make((culet_allocator){0}, (culet_logger){0});
    uint32_t *texels = calloc(2 * count, sizeof *texels);
    assert_non_null(texels);
    dice d = {3};
    for (size_t i = 0; i < COUNT_OF(peaks); i++) {
        for (int k = 0; k < FLOATS; k++)
            pixels[k] = (float)(peaks[i] * log_between(&d, 1e-14, i == 2 ? 1e-6 : 0.5));
        pixels[FLOATS / 2] = peaks[i];
        culet_environment_image image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
        environment_map first, second;
        assert_int_equal(environment_map_make(&ctx, &image, texels, &first), CULET_OK);
        assert_true((first.sun.illuminance.x > 0) == (i == 2));
        environment_map_read(&first, texels, pixels);
        image.no_sun = true;
        assert_int_equal(environment_map_make(&ctx, &image, texels + count, &second), CULET_OK);
        assert_true(first.unit == second.unit);
        assert_memory_equal(texels, texels + count, count * sizeof *texels);
    }
    free(texels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_finest_level_makes_the_same_map_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
