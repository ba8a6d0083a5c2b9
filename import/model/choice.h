// Finds the scene or the variant that the user has asked for.
#ifndef CULET_IMPORT_MODEL_CHOICE_H
#define CULET_IMPORT_MODEL_CHOICE_H

#include "base/message.h"

// `wanted` is one of the names, or else an index in digits; NULL leaves `*index` as it is. A
// failure lists the names. Every reader asks for both kinds, "scene" and "variant", even with none.
bool model_choose(const char *kind, const char *const *names, uint32_t count, const char *wanted,
                  uint32_t *index, import_failure *failure);

#endif
