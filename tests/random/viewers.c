#include "viewers.h"

#include "traits.h"

#include <stdlib.h>
#include <string.h>

enum { SHADOW_ODDS = 3 };

static uint32_t pick_side(dice *d, uint32_t max_size)
{
    if (one_in(d, 30))
        return 0;
    if (one_in(d, 8))
        return (uint32_t)log_between(d, 1, max_size + 1);
    uint32_t side = max_size - below(d, max_size - max_size / 4);
    if (side > 2 && one_in(d, 3)) // a power of two, one less or one more
        return (1U << (int)log2(side - 1)) - 1 + below(d, 3);
    return side;
}

static void pick_viewport(viewer *v)
{
    culet_rect *area = &v->desc.viewport;
    *area = (culet_rect){0, 0, v->desc.width, v->desc.height};
    if (!one_in(v->dice, 4))
        return;
    area->width -= below(v->dice, area->width);
    area->height -= below(v->dice, area->height);
    area->x = below(v->dice, v->desc.width - area->width + 1);
    area->y = below(v->dice, v->desc.height - area->height + 1);
}

static void pick_size(viewer *v)
{
    bool is_dot = one_in(v->dice, 30);
    v->desc.width = is_dot ? 1 : pick_side(v->dice, v->max_size);
    v->desc.height = is_dot ? 1 : pick_side(v->dice, v->max_size);
    pick_viewport(v);
}

static void pick_mode(viewer *v)
{
    v->desc.mode = one_in(v->dice, 3) ? below(v->dice, CULET_MODE_NONE) : CULET_MODE_OCCLUSION;
}

static void pick_detail(viewer *v)
{
    v->desc.lod_pixels =
        one_in(v->dice, v->stage->is_cut ? 5 : 3) ? (float)log_between(v->dice, 0.05, 8) : 0;
}

static void pick_look(viewer *v)
{
    dice *d = v->dice;
    culet_look *look = &v->desc.look;
    look->exposure = one_in(d, 2) ? (float)log_between(d, 0.3, 3) : 0;
    look->no_tone_mapping = one_in(d, 3);
    look->samples = one_in(d, 8) ? 2 : 0;
    look->no_ambient_occlusion = !(v->stage->has_effects && one_in(d, 2));
    look->no_shadows = !one_in(d, SHADOW_ODDS);
    look->shadow_distance = one_in(d, 3) ? v->stage->radius * log_between(d, 0.1, 100) : 0;
    look->plain_background = one_in(d, 3);
    fill_between(d, look->background, 4, 0, 1);
    if (v->stage->is_plain)
        return;
    look->edges = one_in(d, 4);
    fill_between(d, look->cap_color, 4, 0, below(d, 2));
    if (one_in(d, 3))
        look->cap_color[3] = 1;
    fill_between(d, look->selection_color, 3, 0, below(d, 2));
}

// Most of them cut the eye away, as a cap shows only then.
static void pick_plane(viewer *v, double plane[4])
{
    dice *d = v->dice;
    vector point, normal, middle, on_face, face_normal;
    stage_plane(v->stage, d, &point, &normal);
    if (!one_in(d, 4) && world_find_wall(v->world, d, &middle, &on_face, &face_normal)) {
        point = one_in(d, 4) ? on_face : middle;
        normal = one_in(d, 4) ? normal : face_normal;
        if (!v->stage->is_gridded && !one_in(d, 3))
            stage_aim(&v->camera, point);
    }
    bool keeps_eye = dot(normal, minus(VECTOR_OF(v->camera.position), point)) > 0;
    normal = times(normal, keeps_eye == one_in(d, 5) ? 1 : -1);
    if (one_in(d, 4))
        normal = times(normal, log_between(d, 1e-20, 1e20));
    store_doubles(plane, normal);
    plane[3] = -dot(normal, point);
}

static void pick_planes(viewer *v)
{
    dice *d = v->dice;
    memset(v->desc.draw.clip_planes, 0, sizeof v->desc.draw.clip_planes);
    if (!v->stage->is_cut || one_in(d, 8))
        return;
    uint32_t count = one_in(d, 2) ? 1 : (uint32_t)log_between(d, 1, CULET_MAX_CLIP_PLANES + 1);
    for (uint32_t first = below(d, CULET_MAX_CLIP_PLANES); count > 0; count--)
        pick_plane(v, v->desc.draw.clip_planes[(first + count) % CULET_MAX_CLIP_PLANES]);
}

static float pick_width(const viewer *v)
{
    const culet_device_info *device = culet_renderer_device(v->renderer);
    float width = one_in(v->dice, 2) ? (float)log_between(v->dice, 1, 9) : 0;
    return device->wide_lines || device->raster == CULET_RASTER_COMPUTE ? width : 0;
}

static void pick_options(viewer *v)
{
    dice *d = v->dice;
    culet_draw_options *draw = &v->desc.draw;
    if (v->stage->is_plain)
        return;
    draw->layers = one_in(d, 2) ? any_layers(d) : 0;
    draw->no_caps = one_in(d, v->stage->has_panoramas ? 3 : 8);
    draw->two_sided = one_in(d, 4);
    draw->solid_glass = one_in(d, 3);
    draw->line_width = pick_width(v);
    draw->point_size = pick_width(v);
}

