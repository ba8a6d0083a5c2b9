// The compute rasterizer's depth and IDs are the same bits on every device, and the choice of a
// rasterizer follows from the device's properties.
#include "showroom.h"

#include "base/checksum.h"
#include "gpu/raster_choice.h"

#include "shared/camera.h"

#include <inttypes.h>
#include <stdio.h>

enum { WIDTH = 333, HEIGHT = 187, BYTES = 4 * WIDTH * HEIGHT, CAMERAS = 8 };

// Users check datasets against these pictures. To change them is to break that promise.
static const struct {
    uint64_t depth, raw_depth, ids;
} pinned[] = {
    {0x22E1CD2B59133B0C, 0xDE20BA471515F796, 0xD515F91A839B8F34},
    {0x79F7E2C8112D7457, 0xD372B386B128D013, 0x2CB9494E96B58A71},
    {0x2A22B7493053A0BF, 0x008C2CEED533FC52, 0x24E89ECAA6011395},
};

static void depth_and_ids_have_the_pinned_hashes(void **state)
{
    (void)state;
    bool are_all_same = true;
    for (size_t seed = 0; seed < sizeof pinned / sizeof *pinned; seed++) {
        fixture *f = fixture_open((culet_renderer_desc){.raster = CULET_RASTER_COMPUTE});
        showroom_fill(f, seed);
        dice d = {~seed};
        culet_view view = add_view(
            f, &(culet_view_desc){.width = WIDTH, .height = HEIGHT, .look.no_shadows = true});
        uint64_t sums[3][CAMERAS];
        for (int i = 0; i < CAMERAS; i++) {
            culet_camera camera = showroom_camera(&d);
            assert_ok(f, culet_view_set_camera(f->renderer, view, &camera));
            assert_ok(f, culet_render(f->renderer, &view, 1));
            picture p = picture_read(f, view, WIDTH, HEIGHT);
            sums[0][i] = checksum(p.depth, BYTES);
            sums[1][i] = checksum(p.raw_depth, BYTES);
            sums[2][i] = checksum(p.ids, BYTES);
            picture_free(&p);
        }
        uint64_t depth = checksum(sums[0], sizeof sums[0]);
        uint64_t raw_depth = checksum(sums[1], sizeof sums[1]);
        uint64_t ids = checksum(sums[2], sizeof sums[2]);
        print_message("{0x%016" PRIX64 ", 0x%016" PRIX64 ", 0x%016" PRIX64 "},\n", depth, raw_depth,
                      ids);
        are_all_same &= depth == pinned[seed].depth && raw_depth == pinned[seed].raw_depth &&
                        ids == pinned[seed].ids;
        fixture_close(f);
    }
    assert_true(are_all_same);
}

static void reciprocals_are_within_one_unit_in_the_last_place(void **state)
{
    (void)state;
    for (uint32_t bits = asuint(1); bits < asuint(2); bits++)
        if (asuint(reciprocal(asfloat(bits))) - asuint(1 / asfloat(bits)) + 1 > 2)
            fail_msg("the reciprocal of %a is %a", asfloat(bits), reciprocal(asfloat(bits)));
    for (int exponent = -100; exponent <= 100; exponent++)
        assert_true(reciprocal(ldexpf(-1, exponent)) == ldexpf(-1, -exponent));
}

static void auto_takes_compute_on_data_centre_cards(void **state)
{
    (void)state;
    enum { NVIDIA = 0x10DE, AMD = 0x1002 };
    const struct {
        const char *name;
        uint32_t vendor;
        bool is_compute;
    } cards[] = {
        {"NVIDIA H200", NVIDIA, true},
        {"NVIDIA H100 80GB HBM3", NVIDIA, true},
        {"NVIDIA A100-SXM4-40GB", NVIDIA, true},
        {"NVIDIA GH200 480GB", NVIDIA, true},
        {"NVIDIA RTX A1000", NVIDIA, false},
        {"NVIDIA RTX A3000 Laptop GPU", NVIDIA, false},
        {"NVIDIA L40S", NVIDIA, false},
        {"NVIDIA GeForce RTX 4090", NVIDIA, false},
        {"Radeon H100", AMD, false},
    };
    for (size_t i = 0; i < sizeof cards / sizeof *cards; i++) {
        culet_device_info info = {.hardware_raster = true, .compute_raster = true};
        snprintf(info.name, sizeof info.name, "%s", cards[i].name);
        assert_int_equal(raster_for_device(&info, cards[i].vendor) == CULET_RASTER_COMPUTE,
                         cards[i].is_compute);
        info.compute_raster = false;
        assert_int_equal(raster_for_device(&info, cards[i].vendor), CULET_RASTER_HARDWARE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_and_ids_have_the_pinned_hashes),
        cmocka_unit_test(reciprocals_are_within_one_unit_in_the_last_place),
        cmocka_unit_test(auto_takes_compute_on_data_centre_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
