// Numbers that animations may drive, at rest and in a pose.
#ifndef CULET_IMPORT_MODEL_VALUES_H
#define CULET_IMPORT_MODEL_VALUES_H

#include "model/model.h"

#include <math.h>

// NaN gives `low`.
static inline float model_clamp(double value, float low, float high)
{
    return (float)fmin(fmax(value, low), high);
}

// The caller fills `rest`. NULL for want of memory.
model_values *model_make_values(culet_model *model, uint32_t count);

// For values that a channel writes to.
void model_animate_values(culet_model *model, model_values *values);

// Takes up what channels have written; any other number goes back to rest.
void model_update_values(model_pose *pose);

static inline const double *model_numbers(const model_pose *pose, const model_values *values)
{
    return pose->count > 0 && values->is_animated ? pose->values[values->index].numbers
                                                  : values->rest;
}

// Whether the latest pose changed them.
static inline bool model_has_new_numbers(const model_pose *pose, const model_values *values)
{
    return pose->count > 0 && values->is_animated && pose->values[values->index].is_new;
}

#endif
