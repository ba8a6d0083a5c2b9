// Gives a renderer a mesh in the form of a hierarchy.
#ifndef TESTS_HIERARCHIES_H
#define TESTS_HIERARCHIES_H

#include <culet/culet.h>

// Creates `*mesh` if it is null, and else updates it. Where the desc can have no hierarchy, or the
// program no import library, it does nothing and returns false.
bool set_as_hierarchy(culet_renderer *renderer, const culet_mesh_desc *desc, bool streams,
                      culet_mesh *mesh);

#endif
