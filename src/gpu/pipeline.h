// Pipelines. All share one layout: buffers arrive as addresses in push constants, and images in
// one descriptor set whose first bindings are sampled and whose others are stored to. A second
// set holds the textures.
#ifndef CULET_GPU_PIPELINE_H
#define CULET_GPU_PIPELINE_H

#include "gpu/gpu.h"

#include "shader_code.h"

enum {
    SAMPLED_BINDINGS = 4,
    STORAGE_BINDINGS = 8,
    MAX_COLORS = 2,
    MAX_PUSH_BYTES = 128, // the least that a device may offer
};

#define PIPELINE_STAGES                                                                            \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

typedef struct gpu_pipeline_desc {
    const shader_code *code;
    const char *compute;           // the name of an entry point; or else these two
    const char *vertex, *fragment; // the second may be NULL
    culet_topology topology;
    VkFormat color_formats[MAX_COLORS]; // of the attachments that it has
    bool blends;                        // over what is there, without writing depth
    bool tests_itself;                  // its fragment shader stands in for the depth test
    bool replaces_depth;                // whatever is there
    bool is_flat;        // has no depth attachment, and no positions from a vertex buffer
    bool pulls_vertices; // has depth, and no positions from a vertex buffer
    bool clips, is_panorama, shows_all, has_pages; // see records.slang
    uint32_t lighting;                             // likewise
} gpu_pipeline_desc;

culet_result gpu_create_pipeline_layout(gpu_device *gpu);
void gpu_destroy_pipeline_layout(gpu_device *gpu);

culet_result gpu_create_pipeline(gpu_device *gpu, const gpu_pipeline_desc *desc,
                                 VkPipeline *pipeline);

#endif
