#include "playback.h"

#include "raster_under_test.h"
#include "view_set.h"

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A way to draw a plan, with views of its own. The first four are the modes.
enum { CULLED = CULET_MODE_OCCLUSION, REFERENCE = CULET_MODE_NONE, ALONE, WAYS };
static const char *const way_names[WAYS] = {"occlusion", "frustum", "direct", "none", "alone"};

enum { DEPTH, IDS, COLOR, PICTURES };
static const char *const picture_names[PICTURES] = {"depth", "ID", "colour"};
static const culet_output outputs[PICTURES] = {CULET_RAW_DEPTH, CULET_IDS, CULET_RGBA8};

// One view of one frame, drawn in one way.
typedef struct sample {
    bool drawn;
    culet_view view;
    uint64_t frame_id;
    culet_readback requests[PICTURES];
    uint32_t *pixels[PICTURES];
    culet_stats stats;
} sample;

typedef struct pending_frame {
    uint32_t index;
    frame_plan plan;
    sample samples[SCENE_MAX_VIEWS][WAYS];
} pending_frame;

// Frames are checked this much later, so that the renderer need not wait for them.
enum { PENDING_FRAMES = CULET_MAX_FRAMES_IN_FLIGHT + 1 };

typedef struct playback {
    const char *name;
    playback_kind kind;
    loaded_scene *scene;
    culet_renderer *renderer;
    culet_error error;
    unsigned validation_messages;
    view_set views[WAYS];
    pending_frame frames[PENDING_FRAMES];
    uint32_t drawn_frames, checked_frames;
    uint64_t last_hashes[SCENE_MAX_VIEWS][WAYS];
    uint64_t hashes[PICTURES];
} playback;

static void require(const playback *p, culet_result result, const culet_error *cause)
{
    if (result != CULET_OK)
        fail_msg("%s, frame %u: %s", p->name, p->drawn_frames, cause->message);
}

// ---- Drawing ------------------------------------------------------------------------------------

static void draw(playback *p, pending_frame *frame, int way, const frame_plan *plan)
{
    require(p, view_set_render(&p->views[way], p->renderer, plan, &p->error), &p->error);
    for (uint32_t i = 0; i < plan->view_count; i++) {
        if (!frame_plan_draws_view(plan, i))
            continue;
        sample *s = &frame->samples[i][way];
        *s = (sample){true, p->views[way].views[i], .frame_id = culet_frame_id(p->renderer)};
        for (int k = 0; k < PICTURES; k++) {
            s->requests[k] = culet_view_request(p->renderer, s->view, outputs[k]);
            if (CULET_IS_NULL(s->requests[k]))
                fail_msg("%s: %s", p->name, culet_last_error(p->renderer)->message);
        }
    }
}

static void draw_other_ways(playback *p, pending_frame *frame)
{
    uint32_t view_count = frame->plan.view_count;
    for (int mode = CULLED + 1; mode <= REFERENCE; mode++) {
        frame_plan plan = frame->plan;
        for (uint32_t i = 0; i < view_count; i++)
            plan.views[i].desc.mode = (culet_mode)mode;
        draw(p, frame, mode, &plan);
    }
    for (uint32_t alone = 0; alone < view_count && view_count > 1; alone++) {
        frame_plan plan = frame->plan;
        for (uint32_t i = 0; i < view_count; i++)
            plan.views[i].asleep |= i != alone;
        draw(p, frame, ALONE, &plan);
    }
}

// ---- Checking -----------------------------------------------------------------------------------

static uint64_t hash_pixels(uint64_t hash, const uint32_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ pixels[i]) * 0x9E3779B97F4A7C15U + 1;
        hash ^= hash >> 29;
    }
    return hash;
}

static void collect(playback *p, sample *s, size_t pixels)
{
    const culet_error *cause = culet_last_error(p->renderer);
    for (int k = 0; k < PICTURES; k++) {
        s->pixels[k] = malloc(pixels * 4);
        assert_non_null(s->pixels[k]);
        require(
            p,
            culet_readback_take(p->renderer, s->requests[k], CULET_WAIT, s->pixels[k], pixels * 4),
            cause);
    }
    require(p, culet_view_stats(p->renderer, s->view, s->frame_id, CULET_WAIT, &s->stats), cause);
}

static void check_equal(const sample *s, const sample *reference, const culet_view_desc *desc,
                        const char *where)
{
    for (int k = 0; k < PICTURES; k++)
        for (uint32_t i = 0; i < desc->width * desc->height; i++)
            if (s->pixels[k][i] != reference->pixels[k][i])
                fail_msg("%s: the %s at %u,%u is %#x of object %u, but %#x of object %u in none",
                         where, picture_names[k], i % desc->width, i / desc->width, s->pixels[k][i],
                         s->pixels[IDS][i], reference->pixels[k][i], reference->pixels[IDS][i]);
}

