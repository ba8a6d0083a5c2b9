#include "model/exposure.h"

#include "common/vec3.h"
#include "model/light.h"
#include "model/values.h"

#include <float.h>
#include <stdlib.h>

// The highest key of the channels that write to one number.
typedef struct peak {
    uintptr_t target;
    double value;
} peak;

static int compare_targets(const void *a, const void *b)
{
    uintptr_t left = ((const peak *)a)->target, right = ((const peak *)b)->target;
    return (left > right) - (left < right);
}

static peak *find_peak(const culet_model *model, peak *peaks, const double *target)
{
    return bsearch(&(peak){.target = (uintptr_t)target}, peaks, model->animated_values_count,
                   sizeof *peaks, compare_targets);
}

static void raise_peak(peak *found, const model_channel *channel)
{
    bool has_tangents = channel->interpolation == MODEL_CUBIC_SPLINE;
    for (size_t key = 0; found && key < channel->key_count; key++)
        found->value = fmax(found->value,
                            channel->values[(has_tangents ? 3 * key + 1 : key) * channel->stride]);
}

// Of the animated intensities, in the order of their targets.
static peak *list_peaks(const culet_model *model, import_arena *scratch)
{
    peak *peaks = import_arena_alloc(scratch, model->animated_values_count, sizeof *peaks);
    if (!peaks)
        return NULL;
    for (uint32_t i = 0; i < model->info.lights; i++) {
        const model_values *values = model->lights[i].values;
        if (values->is_animated)
            peaks[values->index].target = (uintptr_t)(values->next + LIGHT_INTENSITY);
    }
    qsort(peaks, model->animated_values_count, sizeof *peaks, compare_targets);
    for (uint32_t i = 0; i < model->info.animations; i++) {
        const model_animation *animation = &model->animations[i];
        for (uint32_t k = 0; k < animation->channel_count; k++)
            if (animation->channels[k].target)
                raise_peak(find_peak(model, peaks, animation->channels[k].target),
                           &animation->channels[k]);
    }
    return peaks;
}

static double peak_intensity(const culet_model *model, peak *peaks, const model_values *values)
{
    const double *rest = values->rest, *color = rest + LIGHT_COLOR;
    if (!values->is_animated)
        return rest[LIGHT_INTENSITY] * fmax(fmax(color[0], color[1]), color[2]);
    const peak *found = find_peak(model, peaks, values->next + LIGHT_INTENSITY);
    return fmax(rest[LIGHT_INTENSITY], found ? found->value : 0);
}

// The illuminance from one candela. A lamp outside the model lights its near side. One within it,
// or above a wide floor, lights what is a few metres off, or less in a small model.
static double falloff(const model_light *light, const model_node *node, const double min[3],
                      const double max[3])
{
    double gaps[3];
    for (int i = 0; i < 3; i++)
        gaps[i] = fmax(fmax(min[i] - node->world.origin[i], node->world.origin[i] - max[i]), 0);
    double gap = vec3_length(vec3_from(gaps));
    double range =
        light->values->rest[LIGHT_RANGE] > 0 ? light->values->rest[LIGHT_RANGE] : INFINITY;
    double size = vec3_length(vec3_sub(vec3_from(max), vec3_from(min)));
    double distance = fmax(fmax(gap, 0.25), fmin(fmin(size / 4, range / 2), 4));
    double window = node->movable ? 1 : fmax(1 - pow(gap / range, 4), 0);
    return window / (distance * distance);
}

bool model_meter_lights(culet_model *model, import_arena *scratch)
{
    double min[3], max[3];
    if (model->info.lights == 0 || !culet_model_get_bounds(model, min, max))
        return true; // the renderer estimates them
    peak *peaks = list_peaks(model, scratch);
    for (uint32_t i = 0; peaks && i < model->info.lights; i++) {
        model_light *light = &model->lights[i];
        const model_node *node = &model->nodes[light->node];
        double lux =
            node->is_hidden && !node->movable ? 0 : peak_intensity(model, peaks, light->values);
        // A lamp of about 1 was made for an exposure of 1, however near it is.
        if (light->kind != CULET_LIGHT_DIRECTIONAL && lux > PI)
            lux *= falloff(light, node, min, max);
        light->exposed_for = model_clamp(lux, FLT_MIN, 1e12F); // 0 would ask for an estimate
    }
    return peaks != NULL;
}
