// Rasterizers. Each turns a job's lists into depth, and perhaps visibility, and knows nothing of
// light.
#ifndef CULET_RASTER_RASTER_H
#define CULET_RASTER_RASTER_H

#include "cull/cull.h"
#include "frame/drawing.h"
#include "view/view.h"

typedef struct rasterizer rasterizer;

struct rasterizer {
    // Main clears and Post does not. Returns how many draw calls it took.
    uint32_t (*draw)(frame *f, const rasterizer *self, const cull_job *job, uint32_t phase);
    // Makes the HZB of what Main has drawn.
    void (*add_hzb)(frame *f, const view_targets *targets);
    // If set, it follows the last phase, and leaves one depth and one visibility buffer.
    void (*merge)(frame *f, const rasterizer *self, const cull_job *job);
    bool takes_triangles; // it can draw what add_triangle_cull() leaves
    bool needs_seams;     // it reads more of a vertex than its position, so none may be welded

    // What it draws into, as far as it needs each.
    gpu_resource *depth; // or shadow maps
    uint32_t layer;
    culet_rect area; // all of it, if empty
    const view_targets *targets;
    bool draws_lines; // or points
    culet_vulkan_drawer host;
};

rasterizer visibility_rasterizer(const view_targets *targets, bool draws_lines);
rasterizer shadow_rasterizer(gpu_resource *maps, uint32_t layer, culet_rect area);
rasterizer host_rasterizer(const view_targets *targets, culet_vulkan_drawer host);

// These two take a set of jobs, each of which says where it draws.
rasterizer compute_rasterizer(const view_targets *targets);
rasterizer compute_shadow_rasterizer(gpu_resource *maps);

static inline bool has_caps(const scene *s, const view_settings *settings)
{
    return options_cap(&settings->draw) && !settings->no_scene && s->solids.count > 0;
}

// Puts caps into the depth and visibility that either of Culet's own rasterizers has left.
void add_caps(frame *f, const view_targets *targets, const cull_job *job);

// A host that rasterizes also shades, and so blends. Returns its draw calls.
uint32_t add_host_blend(frame *f, const rasterizer *self, const cull_job *job);

#endif
