// Checks a mesh's desc and packs its vertices and indices into the scene's tables.
#ifndef CULET_SCENE_GEOMETRY_H
#define CULET_SCENE_GEOMETRY_H

#include "scene/scene.h"

enum { ALL_ATTRIBUTES = ATTRIBUTE_NORMAL | ATTRIBUTE_COLOR };

// Attributes that are packed already, which stand in for those of a desc.
typedef struct packed_attributes {
    uint32_t attributes;
    const uint32_t *words;
} packed_attributes;

static inline uint32_t attribute_words(uint32_t attributes)
{
    return (attributes & ATTRIBUTE_NORMAL ? 1 : 0) + (attributes & ATTRIBUTE_COLOR ? 2 : 0);
}

// Takes `ranges`, fills them and describes them in `record`. On failure it holds none. `packed`
// may be NULL.
culet_result geometry_store(scene *s, const culet_mesh_desc *desc, const packed_attributes *packed,
                            range ranges[RANGE_COUNT], mesh_record *record);

void geometry_release(scene *s, range ranges[RANGE_COUNT]);

#endif
