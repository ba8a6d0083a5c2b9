// Decides how each of a model's geometries is to be cooked.
#ifndef CULET_IMPORT_PLAN_H
#define CULET_IMPORT_PLAN_H

#include "cook/cook.h"
#include "model/model.h"

// A job for each geometry of a model that has been read. Their `hierarchy_triangles` are as given,
// more for those with many instances, or 0 for those that can have no hierarchy. NULL for want of
// memory.
cook_job *import_plan_cooking(culet_model *model, uint32_t hierarchy_triangles,
                              import_arena *scratch);

// A chain of levels is wholly resident. So once the chains have `triangles` together, which go to
// the geometries with the most instances, this gives hierarchies to the rest. False for want of
// memory.
bool import_limit_chains(const culet_model *model, cook_job *jobs, uint64_t triangles,
                         import_arena *scratch);

#endif
