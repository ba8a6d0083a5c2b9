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

#define assert_same(a, b, member) assert_memory_equal(&(a).member, &(b).member, sizeof(a).member)

typedef struct world world;

world *world_create(culet_renderer *renderer, dice *d, const stage *s);

// Leaves the renderer without meshes, textures, materials, lights and instances.
void world_destroy(world *w);

// One frame's worth of changes, which may be none.
void world_edit(world *w);

// A box of two units a side, which lasts as long as the world. Its middle is at `*center`.
culet_mesh world_box(const world *w, vector *center);

// Finds the middle of one of its walls, and a point and the normal of that wall's face.
bool world_find_wall(const world *w, dice *d, vector *middle, vector *on_face, vector *normal);

// Fails the test unless the renderer reports all instances and materials as the model has them.
void world_check(const world *w);

// The scene as it is now. The caller frees its instances; its meshes and poses last as long as the
// world.
oracle_scene world_snapshot(const world *w);

#endif
