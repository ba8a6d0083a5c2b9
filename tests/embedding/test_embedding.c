// Culet on the device of the examples' engine. After each test, validation must have been silent,
// and Culet must have locked the queue for each use and never have waited for it to be idle.
#include "common.h"
#include "materials.h"
#include "rock.h"
#include "source.h"
#include "spy.h"

#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, CULET_OK)
#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL

enum { WIDTH = 96, HEIGHT = 64, PIXELS = WIDTH * HEIGHT, BYTES = 4 * PIXELS };

static const VkExtent2D extent = {WIDTH, HEIGHT};
static const culet_view_desc plain_view = {
    .width = WIDTH, .height = HEIGHT, .look.no_shadows = true};
static engine e;
static const culet_vulkan_desc hosted = {.get_instance_proc_addr = spy_get_proc, .host = &e.host};
static culet_renderer *r;
static culet_instance wall;

static int start(void **state)
{
    (void)state;
    engine_start(&e);
    e.host.lock_queue = spy_lock;
    e.host.unlock_queue = spy_unlock;
    // What the host draws is compared with what Culet draws in the same way.
    OK(culet_vulkan_renderer_create(&(culet_renderer_desc){.raster = CULET_RASTER_HARDWARE},
                                    &hosted, &r));
    print_message("on %s\n", culet_renderer_device(r)->name);
    wall = create_wall_and_cubes(r);
    return 0;
}

static int check_manners(void **state)
{
    (void)state;
    assert_int_equal(atomic_exchange(&e.complaints, 0), 0);
    assert_int_equal(spied.idle_waits, 0);
    assert_int_equal(spied.unlocked_submits, 0);
    assert_int_equal(spied.locks, spied.submits);
    assert_int_equal(spied.unlocks, spied.submits);
    return 0;
}

static culet_view render_new_view(const culet_view_desc *desc, uint8_t colors[BYTES])
{
    culet_view view = culet_view_create(r, desc);
    OK(culet_render(r, &view, 1));
    OK(culet_view_read(r, view, CULET_RGBA8, colors, BYTES));
    return view;
}

static culet_vulkan_target target_of(const engine_image *image)
{
    return (culet_vulkan_target){.image = image->image,
                                 .view = image->view,
                                 .format = image->format,
                                 .extent = image->extent,
                                 .final_layout = SOURCE};
}

static void deliver_and_read(culet_view view, VkFormat format, void *pixels, size_t bytes)
{
    engine_image image = engine_create_image(&e, format, extent);
    culet_vulkan_target target = target_of(&image);
    OK(culet_vulkan_deliver(r, &view, 1, &target));
    engine_read(&e, &image, SOURCE, pixels, bytes);
    engine_destroy_image(&e, &image);
}

