// Each picture of a batch is that of its camera alone.
#include "showroom.h"

#include "renderer/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OUTPUTS = CULET_LINEAR + 1, ALL_OUTPUTS = (1 << OUTPUTS) - 1, CAMERAS = 7 };

static culet_batch add_batch(fixture *f, const culet_batch_desc *desc)
{
    culet_batch batch = culet_batch_create(f->renderer, desc);
    if (CULET_IS_NULL(batch))
        fail_msg("%s", culet_last_error(f->renderer)->message);
    return batch;
}

static const char *map(fixture *f, culet_batch batch, culet_output output)
{
    const void *pixels;
    assert_ok(f, culet_batch_map(f->renderer, batch, output, CULET_WAIT, &pixels));
    return pixels;
}

static culet_stats stats_of(fixture *f, culet_batch batch)
{
    culet_stats stats;
    assert_ok(f, culet_batch_stats(f->renderer, batch, CULET_WAIT, &stats));
    return stats;
}

static void assert_as_alone(fixture *f, culet_batch batch, const culet_batch_desc *desc,
                            const culet_camera *cameras, size_t index)
{
    culet_view alone_view = add_view(f, &(culet_view_desc){.width = desc->width,
                                                           .height = desc->height,
                                                           .camera = cameras[index],
                                                           .mode = CULET_MODE_NONE,
                                                           .lod_pixels = desc->lod_pixels,
                                                           .look = desc->look});
    assert_ok(f, culet_render(f->renderer, &alone_view, 1));
    for (culet_output output = 0; output <= CULET_LINEAR; output++) {
        size_t bytes = (size_t)desc->width * desc->height * (output == CULET_LINEAR ? 16 : 4);
        void *alone = malloc(bytes);
        assert_ok(f, culet_view_read(f->renderer, alone_view, output, alone, bytes));
        if ((desc->outputs >> output & 1) &&
            memcmp(map(f, batch, output) + index * bytes, alone, bytes) != 0)
            fail_msg("output %d of picture %zu differs", (int)output, index);
        free(alone);
    }
    assert_ok(f, culet_view_destroy(f->renderer, alone_view));
}

// Twice, the second time with fewer cameras, and elsewhere.
static culet_stats check_batch(fixture *f, dice *d, culet_batch_desc desc)
{
    desc.capacity = CAMERAS;
    culet_batch batch = add_batch(f, &desc);
    culet_stats stats = {0};
    for (size_t count = CAMERAS; count >= 2; count /= 3) {
        culet_camera cameras[CAMERAS];
        for (size_t i = 0; i < count; i++)
            cameras[i] = showroom_camera(d);
        assert_ok(f, culet_batch_render(f->renderer, batch, cameras, count));
        stats = count == CAMERAS ? stats_of(f, batch) : stats;
        for (size_t i = 0; i < count; i++)
            assert_as_alone(f, batch, &desc, cameras, i);
    }
    assert_ok(f, culet_batch_destroy(f->renderer, batch));
    return stats;
}

static void every_output_is_that_of_the_view_alone(void **state)
{
    fixture *f = *state;
    dice d = {1};
    showroom_fill(f, 3);
    culet_stats stats =
        check_batch(f, &d, (culet_batch_desc){.width = 67, .height = 41, .outputs = ALL_OUTPUTS});
    const culet_counts *n = &stats.counts;
    assert_int_equal(n->candidates, CAMERAS * 301);
    assert_int_equal(n->candidates, n->outside_frustum + n->sub_pixel + n->main + n->deferred);
    assert_int_equal(n->post_occluded > 0, uses_compute(f));
    assert_true(stats.gpu_ms > 0);

    const culet_look clear = {
        .no_shadows = true, .plain_background = true, .background = {0.2F, 0.4F, 0.9F, 0.3F}};
    check_batch(
        f, &d,
        (culet_batch_desc){
            .width = 32, .height = 32, .outputs = ALL_OUTPUTS, .lod_pixels = 1, .look = clear});
    check_batch(
        f, &d,
        (culet_batch_desc){.width = 1, .height = 19, .outputs = 1 << CULET_DEPTH | 1 << CULET_IDS});
    check_batch(f, &d,
                (culet_batch_desc){.width = 20,
                                   .height = 9,
                                   .outputs = 1 << CULET_LINEAR,
                                   .mode = CULET_MODE_FRUSTUM,
                                   .lod_pixels = 2});
    check_batch(
        f, &d,
        (culet_batch_desc){
            .width = 9, .height = 9, .outputs = 1 << CULET_RGBA8, .mode = CULET_MODE_DIRECT});
}

