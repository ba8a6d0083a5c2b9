#include "model/light.h"

#include "common/vec3.h"
#include "model/layout.h"
#include "model/values.h"

#include <float.h>

static culet_light_desc describe(culet_light_kind kind, const double *numbers, bool is_hidden)
{
    // To the renderer, an outer angle of 0 would mean the default.
    const float narrowest = 1e-4F;
    culet_light_desc light = {.kind = kind};
    for (int i = 0; i < 3 && !is_hidden; i++)
        light.color[i] =
            model_clamp(numbers[LIGHT_COLOR + i] * numbers[LIGHT_INTENSITY], 0, FLT_MAX);
    if (kind != CULET_LIGHT_DIRECTIONAL)
        light.range = model_clamp(numbers[LIGHT_RANGE], 0, FLT_MAX);
    if (kind == CULET_LIGHT_SPOT) {
        light.outer_angle = model_clamp(numbers[LIGHT_OUTER_ANGLE], narrowest, (float)(PI / 2));
        light.inner_angle =
            model_clamp(numbers[LIGHT_INNER_ANGLE], 0, light.outer_angle - narrowest);
    }
    return light;
}

culet_light_desc model_posed_light(const model_layout *layout, uint32_t index)
{
    const model_pose *pose = layout->pose;
    const model_light *from = &pose->model->lights[index];
    const model_node *node = &pose->model->nodes[from->node];
    model_affine world = model_node_in_world(layout, node);
    culet_light_desc light =
        describe(from->kind, model_numbers(pose, from->values), model_is_hidden(pose, node));
    light.exposed_for = from->exposed_for;
    double back[3];
    vec3_store(vec3_fast_normalize(vec3_from(world.axes[2])), back);
    for (int i = 0; i < 3; i++) {
        light.position[i] = world.origin[i];
        light.direction[i] = (float)-back[i];
    }
    return light;
}
