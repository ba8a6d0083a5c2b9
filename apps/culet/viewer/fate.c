// What the main view did with the selected object.
#include "failure.h"
#include "output/explanation.h"
#include "viewer.h"

#include <stdlib.h>

enum { SHOWN_INSTANCES = 3, SHOWN_HIDERS = 2 };

static void add_object(shown_scene *shown, const char *key, uint32_t object)
{
    const char *name = scene_object_name(shown->scene, object);
    page_add(&shown->fate, key, "%u %.100s", object, name ? name : "");
}

// The window shows the gist; the terminal has all of it.
static void summarize(shown_scene *shown, const object_explanation *about)
{
    text_page *page = &shown->fate;
    add_object(shown, "object", about->object);
    for (uint32_t i = 0; i < SDL_min(about->instance_count, SHOWN_INSTANCES); i++) {
        const culet_explanation *instance = &about->instances[i];
        page_add(page, "fate", "%s", culet_fate_name(instance->fate));
        if (instance->is_blended && !about->view.draw.solid_glass)
            page_add(page, "pixels", "it is blended, so it owns none");
        else
            page_add(page, "pixels", "%s", grouped(instance->pixels).text);
        if (instance->current.made)
            page_add(page, "depth", "%.4g against %.4g in mip %u", instance->current.nearest,
                     instance->current.furthest, instance->current.mip);
        for (uint32_t h = 0; h < SDL_min(instance->hider_count, SHOWN_HIDERS); h++)
            add_object(shown, "behind", instance->hiders[h].id);
    }
    if (about->instance_count > SHOWN_INSTANCES)
        page_add(page, "", "and %u more instances", about->instance_count - SHOWN_INSTANCES);
}

static culet_result watch(viewer *v, const culet_diagnostics *diagnostics,
                          object_explanation *about)
{
    culet_renderer *renderer = v->window.renderer;
    culet_view view = v->shown.panes[PANE_MAIN].view;
    culet_stats stats;
    RETURN_IF_FAILED(culet_view_update(renderer, view, &about->view));
    RETURN_IF_FAILED(culet_view_diagnose(renderer, view, diagnostics));
    RETURN_IF_FAILED(viewer_render(v, &view, 1));
    RETURN_IF_FAILED(culet_view_stats(renderer, view, 0, CULET_WAIT, &stats));
    about->history_reset = stats.history_reset;
    for (uint32_t i = 0; i < about->instance_count; i++)
        RETURN_IF_FAILED(culet_view_explain(renderer, view, 0, diagnostics->watched[i], CULET_WAIT,
                                            &about->instances[i]));
    return CULET_OK;
}

culet_result explain_object(viewer *v, uint32_t object)
{
    shown_scene *shown = &v->shown;
    page_clear(&shown->fate);
    viewer_redraw(v);
    if (object == 0)
        return CULET_OK;
    culet_diagnostics diagnostics = pane_diagnostics(v, PANE_MAIN);
    uint32_t count = scene_object_instances(shown->scene, object, NULL, 0);
    count = SDL_min(count, CULET_MAX_WATCHED);
    culet_instance *watched = calloc((size_t)count + 1, sizeof *watched);
    object_explanation about = {
        .scene = shown->scene,
        .object = object,
        .frame = shown->next.frame - 1,
        .view = shown->panes[PANE_MAIN].desc,
        .instance_count = count,
        .instances = calloc((size_t)count + 1, sizeof *about.instances),
    };
    about.view.draw.solid_glass = shown->own_view.draw.solid_glass; // as `explain` has it
    culet_result result = CULET_ERROR_MEMORY;
    if (watched && about.instances) {
        scene_object_instances(shown->scene, object, watched, count);
        diagnostics.watched = watched;
        diagnostics.watched_count = count;
        result = renderer_result(watch(v, &diagnostics, &about), v->window.renderer, v->error);
    } else {
        fail_out_of_memory(v->error);
    }
    if (result == CULET_OK) {
        summarize(shown, &about);
        print_explanation(&about);
    }
    free(about.instances);
    free(watched);
    return result;
}
