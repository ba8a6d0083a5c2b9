#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ORACLE_ODDS = 2, LINEAR_ODDS = 4, PICK_ODDS = 4, CUBE_FACES = 6 };

typedef struct pictures {
    void *outputs[PAIR][OUTPUTS];
} pictures;

static void request(check *c, int which, culet_output output)
{
    const viewer *v = &c->viewer;
    c->tickets[which][output] = culet_view_request(v->renderer, v->views[which], output);
    assert_made(v->renderer, c->tickets[which][output]);
}

check check_request(const viewer *v, oracle_frame earlier, uint32_t episode_frame)
{
    check c = {.viewer = *v,
               .frame = culet_frame_id(v->renderer),
               .episode_frame = episode_frame,
               .drawn = viewer_frame(v),
               .earlier = earlier};
    uint32_t outputs = 1 << CULET_RAW_DEPTH | 1 << CULET_IDS | 1 << CULET_RGBA8 | v->desc.outputs;
    outputs |= one_in(v->dice, LINEAR_ODDS) << CULET_LINEAR;
    for (culet_output output = 0; output < (int)OUTPUTS; output++)
        for (int i = 0; i < PAIR && outputs >> output & 1; i++)
            request(&c, i, output);
    c.is_judged = v->desc.lod_pixels == 0 &&
                  (!v->stage->is_plain || one_in(v->dice, ORACLE_ODDS)) && oracle_models(&c.drawn);
    if (one_in(v->dice, PICK_ODDS))
        c.picks = picks_request(v);
    if (c.is_judged || !CULET_IS_NULL(c.picks.pick))
        request(&c, TESTED, CULET_DEPTH);
    return c;
}

static void report(const check *c, const char *fault)
{
    const culet_view_desc *view = &c->viewer.desc;
    const culet_rect *area = &view->viewport;
    const culet_camera *camera = &view->camera;
    fail_msg("frame %u: %s\n%zu instances; mode %d, lod_pixels %g, %ux%u at (%u, %u) in %ux%u; "
             "fov_y %g, ortho_height %g, planes %g and %g; shadows %s; rig %d",
             c->episode_frame, fault, c->drawn.scene.count, (int)view->mode, view->lod_pixels,
             area->width, area->height, area->x, area->y, view->width, view->height, camera->fov_y,
             camera->ortho_height, camera->near_plane, camera->far_plane,
             view->look.no_shadows ? "off" : "on", (int)c->viewer.rig.kind);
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
        require(c, n->candidates == c->drawn.scene.count * (v->lens.is_panorama ? CUBE_FACES : 1));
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
    culet_renderer *renderer = c->viewer.renderer;
    for (int i = 0; i < PAIR; i++) {
        for (int output = 0; output < OUTPUTS; output++) {
            if (CULET_IS_NULL(c->tickets[i][output]))
                continue;
            size_t bytes = picture_bytes(&c->viewer.desc, output);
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
    static const char *const names[OUTPUTS] = {"colour", "distance", "ID",     "depth",
                                               "light",  "normal",   "motion", "base colour"};
    const uint32_t *tested = p->outputs[TESTED][output];
    const uint32_t *twin = p->outputs[TWIN][output];
    const uint32_t *tested_ids = p->outputs[TESTED][CULET_IDS];
    const uint32_t *twin_ids = p->outputs[TWIN][CULET_IDS];
    size_t words = picture_bytes(&c->viewer.desc, output) / sizeof *tested;
    for (size_t i = 0; tested && twin && i < words; i++) {
        if (tested[i] == twin[i])
            continue;
        size_t pixel = i * pixel_count(c) / words;
        char fault[160];
        snprintf(fault, sizeof fault,
                 "pixel (%zu, %zu) has %s %08x and ID %u, but %08x and ID %u when all is drawn",
                 pixel % c->viewer.desc.width, pixel / c->viewer.desc.width, names[output],
                 tested[i], tested_ids[pixel], twin[i], twin_ids[pixel]);
        report(c, fault);
    }
}

static oracle_picture picture_of(const pictures *p)
{
    void *const *outputs = p->outputs[TESTED];
    return (oracle_picture){outputs[CULET_RAW_DEPTH], outputs[CULET_DEPTH], outputs[CULET_IDS]};
}

static void add_verdict(oracle_verdict *sum, const oracle_verdict *verdict)
{
    sum->pixels += verdict->pixels;
    sum->covered += verdict->covered;
    sum->ambiguous += verdict->ambiguous;
    sum->tied += verdict->tied;
    sum->cut += verdict->cut;
    sum->caps += verdict->caps;
    sum->compound_caps += verdict->compound_caps;
    sum->glass += verdict->glass;
    sum->normals += verdict->normals;
    sum->base_colors += verdict->base_colors;
    sum->moving += verdict->moving;
    sum->bending += verdict->bending;
}

static void check_with_oracle(const check *c, const pictures *p, totals *sums)
{
    void *const *outputs = p->outputs[TESTED];
    const oracle_picture picture = picture_of(p);
    const oracle_surfaces surfaces = {outputs[CULET_NORMALS], outputs[CULET_MOTION],
                                      outputs[CULET_BASE_COLOR],
                                      c->earlier.scene.instances ? &c->earlier : NULL};
    oracle_verdict verdict = oracle_judge_frame(&c->drawn, &picture, &surfaces);
    if (verdict.fault[0])
        report(c, verdict.fault);
    if (c->drawn.lens.is_panorama) {
        sums->panorama_pixels += verdict.sure;
        return;
    }
    add_verdict(&sums->judged, &verdict);
    sums->rigged_views += c->viewer.rig.kind != RIG_PLAIN;
}

static void check_picks(const check *c, const pictures *p, totals *sums)
{
    const oracle_picture picture = picture_of(p);
    sums->hits += picks_check(&c->picks, &c->viewer, &picture, p->outputs[TESTED][CULET_NORMALS],
                              culet_frame_id(c->viewer.renderer) == c->frame);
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
    check_same(c, &taken, CULET_RAW_DEPTH); // first, as it tells most
    for (culet_output output = 0; output < (int)OUTPUTS; output++)
        check_same(c, &taken, output);
    if (c->is_judged)
        check_with_oracle(c, &taken, sums);
    if (!CULET_IS_NULL(c->picks.pick))
        check_picks(c, &taken, sums);
    check_counts(c, sums);
    if (c->viewer.desc.lod_pixels == 0 && !c->viewer.lens.is_panorama)
        add_to_digest(c, &taken, sums);
    sums->views++;
    sums->pixels += pixel_count(c);

    for (int i = 0; i < PAIR; i++) {
        for (int output = 0; output < OUTPUTS; output++)
            free(taken.outputs[i][output]);
    }
    free(c->drawn.scene.instances);
    free(c->earlier.scene.instances);
}
