// A random scene, kept both in a renderer and in a model of the tester's own.
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include "oracle.h"
#include "stage.h"

#include <cmocka.h>

#define assert_done(renderer, call)                                                                \
    do {                                                                                           \
        if ((call) != CULET_OK)                                                                    \
            fail_msg("%s: %s", #call, culet_last_error(renderer)->message);                        \
    } while (0)

#define assert_made(renderer, handle)                                                              \
    assert_done(renderer, CULET_IS_NULL(handle) ? CULET_ERROR_HANDLE : CULET_OK)

typedef struct world world;

world *world_create(culet_renderer *renderer, dice *d, const stage *s);

// Leaves the renderer without meshes, textures, materials, lights and instances.
void world_destroy(world *w);

// One frame's worth of changes, which may be none.
void world_edit(world *w);

// The scene as it is now. The caller frees its instances; its meshes last as long as the world.
oracle_scene world_snapshot(const world *w);

#endif
