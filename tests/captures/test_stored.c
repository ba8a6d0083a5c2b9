// The captures that each version of the format has written still open, and replay. The files in the
// numbered folders stand for those that users have, and are never written again.
#include "fixture.h"

#include <culet/culet_diagnostics.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLOR_TOLERANCE = 3, // of 255
    EDGE_PERCENT = 4,    // of the pixels may be like a neighbour instead, on another device
    SHADOW_EDGE = 3,     // pixels by which a shadow's edge may move
};
#define DEPTH_TOLERANCE 1e-4 // relative, on another device

typedef struct stored_capture {
    const char *name;
    uint64_t hash; // of what describe() prints
} stored_capture;

static const stored_capture stored_captures[] = {
    {"1/surfaces", 0x13421F65BE0C81CE}, {"1/poses", 0x0DF4D268AAA3B2A0},
    {"1/crowd", 0xB29133704C318542},    {"1/lines", 0xCD0DC4CDE5B0452A},
    {"1/shadows", 0xF3436CDA5DA59132},  {"1/sprites", 0xD08D5C0A265A0EA9},
    {"2/surfaces", 0x7BF3E3E7CDB1EEB7}, {"2/poses", 0xBFCA695320BBBF8B},
    {"2/sparse", 0x7D63F9A95DE88296},   {"2/crowd", 0x198A73564C62FED6},
    {"2/lines", 0x12F8D2D0243EAF46},    {"2/shadows", 0xC6BC6D982402AED0},
    {"2/sprites", 0xB1FCE3EAD5FB8EBF},  {"2/lens", 0x4FA165EF94C6EDFB},
    {"2/compute", 0x0F01BC25D8BA3131},  {"2/section", 0x5DAC7D8705A40F7C},
    {"2/pages", 0x970F34AC7359F531},
};

static culet_capture *open_capture(const char *name)
{
    static unsigned char bytes[1 << 17];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.capture", CAPTURES, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    culet_capture *capture;
    culet_error error;
    if (culet_capture_open(bytes, size, &capture, &error) != CULET_OK)
        fail_msg("%s", error.message);
    const culet_capture_info *info = culet_capture_get_info(capture);
    assert_int_equal(info->format_version, name[0] - '0');
    assert_int_equal(info->size, size);
    assert_memory_equal(info->bytes, bytes, size);
    return capture;
}

static picture stored_picture(const culet_capture *capture)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    size_t bytes = (size_t)info->view.width * info->view.height * 4;
    void *pixels[CULET_RAW_DEPTH + 1];
    for (culet_output output = 0; output <= CULET_RAW_DEPTH; output++) {
        pixels[output] = malloc(bytes);
        assert_int_equal(culet_capture_read(capture, output, pixels[output], bytes, NULL),
                         CULET_OK);
    }
    return (picture){
        info->view.width,  info->view.height,   pixels[CULET_DEPTH], pixels[CULET_RAW_DEPTH],
        pixels[CULET_IDS], pixels[CULET_RGBA8], info->stats};
}

static uint64_t hash(const void *bytes, size_t size)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum * 1000003 + ((const unsigned char *)bytes)[i];
    return sum;
}

enum { TEXT_BYTES = 4096 };
#define SAY(text, ...) snprintf((text) + strlen(text), TEXT_BYTES - strlen(text), __VA_ARGS__)

static void describe_view(char *text, const culet_view_desc *view)
{
    const culet_rect *area = &view->viewport;
    SAY(text, "view \"%s\" %ux%u, viewport %u %u %ux%u, mode %d, LOD %g, no scene %d\n",
        view->label, view->width, view->height, area->x, area->y, area->width, area->height,
        (int)view->mode, view->lod_pixels, view->no_scene);
    const culet_camera *camera = &view->camera;
    for (int axis = 0; axis < 3; axis++)
        SAY(text, "eye %.12g, forward %.12g, up %.12g\n", camera->position[axis],
            camera->forward[axis], camera->up[axis]);
    SAY(text, "lens %.12g %.12g, planes %.12g %.12g\n", camera->fov_y, camera->ortho_height,
        camera->near_plane, camera->far_plane);
    const culet_look *look = &view->look;
    SAY(text, "look %g %d %d %g %d, background %g %g %g %g\n", look->exposure,
        look->no_tone_mapping, look->no_shadows, look->shadow_distance, look->plain_background,
        look->background[0], look->background[1], look->background[2], look->background[3]);
}

