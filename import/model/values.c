#include "model/values.h"

#include <math.h>

model_values *model_make_values(culet_model *model, uint32_t count)
{
    model_values *values = import_arena_alloc(&model->memory, 1, sizeof *values);
    double *numbers = import_arena_alloc(&model->memory, count, 2 * sizeof *numbers);
    if (!values || !numbers)
        return NULL;
    *values = (model_values){.count = count, .rest = numbers, .next = numbers + count};
    for (uint32_t i = 0; i < count; i++)
        values->next[i] = NAN;
    return values;
}

void model_animate_values(culet_model *model, model_values *values)
{
    if (values->is_animated)
        return;
    values->is_animated = true;
    values->index = model->animated_values_count++;
    values->previous = model->last_animated_values;
    model->last_animated_values = values;
}

void model_update_values(model_pose *pose)
{
    for (const model_values *v = pose->model->last_animated_values; v; v = v->previous) {
        model_posed_values *posed = &pose->values[v->index];
        posed->is_new = false;
        for (uint32_t i = 0; i < v->count; i++) {
            double value = isnan(v->next[i]) ? v->rest[i] : v->next[i];
            posed->is_new |= value != posed->numbers[i];
            posed->numbers[i] = value;
            v->next[i] = NAN;
        }
    }
}
