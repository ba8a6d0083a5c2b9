// Each output in a host's image, against the same picture as culet_view_read() gives it.
#include "common.h"
#include "engine.h"
#include "raster_under_test.h"

#include <culet/culet_pick.h>

#include <math.h>
#include <string.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, CULET_OK)
#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL

enum { WIDTH = 64, HEIGHT = 48, PIXELS = WIDTH * HEIGHT };

typedef union texels {
    float floats[4 * PIXELS];
    uint32_t words[PIXELS];
    uint16_t halves[4 * PIXELS];
    int16_t shorts[4 * PIXELS];
    uint8_t bytes[4 * PIXELS];
} texels;

static const culet_rect inset = {9, 5, 40, 30};
static engine e;
static culet_renderer *r;
static culet_view whole, part; // the second fills the inset, and has moved further away
static texels expected, got;

static int start(void **state)
{
    (void)state;
    engine_start(&e);
    OK(culet_vulkan_renderer_create(&(culet_renderer_desc){.raster = raster_under_test()},
                                    &(culet_vulkan_desc){.host = &e.host}, &r));
    create_wall_and_cubes(r);
    culet_view_desc desc = {.width = WIDTH, .height = HEIGHT, .look.no_shadows = true};
    whole = culet_view_create(r, &desc);
    desc.viewport = inset;
    desc.outputs = 1 << CULET_NORMALS | 1 << CULET_MOTION | 1 << CULET_BASE_COLOR;
    part = culet_view_create(r, &desc);
    OK(culet_render(r, &part, 1));
    OK(culet_view_set_camera(
        r, part,
        &(culet_camera){.position = {3, 2, 9}, .forward = {-0.2, 0, -1}, .far_plane = 99}));
    OK(culet_render(r, (culet_view[]){whole, part}, 2));
    return 0;
}

static culet_vulkan_target target_of(const engine_image *image, culet_output output)
{
    return (culet_vulkan_target){.image = image->image,
                                 .view = image->view,
                                 .format = image->format,
                                 .extent = image->extent,
                                 .final_layout = SOURCE,
                                 .output = output};
}

static void deliver(const culet_view *views, size_t count, culet_output output, VkFormat format)
{
    const VkExtent2D extent = {WIDTH, HEIGHT};
    engine_image image = engine_create_image(&e, format, extent);
    const culet_vulkan_target target = target_of(&image, output);
    OK(culet_vulkan_deliver(r, views, count, &target));
    engine_read(&e, &image, SOURCE, &got, sizeof got);
    engine_destroy_image(&e, &image);
    OK(culet_view_read(r, part, output, &expected, sizeof expected));
    assert_int_equal(atomic_exchange(&e.complaints, 0), 0);
}

static bool is_in_inset(uint32_t pixel)
{
    return pixel % WIDTH - inset.x < inset.width && pixel / WIDTH - inset.y < inset.height;
}

static void depth_and_ids_arrive_bit_for_bit(void **state)
{
    (void)state;
    static texels under;
    const struct {
        culet_output output;
        VkFormat format;
    } cases[] = {{CULET_IDS, VK_FORMAT_R32_UINT},
                 {CULET_DEPTH, VK_FORMAT_R32_SFLOAT},
                 {CULET_RAW_DEPTH, VK_FORMAT_R32_SFLOAT},
                 {CULET_RAW_DEPTH, VK_FORMAT_D32_SFLOAT}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        deliver(&part, 1, cases[i].output, cases[i].format);
        assert_memory_equal(got.words, expected.words, sizeof got.words);
        assert_int_not_equal(got.words[0], got.words[25 * WIDTH + 30]);

        // A later view replaces an earlier one, though what it shows is further away.
        deliver((culet_view[]){whole, part}, 2, cases[i].output, cases[i].format);
        OK(culet_view_read(r, whole, cases[i].output, &under, sizeof under));
        for (uint32_t j = 0; j < PIXELS; j++)
            assert_int_equal(got.words[j], is_in_inset(j) ? expected.words[j] : under.words[j]);
    }
}

static float widen(uint16_t half)
{
    int exponent = half >> 10 & 31, fraction = half & 1023;
    float size =
        exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : ldexpf((float)fraction, -24);
    return half >> 15 ? -size : size;
}

static void assert_near(float value, float wanted, float tolerance)
{
    if (!(fabsf(value - wanted) <= tolerance * fmaxf(1, fabsf(wanted))))
        fail_msg("%g is not %g", value, wanted);
}

// Returns the least value. The image's pixels have `stride` channels, of which the rest are 0.
static float check_floats(culet_output output, VkFormat format, size_t channels, size_t stride)
{
    bool is_half = format == VK_FORMAT_R16G16B16A16_SFLOAT || format == VK_FORMAT_R16G16_SFLOAT;
    float least = 0;
    deliver(&part, 1, output, format);
    for (size_t i = 0; i < PIXELS * stride; i++) {
        size_t channel = i % stride;
        float wanted = channel < channels ? expected.floats[i / stride * channels + channel] : 0;
        if (channel == 3 && output == CULET_LINEAR && !is_in_inset((uint32_t)(i / stride)))
            wanted = 1;
        if (format == VK_FORMAT_R16G16B16A16_SNORM)
            assert_near((float)got.shorts[i] / 32767, wanted, 1e-4F);
        else
            assert_near(is_half ? widen(got.halves[i]) : got.floats[i], wanted,
                        is_half ? 1e-3F : 0);
        least = fminf(least, wanted);
    }
    return least;
}