static void add_crowd(fixture *f)
{
    dice d = {2};
    for (int i = 0; i < 200; i++) {
        culet_instance_desc desc = {.mesh = f->cube};
        store_doubles(desc.position, within(&d, 10));
        add_scaled(f, desc, 0.5F, 0.5F, 0.5F);
    }
}

static void what_does_not_fit_one_frame_takes_several(void **state)
{
    (void)state;
    dice d = {3};
    fixture *f = fixture_open(
        (culet_renderer_desc){.limits.max_buffer_bytes = 600 << 10, .check_memory = true});
    add_crowd(f);
    const culet_batch_desc desc = {
        .width = 64, .height = 64, .outputs = 1 << CULET_RGBA8 | 1 << CULET_IDS};
    culet_stats stats = check_batch(f, &d, desc);
    assert_int_equal(stats.frame, uses_compute(f) ? 4 : CAMERAS);
    assert_int_equal(stats.counts.candidates, CAMERAS * 200);
    fixture_close(f);
}

// One of its filters is nearest and the other linear, and it is sampled between two rows of texels.
static culet_material add_mixed_filters(fixture *f, dice *d)
{
    enum { MOST = 16 };
    uint8_t pixels[MOST * MOST * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)roll(d);
    culet_texture_desc texture = {.width = 1 + below(d, MOST), .pixels = pixels};
    texture.height = 2 + 2 * below(d, MOST / 2);
    culet_material_desc desc = culet_material_defaults();
    desc.double_sided = true;
    desc.alpha_mode = one_in(d, 2) ? CULET_ALPHA_BLEND : CULET_ALPHA_OPAQUE;
    culet_map *map = &desc.maps[CULET_MAP_BASE_COLOR];
    map->texture = culet_texture_create(f->renderer, &texture);
    map->sampler.wrap_u = map->sampler.wrap_v = below(d, CULET_MIRROR + 1);
    map->sampler.mips = below(d, CULET_MIPS_NONE + 1);
    map->sampler.nearest_when_magnified = one_in(d, 2);
    map->sampler.nearest_when_minified = !map->sampler.nearest_when_magnified;
    fill_between(d, map->transform, 6, -2, 2);
    map->transform[1] = map->transform[3] = 0;
    map->transform[5] = (float)below(d, 3) / 2;
    return culet_material_create(f->renderer, &desc);
}

// With one work group, the threads beside a pixel's come straight from other pictures.
static void filtering_ignores_other_threads(void **state)
{
    (void)state;
    dice d = {8};
    fixture *f = fixture_open((culet_renderer_desc){.limits.max_work_groups = 1});
    sheet square = sheet_make(&d, 1, 0, 0);
    culet_mesh mesh = add_mesh(f, &square.desc);
    sheet_free(&square);
    for (int i = 0; i < 200; i++) {
        float basis[9];
        fill_between(&d, basis, 9, -1.5, 1.5);
        culet_instance_desc desc = {mesh, add_mixed_filters(f, &d), .basis = basis};
        store_doubles(desc.position, within(&d, 10));
        culet_instance_create(f->renderer, &desc);
    }
    check_batch(f, &d,
                (culet_batch_desc){
                    .width = 96, .height = 64, .outputs = ALL_OUTPUTS, .look.no_shadows = true});
    fixture_close(f);
}

