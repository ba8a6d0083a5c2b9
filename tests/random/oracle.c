#include "caster.h"

#include <stdio.h>
#include <string.h>

static bool is_same_depth(const lens *l, double raw, double distance)
{
    if (raw == 0)
        return distance == INFINITY;
    double w = l->is_perspective ? distance : 1;
    double moving = l->depth_gain * distance / w;
    double fixed = l->depth_base / w;
    return fabs(moving + fixed - raw) <= ROUNDING * (fabs(moving) + fabs(fixed));
}

static bool is_blank(const void *picture, size_t pixel, size_t pixel_bytes)
{
    static const char zeros[3 * sizeof(float)];
    return !picture || memcmp((const char *)picture + pixel * pixel_bytes, zeros, pixel_bytes) == 0;
}

static const char *fault_at(const caster *c, size_t pixel)
{
    const sight *s = &c->sights[pixel];
    const oracle_surfaces *surfaces = c->surfaces;
    float raw = c->picture->raw_depth[pixel];
    if ((c->picture->ids[pixel] != 0 || raw != 0) && !s->shown.instance)
        return "that instance has no surface there";
    if (fmax(raw, s->sampled_depth) < s->sure_depth)
        return "a nearer surface is missing";
    if (!is_same_depth(c->lens, raw, c->picture->depth[pixel]))
        return "the linear depth is another";
    if (raw == 0 && !(is_blank(surfaces->normals, pixel, 3 * sizeof(float)) &&
                      is_blank(surfaces->motion, pixel, 2 * sizeof(float)) &&
                      is_blank(surfaces->base_colors, pixel, 4)))
        return "it has a normal, motion or a base colour";
    return NULL;
}

static void explain_fault(oracle_verdict *verdict, const caster *c, size_t pixel)
{
    const sight *s = &c->sights[pixel];
    const finding *f = &s->finding;
    const char *fault = fault_at(c, pixel);
    char cause[200];
    if (fault)
        snprintf(cause, sizeof cause,
                 "%s (the depth is at least %.9g, and other instances reach %.9g)", fault,
                 s->sure_depth, s->rival_depth);
    else if (f->wrong_output)
        snprintf(cause, sizeof cause, "the %s of that %s is not within %.3g of (%.6g, %.6g, %.6g)",
                 f->wrong_output, s->shown.cap ? "cap" : "triangle", f->tolerance, f->expected.x,
                 f->expected.y, f->expected.z);
    else
        return;
    snprintf(verdict->fault, sizeof verdict->fault,
             "pixel (%zu, %zu) shows ID %u at raw depth %.9g, but %s", pixel % c->frame->view.width,
             pixel / c->frame->view.width, c->picture->ids[pixel], c->picture->raw_depth[pixel],
             cause);
}

static void count_pixel(oracle_verdict *verdict, const sight *s, uint32_t id)
{
    verdict->pixels++;
    verdict->covered += id != 0;
    bool is_ambiguous = s->rival_depth > s->sure_depth || (id != 0 && s->sure_depth == 0);
    verdict->ambiguous += is_ambiguous;
    verdict->tied += s->tie_depth > s->sure_depth || (is_ambiguous && s->meets_plane);
    verdict->sure += s->sure_depth > 0;
    verdict->cut += s->is_cut;
    verdict->caps += s->shown.cap != NULL;
    verdict->compound_caps += s->shown.is_compound;
    verdict->glass += s->shown.instance && solidity_of(s->shown.instance) == SEE_THROUGH;
    verdict->normals += s->finding.pins_normal;
    verdict->base_colors += s->finding.pins_color;
    verdict->moving += s->finding.is_moving;
    verdict->bending += s->finding.is_bending;
}

static bool owns_pixels(const oracle_instance *instance, const culet_draw_options *options)
{
    return is_shown(instance, options) &&
           (solidity_of(instance) != SEE_THROUGH || options->solid_glass);
}

static bool has_caps(const culet_draw_options *options)
{
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++)
        if (length(VECTOR_OF(options->clip_planes[i])) > 0)
            return !options->no_caps;
    return false;
}

bool oracle_models(const oracle_frame *frame)
{
    if (frame->lens.is_panorama && (cone_of(&frame->lens) > 0.5 || has_caps(&frame->view.draw)))
        return false;
    for (size_t i = 0; i < frame->scene.count; i++) {
        const oracle_instance *instance = &frame->scene.instances[i];
        const culet_material_desc *material = &instance->material;
        bool may_have_holes = solidity_of(instance) == MAYBE_SOLID ||
                              material->alpha_mode == CULET_ALPHA_MASK ||
                              (material->alpha_mode == CULET_ALPHA_BLEND &&
                               !CULET_IS_NULL(material->maps[CULET_MAP_BASE_COLOR].texture));
        if (owns_pixels(instance, &frame->view.draw) &&
            (may_have_holes || instance->mesh->topology != CULET_TRIANGLES))
            return false;
    }
    return true;
}

oracle_verdict oracle_judge_frame(const oracle_frame *frame, const oracle_picture *picture,
                                  const oracle_surfaces *surfaces)
{
    const culet_view_desc *view = &frame->view;
    caster c = caster_create(frame, picture, surfaces);
    if (has_caps(&view->draw))
        cast_at_caps(&c);
    for (size_t i = 0; i < frame->scene.count; i++)
        if (owns_pixels(&frame->scene.instances[i], &view->draw))
            (frame->lens.is_panorama ? cast_around : cast_at_triangles)(&c,
                                                                        &frame->scene.instances[i]);
    oracle_verdict verdict = {0};
    for (size_t pixel = 0; pixel < (size_t)view->width * view->height; pixel++) {
        count_pixel(&verdict, &c.sights[pixel], picture->ids[pixel]);
        if (!verdict.fault[0])
            explain_fault(&verdict, &c, pixel);
    }
    caster_destroy(&c);
    return verdict;
}

oracle_verdict oracle_judge(const oracle_scene *scene, const culet_view_desc *view,
                            const oracle_picture *picture)
{
    const oracle_frame frame = {*scene, *view, lens_of_camera(&view->camera, view->viewport)};
    return oracle_judge_frame(&frame, picture, &(oracle_surfaces){0});
}