static void light_arrives_in_floats(void **state)
{
    (void)state;
    check_floats(CULET_LINEAR, VK_FORMAT_R32G32B32A32_SFLOAT, 4, 4);
    check_floats(CULET_LINEAR, VK_FORMAT_R16G16B16A16_SFLOAT, 4, 4);
}

static void normals_and_motion_keep_their_signs(void **state)
{
    (void)state;
    assert_true(check_floats(CULET_NORMALS, VK_FORMAT_R32G32B32A32_SFLOAT, 3, 4) < -0.5F);
    check_floats(CULET_NORMALS, VK_FORMAT_R16G16B16A16_SFLOAT, 3, 4);
    check_floats(CULET_NORMALS, VK_FORMAT_R16G16B16A16_SNORM, 3, 4);
    assert_true(check_floats(CULET_MOTION, VK_FORMAT_R32G32_SFLOAT, 2, 2) < -1);
    check_floats(CULET_MOTION, VK_FORMAT_R16G16_SFLOAT, 2, 2);
}

static void base_color_is_encoded_as_the_format_asks(void **state)
{
    (void)state;
    deliver(&part, 1, CULET_BASE_COLOR, VK_FORMAT_R8G8B8A8_UNORM);
    assert_memory_equal(got.bytes, expected.bytes, sizeof got.bytes);
    assert_int_not_equal(got.words[0], got.words[25 * WIDTH + 30]);
    deliver(&part, 1, CULET_BASE_COLOR, VK_FORMAT_R8G8B8A8_SRGB);
    assert_memory_equal(got.bytes, expected.bytes, sizeof got.bytes);
    deliver(&part, 1, CULET_BASE_COLOR, VK_FORMAT_R32G32B32A32_SFLOAT);
    for (size_t i = 0; i < sizeof got.bytes; i++) {
        float encoded = (float)expected.bytes[i] / 255;
        float linear =
            encoded < 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
        assert_near(got.floats[i], i % 4 == 3 ? encoded : linear, 1e-4F);
    }
}

static void assert_refused(culet_view view, culet_vulkan_target target, culet_result code,
                           const char *words)
{
    assert_int_equal(culet_vulkan_deliver(r, &view, 1, &target), code);
    if (!strstr(culet_last_error(r)->message, words))
        fail_msg("\"%s\" lacks \"%s\"", culet_last_error(r)->message, words);
}

static void what_does_not_suit_is_refused(void **state)
{
    (void)state;
    engine_image image = engine_create_image(&e, VK_FORMAT_R8G8B8A8_UNORM, (VkExtent2D){8, 8});
    const culet_result unsupported = CULET_ERROR_UNSUPPORTED;
    assert_refused(part, target_of(&image, CULET_IDS), unsupported, "R32_UINT");
    assert_refused(part, target_of(&image, CULET_DEPTH), unsupported, "R32_SFLOAT");
    assert_refused(part, target_of(&image, CULET_RAW_DEPTH), unsupported, "or D32_SFLOAT");
    assert_refused(part, target_of(&image, CULET_LINEAR), unsupported, "B10G11R11");
    assert_refused(part, target_of(&image, CULET_NORMALS), unsupported, "SNORM");
    assert_refused(part, target_of(&image, CULET_MOTION), unsupported, "R32G32_SFLOAT");
    assert_refused(whole, target_of(&image, CULET_BASE_COLOR), CULET_ERROR_ARGUMENT, "`outputs`");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    assert_refused(part, target_of(&image, 99), CULET_ERROR_ARGUMENT, "no output 99");
    engine_destroy_image(&e, &image);
}

// The queue is held up by a semaphore that only this thread signals, so a stall would never end.
static void queries_do_not_wait_for_the_queue(void **state)
{
    (void)state;
    engine_image image = engine_create_image(&e, VK_FORMAT_R32_UINT, (VkExtent2D){WIDTH, HEIGHT});
    culet_vulkan_target target = target_of(&image, CULET_IDS);
    target.wait = engine_create_timeline(&e), target.wait_value = 1;
    OK(culet_vulkan_deliver(r, &part, 1, &target));
    const culet_area area = {30, 25, 1, 1};
    culet_readback pick = culet_view_request_pick(r, part, area);
    culet_readback coverage = culet_view_request_coverage(r, part, &area);
    culet_hit hit;
    culet_coverage_list list;
    const culet_result early[] = {culet_readback_take_pick(r, pick, CULET_POLL, &hit),
                                  culet_readback_take_coverage(r, coverage, CULET_POLL, &list)};
    VK(vkSignalSemaphore(
        e.host.device,
        &(VkSemaphoreSignalInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, target.wait, 1}));
    assert_true(early[0] == CULET_NOT_READY && early[1] == CULET_NOT_READY);
    OK(culet_readback_take_pick(r, pick, CULET_WAIT, &hit));
    OK(culet_readback_take_coverage(r, coverage, CULET_WAIT, &list));
    assert_true(list.count == 1 && list.objects[0].id == hit.id);
    vkDestroySemaphore(e.host.device, target.wait, NULL);
    engine_destroy_image(&e, &image);
}

static void nothing_is_left_on_the_device(void **state)
{
    (void)state;
    culet_renderer_destroy(r);
    assert_int_equal(engine_stop(&e), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_and_ids_arrive_bit_for_bit),
        cmocka_unit_test(light_arrives_in_floats),
        cmocka_unit_test(normals_and_motion_keep_their_signs),
        cmocka_unit_test(base_color_is_encoded_as_the_format_asks),
        cmocka_unit_test(what_does_not_suit_is_refused),
        cmocka_unit_test(queries_do_not_wait_for_the_queue),
        cmocka_unit_test(nothing_is_left_on_the_device),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
