#include "screenshot.h"

#include "failure.h"

#include <SDL3/SDL.h>

// A view's picture is clear outside its viewport, so blending puts each in its place.
static culet_result stack_views(culet_renderer *renderer, const game_views *views,
                                SDL_Surface *layer, SDL_Surface *whole, culet_error *error)
{
    size_t bytes = (size_t)layer->pitch * (size_t)layer->h;
    for (size_t i = 0; i < views->count; i++) {
        if (culet_view_read(renderer, views->views[i], CULET_RGBA8, layer->pixels, bytes))
            return fail_in_renderer(error, renderer);
        if (!SDL_BlitSurface(layer, NULL, whole, NULL))
            return fail_out_of_memory(error);
    }
    return CULET_OK;
}

culet_result screenshot_save(culet_renderer *renderer, const game_views *views, game_frame frame,
                             const char *path, culet_error *error)
{
    int width = (int)frame.width;
    int height = (int)frame.height;
    SDL_Surface *layer = SDL_CreateSurface(width, height, SDL_PIXELFORMAT_RGBA32);
    SDL_Surface *whole = SDL_CreateSurface(width, height, SDL_PIXELFORMAT_RGB24);
    culet_result result = layer && whole ? stack_views(renderer, views, layer, whole, error)
                                         : fail_out_of_memory(error);
    if (result == CULET_OK && !SDL_SavePNG(whole, path))
        result = fail_with(error, CULET_ERROR_FILE, "cannot write %s: %s", path, SDL_GetError());
    SDL_DestroySurface(layer);
    SDL_DestroySurface(whole);
    return result;
}
