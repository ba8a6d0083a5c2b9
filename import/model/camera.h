// A camera's numbers, and the lens that they make.
#ifndef CULET_IMPORT_MODEL_CAMERA_H
#define CULET_IMPORT_MODEL_CAMERA_H

#include "model/model.h"

// A perspective camera has the first four, and an orthographic one the others.
enum {
    CAMERA_ASPECT,
    CAMERA_FOV,
    CAMERA_NEAR,
    CAMERA_FAR,
    CAMERA_HALF_WIDTH,
    CAMERA_HALF_HEIGHT,
    CAMERA_ORTHO_NEAR,
    CAMERA_ORTHO_FAR,
    CAMERA_SLOTS
};

// All but the name and the pose.
culet_model_camera model_describe_lens(bool is_orthographic, const double *numbers);

typedef enum model_lens_fault {
    LENS_VALID,
    LENS_BAD_HEIGHT,
    LENS_BAD_FOV,
    LENS_BAD_NEAR,
    LENS_BAD_FAR,
} model_lens_fault;

// A reader must refuse a lens that is not valid at rest.
model_lens_fault model_check_lens(bool is_orthographic, const culet_camera *lens);

// As culet_model_get_camera().
bool model_get_camera(const model_layout *layout, uint32_t index, culet_model_camera *camera);

#endif
