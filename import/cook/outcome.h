// Turns a simplified group into clusters of the next level.
#ifndef CULET_IMPORT_COOK_OUTCOME_H
#define CULET_IMPORT_COOK_OUTCOME_H

#include "cook/halve.h"

// `group` is the level's group `number`. Fails only for want of memory.
bool cook_set_outcome(cook_group *group, uint32_t number, const cook_halving *h);

#endif
