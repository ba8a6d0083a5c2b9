// Where the sun's shadow maps lie for a camera. It is a function of the camera and the scene alone.
//
// A map's size is one of a geometric series, and its place is on a coarse grid of whole texels. So
// shadows do not crawl, and a map stays as it is, and need not be drawn again, while the camera
// moves a little.
#ifndef CULET_VIEW_CASCADES_H
#define CULET_VIEW_CASCADES_H

#include "scene/scene.h"
#include "view/projection.h"

#include "shared/job.h"

typedef struct cascade {
    view_volume map;
    double start, end, blend; // see cascade_record
} cascade;

typedef struct cascade_set {
    uint32_t count;
    uint32_t size; // texels a side
    bool fades;    // the scene goes on beyond the last
    cascade cascades[MAX_CASCADES];
} cascade_set;

// Texels a side, for a picture of this height.
uint32_t cascades_size(uint32_t height);

// The same, if it has several samples a pixel. They show finer detail, and share the maps' cost.
uint32_t cascades_fine_size(uint32_t height);

// `distance` is as culet_look::shadow_distance.
cascade_set cascades_fit(const view_volume *viewer, uint32_t size, double distance, vec3 to_sun,
                         const scene_scale *scale);

cascade_record cascade_describe(const cascade *c, const view_volume *viewer);

// The texels that the viewer can look up now, if its levels of detail stray by `lod_pixels`.
culet_rect cascade_texels_seen(const cascade_set *set, uint32_t index, const view_volume *viewer,
                               float lod_pixels);

// The viewer's choice of levels, from a point near its eye that moves as rarely as the map.
lod_record cascade_levels(const cascade *c, const view_volume *viewer,
                          const lod_record *viewer_levels);

#endif
