// What there is to tell of a node.
#ifndef CULET_VIEWER_PROPERTIES_H
#define CULET_VIEWER_PROPERTIES_H

#include "page.h"
#include "tree.h"

// Its name, the count and size of what is selected, its materials, and its and its mesh's extras.
void list_properties(text_page *page, const scene_tree *tree, const object_marks *marks,
                     uint32_t index);

#endif
