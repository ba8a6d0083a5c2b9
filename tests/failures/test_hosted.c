// Fails each call in turn in what the script leaves out: a host's device, its images and pipelines,
// replacing a shader, and restoring a capture.
#include "saboteur.h"

#include "bundled_vulkan.h"
#include "engine.h"
#include "shader_code.h"

#include <culet/culet_diagnostics.h>

#include <string.h>

enum { SIDE = 8, BYTES = 4 * SIDE * SIDE };

#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL

static engine e;
static fixture f;
static culet_error creation;
static culet_view view;
static engine_image image;
static culet_output delivered;
static culet_capture *capture;
static uint8_t expected[BYTES];

static culet_result create(void)
{
    culet_vulkan_desc vulkan = *saboteur_vulkan();
    vulkan.host = &e.host;
    const culet_renderer_desc desc = {.allocator = saboteur_allocator(), .error = &creation};
    return culet_vulkan_renderer_create(&desc, &vulkan, &f.renderer);
}

static void destroy(void)
{
    culet_renderer_destroy(f.renderer);
    f.renderer = NULL;
}

static culet_result render(void)
{
    return culet_render(f.renderer, &view, 1);
}

static void assert_next_frame_is_right(void)
{
    uint8_t colors[BYTES];
    assert_ok(&f, render());
    assert_ok(&f, culet_view_read(f.renderer, view, CULET_RGBA8, colors, BYTES));
    assert_memory_equal(colors, expected, BYTES);
}

static void fail_in_turn(culet_result (*call)(void), void (*after_failure)(void))
{
    saboteur_forget();
    for (uint32_t failures = 0;; failures++) {
        saboteur_arm();
        culet_result result = call();
        sabotage done = saboteur_disarm();
        if (!done.call) {
            assert_int_equal(result, CULET_OK);
            assert_true(failures > 0);
            print_message("%u calls failed\n", failures);
            return;
        }
        assert_int_equal(result, done.expected);
        const culet_error *error = f.renderer ? culet_last_error(f.renderer) : &creation;
        assert_non_null(strstr(error->message, "memory"));
        if (after_failure)
            after_failure();
    }
}

static int start(void **state)
{
    (void)state;
    static const float corners[] = {-1, -1, -3, 1, -1, -3, 0, 1, -3};
    use_bundled_vulkan();
    engine_start(&e);
    image = engine_create_image(&e, VK_FORMAT_R8G8B8A8_UNORM, (VkExtent2D){SIDE, SIDE});
    delivered = CULET_RGBA8;
    fail_in_turn(create, NULL);
    culet_mesh mesh =
        culet_mesh_create(f.renderer, &(culet_mesh_desc){.positions = corners, .vertex_count = 3});
    culet_instance_create(f.renderer, &(culet_instance_desc){.mesh = mesh});
    view = culet_view_create(
        f.renderer, &(culet_view_desc){.width = SIDE, .height = SIDE, .look.no_shadows = true});
    assert_ok(&f, render());
    assert_ok(&f, culet_view_read(f.renderer, view, CULET_RGBA8, expected, BYTES));
    return 0;
}

static int finish(void **state)
{
    (void)state;
    destroy();
    culet_capture_destroy(capture);
    capture = NULL;
    engine_destroy_image(&e, &image);
    assert_int_equal(engine_stop(&e), 0);
    assert_int_equal(saboteur_holdings().host_blocks, 0);
    assert_int_equal(saboteur_holdings().objects, 0);
    return 0;
}

static culet_result deliver(void)
{
    const culet_vulkan_target target = {.image = image.image,
                                        .view = image.view,
                                        .format = image.format,
                                        .extent = image.extent,
                                        .final_layout = SOURCE,
                                        .output = delivered};
    return culet_vulkan_deliver(f.renderer, &view, 1, &target);
}

static culet_result replace_shader(void)
{
    return culet_vulkan_replace_shader(f.renderer, "raster", shader_raster.words,
                                       shader_raster.bytes);
}

static void clear_depth(void *user, const culet_vulkan_draws *draws)
{
    (void)user;
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = draws->extent,
                                  .layerCount = 1,
                                  .pDepthAttachment = &draws->depth};
    vkCmdBeginRendering(draws->command_buffer, &info);
    vkCmdEndRendering(draws->command_buffer);
}

static void a_hosts_calls_can_be_tried_again(void **state)
{
    (void)state;
    uint8_t colors[BYTES];
    fail_in_turn(deliver, assert_next_frame_is_right);
    engine_read(&e, &image, SOURCE, colors, BYTES);
    assert_memory_equal(colors, expected, BYTES);

    fail_in_turn(replace_shader, assert_next_frame_is_right);
    assert_next_frame_is_right();

    assert_ok(&f,
              culet_vulkan_set_drawer(f.renderer, view, &(culet_vulkan_drawer){clear_depth, NULL}));
    fail_in_turn(render, NULL);
    assert_ok(&f, culet_vulkan_set_drawer(f.renderer, view, NULL));
    assert_next_frame_is_right();
}

static void a_delivery_of_depth_can_be_tried_again(void **state)
{
    (void)state;
    float depths[SIDE * SIDE], read[SIDE * SIDE];
    engine_destroy_image(&e, &image);
    image = engine_create_image(&e, VK_FORMAT_R32_SFLOAT, (VkExtent2D){SIDE, SIDE});
    delivered = CULET_RAW_DEPTH;
    fail_in_turn(deliver, assert_next_frame_is_right);
    engine_read(&e, &image, SOURCE, depths, sizeof depths);
    assert_ok(&f, culet_view_read(f.renderer, view, delivered, read, sizeof read));
    assert_memory_equal(depths, read, sizeof read);
}

static culet_result restore(void)
{
    return culet_capture_restore(capture, f.renderer, &view);
}

// A failed restore may leave a part of the scene, so each takes a new renderer.
static void renew(void)
{
    destroy();
    assert_int_equal(create(), CULET_OK);
}

static void a_failed_restore_leaks_nothing(void **state)
{
    (void)state;
    assert_ok(&f, culet_view_capture_next(f.renderer, view));
    assert_ok(&f, render());
    assert_ok(&f, culet_view_take_capture(f.renderer, view, CULET_WAIT, &capture));
    renew();
    fail_in_turn(restore, renew);
    assert_next_frame_is_right();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_hosts_calls_can_be_tried_again, start, finish),
        cmocka_unit_test_setup_teardown(a_delivery_of_depth_can_be_tried_again, start, finish),
        cmocka_unit_test_setup_teardown(a_failed_restore_leaks_nothing, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
