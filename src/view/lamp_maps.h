// Which point and spot lights have shadow maps in a picture, and how large those are. It is a
// function of the camera and the lights alone, and what a map holds does not depend on the camera.
#ifndef CULET_VIEW_LAMP_MAPS_H
#define CULET_VIEW_LAMP_MAPS_H

#include "scene/scene.h"
#include "view/projection.h"

#include "shared/lamp_shadows.h"

enum { SMALLEST_LAMP_MAP = MAP_SQUARE, LARGEST_LAMP_MAP = 2048 };

// One light's. It has no gaps, so that it can be compared as bytes.
typedef struct lamp_maps {
    vec3 position, direction;
    double range;   // may be infinite
    double tangent; // of the angle from a face's axis to its edge, without the filter's margin
    uint32_t slot;
    uint32_t faces; // the first so many of a cube's
    uint32_t size;  // texels a side, a power of two
    uint32_t first_texel;
} lamp_maps;

typedef struct lamp_map_set {
    uint32_t count;
    lamp_maps lamps[CULET_MAX_SHADOWED_LIGHTS]; // by slot
} lamp_map_set;

// The most that one picture of this height may have. `all_cast` is culet_look::lamp_shadows.
uint32_t lamp_maps_most(const scene *s, bool all_cast);
uint64_t lamp_maps_most_texels(const scene *s, bool all_cast, uint32_t height);

// Leaves each `first_texel` 0.
void lamp_maps_choose(const scene *s, const view_volume *viewer, uint32_t world, bool all_cast,
                      lamp_map_set *set);

view_volume lamp_maps_face(const lamp_maps *lamp, uint32_t face);
lamp_shadow lamp_maps_describe(const lamp_maps *lamp);

#endif