static void pick_outputs(viewer *v)
{
    v->desc.outputs = 0;
    for (int output = CULET_NORMALS; !v->stage->is_plain && output < OUTPUTS; output++)
        v->desc.outputs |= one_in(v->dice, 3) ? 0 : 1U << output;
}

static void pick_rig(viewer *v)
{
    v->rig = v->stage->is_plain ? (rig){0} : any_rig(v->stage, v->dice);
}

static void apply_rig(viewer *v)
{
    v->desc.camera = v->camera;
    v->lens = rig_apply(&v->rig, v->desc.viewport, &v->desc.camera);
}

static void forget_earlier(viewer *v)
{
    free(v->earlier.scene.instances);
    v->earlier = (oracle_frame){0};
}

static culet_view_desc desc_of(const viewer *v, int which)
{
    culet_view_desc desc = v->desc;
    if (which == TWIN)
        desc.mode = CULET_MODE_NONE;
    return desc;
}

viewer viewer_create(culet_renderer *renderer, dice *d, const stage *s, const world *w,
                     uint32_t max_size)
{
    viewer v = {.renderer = renderer, .dice = d, .stage = s, .world = w, .max_size = max_size};
    v.period = one_in(d, 3) ? 2 + below(d, 8) : 1;
    v.camera = stage_camera(s, d);
    pick_size(&v);
    pick_mode(&v);
    pick_detail(&v);
    pick_look(&v);
    pick_planes(&v);
    pick_options(&v);
    pick_outputs(&v);
    pick_rig(&v);
    apply_rig(&v);
    for (int i = 0; i < PAIR; i++) {
        culet_view_desc desc = desc_of(&v, i);
        v.views[i] = culet_view_create(renderer, &desc);
        assert_made(renderer, v.views[i]);
    }
    return v;
}

void viewer_destroy(viewer *v)
{
    for (int i = 0; i < PAIR; i++)
        assert_done(v->renderer, culet_view_destroy(v->renderer, v->views[i]));
    forget_earlier(v);
}

// Returns whether a cut is to be announced.
static bool move_camera(viewer *v)
{
    dice *d = v->dice;
    culet_camera *camera = &v->camera;
    if (one_in(d, 8)) {
        *camera = stage_camera(v->stage, d);
        return one_in(d, 3);
    }
    if (one_in(d, 16))
        stage_change_lens(v->stage, d, camera);
    if (one_in(d, 16))
        stage_turn(d, camera, log_between(d, 0.2, 5));
    bool jitters = one_in(d, 4);
    for (int side = 0; side < 2; side++)
        camera->jitter[side] = jitters ? between(d, -1, 1) : 0;
    if (!one_in(d, 4))
        stage_drift(v->stage, d, camera);
    return one_in(d, 50);
}

static void check_desc(const viewer *v)
{
    const culet_view_desc *given = &v->desc;
    culet_view_desc got;
    assert_done(v->renderer, culet_view_get(v->renderer, v->views[TESTED], &got));
    assert_same(got, *given, width);
    assert_same(got, *given, height);
    assert_same(got, *given, viewport);
    assert_memory_equal(&got.camera, &given->camera, offsetof(culet_camera, panorama) + 1);
    assert_same(got, *given, mode);
    assert_same(got, *given, lod_pixels);
    assert_same(got, *given, look.exposure);
    assert_same(got, *given, look.samples);
    assert_same(got, *given, look.no_ambient_occlusion);
    assert_same(got, *given, look.edges);
    assert_same(got, *given, look.cap_color);
    assert_same(got, *given, draw.layers);
    assert_same(got, *given, draw.clip_planes);
    assert_same(got, *given, draw.solid_glass);
    assert_same(got, *given, draw.line_width);
    assert_same(got, *given, outputs);
}

void viewer_edit(viewer *v)
{
    static void (*const changes[])(viewer *) = {pick_size,    pick_viewport, pick_mode,
                                                pick_mode,    pick_detail,   pick_look,
                                                pick_options, pick_outputs,  pick_rig};
    bool is_cut = move_camera(v);
    bool is_changed = one_in(v->dice, 3);
    if (is_changed)
        changes[below(v->dice, sizeof changes / sizeof *changes)](v);
    if (v->stage->is_cut && one_in(v->dice, 3)) {
        pick_planes(v);
        is_changed = true;
    }
    apply_rig(v);
    for (int i = 0; i < PAIR; i++) {
        culet_view_desc desc = desc_of(v, i);
        assert_done(v->renderer,
                    is_changed ? culet_view_update(v->renderer, v->views[i], &desc)
                               : culet_view_set_camera(v->renderer, v->views[i], &desc.camera));
        if (is_cut)
            assert_done(v->renderer, culet_view_cut(v->renderer, v->views[i]));
    }
    if (is_cut)
        forget_earlier(v);
    check_desc(v);
}

oracle_frame viewer_frame(const viewer *v)
{
    return (oracle_frame){world_snapshot(v->world), v->desc, v->lens};
}

oracle_frame viewer_note_frame(viewer *v)
{
    const culet_rect *now = &v->desc.viewport, *then = &v->earlier.view.viewport;
    if (now->width != then->width || now->height != then->height ||
        v->lens.is_panorama != v->earlier.lens.is_panorama)
        forget_earlier(v);
    oracle_frame earlier = v->earlier;
    v->earlier = v->desc.outputs >> CULET_MOTION & 1 ? viewer_frame(v) : (oracle_frame){0};
    return earlier;
}