static void describe_stats(char *text, const culet_stats *stats)
{
    const culet_counts *c = &stats->counts;
    SAY(text, "frame %" PRIu64 ", counts %u %u %u %u %u %u %u %u, clusters %u %u %u\n",
        stats->frame, c->candidates, c->outside_frustum, c->sub_pixel, c->main, c->deferred,
        c->post_visible, c->post_occluded, c->history_invalid, stats->clusters.tested,
        stats->clusters.drawn, stats->clusters.fallbacks);
    SAY(text, "%" PRIu64 " triangles, %u draws, reset: %s\n", stats->triangles, stats->draw_calls,
        stats->history_reset ? stats->history_reset : "none");
    for (uint32_t i = 0; i < stats->pass_count; i++)
        SAY(text, "%s %.12g; ", stats->passes[i].name, stats->passes[i].ms);
    SAY(text, "\nbytes %" PRIu64 " %" PRIu64 " %" PRIu64 ", ms %.12g %.12g %.12g %.12g %.12g\n",
        stats->uploaded_bytes, stats->gpu_bytes, stats->peak_gpu_bytes, stats->gpu_ms,
        stats->cpu_ms, stats->seal_ms, stats->upload_ms, stats->submit_ms);
}

static void describe(char *text, const culet_capture *capture)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    SAY(text, "Culet %s on %s, %s\n", info->culet_version, info->device, info->driver);
    SAY(text, "%u meshes, %u materials, %u instances\n", info->meshes, info->materials,
        info->instances);
    describe_view(text, &info->view);
    describe_stats(text, &info->stats);
    picture p = stored_picture(capture);
    size_t bytes = (size_t)p.width * p.height * 4;
    SAY(text, "transitions %" PRIx64 ", pictures %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 "\n",
        hash(info->transitions, strlen(info->transitions)), hash(p.rgba, bytes),
        hash(p.depth, bytes), hash(p.ids, bytes), hash(p.raw_depth, bytes));
    picture_free(&p);
}

static void assert_reads_as_ever(const culet_capture *capture, uint64_t expected)
{
    char text[TEXT_BYTES] = "";
    describe(text, capture);
    if (hash(text, strlen(text)) != expected)
        fail_msg("it now reads as 0x%" PRIX64 ":\n%s", hash(text, strlen(text)), text);
}

// A pixel's values: its colour's four, its depth and its ID.
enum { VALUE_DEPTH = 4, VALUE_ID, VALUE_COUNT };

static double value_at(const picture *p, size_t pixel, size_t value)
{
    if (value == VALUE_ID)
        return p->ids[pixel];
    return value == VALUE_DEPTH ? (double)p->raw_depth[pixel] : p->rgba[4 * pixel + value];
}

// How far a drawn value is outside the range of the stored ones within `reach` of its pixel.
static double excess(const picture *stored, const picture *drawn, size_t pixel, size_t value,
                     int reach)
{
    double low = INFINITY;
    double high = -INFINITY;
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++) {
            size_t x = pixel % stored->width + across;
            size_t y = pixel / stored->width + down;
            if (x < stored->width && y < stored->height) {
                low = fmin(low, value_at(stored, y * stored->width + x, value));
                high = fmax(high, value_at(stored, y * stored->width + x, value));
            }
        }
    double found = value_at(drawn, pixel, value);
    return fmax(low - found, found - high);
}

static void assert_pictures_agree(const picture *stored, const picture *drawn, bool has_shadows,
                                  bool is_same_device)
{
    size_t pixels = (size_t)stored->width * stored->height;
    size_t edges = 0;
    for (size_t i = 0; i < pixels; i++) {
        bool is_edge = false;
        for (size_t value = 0; value < VALUE_COUNT; value++) {
            int reach = has_shadows && value < VALUE_DEPTH ? SHADOW_EDGE : 0;
            double tolerance = value < VALUE_DEPTH ? COLOR_TOLERANCE : 0;
            if (value == VALUE_DEPTH && !is_same_device)
                tolerance = DEPTH_TOLERANCE * stored->raw_depth[i];
            if (excess(stored, drawn, i, value, reach) <= tolerance)
                continue;
            is_edge = true;
            if (is_same_device || !(excess(stored, drawn, i, value, reach + 1) <= tolerance))
                fail_msg("value %zu of pixel (%zu, %zu) is %.9g, and was %.9g", value,
                         i % stored->width, i / stored->width, value_at(drawn, i, value),
                         value_at(stored, i, value));
        }
        edges += is_edge;
    }
    assert_true(edges * 100 <= pixels * EDGE_PERCENT);
}

