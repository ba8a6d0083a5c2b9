// A resizable, high-DPI window with a renderer that draws into it. Events come from SDL itself.
#ifndef APPS_WINDOW_H
#define APPS_WINDOW_H

#include <culet/culet.h>

#include <SDL3/SDL.h>

typedef struct window_desc {
    const char *title;
    uint32_t width, height;       // in the desktop's units, which may be several pixels each
    culet_renderer_desc renderer; // its `error` is not used
    const void *saved_pipelines;  // as in culet_vulkan_desc
    size_t saved_pipelines_size;
} window_desc;

typedef struct app_window {
    SDL_Window *sdl;
    culet_renderer *renderer;
    bool has_missed_picture; // it could not take the latest, so present again
} app_window;

typedef struct window_size {
    uint32_t width, height; // in pixels; 0 while the window is minimised, hidden or occluded
    float scale;            // how much larger than usual text and controls should be drawn
    float density;          // pixels for each unit of a mouse position
} window_size;

// Starts SDL too. On failure nothing is left open.
culet_result window_open(app_window *window, const window_desc *desc, culet_error *error);

// Another renderer for an open window. It may present once the earlier one is destroyed.
culet_result window_create_renderer(SDL_Window *window, const window_desc *desc,
                                    culet_renderer **made, culet_error *error);

window_size window_measure(const app_window *window);

// Shows each view's latest picture. While the window cannot take one, it waits a moment for an
// event instead, so that a loop does not spin; that is no failure.
culet_result window_present(app_window *window, const culet_view *views, size_t count, bool vsync,
                            culet_error *error);

// What the user's layout has on the key at this place, in Latin letters where it is not Latin.
const char *window_key_name(SDL_Scancode key);

// Destroys the renderer too. A zeroed or closed window is allowed.
void window_close(app_window *window);

#endif
