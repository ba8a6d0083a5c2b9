#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ORACLE_ODDS = 2, PIXEL_BYTES = 4 };

typedef struct pictures {
    void *outputs[PAIR][OUTPUTS];
} pictures;

static void request(check *c, int which, culet_output output)
{
    const viewer *v = &c->viewer;
    c->tickets[which][output] = culet_view_request(v->renderer, v->views[which], output);
    assert_made(v->renderer, c->tickets[which][output]);
}

check check_request(const viewer *v, const world *w, uint32_t episode_frame)
{
    check c = {.viewer = *v,
               .frame = culet_frame_id(v->renderer),
               .episode_frame = episode_frame,
               .scene = world_snapshot(w)};
    for (int i = 0; i < PAIR; i++) {
        request(&c, i, CULET_RAW_DEPTH);
        request(&c, i, CULET_IDS);
        request(&c, i, CULET_RGBA8);
    }
    if (v->desc.lod_pixels == 0 && one_in(v->dice, ORACLE_ODDS) && oracle_models(&c.scene))
        request(&c, TESTED, CULET_DEPTH);
    return c;
}

static void report(const check *c, const char *fault)
{
    const culet_view_desc *view = &c->viewer.desc;
    const culet_rect *area = &view->viewport;
    const culet_camera *camera = &view->camera;
    fail_msg("frame %u: %s\n%zu instances; mode %d, lod_pixels %g, %ux%u at (%u, %u) in %ux%u; "
             "fov_y %g, ortho_height %g, planes %g and %g; shadows %s",
             c->episode_frame, fault, c->scene.count, (int)view->mode, view->lod_pixels,
             area->width, area->height, area->x, area->y, view->width, view->height, camera->fov_y,
             camera->ortho_height, camera->near_plane, camera->far_plane,
             view->look.no_shadows ? "off" : "on");
}

#define require(c, claim) ((claim) ? (void)0 : report(c, "it is not so that " #claim))

static void check_counts(const check *c, totals *sums)
{
    const viewer *v = &c->viewer;
    culet_stats stats[PAIR];
    for (int i = 0; i < PAIR; i++) {
        assert_done(v->renderer,
                    culet_view_stats(v->renderer, v->views[i], c->frame, CULET_WAIT, &stats[i]));
        const culet_counts *n = &stats[i].counts;
        require(c, n->candidates == c->scene.count);
        require(c, n->candidates ==
                       (uint64_t)n->outside_frustum + n->sub_pixel + n->main + n->deferred);
        require(c, n->deferred == (uint64_t)n->post_visible + n->post_occluded);
        require(c, n->history_invalid <= n->main);
        if (i == TWIN || v->desc.mode != CULET_MODE_OCCLUSION || stats[i].history_reset)
            require(c, n->deferred == 0);
    }
    const culet_counts *tested = &stats[TESTED].counts;
    require(c, tested->main + tested->post_visible <= stats[TWIN].counts.main);
    // A mesh that a pass draws whole may have had clusters in the other pass too.
    uint64_t most_sendings = stats[TESTED].clusters.fallbacks ? 2 : 1;
    require(c, stats[TESTED].triangles <= most_sendings * stats[TWIN].triangles);
    sums->occluded += tested->post_occluded;
    sums->post_visible += tested->post_visible;
}

static size_t pixel_count(const check *c)
{
    return (size_t)c->viewer.desc.width * c->viewer.desc.height;
}

static pictures take_pictures(const check *c)
{
    pictures taken = {0};
    size_t bytes = pixel_count(c) * PIXEL_BYTES;
    culet_renderer *renderer = c->viewer.renderer;
    for (int i = 0; i < PAIR; i++) {
        for (int output = 0; output < OUTPUTS; output++) {
            if (CULET_IS_NULL(c->tickets[i][output]))
                continue;
            void *pixels = taken.outputs[i][output] = malloc(bytes);
            assert_non_null(pixels);
            assert_done(renderer, culet_readback_take(renderer, c->tickets[i][output], CULET_WAIT,
                                                      pixels, bytes));
        }
    }
    return taken;
}

static void check_same(const check *c, const pictures *p, culet_output output)
{
    const uint32_t *tested = p->outputs[TESTED][output];
    const uint32_t *twin = p->outputs[TWIN][output];
    const uint32_t *tested_ids = p->outputs[TESTED][CULET_IDS];
    const uint32_t *twin_ids = p->outputs[TWIN][CULET_IDS];
    for (size_t i = 0; tested && i < pixel_count(c); i++) {
        if (tested[i] == twin[i])
            continue;
        char fault[160];
        snprintf(fault, sizeof fault,
                 "pixel (%zu, %zu) has %s %08x and ID %u, but %08x and ID %u when all is drawn",
                 i % c->viewer.desc.width, i / c->viewer.desc.width,
                 output == CULET_RGBA8 ? "colour" : "value", tested[i], tested_ids[i], twin[i],
                 twin_ids[i]);
        report(c, fault);
    }
}

static oracle_picture picture_of(const pictures *p, int which)
{
    void *const *outputs = p->outputs[which];
    return (oracle_picture){outputs[CULET_RAW_DEPTH], outputs[CULET_DEPTH], outputs[CULET_IDS]};
}

static void check_with_oracle(const check *c, const pictures *p, totals *sums)
{
    oracle_picture picture = picture_of(p, TESTED);
    if (!picture.depth)
        return;
    oracle_verdict verdict = oracle_judge(&c->scene, &c->viewer.desc, &picture);
    if (verdict.fault[0])
        report(c, verdict.fault);
    sums->oracle_pixels += verdict.pixels;
    sums->oracle_covered += verdict.covered;
    sums->oracle_ambiguous += verdict.ambiguous;
    sums->oracle_tied += verdict.tied;
}

static void add_to_digest(const check *c, const pictures *p, totals *sums)
{
    const uint32_t *depths = p->outputs[TESTED][CULET_RAW_DEPTH];
    const uint32_t *ids = p->outputs[TESTED][CULET_IDS];
    for (size_t i = 0; depths && ids && i < pixel_count(c); i++)
        sums->digest = roll(&(dice){sums->digest ^ (uint64_t)depths[i] << 32 ^ ids[i]});
    sums->full_detail_views++;
}

void check_finish(check *c, totals *sums)
{
    pictures taken = take_pictures(c);
    check_same(c, &taken, CULET_RAW_DEPTH);
    check_same(c, &taken, CULET_RGBA8);
    check_same(c, &taken, CULET_IDS);
    check_with_oracle(c, &taken, sums);
    check_counts(c, sums);
    if (c->viewer.desc.lod_pixels == 0)
        add_to_digest(c, &taken, sums);
    sums->views++;
    sums->pixels += pixel_count(c);

    for (int i = 0; i < PAIR; i++) {
        for (int output = 0; output < OUTPUTS; output++)
            free(taken.outputs[i][output]);
    }
    free(c->scene.instances);
}