static void the_most_cameras_are_drawn(void **state)
{
    fixture *f = *state;
    dice d = {4};
    add_crowd(f);
    uint32_t count = uses_compute(f) ? CULET_MAX_BATCH_CAMERAS : 40;
    const culet_batch_desc desc = {.width = 3,
                                   .height = 2,
                                   .capacity = count,
                                   .outputs = ALL_OUTPUTS,
                                   .look.no_shadows = true};
    culet_batch batch = add_batch(f, &desc);
    culet_camera *cameras = calloc(count, sizeof *cameras);
    assert_non_null(cameras);
    for (uint32_t i = 0; i < count; i++)
        cameras[i] = showroom_camera(&d);
    assert_ok(f, culet_batch_render(f->renderer, batch, cameras, count));
    assert_int_equal(culet_frame_id(f->renderer), uses_compute(f) ? 1 : count);
    for (uint32_t i = 0; i < 30; i++)
        assert_as_alone(f, batch, &desc, cameras, i == 0 ? count - 1 : below(&d, count));
    free(cameras);
}

// Cameras that differ only in their roll have the same maps, and look up different parts of them.
static void cameras_share_shadow_maps(void **state)
{
    fixture *f = *state;
    enum { COUNT = 12, HEIGHT = 256, MAP_BYTES = 4 * HEIGHT * HEIGHT * 4 };
    add_crowd(f);
    add_scaled(f, (culet_instance_desc){.mesh = f->cube, .position = {0, -12, 0}}, 40, 1, 40);
    culet_camera cameras[COUNT];
    for (int i = 0; i < COUNT; i++)
        cameras[i] = (culet_camera){{0, -4, 0}, {0, -1, 0}, {sin(i), 0, cos(i)}, .fov_y = 2};
    const culet_batch_desc desc = {.width = 12,
                                   .height = HEIGHT,
                                   .capacity = COUNT,
                                   .outputs = 1 << CULET_RGBA8,
                                   .look.shadow_distance = 10};
    culet_batch batch = add_batch(f, &desc);
    assert_ok(f, culet_batch_render(f->renderer, batch, cameras, COUNT));
    uint64_t shared = stats_of(f, batch).gpu_bytes;
    for (size_t i = 0; i < COUNT; i += 2)
        assert_as_alone(f, batch, &desc, cameras, i);

    for (int i = 0; i < COUNT; i++)
        cameras[i].position[0] = 3 * i;
    assert_ok(f, culet_batch_render(f->renderer, batch, cameras, COUNT));
    if (uses_compute(f))
        assert_true(stats_of(f, batch).gpu_bytes > shared + (uint64_t)COUNT * MAP_BYTES);
}

static void pictures_outlast_edits_and_other_batches(void **state)
{
    fixture *f = *state;
    const culet_camera above = {.position = {0, 0, 5}};
    const culet_batch_desc desc = {.width = 1, .height = 1, .capacity = 1};
    culet_batch batches[] = {add_batch(f, &desc), add_batch(f, &desc)};
    for (uint32_t i = 0; i < 6; i++) {
        add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, i * 0.5}}, 1, 1,
                   1);
        assert_ok(f, culet_batch_render(f->renderer, batches[i % 2], &above, 1));
        if (i == 0)
            continue;
        assert_memory_equal(map(f, batches[1 - i % 2], CULET_IDS), &i, sizeof i);
        float depth;
        memcpy(&depth, map(f, batches[1 - i % 2], CULET_DEPTH), sizeof depth);
        assert_float_equal(depth, 5.5 - i * 0.5, 1e-5);
    }
}

static void assert_refused(fixture *f, culet_result result, const char *cause)
{
    assert_int_not_equal(result, CULET_OK);
    const char *message = culet_last_error(f->renderer)->message;
    if (!strstr(message, cause))
        fail_msg("\"%s\" does not say \"%s\"", message, cause);
}

