// Draco meshes and point clouds. Any thread may call these, and `error` may be NULL.
#ifndef CULET_IMPORT_DECODE_DRACO_H
#define CULET_IMPORT_DECODE_DRACO_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_geometry draco_geometry;

typedef enum draco_component {
    DRACO_INT8,
    DRACO_UINT8,
    DRACO_INT16,
    DRACO_UINT16,
    DRACO_UINT32,
    DRACO_FLOAT,
} draco_component;

// Draco tells no size beforehand, and decodes into memory of its own. On failure `*geometry` is
// NULL.
culet_result draco_open(const uint8_t *bytes, size_t length, draco_geometry **geometry,
                        culet_error *error);

// NULL is allowed.
void draco_close(draco_geometry *geometry);

uint32_t draco_vertex_count(const draco_geometry *geometry); // up to CULET_MAX_VERTICES
uint32_t draco_index_count(const draco_geometry *geometry);  // 3 a triangle; 0 for a point cloud

// Writes draco_index_count() indices, each below draco_vertex_count().
void draco_read_indices(const draco_geometry *geometry, uint32_t *indices);

// Writes the first `components` values of each vertex, with no padding. Integers keep their values,
// and fail if they do not fit; those marked as normalized become floats in -1..1.
culet_result draco_read_attribute(const draco_geometry *geometry, uint32_t unique_id,
                                  draco_component component, uint32_t components, void *values,
                                  culet_error *error);

#ifdef __cplusplus
}
#endif

#endif
