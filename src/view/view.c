#include "view/view.h"

#define BAD_VIEW(ctx, code, label, format, ...)                                                    \
    FAIL(ctx, code, "view \"%s\": " format, label, __VA_ARGS__)

#define LEAST_RENDER_SCALE 0.25F

// Leaves only what takes effect.
static void choose_sampling(view_settings *settings, uint32_t outputs)
{
    culet_look *look = &settings->look;
    look->temporal &= !settings->no_scene;
    if (look->temporal || settings->no_scene)
        look->samples = 0;
    if (!look->temporal || look->render_scale == 1)
        look->render_scale = 0;
    settings->wants_centers =
        look->temporal && (outputs & ~(1U << CULET_RGBA8 | 1U << CULET_LINEAR));
}

static culet_result place_viewport(context *ctx, const char *label, const culet_view_desc *desc,
                                   culet_rect *viewport)
{
    culet_rect asked = desc->viewport;
    *viewport = (culet_rect){0};
    if (desc->width == 0 || desc->height == 0)
        return CULET_OK;
    if ((asked.x | asked.y | asked.width | asked.height) == 0)
        asked = (culet_rect){0, 0, desc->width, desc->height};
    if ((uint64_t)asked.x + asked.width > desc->width ||
        (uint64_t)asked.y + asked.height > desc->height)
        return BAD_VIEW(ctx, CULET_ERROR_ARGUMENT, label,
                        "a viewport of %ux%u at (%u, %u) does not fit in %ux%u", asked.width,
                        asked.height, asked.x, asked.y, desc->width, desc->height);
    if (asked.width > 0 && asked.height > 0)
        *viewport = asked;
    return CULET_OK;
}

culet_result view_configure(const gpu_device *gpu, view *v, const culet_view_desc *desc)
{
    context *ctx = gpu->ctx;
    const char *label = desc->label ? desc->label : "";
    if (MAX(desc->width, desc->height) > gpu->info.max_view_size)
        return BAD_VIEW(ctx, CULET_ERROR_LIMIT, label, "%ux%u is past the limit of %u a side",
                        desc->width, desc->height, gpu->info.max_view_size);
    if ((unsigned)desc->mode > CULET_MODE_NONE)
        return BAD_VIEW(ctx, CULET_ERROR_ARGUMENT, label, "there is no mode %d", (int)desc->mode);
    if (!(desc->lod_pixels >= 0 && isfinite(desc->lod_pixels)))
        return BAD_VIEW(ctx, CULET_ERROR_ARGUMENT, label, "lod_pixels is %g", desc->lod_pixels);

    const culet_look *look = &desc->look;
    if (!all_within(&look->exposure, 1, 0, BRIGHTEST) ||
        !all_within(look->background, 4, 0, BRIGHTEST) || !(look->shadow_distance >= 0))
        return BAD_VIEW(ctx, CULET_ERROR_ARGUMENT, label, "its %s is negative or not finite",
                        "exposure, background or shadow_distance");
    if (!all_within(look->cap_color, 4, 0, 1) || !all_within(look->selection_color, 3, 0, 1))
        return BAD_VIEW(ctx, CULET_ERROR_ARGUMENT, label, "its %s is not from 0 to 1",
                        "cap_color or selection_color");
    if (look->samples > CULET_MAX_SAMPLES)
        return BAD_VIEW(ctx, CULET_ERROR_LIMIT, label, "%u samples are past the limit of %d",
                        look->samples, CULET_MAX_SAMPLES);
    if (look->render_scale != 0 && !all_within(&look->render_scale, 1, LEAST_RENDER_SCALE, 1))
        return BAD_VIEW(ctx, CULET_ERROR_ARGUMENT, label, "render_scale is %g, not from %g to 1",
                        look->render_scale, LEAST_RENDER_SCALE);
    TRY(options_check(gpu, label, &desc->draw));
    for (culet_output output = 0; (uint64_t)desc->outputs >> output; output++)
        if (desc->outputs >> output & 1)
            TRY(output_check(ctx, output));

    view_settings settings = {
        .width = desc->width,
        .height = desc->height,
        .mode = desc->no_scene ? CULET_MODE_FRUSTUM : desc->mode,
        .lod_pixels = desc->lod_pixels,
        .look = *look,
        .no_scene = desc->no_scene,
        .interactive = desc->interactive,
        .draw = desc->draw,
        .outputs = desc->outputs & ~((1U << CULET_NORMALS) - 1),
    };
    choose_sampling(&settings, desc->outputs);
    memcpy(settings.canvases, desc->canvases, sizeof settings.canvases);
    TRY(place_viewport(ctx, label, desc, &settings.viewport));
    TRY(camera_from_desc(ctx, &desc->camera, &settings.camera));
    v->settings = settings;
    v->desc = *desc;
    v->desc.label = NULL;
    if (desc->label != v->label) // as culet_view_get() gives it
        set_label(v->label, desc->label ? desc->label : "a view");
    return CULET_OK;
}

