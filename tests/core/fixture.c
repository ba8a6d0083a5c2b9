#include "fixture.h"

#include "bundled_vulkan.h"
#include "raster_under_test.h"

#include <stdlib.h>
#include <string.h>

static void log_message(void *user, culet_log_level level, const char *message)
{
    if (level != CULET_LOG_VALIDATION)
        return;
    ((fixture *)user)->validation_messages++;
    print_error("%s\n", message);
}

void assert_result(const fixture *f, culet_result result, const char *call)
{
    if (result != CULET_OK)
        fail_msg("%s: %s", call, culet_last_error(f->renderer)->message);
}

static fixture *open_renderer(culet_renderer_desc desc, const culet_vulkan_desc *vulkan)
{
    use_bundled_vulkan();
    fixture *f = calloc(1, sizeof *f);
    assert_non_null(f);
    culet_error error;
#ifndef TESTS_UNDER_WINE // which lets a program ask for no layer
    desc.validate = true;
#endif
    desc.logger = (culet_logger){log_message, f};
    desc.error = &error;
    desc.raster = desc.raster ? desc.raster : raster_under_test();
    if (culet_vulkan_renderer_create(&desc, vulkan, &f->renderer) != CULET_OK)
        fail_msg("%s", error.message);
    return f;
}

fixture *fixture_open_empty(culet_renderer_desc desc)
{
    return open_renderer(desc, NULL);
}

fixture *fixture_open(culet_renderer_desc desc)
{
    return fixture_open_vulkan(desc, NULL);
}

fixture *fixture_open_vulkan(culet_renderer_desc desc, const culet_vulkan_desc *vulkan)
{
    static const float corners[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                    -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
    static const uint32_t faces[] = {4, 5, 7, 4, 7, 6, 1, 0, 2, 1, 2, 3, 5, 1, 3, 5, 3, 7,
                                     0, 4, 6, 0, 6, 2, 6, 7, 3, 6, 3, 2, 0, 1, 5, 0, 5, 4};
    static const float square[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0};

    fixture *f = open_renderer(desc, vulkan);
    const culet_mesh_desc cube = {
        .positions = corners, .vertex_count = 8, .indices = faces, .index_count = 36};
    f->cube = culet_mesh_create(f->renderer, &cube);
    f->square =
        culet_mesh_create(f->renderer, &(culet_mesh_desc){.positions = square, .vertex_count = 6});
    assert_false(CULET_IS_NULL(f->cube) || CULET_IS_NULL(f->square));
    return f;
}

void fixture_close(fixture *f)
{
    culet_renderer_destroy(f->renderer);
    uint32_t messages = f->validation_messages;
    free(f);
    assert_int_equal(messages, 0);
}

bool uses_compute(const fixture *f)
{
    return culet_renderer_device(f->renderer)->raster == CULET_RASTER_COMPUTE;
}

int fixture_setup(void **state)
{
    *state = fixture_open((culet_renderer_desc){0});
    return 0;
}

int fixture_teardown(void **state)
{
    fixture_close(*state);
    return 0;
}

culet_instance add_scaled(fixture *f, culet_instance_desc desc, float x, float y, float z)
{
    const float basis[9] = {x, 0, 0, 0, y, 0, 0, 0, z};
    desc.basis = basis;
    culet_instance instance;
    assert_ok(f, culet_instances_create(f->renderer, &desc, 1, &instance));
    return instance;
}

culet_material add_material(fixture *f, float red, float green, float blue, float alpha)
{
    culet_material_desc desc = culet_material_defaults();
    memcpy(desc.base_color, (float[]){red, green, blue, alpha}, sizeof desc.base_color);
    desc.alpha_mode = alpha < 1 ? CULET_ALPHA_BLEND : CULET_ALPHA_OPAQUE;
    culet_material material;
    assert_ok(f, culet_materials_create(f->renderer, &desc, 1, &material));
    return material;
}

static void *read_output(fixture *f, culet_view view, culet_output output, size_t bytes)
{
    void *pixels = calloc(bytes + 1, 1);
    assert_non_null(pixels);
    assert_ok(f, culet_view_read(f->renderer, view, output, pixels, bytes));
    return pixels;
}

picture picture_read(fixture *f, culet_view view, uint32_t width, uint32_t height)
{
    size_t bytes = (size_t)width * height * 4;
    picture p = {
        .width = width,
        .height = height,
        .depth = read_output(f, view, CULET_DEPTH, bytes),
        .raw_depth = read_output(f, view, CULET_RAW_DEPTH, bytes),
        .ids = read_output(f, view, CULET_IDS, bytes),
        .rgba = read_output(f, view, CULET_RGBA8, bytes),
    };
    assert_ok(f, culet_view_stats(f->renderer, view, 0, CULET_WAIT, &p.stats));
    return p;
}

void picture_free(picture *p)
{
    free(p->depth);
    free(p->raw_depth);
    free(p->ids);
    free(p->rgba);
}

uint32_t picture_count(const picture *p, uint32_t id)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)p->width * p->height; i++)
        count += p->ids[i] == id;
    return count;
}

mode_views mode_views_create(fixture *f, culet_view_desc desc)
{
    mode_views made = {.desc = desc};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        made.views[mode] = culet_view_create(f->renderer, &desc);
        assert_false(CULET_IS_NULL(made.views[mode]));
    }
    return made;
}

static void assert_sound(const culet_counts *c)
{
    assert_int_equal(c->candidates, c->outside_frustum + c->sub_pixel + c->main + c->deferred);
    assert_int_equal(c->deferred, c->post_visible + c->post_occluded);
    assert_true(c->history_invalid <= c->main);
}

picture render_all_modes(fixture *f, const mode_views *views)
{
    culet_view_desc desc = views->desc;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        desc.mode = (culet_mode)mode;
        assert_ok(f, culet_view_update(f->renderer, views->views[mode], &desc));
    }
    assert_ok(f, culet_render(f->renderer, views->views, MODE_COUNT));

    picture pictures[MODE_COUNT];
    for (int mode = 0; mode < MODE_COUNT; mode++)
        pictures[mode] = picture_read(f, views->views[mode], desc.width, desc.height);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        assert_sound(&pictures[mode].stats.counts);
        const picture *reference = &pictures[CULET_MODE_NONE];
        size_t bytes = (size_t)desc.width * desc.height * 4;
        assert_memory_equal(pictures[mode].raw_depth, reference->raw_depth, bytes);
        assert_memory_equal(pictures[mode].ids, reference->ids, bytes);
        assert_memory_equal(pictures[mode].rgba, reference->rgba, bytes);
        if (mode != CULET_MODE_OCCLUSION)
            picture_free(&pictures[mode]);
    }
    return pictures[CULET_MODE_OCCLUSION];
}
