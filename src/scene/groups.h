// Groups: instances that lie close together, so that culling can reject many with one test.
//
// Instances that arrive between two frames are sorted along a space-filling curve and cut into
// groups. One that moves is taken out and grouped with others that move, which keeps the boxes of
// the still ones tight and spares fitting them again.
#ifndef CULET_SCENE_GROUPS_H
#define CULET_SCENE_GROUPS_H

#include "scene/scene.h"

void groups_free(scene *s);

// Lets `count` instances be added or moved, all in slots below `slot_end`.
culet_result groups_reserve(scene *s, size_t count, size_t slot_end);

void groups_add(scene *s, uint32_t slot);
void groups_remove(scene *s, uint32_t slot);
void groups_note_move(scene *s, uint32_t slot);

// Gives each waiting instance a group, and lists the groups that have changed and moved.
culet_result groups_seal(scene *s);

#endif