static long encode_srgb(double linear)
{
    return lround(255 *
                  (linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
}

static void each_format_gets_the_colors_that_are_read(void **state)
{
    (void)state;
    static uint8_t expected[BYTES], got[BYTES];
    culet_view view = render_new_view(&plain_view, expected);
    assert_memory_not_equal(expected, &expected[BYTES / 2 + 2 * WIDTH], 4); // sky and wall

    deliver_and_read(view, VK_FORMAT_R8G8B8A8_UNORM, got, BYTES);
    assert_memory_equal(got, expected, BYTES);
    deliver_and_read(view, VK_FORMAT_R8G8B8A8_SRGB, got, BYTES);
    assert_memory_equal(got, expected, BYTES);
    deliver_and_read(view, VK_FORMAT_B8G8R8A8_SRGB, got, BYTES);
    for (size_t i = 0; i < BYTES; i++)
        assert_int_equal(got[i % 2 ? i : i ^ 2], expected[i]);
}

static void a_float_target_gets_light_above_1(void **state)
{
    (void)state;
    static uint8_t colors[BYTES];
    static float dim[BYTES], bright[BYTES], read[BYTES];
    culet_view_desc desc = plain_view;
    desc.look.no_tone_mapping = true;
    deliver_and_read(render_new_view(&desc, colors), VK_FORMAT_R32G32B32A32_SFLOAT, dim,
                     sizeof dim);
    bool has_finer_steps = false;
    for (size_t i = 0; i < BYTES; i++) {
        assert_true(labs(encode_srgb(fminf(dim[i], 1)) - colors[i]) <= 1);
        has_finer_steps |= i >= 4 && colors[i] == colors[i - 4] && dim[i] != dim[i - 4];
    }
    assert_true(has_finer_steps);

    desc = plain_view;
    desc.look.exposure = 64;
    culet_view view = render_new_view(&desc, colors);
    deliver_and_read(view, VK_FORMAT_R32G32B32A32_SFLOAT, bright, sizeof bright);
    for (size_t i = 0; i < BYTES; i++)
        assert_true(i % 4 == 3 ? bright[i] == 1 : bright[i] > 1 && bright[i] == 64 * dim[i]);
    OK(culet_view_read(r, view, CULET_LINEAR, read, sizeof read));
    assert_memory_equal(read, bright, sizeof read);
}

static void alpha_is_premultiplied_in_linear_light(void **state)
{
    (void)state;
    static uint8_t straight[BYTES];
    static float linear[BYTES];
    culet_view_desc desc = plain_view;
    desc.look = (culet_look){.plain_background = true, .background = {0.8f, 0.4f, 0, 0.5f}};
    desc.no_scene = true;
    deliver_and_read(render_new_view(&desc, straight), VK_FORMAT_R32G32B32A32_SFLOAT, linear,
                     sizeof linear);
    const float expected[] = {0.4f, 0.2f, 0, 0.5f};
    for (int i = 0; i < 4; i++)
        assert_float_equal(linear[i], expected[i], 0.01);
}

static void the_layout_says_whether_the_rest_is_kept(void **state)
{
    (void)state;
    static uint8_t whole[BYTES], part[BYTES], got[BYTES];
    culet_view_desc desc = plain_view;
    desc.viewport = (culet_rect){40, 10, 30, 20};
    culet_view under = render_new_view(&plain_view, whole), over = render_new_view(&desc, part);
    engine_image image = engine_create_image(&e, VK_FORMAT_R8G8B8A8_UNORM, extent);
    for (int keeps = 0; keeps < 2; keeps++) {
        culet_vulkan_target target = target_of(&image);
        target.final_layout = VK_IMAGE_LAYOUT_GENERAL;
        OK(culet_vulkan_deliver(r, &under, 1, &target));
        target.layout = keeps ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_UNDEFINED;
        target.final_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
        OK(culet_vulkan_deliver(r, &over, 1, &target));
        engine_read(&e, &image, target.final_layout, got, BYTES);
        for (size_t i = 0; i < BYTES; i += 4) {
            const uint8_t black[] = {0, 0, 0, 255}, *rest = keeps ? &whole[i] : black;
            assert_memory_equal(&got[i], part[i + 3] ? &part[i] : rest, 4);
        }
    }
    engine_destroy_image(&e, &image);
}

static uint64_t value_of(VkSemaphore timeline)
{
    uint64_t value;
    VK(vkGetSemaphoreCounterValue(e.host.device, timeline, &value));
    return value;
}

static void delivery_waits_and_signals(void **state)
{
    (void)state;
    static uint8_t expected[BYTES], got[BYTES];
    culet_view view = render_new_view(&plain_view, expected);
    engine_image image = engine_create_image(&e, VK_FORMAT_R8G8B8A8_UNORM, extent);
    culet_vulkan_target target = target_of(&image);
    target.wait = engine_create_timeline(&e), target.wait_value = 5;
    target.signal = engine_create_timeline(&e), target.signal_value = 9;
    OK(culet_vulkan_deliver(r, &view, 1, &target));

    uint64_t latest;
    VkSemaphore timeline = culet_vulkan_timeline(r, &latest);
    const VkSemaphoreWaitInfo done = {
        VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, NULL, 0, 1, &timeline, &latest};
    VkResult early = vkWaitSemaphores(e.host.device, &done, 100000000);
    uint64_t early_value = value_of(target.signal);
    VK(vkSignalSemaphore(
        e.host.device,
        &(VkSemaphoreSignalInfo){VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, target.wait, 5}));
    assert_int_equal(early, VK_TIMEOUT);
    assert_int_equal(early_value, 0);

    // The renderer's timeline alone says when what was lent may go.
    engine_wait(&e, timeline, latest);
    assert_int_equal(value_of(target.signal), 9);
    vkDestroySemaphore(e.host.device, target.wait, NULL);
    vkDestroySemaphore(e.host.device, target.signal, NULL);
    engine_read(&e, &image, SOURCE, got, BYTES);
    assert_memory_equal(got, expected, BYTES);
    engine_destroy_image(&e, &image);
}

static void bad_targets_are_refused(void **state)
{
    (void)state;
    engine_image image = engine_create_image(&e, VK_FORMAT_R8G8B8A8_UNORM, extent);
    culet_vulkan_target target = target_of(&image);
    int submits = spied.submits;
    assert_int_equal(culet_vulkan_deliver(r, NULL, 0, NULL), CULET_ERROR_ARGUMENT);
    assert_int_equal(culet_vulkan_deliver(r, &(culet_view){0}, 1, &target), CULET_ERROR_HANDLE);
    const VkFormat formats[] = {VK_FORMAT_UNDEFINED, VK_FORMAT_D32_SFLOAT, VK_FORMAT_R8G8B8A8_UINT};
    for (size_t i = 0; i < 3; i++) {
        target.format = formats[i];
        assert_int_equal(culet_vulkan_deliver(r, NULL, 0, &target), CULET_ERROR_UNSUPPORTED);
    }
    target = target_of(&image);
    target.final_layout = VK_IMAGE_LAYOUT_UNDEFINED;
    assert_int_equal(culet_vulkan_deliver(r, NULL, 0, &target), CULET_ERROR_ARGUMENT);
    assert_int_equal(spied.submits, submits);
    engine_destroy_image(&e, &image);
}

// Of a struct of features that was all zeros.
static size_t count_set(const void *features, size_t bytes)
{
    size_t count = 0;
    for (size_t i = 0; i < bytes; i++)
        count += ((const uint8_t *)features)[i] != 0;
    return count;
}

static void all_missing_features_are_named(void **state)
{
    (void)state;
    static VkPhysicalDeviceFeatures core;
    static VkPhysicalDeviceVulkan12Features v12;
    static VkPhysicalDeviceVulkan13Features v13;
    culet_host_device host = e.host;
    host.features = &core, host.features12 = &v12, host.features13 = &v13;
    culet_error error;
    culet_renderer *other;
    culet_renderer_desc desc = {.error = &error};
    const culet_vulkan_desc vulkan = {.host = &host};
    assert_int_equal(culet_vulkan_renderer_create(&desc, &vulkan, &other), CULET_ERROR_UNSUPPORTED);
    assert_null(other);
    const char *names = strstr(error.message, "geometryShader");
    assert_non_null(names);
    assert_string_equal(strrchr(names, ' '), " synchronization2");
    size_t named = 0;
    for (; names; names = strchr(names + 1, ','))
        named++;

    culet_vulkan_request_features(NULL, NULL, &core, &v12, &v13);
    assert_int_equal(named, count_set(&core, sizeof core) + count_set(&v12, sizeof v12) +
                                count_set(&v13, sizeof v13));

    // Those are enough for a renderer, but not for a drawer.
    OK(culet_vulkan_renderer_create(&desc, &vulkan, &other));
    assert_int_equal(culet_vulkan_set_drawer(other, culet_view_create(other, &plain_view),
                                             &(culet_vulkan_drawer){engine_draw, NULL}),
                     CULET_ERROR_UNSUPPORTED);
    assert_int_equal(culet_renderer_device(other)->raster, CULET_RASTER_HARDWARE);
    culet_renderer_destroy(other);

    desc.raster = CULET_RASTER_COMPUTE;
    assert_int_equal(culet_vulkan_renderer_create(&desc, &vulkan, &other), CULET_ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "shaderBufferInt64Atomics"));

    // With those in the place of geometry shaders, there is the other rasterizer alone.
    core.geometryShader = VK_FALSE;
    core.shaderInt64 = v12.shaderBufferInt64Atomics = VK_TRUE;
    desc.raster = CULET_RASTER_AUTO;
    OK(culet_vulkan_renderer_create(&desc, &vulkan, &other));
    assert_int_equal(culet_renderer_device(other)->raster, CULET_RASTER_COMPUTE);
    culet_renderer_destroy(other);
    desc.raster = CULET_RASTER_HARDWARE;
    assert_int_equal(culet_vulkan_renderer_create(&desc, &vulkan, &other), CULET_ERROR_UNSUPPORTED);
    assert_non_null(strstr(error.message, "geometryShader"));
}

// Compares the first view, which the host draws, with the second, which draws everything.
static culet_counts compare_frame(const culet_view views[2], const materials *m)
{
    static float hosts[PIXELS], culets[PIXELS];
    static uint8_t colors[PIXELS][4];
    OK(culet_render(r, views, 2));
    OK(culet_view_read(r, views[0], CULET_RAW_DEPTH, hosts, BYTES));
    OK(culet_view_read(r, views[1], CULET_RAW_DEPTH, culets, BYTES));
    assert_memory_equal(hosts, culets, BYTES);
    engine_read(&e, &m->image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, colors, BYTES);
    for (size_t i = 0; i < PIXELS; i++)
        assert_int_equal(colors[i][3] != 0, culets[i] > 0);
    culet_stats stats;
    OK(culet_view_stats(r, views[0], 0, CULET_WAIT, &stats));
    return stats.counts;
}

static void the_host_draws_culets_depth(void **state)
{
    (void)state;
    const culet_camera cameras[] = {
        {.position = {0.3, 0.1, 0}},
        {.position = {1.1, 0.7, 0.3}, .forward = {-0.1, -0.05, -1}, .far_plane = 77},
        {.forward = {0.07, 0.03, -1}, .ortho_height = 13, .far_plane = 61},
    };
    materials m = engine_create_materials(&e, extent);
    culet_view_desc reference = plain_view;
    reference.mode = CULET_MODE_NONE;
    culet_view views[] = {culet_view_create(r, &plain_view), culet_view_create(r, &reference)};
    OK(culet_vulkan_set_drawer(r, views[0], &(culet_vulkan_drawer){engine_draw, &m}));
    for (size_t i = 0; i < sizeof cameras / sizeof *cameras; i++) {
        OK(culet_view_set_camera(r, views[0], &cameras[i]));
        OK(culet_view_set_camera(r, views[1], &cameras[i]));
        uint32_t post_visible = 0, post_occluded = 0;
        for (int frame = 0; frame < 4; frame++) {
            move_wall(r, wall, 2.3 * frame - 3);
            culet_counts counts = compare_frame(views, &m);
            post_visible += counts.post_visible;
            post_occluded += counts.post_occluded;
        }
        assert_true(post_visible > 0);
        assert_true(post_occluded > 0);
    }

    static uint8_t given_back[BYTES], expected[BYTES];
    assert_int_not_equal(culet_view_read(r, views[0], CULET_RGBA8, given_back, BYTES), CULET_OK);
    OK(culet_vulkan_set_drawer(r, views[0], NULL));
    OK(culet_render(r, views, 2));
    OK(culet_view_read(r, views[0], CULET_RGBA8, given_back, BYTES));
    OK(culet_view_read(r, views[1], CULET_RGBA8, expected, BYTES));
    assert_memory_equal(given_back, expected, BYTES);
    engine_destroy_materials(&e, &m);
}

static void the_host_draws_whole_levels_of_a_hierarchy(void **state)
{
    (void)state;
    materials m = engine_create_materials(&e, extent);
    rock stone = rock_create(16);
    culet_mesh mesh = culet_mesh_create(r, &stone.plain);
    culet_instance own =
        culet_instance_create(r, &(culet_instance_desc){.mesh = mesh, .position = {0, 0, -4}});
    culet_view_desc desc = plain_view;
    desc.camera.far_plane = 4; // short of all else
    culet_view view = culet_view_create(r, &desc);
    OK(culet_vulkan_set_drawer(r, view, &(culet_vulkan_drawer){engine_draw, &m}));
    static float depths[3][PIXELS];
    culet_stats stats[3];
    for (int i = 0; i < 3; i++) {
        desc.lod_pixels = i == 2 ? 2 : 0;
        OK(culet_view_update(r, view, &desc));
        OK(culet_render(r, &view, 1));
        OK(culet_view_read(r, view, CULET_RAW_DEPTH, depths[i], BYTES));
        OK(culet_view_stats(r, view, 0, CULET_WAIT, &stats[i]));
        OK(culet_mesh_update(r, mesh, &stone.paged));
    }
    for (size_t i = 0; i < PIXELS; i++)
        assert_true(fabsf(depths[0][i] - depths[1][i]) < 1e-5F);
    assert_true(depths[2][PIXELS / 2 + WIDTH / 2] > 0 &&
                2 * stats[2].triangles < stats[1].triangles);

    source disk;
    const culet_mesh_desc streamed = source_open(&disk, stone.paged.hierarchy);
    OK(culet_mesh_update(r, mesh, &streamed));
    assert_int_equal(culet_render(r, &view, 1), CULET_ERROR_ARGUMENT);
    OK(culet_view_destroy(r, view));
    OK(culet_instance_destroy(r, own));
    OK(culet_mesh_destroy(r, mesh));
    rock_destroy(&stone);
    engine_destroy_materials(&e, &m);
}

typedef struct job {
    double wall_x;
    culet_result result;
    uint32_t ids[PIXELS];
} job;

static void *render_alone(void *argument)
{
    job *j = argument;
    culet_renderer *own;
    j->result = culet_vulkan_renderer_create(NULL, &hosted, &own);
    if (j->result != CULET_OK)
        return NULL;
    culet_instance own_wall = create_wall_and_cubes(own);
    culet_view view = culet_view_create(own, &plain_view);
    for (int left = 8; left >= 0 && j->result == CULET_OK; left--) {
        move_wall(own, own_wall, j->wall_x + left);
        j->result = culet_render(own, &view, 1);
    }
    if (j->result == CULET_OK)
        j->result = culet_view_read(own, view, CULET_IDS, j->ids, BYTES);
    culet_renderer_destroy(own);
    return NULL;
}

static void two_threads_share_the_queue(void **state)
{
    (void)state;
    static job jobs[2] = {{.wall_x = -3}, {.wall_x = 2}};
    static uint32_t expected[PIXELS];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, render_alone, &jobs[i]), 0);
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    culet_view view = culet_view_create(r, &plain_view);
    for (int i = 0; i < 2; i++) {
        OK(jobs[i].result);
        move_wall(r, wall, jobs[i].wall_x);
        OK(culet_render(r, &view, 1));
        OK(culet_view_read(r, view, CULET_IDS, expected, BYTES));
        assert_memory_equal(jobs[i].ids, expected, BYTES);
    }
    assert_memory_not_equal(jobs[0].ids, jobs[1].ids, BYTES);
}

// The validation layer reports whatever is left on the device when that is destroyed.
static void nothing_is_left_on_the_device(void **state)
{
    (void)state;
    culet_renderer_destroy(r);
    assert_true(spied.submits > 0);
    assert_int_equal(engine_stop(&e), 0);
}

#define TEST(name) cmocka_unit_test_teardown(name, check_manners)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_format_gets_the_colors_that_are_read),
        TEST(a_float_target_gets_light_above_1),
        TEST(alpha_is_premultiplied_in_linear_light),
        TEST(the_layout_says_whether_the_rest_is_kept),
        TEST(delivery_waits_and_signals),
        TEST(bad_targets_are_refused),
        TEST(all_missing_features_are_named),
        TEST(the_host_draws_culets_depth),
        TEST(the_host_draws_whole_levels_of_a_hierarchy),
        TEST(two_threads_share_the_queue),
        TEST(nothing_is_left_on_the_device),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