// What the second pass finds, and which triangles are culled, hangs on the pixels at edges.
static void assert_counts_agree(const culet_stats *stored, const culet_stats *drawn,
                                bool is_same_device)
{
    assert_int_equal(drawn->counts.candidates, stored->counts.candidates);
    assert_int_equal(drawn->counts.outside_frustum, stored->counts.outside_frustum);
    assert_int_equal(drawn->counts.sub_pixel, stored->counts.sub_pixel);
    assert_int_equal(drawn->counts.main, stored->counts.main);
    assert_int_equal(drawn->counts.deferred, stored->counts.deferred);
    assert_int_equal(drawn->counts.history_invalid, stored->counts.history_invalid);
    assert_string_equal(drawn->history_reset ? drawn->history_reset : "",
                        stored->history_reset ? stored->history_reset : "");
    if (!is_same_device)
        return;
    assert_int_equal(drawn->counts.post_visible, stored->counts.post_visible);
    assert_int_equal(drawn->clusters.tested, stored->clusters.tested);
    assert_int_equal(drawn->clusters.drawn, stored->clusters.drawn);
    assert_int_equal(drawn->triangles, stored->triangles);
}

// Those of floats that are made on request, wherever both show the same object.
static void assert_outputs_agree(const culet_capture *capture, fixture *f, culet_view view,
                                 const picture *stored, const picture *drawn)
{
    for (culet_output output = CULET_NORMALS; output <= CULET_MOTION; output++) {
        if (!(culet_capture_get_info(capture)->view.outputs >> output & 1))
            continue;
        size_t channels = output == CULET_NORMALS ? 3 : 2;
        size_t count = channels * stored->width * stored->height;
        size_t unlike = 0;
        float *values = malloc(2 * count * sizeof *values);
        assert_int_equal(culet_capture_read(capture, output, values, count * sizeof *values, NULL),
                         CULET_OK);
        assert_ok(
            f, culet_view_read(f->renderer, view, output, values + count, count * sizeof *values));
        for (size_t i = 0; i < count; i++)
            unlike += stored->ids[i / channels] == drawn->ids[i / channels] &&
                      !(fabsf(values[i] - values[count + i]) < 1e-3F);
        assert_true(unlike * 100 <= count);
        free(values);
    }
}

// Two faces in the crowd are seen almost edge-on, where the table of reflectance that drew them had
// too few samples. This is the colour that the integral converges to.
static void correct_grazing_faces(picture *crowd)
{
    static const size_t columns[] = {3, 4, 5, 41, 42, 43}, row = 13;
    for (size_t i = 0; i < sizeof columns / sizeof columns[0]; i++)
        memcpy(crowd->rgba + 4 * (row * crowd->width + columns[i]), (uint8_t[]){36, 85, 131}, 3);
}

static void assert_replays(const culet_capture *capture)
{
    const culet_capture_info *info = culet_capture_get_info(capture);
    fixture *f = fixture_open_empty((culet_renderer_desc){0});
    const culet_device_info *device = culet_renderer_device(f->renderer);
    bool is_same_device =
        strcmp(device->name, info->device) == 0 && strcmp(device->driver, info->driver) == 0;
    culet_view view;
    assert_ok(f, culet_capture_restore(capture, f->renderer, &view));
    assert_int_equal(device->raster, info->raster);
    assert_ok(f, culet_render(f->renderer, &view, 1));
    picture stored = stored_picture(capture);
    if (strcmp(info->view.label, "crowd") == 0)
        correct_grazing_faces(&stored);
    picture drawn = picture_read(f, view, stored.width, stored.height);
    assert_pictures_agree(&stored, &drawn, !info->view.look.no_shadows && !info->view.no_scene,
                          is_same_device);
    assert_outputs_agree(capture, f, view, &stored, &drawn);
    assert_counts_agree(&stored.stats, &drawn.stats, is_same_device);
    picture_free(&stored);
    picture_free(&drawn);
    fixture_close(f);
}

static void it_opens_and_replays(void **state)
{
    const stored_capture *stored = *state;
    culet_capture *capture = open_capture(stored->name);
    assert_reads_as_ever(capture, stored->hash);
    assert_replays(capture);
    culet_capture_destroy(capture);
}

int main(void)
{
    struct CMUnitTest tests[sizeof stored_captures / sizeof stored_captures[0]];
    for (size_t i = 0; i < sizeof tests / sizeof tests[0]; i++)
        tests[i] = (struct CMUnitTest){stored_captures[i].name, it_opens_and_replays,
                                       .initial_state = (void *)&stored_captures[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
