#include "loader.h"

#include "failure.h"

static void note_progress(void *user, const char *step, size_t done, size_t total)
{
    scene_loader *loader = user;
    loader->step = step;
    loader->share = total > 0 ? (float)done / (float)total : 0;
}

static int load(void *user)
{
    scene_loader *loader = user;
    culet_result result = scene_open(&loader->desc, &loader->scene, &loader->error);
    if (result == CULET_OK) {
        note_progress(loader, "creating objects", 0, 0);
        result = scene_attach(loader->scene, loader->renderer, &loader->error);
    }
    if (result == CULET_OK)
        result = marks_create(&loader->marks, loader->scene, loader->renderer, &loader->error);
    if (result == CULET_OK)
        result = tree_create(&loader->tree, &loader->marks, &loader->error);
    loader->is_done = true;
    return (int)result;
}

culet_result loader_start(scene_loader *loader, const scene_desc *scene, const window_desc *desc,
                          SDL_Window *window, culet_error *error)
{
    // A scene cannot be taken out of a renderer, so each has its own.
    RETURN_IF_FAILED(window_create_renderer(window, desc, &loader->renderer, error));
    loader->desc = *scene;
    loader->desc.name = loader->name = SDL_strdup(scene->name);
    loader->desc.progress = (culet_progress){note_progress, loader};
    loader->desc.skip_levels = false; // the user may switch them on at any time
    note_progress(loader, "reading", 0, 0);
    if (loader->name)
        loader->thread = SDL_CreateThread(load, "loader", loader);
    if (loader->thread)
        return CULET_OK;
    loader_clear(loader);
    return fail_with(error, CULET_ERROR_MEMORY, "cannot start loading: %s", SDL_GetError());
}

culet_result loader_join(scene_loader *loader, culet_error *error)
{
    int result = CULET_OK;
    SDL_WaitThread(loader->thread, &result);
    loader->thread = NULL;
    if (result != CULET_OK)
        *error = loader->error;
    return (culet_result)result;
}

void loader_clear(scene_loader *loader)
{
    SDL_WaitThread(loader->thread, NULL);
    tree_free(&loader->tree);
    marks_free(&loader->marks);
    scene_close(loader->scene);
    culet_renderer_destroy(loader->renderer);
    SDL_free(loader->name);
    *loader = (scene_loader){0};
}
