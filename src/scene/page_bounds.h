// The bounds of a hierarchy's pages and nodes. Whatever its desc says, each is needed wherever one
// under it is, even after rounding.
#ifndef CULET_SCENE_PAGE_BOUNDS_H
#define CULET_SCENE_PAGE_BOUNDS_H

#include "scene/hierarchy.h"

// Leaves all pages absent, and gives the mesh its box and radius.
void page_bounds_fit(const hierarchy *h, page_record *pages, page_bounds *nodes, mesh_record *mesh);

#endif
