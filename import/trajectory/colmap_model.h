// Makes frames of a COLMAP model's cameras and images, in whichever form they were saved.
#ifndef CULET_IMPORT_TRAJECTORY_COLMAP_MODEL_H
#define CULET_IMPORT_TRAJECTORY_COLMAP_MODEL_H

#include "trajectory/lens.h"

typedef struct colmap_camera {
    double id, width, height;
    const trajectory_lens *lens;
    double parameters[LENS_MAX_PARAMETERS];
} colmap_camera;

typedef struct colmap_image {
    double pose[7]; // qw qx qy qz tx ty tz, world to camera
    double camera;
    const char *name;
} colmap_image;

typedef struct colmap_model {
    culet_trajectory *trajectory;
    struct colmap_pinhole *pinholes; // to be freed
    size_t count, capacity;
} colmap_model;

// In this order: all cameras, their end, all images, and theirs.
bool colmap_add_camera(colmap_model *model, trajectory_reader *reader, const colmap_camera *camera);
bool colmap_end_cameras(colmap_model *model, trajectory_reader *reader);
bool colmap_add_image(colmap_model *model, trajectory_reader *reader, const colmap_image *image);
bool colmap_end_images(colmap_model *model, trajectory_reader *reader);

#endif