static void check_expectations(const sample *s, const scene_view *view, int way, const char *where)
{
    const culet_counts *c = &s->stats.counts;
    if (c->candidates != c->outside_frustum + c->sub_pixel + c->main + c->deferred ||
        c->deferred != c->post_visible + c->post_occluded || c->history_invalid > c->main)
        fail_msg("%s: the counts do not add up", where);
    drawn_view seen = {&s->stats,        s->pixels[IDS],    s->pixels[COLOR],
                       view->desc.width, view->desc.height, .culled = way == CULLED};
    unmet_message message;
    if (!expectations_are_met(&view->expectations, &seen, &message))
        fail_msg("%s: %s", where, message.text);
}

static void check_sample(playback *p, const pending_frame *frame, uint32_t index, int way)
{
    const scene_view *view = &frame->plan.views[index];
    const sample *s = &frame->samples[index][way], *reference = &frame->samples[index][REFERENCE];
    char where[256];
    snprintf(where, sizeof where, "%s, frame %u, view %u, %s", p->name, frame->index, index,
             way_names[way]);
    if (reference->drawn)
        check_equal(s, reference, &view->desc, where);
    check_expectations(s, view, way, where);

    uint64_t whole = 0;
    for (int k = 0; k < PICTURES; k++) {
        uint64_t hash = hash_pixels(0, s->pixels[k], (size_t)view->desc.width * view->desc.height);
        whole = whole * 31 + hash;
        if (way == CULLED)
            p->hashes[k] = p->hashes[k] * 31 + hash;
    }
    if (view->still && whole != p->last_hashes[index][way])
        fail_msg("%s: the pictures changed, though the scene did not", where);
    p->last_hashes[index][way] = whole;
}

static void check_view(playback *p, pending_frame *frame, uint32_t index)
{
    const culet_view_desc *desc = &frame->plan.views[index].desc;
    sample *samples = frame->samples[index];
    for (int way = 0; way < WAYS; way++)
        if (samples[way].drawn)
            collect(p, &samples[way], (size_t)desc->width * desc->height);
    for (int way = 0; way < WAYS; way++)
        if (samples[way].drawn)
            check_sample(p, frame, index, way);
    for (int way = 0; way < WAYS; way++) {
        for (int k = 0; k < PICTURES; k++)
            free(samples[way].pixels[k]);
        samples[way] = (sample){0};
    }
}

static void check_frames(playback *p, uint32_t left_pending)
{
    for (; p->checked_frames + left_pending < p->drawn_frames; p->checked_frames++) {
        pending_frame *frame = &p->frames[p->checked_frames % PENDING_FRAMES];
        for (uint32_t i = 0; i < frame->plan.view_count; i++)
            check_view(p, frame, i);
    }
}

// ---- Playing ------------------------------------------------------------------------------------

static void play_frame(playback *p)
{
    pending_frame *frame = &p->frames[p->drawn_frames % PENDING_FRAMES];
    frame->index = p->drawn_frames;
    scene_moment moment = {frame->index, frame->index / 30.0};
    const culet_view_desc asked = {.width = 320, .height = 240};
    require(p, scene_advance(p->scene, moment, &asked, &frame->plan, &p->error), &p->error);
    if (frame->plan.view_count < p->views[CULLED].count) // statistics go with their view
        check_frames(p, 0);
    draw(p, frame, CULLED, &frame->plan);
    if (p->kind == PLAY_ALL_MODES)
        draw_other_ways(p, frame);
    p->drawn_frames++;
    check_frames(p, p->kind == PLAY_ALL_MODES ? 0 : PENDING_FRAMES - 1);
}

static void log_message(void *user, culet_log_level level, const char *message)
{
    if (level == CULET_LOG_VALIDATION && ((playback *)user)->validation_messages++ < 5)
        print_error("%s\n", message);
}

playback_digest play_scene(const scene_desc *desc, playback_kind kind, bool validate)
{
    playback *p = calloc(1, sizeof *p);
    assert_non_null(p);
    p->name = desc->name;
    p->kind = kind;
    require(p, scene_open(desc, &p->scene, &p->error), &p->error);
    culet_renderer_desc renderer = {.validate = validate,
                                    .logger = {log_message, p},
                                    .error = &p->error,
                                    .raster = raster_under_test()};
    scene_prepare_renderer(p->scene, &renderer);
    require(p, culet_renderer_create(&renderer, &p->renderer), &p->error);
    require(p, scene_attach(p->scene, p->renderer, &p->error), &p->error);

    while (p->drawn_frames < scene_get_info(p->scene).verify_frames)
        play_frame(p);
    check_frames(p, 0);

    scene_close(p->scene);
    culet_renderer_destroy(p->renderer);
    playback_digest digest = {p->hashes[DEPTH], p->hashes[IDS], p->hashes[COLOR]};
    unsigned validation_messages = p->validation_messages;
    free(p);
    assert_int_equal(validation_messages, 0);
    return digest;
}
