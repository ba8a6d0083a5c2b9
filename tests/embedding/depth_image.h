// A host's depth attachment, which the examples' engine has no use for.
#ifndef TESTS_DEPTH_IMAGE_H
#define TESTS_DEPTH_IMAGE_H

#include "engine.h"

// Of D32_SFLOAT. Free it with engine_destroy_image().
engine_image create_depth_image(const engine *e, VkExtent2D extent);

// It is in the layout of a copy's source.
void read_depth_image(const engine *e, const engine_image *image, void *depths);

#endif