static void bad_descs_are_refused_with_their_cause(void **state)
{
    fixture *f = *state;
    const struct {
        culet_batch_desc desc;
        const char *cause;
    } cases[] = {
        {{.width = 8, .height = 8}, "capacity is 0"},
        {{.width = 8, .capacity = 1}, "is 0"},
        {{.width = 8, .height = 8, .capacity = CULET_MAX_BATCH_CAMERAS + 1}, "limit of 16384"},
        {{.width = 1 << 20, .height = 8, .capacity = 1}, "a side"},
        {{.width = 4096, .height = 4096, .capacity = 1000}, "such pictures, not 1000"},
        {{.width = 8, .height = 8, .capacity = 1, .outputs = 1U << 31}, "no output 31"},
        {{.width = 8, .height = 8, .capacity = 1, .lod_pixels = NAN}, "lod_pixels"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(CULET_IS_NULL(culet_batch_create(f->renderer, &cases[i].desc)));
        assert_refused(f, culet_last_error(f->renderer)->code, cases[i].cause);
    }
}

static void bad_calls_lose_no_picture(void **state)
{
    fixture *f = *state;
    culet_renderer *r = f->renderer;
    const void *pixels;
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -5}, .id = 9}, 1, 1,
               1);
    culet_batch_desc desc = {.width = 1, .height = 1, .capacity = 2};
    culet_batch batch = add_batch(f, &desc);
    const culet_camera cameras[3] = {[1].fov_y = -1};
    assert_refused(f, culet_batch_map(r, batch, CULET_IDS, CULET_WAIT, &pixels), "render it first");
    assert_ok(f, culet_batch_render(r, batch, NULL, 0));
    assert_ok(f, culet_batch_render(r, batch, cameras, 1));
    assert_refused(f, culet_batch_render(r, batch, cameras, 2), "at index 1, camera: fov_y");
    assert_refused(f, culet_batch_render(r, batch, cameras, 3), "capacity of 2");
    assert_refused(f, culet_batch_render(r, batch, NULL, 1), "cameras is NULL");
    assert_refused(f, culet_batch_map(r, batch, CULET_LINEAR, CULET_WAIT, &pixels), "not among");
    assert_memory_equal(map(f, batch, CULET_IDS), &(uint32_t){9}, sizeof(uint32_t));
    assert_ok(f, culet_batch_destroy(r, batch));
    assert_int_equal(culet_batch_render(r, batch, cameras, 1), CULET_ERROR_HANDLE);

    desc.stays_on_gpu = true;
    batch = add_batch(f, &desc);
    assert_ok(f, culet_batch_render(r, batch, cameras, 1));
    assert_refused(f, culet_batch_map(r, batch, CULET_IDS, CULET_WAIT, &pixels), "stay on the GPU");
}

// The library's own copy stands in for a host's, on the queue that has drawn.
// The first of two pictures of one pixel shows nothing, and the second the id 9.
static culet_batch draw_two_pixels(fixture *f, culet_batch_desc desc)
{
    add_scaled(f, (culet_instance_desc){.mesh = f->square, .position = {0, 0, -5}, .id = 9}, 1, 1,
               1);
    desc.width = desc.height = 1;
    desc.capacity = 2;
    culet_batch batch = add_batch(f, &desc);
    assert_ok(
        f, culet_batch_render(f->renderer, batch, (culet_camera[2]){{.position = {9, 0, 0}}}, 2));
    return batch;
}

static void assert_two_pixels(fixture *f, VkBuffer buffer)
{
    const uint32_t ids[] = {0, 9};
    gpu_device *gpu = &f->renderer->gpu;
    gpu->copy_family = gpu->queue_family;
    gpu->copy_queue = gpu->queue;
    gpu_download download = {0};
    gpu_resource *copy;
    assert_ok(f, gpu_create_buffer(gpu, "a test", MEMORY_READBACK, sizeof ids, &copy));
    assert_ok(f, download_submit(
                     gpu, &download,
                     &(download_part){&(gpu_resource){.buffer = buffer}, copy, sizeof ids}, 1));
    download_destroy(gpu, &download);
    assert_memory_equal(copy->mapped, ids, sizeof ids);
    gpu_retire(gpu, &copy);
}

static void an_array_on_the_gpu_holds_the_pictures(void **state)
{
    fixture *f = *state;
    culet_batch batch = draw_two_pixels(f, (culet_batch_desc){.stays_on_gpu = true});
    culet_vulkan_array array;
    assert_ok(f, culet_vulkan_batch_array(f->renderer, batch, CULET_IDS, &array));
    assert_int_equal(array.bytes, 2 * sizeof(uint32_t));
    assert_two_pixels(f, array.buffer);
    assert_int_equal(culet_batch_export(f->renderer, batch, CULET_IDS, &(culet_exported_array){0}),
                     CULET_ERROR_ARGUMENT);
}

#define VULKAN(gpu, name) ((PFN_vk##name)(gpu)->vk.GetDeviceProcAddr((gpu)->device, "vk" #name))