// Faces have more pixels than the panorama takes, so lines are drawn wider there.
static float widen_for_face(const gpu_device *gpu, float width, float widest)
{
    return MIN(2 * MAX(width, 1), options_widest(gpu, widest));
}

void view_configure_face(const gpu_device *gpu, const view *panorama, uint32_t index, view *face)
{
    const view_settings *whole = &panorama->settings;
    // In its middle, where a face is coarsest, it is a fifth finer than the panorama.
    uint32_t side = divide_up(3ULL * MAX(whole->viewport.width, 2 * whole->viewport.height), 8);
    view_settings *own = &face->settings;
    *own = (view_settings){
        .width = side,
        .height = side,
        .viewport = {0, 0, side, side},
        .camera = camera_of_face(&whole->camera, index),
        .mode = whole->mode,
        .lod_pixels = whole->lod_pixels,
        .look = whole->look,
        .no_scene = whole->no_scene,
        .interactive = whole->interactive,
        .is_face = true,
        .draw = whole->draw,
    };
    own->look.edges = false;
    own->draw.line_width =
        widen_for_face(gpu, whole->draw.line_width, gpu->limits.lineWidthRange[1]);
    own->draw.point_size =
        widen_for_face(gpu, whole->draw.point_size, gpu->limits.pointSizeRange[1]);
    memcpy(face->label, panorama->label, sizeof face->label);
    face->is_cut = panorama->is_cut;
    face->history.hysteresis.placed = false; // which a capture would have to hold for each
}

view_volume view_volume_of(const view_settings *settings)
{
    const culet_rect *area = &settings->viewport;
    return volume_of(&settings->camera, MAX(area->width, 1), MAX(area->height, 1));
}

camera_record view_projection(const gpu_device *gpu, const view_settings *settings)
{
    view_volume volume = view_volume_of(settings);
    return projection_of(&volume, subpixel_bits(gpu));
}

const char *view_break(const view *v)
{
    const view_settings *now = &v->settings;
    const view_settings *then = &v->history.settings;
    if (v->history.frame == 0)
        return "first frame";
    if (v->is_cut)
        return "cut";
    if (now->viewport.width != then->viewport.width ||
        now->viewport.height != then->viewport.height)
        return "size changed";
    if (now->viewport.x != then->viewport.x || now->viewport.y != then->viewport.y)
        return "viewport moved";
    return now->camera.is_orthographic != then->camera.is_orthographic ? "projection changed"
                                                                       : NULL;
}

const char *view_history_reset(const view *v)
{
    const view_settings *then = &v->history.settings;
    if (view_break(v))
        return view_break(v);
    if (then->camera.is_panorama)
        return "projection changed";
    if (then->mode != CULET_MODE_OCCLUSION)
        return "mode changed";
    if (v->history.skipped_centers)
        return "only samples were drawn";
    if (!v->targets.hzb || !v->targets.hzb->states[0].has_contents)
        return "a frame failed";
    return NULL;
}

// Not after a change of size.
static bool holds(const gpu_resource *kept, uint32_t rows)
{
    return kept && (rows == 0 || kept->states[0].has_contents);
}

kept_scene view_kept_scene(const view *v)
{
    const view_targets *targets = &v->targets;
    const kept_scene *kept = &v->history.kept;
    bool follows =
        !v->is_cut && v->settings.camera.is_panorama == v->history.settings.camera.is_panorama;
    bool is_of_use = needs_motion(&v->settings) && (follows || v->batch.has_earlier_scene) &&
                     holds(targets->kept_instances, kept->slots) &&
                     holds(targets->kept_details, kept->slots) &&
                     holds(targets->kept_positions, kept->vertices);
    return is_of_use ? *kept : (kept_scene){0};
}
