// `culet view`: the window's loop, and the change from one scene to the next.
#include "commands.h"
#include "failure.h"
#include "pipeline_cache.h"
#include "platform.h"
#include "reload/shader_reload.h"
#include "viewer.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_MS = 3000, MESSAGE_MS_A_LETTER = 80 };

// How often it looks for what sends no event.
enum { GPU_POLL_MS = 4, LOADING_FRAME_MS = 30, RELOAD_POLL_MS = 200 };

// After a longer stall, the scene and the camera go on from where they were.
static const double longest_step_seconds = 0.5, step_after_idling = 1.0 / 60;

static void end_message(viewer *v)
{
    v->message_ends_ms = 0;
    v->panels_are_stale = true;
    if (v->shows_card)
        viewer_redraw(v);
}

void viewer_say(viewer *v, const char *format, ...)
{
    end_message(v);
    v->pointer.has_new_target = false;
    va_list values;
    va_start(values, format);
    vsnprintf(v->message, sizeof v->message, format, values);
    va_end(values);
    v->message_ends_ms = SDL_GetTicks() + MESSAGE_MS + MESSAGE_MS_A_LETTER * SDL_strlen(v->message);
    print_escaped(stdout, v->message);
    putchar('\n');
}

static culet_result start_loading(viewer *v, const scene_desc *scene)
{
    return loader_start(&v->loader, scene, &v->window_desc, v->window.sdl, v->error);
}

void viewer_open(viewer *v, const char *path)
{
    scene_desc scene = {.name = path, .root = v->run->options.scene.root};
    if (v->loader.thread)
        viewer_say(v, "not opened: %s is still loading", v->loader.name);
    else if (start_loading(v, &scene) != CULET_OK)
        viewer_say(v, "not opened: %s", v->error->message);
}

// A built-in scene is there to show culling, and a file to be looked into.
static void choose_panels(viewer *v, bool is_builtin)
{
    v->settings.shows_culling = is_builtin;
    v->settings.shows_tree = !is_builtin;
}

static void take_loaded_scene(viewer *v)
{
    scene_loader *loader = &v->loader;
    shown_scene *shown = &v->shown;
    if (!shown->scene || scene_is_builtin(shown->scene))
        choose_panels(v, scene_is_builtin(loader->scene));
    search_end(v);
    shown_scene_destroy(shown);
    culet_renderer_destroy(v->window.renderer);
    v->window.renderer = loader->renderer;
    shown->scene = loader->scene;
    shown->name = loader->name;
    shown->marks = loader->marks;
    shown->tree = loader->tree;
    shown->next.seconds = loader->desc.start_seconds;
    shown->near_plane = loader->desc.lens.near_plane;
    shown->up = vec3_from(loader->desc.lens.up);
    *loader = (scene_loader){0};
    v->requests = (viewer_requests){0};
    v->pointer.held = (ui_target){0};
    v->targets.count = 0;

    culet_draw_options *draw = &v->settings.asked.draw;
    if (!v->must_load) // the command's planes were meant for its own scene
        memset(draw->clip_planes, 0, sizeof draw->clip_planes);
    shown->section = section_take(draw);
    selection_start(v);
}

static culet_result show_loaded_scene(viewer *v)
{
    take_loaded_scene(v);
    char title[256] = "Culet: ";
    size_t used = SDL_strlen(title);
    escape_text(title + used, sizeof title - used,
                v->shown.tree.file_count > 0 ? tree_get(&v->shown.tree, 0).name : v->shown.name,
                sizeof title);
    SDL_SetWindowTitle(v->window.sdl, title);
    uint32_t objects = v->shown.marks.count;
    viewer_say(v, "opened %s: %s object%s", v->shown.name, grouped(objects).text, plural(objects));
    fflush(stdout);
    print_omissions(v->shown.scene, v->shown.name);
    return viewer_create_panes(v);
}

static culet_result finish_loading(viewer *v)
{
    culet_result result = loader_join(&v->loader, v->error);
    viewer_redraw(v);
    if (result == CULET_OK) {
        result = show_loaded_scene(v);
    } else if (!v->must_load) {
        viewer_say(v, "not opened: %s", v->error->message);
        result = CULET_OK;
    }
    loader_clear(&v->loader);
    v->must_load = false;
    return result;
}

