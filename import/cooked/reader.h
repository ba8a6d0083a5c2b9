// The reader of cooked files, which docs/cooked.md describes.
#ifndef CULET_IMPORT_COOKED_READER_H
#define CULET_IMPORT_COOKED_READER_H

#include "model/model.h"

// By its first bytes, whatever its name.
bool cooked_is_file(const char *path);

// Fills an empty model, whose geometries are then ready to draw. It reads no page. On failure the
// model is fit only to be destroyed.
culet_result cooked_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch);

#endif