static void another_renderer_imports_an_exported_array(void **state)
{
    fixture *f = *state;
    if (!f->renderer->gpu.can_export)
        skip();
    culet_batch batch = draw_two_pixels(f, (culet_batch_desc){.exported = true});
    culet_exported_array array;
    assert_ok(f, culet_batch_export(f->renderer, batch, CULET_IDS, &array));
    assert_ok(f, culet_batch_finish(f->renderer, batch, CULET_WAIT));
    VmaAllocationInfo own;
    vmaGetAllocationInfo(
        f->renderer->gpu.allocator,
        f->renderer->batches.items[batch.slot]->arrays.outputs[CULET_IDS]->allocation, &own);

    fixture *other = fixture_open_empty((culet_renderer_desc){0});
    const gpu_device *gpu = &other->renderer->gpu;
    const VkExternalMemoryBufferCreateInfo external = {
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
        .handleTypes = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT};
    const VkBufferCreateInfo alike = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, &external, .size = 2 * sizeof(uint32_t),
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO};
    assert_int_equal(VULKAN(gpu, CreateBuffer)(gpu->device, &alike, NULL, &dedicated.buffer), 0);
    const VkImportMemoryFdInfoKHR import = {VK_STRUCTURE_TYPE_IMPORT_MEMORY_FD_INFO_KHR, &dedicated,
                                            external.handleTypes, array.descriptor};
    const VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, &import,
                                             .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                             array.bytes, own.memoryType};
    VkDeviceMemory memory;
    assert_int_equal(VULKAN(gpu, AllocateMemory)(gpu->device, &allocation, NULL, &memory), 0);
    assert_int_equal(VULKAN(gpu, BindBufferMemory)(gpu->device, dedicated.buffer, memory, 0), 0);
    assert_two_pixels(other, dedicated.buffer);
    VULKAN(gpu, DestroyBuffer)(gpu->device, dedicated.buffer, NULL);
    VULKAN(gpu, FreeMemory)(gpu->device, memory, NULL);
    fixture_close(other);
}

enum { MOTION_SIDE = 64, MOTION_BYTES = MOTION_SIDE * MOTION_SIDE * 8 };

static void assert_motion_as_views(fixture *f, culet_batch batch, const culet_view *views,
                                   const culet_camera *cameras)
{
    static const char still[MOTION_BYTES];
    static char motion[MOTION_BYTES];
    for (size_t i = 0; i < CAMERAS; i++)
        assert_ok(f, culet_view_set_camera(f->renderer, views[i], &cameras[i]));
    assert_ok(f, culet_render(f->renderer, views, CAMERAS));
    for (size_t i = 0; i < CAMERAS; i++) {
        assert_ok(f, culet_view_read(f->renderer, views[i], CULET_MOTION, motion, sizeof motion));
        assert_memory_not_equal(motion, still, sizeof motion);
        assert_memory_equal(map(f, batch, CULET_MOTION) + i * sizeof motion, motion, sizeof motion);
    }
}

// The limit on buffers has each call take several frames.
static void motion_is_that_of_views_that_had_the_earlier_cameras(void **state)
{
    (void)state;
    dice d = {4};
    fixture *f = fixture_open((culet_renderer_desc){.limits.max_buffer_bytes = 600 << 10});
    add_crowd(f);
    culet_instance mover = add_scaled(f, (culet_instance_desc){.mesh = f->cube}, 3, 3, 3);
    culet_camera cameras[3][CAMERAS];
    culet_view views[CAMERAS];
    for (size_t i = 0; i < CAMERAS; i++) {
        for (size_t step = 0; step < 3; step++) {
            cameras[step][i] = (culet_camera){0};
            store_doubles(cameras[step][i].position, plus(within(&d, 2), (vector){0, 0, 14}));
        }
        views[i] = add_view(f, &(culet_view_desc){.width = MOTION_SIDE,
                                                  .height = MOTION_SIDE,
                                                  .camera = cameras[0][i],
                                                  .look.no_shadows = true,
                                                  .outputs = 1 << CULET_MOTION});
    }
    assert_ok(f, culet_render(f->renderer, views, CAMERAS));
    culet_batch batch = add_batch(f, &(culet_batch_desc){.width = MOTION_SIDE,
                                                         .height = MOTION_SIDE,
                                                         .capacity = CAMERAS,
                                                         .outputs = 1 << CULET_MOTION});
    assert_ok(f, culet_batch_render_from(f->renderer, batch, cameras[1], cameras[0], CAMERAS));
    assert_motion_as_views(f, batch, views, cameras[1]);

    culet_transform moved = {{1, 0, 0}, {3, 0, 0, 0, 3, 0, 0, 0, 3}};
    assert_ok(f, culet_instance_move(f->renderer, mover, &moved));
    assert_ok(f, culet_batch_render_from(f->renderer, batch, cameras[2], cameras[1], CAMERAS));
    assert_motion_as_views(f, batch, views, cameras[2]);

    moved.position[1] = 1;
    assert_ok(f, culet_instance_move(f->renderer, mover, &moved));
    assert_ok(f, culet_batch_cut(f->renderer, batch));
    assert_ok(f, culet_batch_render(f->renderer, batch, cameras[2], CAMERAS));
    const float *motion = (const void *)map(f, batch, CULET_MOTION);
    for (size_t i = 0; i < CAMERAS * (MOTION_BYTES / sizeof *motion); i++)
        assert_true(motion[i] == 0);
    fixture_close(f);
}

