// The images that a view draws into. They have the size of its viewport, whose offset matters only
// when a picture is handed over, so a view draws the same wherever it is placed.
#ifndef CULET_VIEW_TARGETS_H
#define CULET_VIEW_TARGETS_H

#include "base/maths.h"
#include "view/outputs.h"

#include "shared/passes.h"

enum { PART_TARGETS = 8 };

// A temporal view's history. See temporal.slang.
typedef struct temporal_images {
    gpu_resource *colors, *light, *notes;
} temporal_images;

typedef struct view_targets {
    picture_grid grid;                      // of the latest frame; a batch's has many pictures
    gpu_resource *outputs[MAX_OUTPUTS];     // by culet_output
    gpu_resource *unlit_share;              // of each pixel's light, which is then not tone-mapped
    gpu_resource *hzb;                      // only once the view has used occlusion
    gpu_resource *mean_colors, *mean_light; // of a sampler's samples so far
    gpu_resource *tracks, *light_hashes;    // of a temporal view's sampler
    temporal_images temporal[2];            // which take turns
    gpu_resource *shadows; // if there are any: an image of layers, or a buffer for compute
    // By phase; those of lines once it has drawn lines or points.
    gpu_resource *visibility[2], *line_depth[2], *line_visibility[2];
    gpu_resource *cap_depth; // once the hardware rasterizer's picture has had caps
    gpu_resource *kept_instances, *kept_details, *kept_positions; // see kept_scene
    // Each replaces one of those once its frame is submitted, so that one that fails loses nothing.
    gpu_resource *grown_instances, *grown_details, *grown_positions;
    // Each of these parts of shading makes and names its own.
    gpu_resource *lamps[PART_TARGETS], *occlusion[PART_TARGETS], *glass[PART_TARGETS];
    struct view *faces;    // a panorama's
    struct view *sampler;  // see view/sampler.h
    bool has_stored_depth; // see NEEDS_COMPUTE
} view_targets;

static inline gpu_resource *depth_of(const view_targets *targets)
{
    return targets->outputs[CULET_RAW_DEPTH];
}

static inline picture_grid lone_picture(uint32_t width, uint32_t height)
{
    return (picture_grid){{width, height}, {width, height}, 1, 1};
}

// For as many of `count` pictures as fit in `most_texels` and in an image, and one at least.
picture_grid grid_for(const gpu_device *gpu, uint2 size, uint32_t count, uint64_t most_texels);

// The part of the images that the pictures' cells take.
static inline uint2 grid_extent(picture_grid grid)
{
    return (uint2){grid.columns * grid.cell.x, divide_up(grid.count, grid.columns) * grid.cell.y};
}

static inline uint32_t grid_tiles(picture_grid grid)
{
    return divide_up(grid.size.x, TILE_SIZE) * divide_up(grid.size.y, TILE_SIZE) * grid.count;
}

static inline uint64_t grid_pixels(picture_grid grid)
{
    return (uint64_t)grid.size.x * grid.size.y * grid.count;
}

typedef enum target_needs {
    NEEDS_HZB = 1,
    NEEDS_MEANS = 2,
    NEEDS_SHADING = 4,
    NEEDS_LINES = 8,
    NEEDS_POST = 16,    // images of its own for the second phase
    NEEDS_COMPUTE = 32, // a kernel writes its depth
    NEEDS_CAP_DEPTH = 64,
    NEEDS_HISTORY = 128,
    NEEDS_TRACKS = 256,
    NEEDS_OUTPUT = 512, // shifted left by an output that is made on request
} target_needs;

// Makes the targets that are missing or of another size. On failure all stay as they were.
culet_result targets_prepare(gpu_device *gpu, view_targets *targets, const char *owner,
                             picture_grid grid, uint32_t needs);

culet_result targets_prepare_shadows(gpu_device *gpu, view_targets *targets, const char *owner,
                                     uint32_t size, uint32_t layers);

// Of the outputs that are made on request, keeps only these.
void targets_keep_outputs(gpu_device *gpu, view_targets *targets, uint32_t outputs);

// Once a frame has been submitted: takes what it has kept of the scene, or lets all of that go.
void targets_keep_scene(gpu_device *gpu, view_targets *targets, bool is_needed);

void targets_retire_faces(gpu_device *gpu, view_targets *targets);
void targets_retire_sampler(gpu_device *gpu, view_targets *targets);

void targets_retire(gpu_device *gpu, view_targets *targets);

// The texels of a mip that hold depths, along a side of `size` pixels. The rest is padding.
static inline uint32_t hzb_mip_size(uint32_t size, uint32_t mip)
{
    return ((size - 1) >> mip) + 1;
}

#endif
