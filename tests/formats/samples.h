// A file of each format. In its own space, each has the triangle (0, 0, 0), (1, 0, 0), (0, 2, 3),
// but for the IFC, which has a box from (0, 0, 0) to (1000, 2000, 3000).
#ifndef CULET_TESTS_FORMATS_SAMPLES_H
#define CULET_TESTS_FORMATS_SAMPLES_H

extern const char sample_obj[], sample_stl[], sample_ply[], sample_fbx[], sample_collada[],
    sample_3mf[], sample_ifc[];

#endif
