// How far levels of detail move silhouettes, measured in ID pictures.
#ifndef TESTS_LOD_SILHOUETTE_H
#define TESTS_LOD_SILHOUETTE_H

#include "fixture.h"

enum { TOLERANCE_COUNT = 4 }; // tolerance i is a `lod_pixels` of 2^i

typedef struct tally {
    uint64_t pixels;      // of both pictures' silhouettes
    uint64_t within;      // no further from the other picture's than `lod_pixels`
    uint64_t within_half; // no further than half of that
    uint64_t triangles;   // drawn with levels
} tally;

// Renders the view in full detail and at each tolerance, and adds to the tallies.
void tally_view(fixture *f, culet_view_desc desc, tally tallies[TOLERANCE_COUNT]);

typedef enum lens { LENS_NARROW, LENS_WIDE, LENS_ORTHOGRAPHIC, LENS_STRETCHED, LENS_COUNT } lens;

extern const char *const lens_names[LENS_COUNT];

// Tallies copies of a mesh that lies within `radius` of its origin: turned every way, all over the
// picture, and from near to far. The renderer must hold no instances.
void tally_mesh(fixture *f, culet_instance_desc instance, double radius, lens through,
                tally tallies[TOLERANCE_COUNT]);

#endif
