// Boxes around a layout, as the public calls give them.
#ifndef CULET_IMPORT_MODEL_BOUNDS_H
#define CULET_IMPORT_MODEL_BOUNDS_H

#include "model/model.h"

bool model_get_bounds(const model_layout *layout, double min[3], double max[3]);
bool model_get_node_bounds(const model_layout *layout, uint32_t node, double min[3], double max[3]);
bool model_get_object_bounds(const model_layout *layout, uint32_t object, double min[3],
                             double max[3]);

bool model_get_vertices(const model_layout *layout, uint32_t object, uint32_t primitive,
                        float *positions, culet_model_transform *world);

#endif
