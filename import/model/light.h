// A light's numbers, and what the renderer gets for them.
#ifndef CULET_IMPORT_MODEL_LIGHT_H
#define CULET_IMPORT_MODEL_LIGHT_H

#include "model/model.h"

enum {
    LIGHT_COLOR,
    LIGHT_INTENSITY = 3,
    LIGHT_RANGE,
    LIGHT_INNER_ANGLE,
    LIGHT_OUTER_ANGLE,
    LIGHT_SLOTS
};

// A hidden light is black.
culet_light_desc model_posed_light(const model_layout *layout, uint32_t index);

#endif
