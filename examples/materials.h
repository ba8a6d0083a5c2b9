// An engine's own pipeline, which draws the opaque triangles that Culet finds visible.
#ifndef MATERIALS_H
#define MATERIALS_H

#include "engine.h"

typedef struct materials {
    engine_image image; // left in COLOR_ATTACHMENT_OPTIMAL
    VkPipelineLayout layout;
    VkPipeline pipeline;
} materials;

materials engine_create_materials(const engine *e, VkExtent2D extent);
void engine_destroy_materials(const engine *e, const materials *m);

// A culet_vulkan_drawer's `draw`, whose `user` is the materials.
void engine_draw(void *user, const culet_vulkan_draws *draws);

#endif
