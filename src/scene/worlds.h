// Worlds: copies of a scene that lie in the same space, and neither see nor shade one another.
//
// No group has members of two worlds. The groups and the lights are listed by world, so what a
// camera costs does not depend on how many worlds there are. With world 0 alone, nothing is listed.
#ifndef CULET_SCENE_WORLDS_H
#define CULET_SCENE_WORLDS_H

#include "base/array.h"

#include "shared/worlds.h"

typedef struct scene scene;

typedef enum world_list { WORLD_GROUPS, WORLD_LIGHTS, WORLD_LISTS } world_list;

typedef struct world_state {
    uint32_t instances; // not counted in world 0
    uint32_t groups, lights;
    uint32_t filling[2]; // for still and for moving instances: a group with room plus 1, or 0
    uint32_t ends[WORLD_LISTS]; // of its part of each list
} world_state;

typedef struct world_set {
    ARRAY(world_state) states;  // up to the highest that has been used
    uint32_t instances;         // in all but world 0
    uint32_t grouped;           // how many of those worlds have groups
    uint32_t most[WORLD_LISTS]; // rows that one of them has, as of the latest seal
    bool is_stale[WORLD_LISTS];
} world_set;

// Lets things be put into a world.
culet_result worlds_reserve(scene *s, uint32_t world);

uint32_t world_of(const scene *s, uint32_t slot);

void worlds_note_instance(scene *s, uint32_t from, uint32_t to);
void worlds_note_group(scene *s, uint32_t world, bool is_new);

// Brings the lists up to date, once the groups have been sealed.
culet_result worlds_seal(scene *s);

// What a camera in a world sees of the sealed scene.
world_span worlds_span(const scene *s, world_list list, uint32_t world);
uint32_t worlds_row(const scene *s, world_list list, world_span seen, uint32_t index);
uint32_t worlds_instances_seen(const scene *s, uint32_t world);

static inline uint32_t worlds_group(const scene *s, world_span seen, uint32_t index)
{
    return worlds_row(s, WORLD_GROUPS, seen, index);
}

// The most that a camera in any world sees.
uint32_t worlds_most_groups(const scene *s);
uint32_t worlds_most_lights(const scene *s);

#endif
