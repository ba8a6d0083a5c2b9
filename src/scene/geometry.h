// Checks a mesh's desc and packs its vertices and indices into the scene's tables.
#ifndef CULET_SCENE_GEOMETRY_H
#define CULET_SCENE_GEOMETRY_H

#include "scene/scene.h"

// What is packed already, and stands in for a desc's attributes, skin and targets.
typedef struct packed_vertices {
    uint32_t attributes;
    const uint32_t *attribute_words;
    deformation_layout deformation; // its counts
    const uint32_t *deformation_words;
} packed_vertices;

typedef struct geometry {
    range ranges[RANGE_COUNT];
    deformation_layout deformation;
    mesh_record record;
} geometry;

// Takes ranges, fills them and describes them. On failure it holds none. `packed` may be NULL.
culet_result geometry_store(scene *s, const culet_mesh_desc *desc, const packed_vertices *packed,
                            geometry *stored);

static inline uint32_t corners_of(culet_topology topology)
{
    return 3 - topology;
}

void geometry_release(scene *s, range ranges[RANGE_COUNT]);

#endif
