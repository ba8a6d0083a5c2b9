// Lists that several things may have in common, such as the times of channels. Each is given by its
// number among those of its kind, and follows that number where it is first used.
#ifndef CULET_IMPORT_COOKED_SHARED_H
#define CULET_IMPORT_COOKED_SHARED_H

#include "base/budget.h"
#include "cooked/stream.h"
#include "model/model.h"

typedef struct cooked_lists {
    uint32_t count, capacity;
    struct cooked_known_list *known; // by number
    struct json_t *numbers;          // by address, if it writes
} cooked_lists;

// What the descriptions of the sections share.
typedef struct cooked_tables {
    cooked_stream *s;
    culet_model *model;
    import_arena *scratch;
    import_budget budget;
    cooked_lists values, joints, times, floats;
} cooked_tables;

// Each returns the list, which has `count` items; or NULL if reading has failed.
model_values *cooked_values(cooked_tables *t, const model_values *values, uint32_t count);
model_joint *cooked_joints(cooked_tables *t, const model_joint *joints, uint32_t count);
const float *cooked_times(cooked_tables *t, const float *times, uint32_t count);
const float *cooked_shared_floats(cooked_tables *t, const float *floats, uint32_t count,
                                  uint32_t width);

void cooked_affine(cooked_stream *s, model_affine *affine);

void cooked_free_lists(cooked_tables *t);

#endif
