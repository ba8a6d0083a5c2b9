// Reads a scene and puts it into a renderer of its own, on a thread, while another is on show.
#ifndef CULET_VIEWER_LOADER_H
#define CULET_VIEWER_LOADER_H

#include "tree.h"
#include "window.h"

// Starts zeroed.
typedef struct scene_loader {
    SDL_Thread *thread; // NULL while idle
    _Atomic bool is_done;
    const char *_Atomic step;
    _Atomic float share; // of the step that is done

    // The thread's until it is joined. Whoever takes one of them zeroes it.
    char *name; // for SDL_free(), after the scene is closed
    loaded_scene *scene;
    culet_renderer *renderer;
    object_marks marks;
    scene_tree tree;

    scene_desc desc;
    culet_error error;
} scene_loader;

// The new renderer will present to `window`, once the window's own is destroyed.
culet_result loader_start(scene_loader *loader, const scene_desc *scene, const window_desc *desc,
                          SDL_Window *window, culet_error *error);

// Waits for the thread, and returns how the loading went.
culet_result loader_join(scene_loader *loader, culet_error *error);

// Waits for the thread, frees what was not taken, and leaves the loader idle.
void loader_clear(scene_loader *loader);

#endif