static void follow_size(viewer *v)
{
    window_size before = v->size;
    v->size = window_measure(&v->window);
    if (v->size.width == before.width && v->size.height == before.height &&
        v->size.scale == before.scale)
        return;
    viewer_redraw(v);
    printf("size %ux%u\n", v->size.width, v->size.height);
}

static void reload_shaders(viewer *v, shader_reload *reload)
{
    const char *message = v->shown.scene ? shader_reload_poll(reload, v->window.renderer) : NULL;
    if (!message)
        return;
    viewer_say(v, "%s", message);
    viewer_redraw(v);
}

// Sleeps until there is an event, or something else is due.
static void wait_for_work(const viewer *v, bool reloads)
{
    const shown_scene *shown = &v->shown;
    uint64_t now_ms = SDL_GetTicks(), due_ms = UINT64_MAX;
    bool is_seen = v->size.width > 0 && v->size.height > 0;
    const uint64_t times_ms[] = {
        v->message_ends_ms,
        is_seen ? shown->detail.until_ms : 0,
        reloads ? now_ms + RELOAD_POLL_MS : 0,
        v->loader.thread ? now_ms + LOADING_FRAME_MS : 0,
        !CULET_IS_NULL(shown->pick.readback) ? now_ms + GPU_POLL_MS : 0,
    };
    for (size_t i = 0; i < SDL_arraysize(times_ms); i++)
        if (times_ms[i] > 0)
            due_ms = SDL_min(due_ms, SDL_max(times_ms[i], now_ms));
    SDL_WaitEventTimeout(NULL, due_ms == UINT64_MAX ? -1 : (Sint32)(due_ms - now_ms));
}

static culet_result run_frames(viewer *v, shader_reload *reload)
{
    v->must_load = v->run->options.scene.name != NULL;
    if (v->must_load)
        RETURN_IF_FAILED(start_loading(v, &v->run->options.scene));
    RETURN_IF_FAILED(viewer_create_panes(v));
    double last_ms = platform_clock_ms();
    for (viewer_take_input(v); !v->is_leaving; viewer_take_input(v)) {
        if (v->loader.is_done)
            RETURN_IF_FAILED(finish_loading(v));
        reload_shaders(v, reload);
        follow_size(v);
        if (v->message_ends_ms > 0 && SDL_GetTicks() >= v->message_ends_ms)
            end_message(v);
        RETURN_IF_FAILED(pick_poll(v));
        bool is_busy;
        RETURN_IF_FAILED(viewer_draw_frame(v, &is_busy));
        fflush(stdout); // so that whoever reads a line finds the window as it says
        if (!is_busy || v->loader.thread)
            wait_for_work(v, reload && v->shown.scene);
        double now_ms = platform_clock_ms();
        v->frame_seconds =
            is_busy ? SDL_min((now_ms - last_ms) / 1000, longest_step_seconds) : step_after_idling;
        last_ms = now_ms;
    }
    culet_error error;
    if (v->shown.scene && pipeline_cache_write(v->window.renderer, &error) != CULET_OK)
        viewer_say(v, "pipelines not saved: %s", error.message);
    return CULET_OK;
}

culet_result view_command(command_run *run)
{
    options_default_to_samples(&run->options);
    const command_options *options = &run->options;
    viewer *v = calloc(1, sizeof *v);
    if (!v)
        return fail_out_of_memory(&run->error);
    v->run = run;
    v->error = &run->error;
    v->window_desc = (window_desc){.title = "Culet",
                                   .width = options->view.width,
                                   .height = options->view.height,
                                   .renderer = run_renderer_desc(run)};
    v->settings = (viewer_settings){.asked = options->view,
                                    .refines = !options->has_lod,
                                    .paint = options->paint,
                                    .hzb_mip = options->hzb_mip};
    v->settings.asked.look.temporal |= !options->has_taa;
    v->pointer.at[0] = -1;
    void *pipelines = pipeline_cache_read(&v->window_desc.saved_pipelines_size);
    v->window_desc.saved_pipelines = pipelines;
    shader_reload *reload = shader_reload_create();

    SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4"); // by default it spans several objects
    culet_result result = window_open(&v->window, &v->window_desc, v->error);
    if (result == CULET_OK) {
        result = run_frames(v, reload);
        SDL_HideWindow(v->window.sdl); // a scene that is loading has to be waited for
    }
    loader_clear(&v->loader);
    shown_scene_destroy(&v->shown);
    shader_reload_destroy(reload);
    SDL_free(pipelines);
    window_close(&v->window);
    free(v);
    return result;
}
