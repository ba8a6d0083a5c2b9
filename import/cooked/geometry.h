// The block of a geometry: its arrays, or the directory of its pages.
#ifndef CULET_IMPORT_COOKED_GEOMETRY_H
#define CULET_IMPORT_COOKED_GEOMETRY_H

#include "cooked/pages.h"
#include "cooked/stream.h"
#include "model/model.h"

// `hierarchy` is NULL for one that does not stream. Reading returns it.
cooked_hierarchy *cooked_geometry(cooked_stream *s, model_geometry *geometry,
                                  cooked_hierarchy *hierarchy);

#endif
