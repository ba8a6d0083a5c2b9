// Ambient occlusion.
#ifndef CULET_SHARED_OCCLUSION_H
#define CULET_SHARED_OCCLUSION_H

#include "language.h"

// It is found at the nodes of a lattice of pixels. Each array has one picture's, row by row.
SHARED_STRUCT(occlusion_record)
{
    POINTER(float) distances; // along the view axis; infinite where there is no face
    POINTER(uint) faces;      // true normals, packed
    POINTER(uint) normals;    // those of the vertices
    POINTER(float) amounts;   // the share of the light all around that is lost
    POINTER(float) row_means; // of those, between the filter's two passes
    uint2 size;               // in nodes
    uint spacing;             // in pixels
    uint has_seams;           // with the other faces of a panorama
};

#endif
