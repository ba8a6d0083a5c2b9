// What each of a file's lights gives the model, for automatic exposure.
#ifndef CULET_IMPORT_MODEL_EXPOSURE_H
#define CULET_IMPORT_MODEL_EXPOSURE_H

#include "model/model.h"

// Sets their `exposed_for`, from the model at rest and each light at its brightest, so that no
// moment of an animation has an exposure of its own. False for want of memory.
bool model_meter_lights(culet_model *model, import_arena *scratch);

#endif