static void shadows_forget_what_has_left(void **state)
{
    fixture *f = *state;
    enum { SIDE = 32 };
    const culet_camera eye = {.position = {0, 0, 30}};
    culet_batch batch =
        add_batch(f, &(culet_batch_desc){.width = SIDE, .height = SIDE, .capacity = 1});
    add_crowd(f);
    assert_ok(f, culet_batch_render(f->renderer, batch, &eye, 1));
    char first[SIDE * SIDE * 4];
    memcpy(first, map(f, batch, CULET_RGBA8), sizeof first);

    const culet_instance_desc afar = {.mesh = f->cube, .position = {0, -900, 0}};
    culet_instance visitor = add_scaled(f, afar, 1, 1, 1);
    assert_ok(f, culet_batch_render(f->renderer, batch, &eye, 1));
    assert_memory_not_equal(map(f, batch, CULET_RGBA8), first, sizeof first);
    assert_ok(f, culet_instance_destroy(f->renderer, visitor));
    assert_ok(f, culet_batch_render(f->renderer, batch, &eye, 1));
    assert_memory_equal(map(f, batch, CULET_RGBA8), first, sizeof first);
}

static void an_update_changes_the_look_and_not_the_arrays(void **state)
{
    fixture *f = *state;
    culet_batch_desc desc = {.width = 1, .height = 1, .capacity = 1, .look.no_shadows = true};
    culet_batch batch = add_batch(f, &desc);
    desc.look.plain_background = true;
    desc.look.background[1] = 1;
    desc.look.background[3] = 0.2F;
    assert_ok(f, culet_batch_update(f->renderer, batch, &desc));
    desc.width = 2;
    desc.look.plain_background = false;
    assert_int_equal(culet_batch_update(f->renderer, batch, &desc), CULET_ERROR_ARGUMENT);
    assert_ok(f, culet_batch_render(f->renderer, batch, &(culet_camera){0}, 1));
    assert_memory_equal(map(f, batch, CULET_RGBA8), ((uint8_t[]){0, 255, 0, 51}), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_output_is_that_of_the_view_alone),
        cmocka_unit_test(what_does_not_fit_one_frame_takes_several),
        cmocka_unit_test(filtering_ignores_other_threads),
        FIXTURE_TEST(the_most_cameras_are_drawn),
        FIXTURE_TEST(cameras_share_shadow_maps),
        FIXTURE_TEST(pictures_outlast_edits_and_other_batches),
        FIXTURE_TEST(an_array_on_the_gpu_holds_the_pictures),
        FIXTURE_TEST(another_renderer_imports_an_exported_array),
        cmocka_unit_test(motion_is_that_of_views_that_had_the_earlier_cameras),
        FIXTURE_TEST(shadows_forget_what_has_left),
        FIXTURE_TEST(an_update_changes_the_look_and_not_the_arrays),
        FIXTURE_TEST(bad_descs_are_refused_with_their_cause),
        FIXTURE_TEST(bad_calls_lose_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
