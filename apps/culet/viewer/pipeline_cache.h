// The renderer's pipelines, kept in the user's data folder so that the next start is sooner.
#ifndef CULET_VIEWER_PIPELINE_CACHE_H
#define CULET_VIEWER_PIPELINE_CACHE_H

#include <culet/culet.h>

// For SDL_free(); NULL if there is none. The library checks the contents.
void *pipeline_cache_read(size_t *size);

// Replaces the file in one step, so that another viewer never reads half of it.
culet_result pipeline_cache_write(culet_renderer *renderer, culet_error *error);

#endif
