// Groups: instances that lie close together, so that culling can reject many with one test.
//
// Instances that arrive between two frames are sorted along a space-filling curve and cut into
// groups. One that moves is taken out and grouped with others that move, which keeps the boxes of
// the still ones tight and spares fitting them again. Each world has groups of its own.
#ifndef CULET_SCENE_GROUPS_H
#define CULET_SCENE_GROUPS_H

#include "base/array.h"

#include "shared/scene.h"

typedef struct scene scene;

typedef struct group_set {
    index_array places;  // by slot: see groups.c
    index_array waiting; // slots that get a group at the next seal
    index_array empty;   // groups
    uint32_t count;
    index_array moving;  // the groups of instances that move or deform
    index_array changed; // the groups that the sealed frame uploads
    index_array moved;   // those of them whose transforms it saves first
} group_set;

void groups_free(scene *s);

// Lets `count` instances be added or moved, all in slots below `slot_end`.
culet_result groups_reserve(scene *s, size_t count, size_t slot_end);

void groups_add(scene *s, uint32_t slot, bool moves);
void groups_make_moving(scene *s, uint32_t slot);
void groups_remove(scene *s, uint32_t slot);
void groups_note_move(scene *s, uint32_t slot);

// The same in bulk: each move sets the bit of its group, if that stays, and then all are noted.
void groups_mark_move(scene *s, uint32_t slot, uint64_t *bits);
void groups_note_marked(scene *s, const key_array *bits);

void groups_note_birth(scene *s, uint32_t slot);

// Has the shadow maps that may hold the instance drawn again.
void groups_note_new_shadow(scene *s, uint32_t slot);

// To choose the groups oneself: start one, then place up to GROUP_SIZE waiting instances of its
// world in it.
culet_result groups_start(scene *s, uint32_t world);
void groups_place(scene *s, uint32_t slot, bool moves);

bool groups_hold(const scene *s, uint32_t slot);
bool groups_hold_as_moving(const scene *s, uint32_t slot);

// Whether the next seal will make all groups afresh.
bool groups_are_sparse(const scene *s);

// Where a grouped instance is in the table of lanes.
uint32_t groups_lane_row(const scene *s, uint32_t slot);

static inline uint64_t group_lanes(const group_record *group)
{
    return group->lanes.x | (uint64_t)group->lanes.y << 32;
}

// Gives each waiting instance a group, and lists the groups that have changed and moved.
culet_result groups_seal(scene *s);

#endif
