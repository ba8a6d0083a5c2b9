// The passes that turn a job into lists of draws, in the frame's workspace.
#ifndef CULET_CULL_CULL_H
#define CULET_CULL_CULL_H

#include "cull/job.h"
#include "view/targets.h"

cull_counters empty_counters(void);
void add_init(frame *f, const cull_job *job);

// In place of all the rest, but for the order of what is blended.
culet_result add_cpu_cull(frame *f, cull_job *job);
bool cpu_cull_draws(const scene *s, const cull_job *job, uint32_t slot);
bool cpu_cull_cuts_away(const scene *s, const cull_job *job, uint32_t slot);

// Each lists runs for the compute rasterizer, or marks instances in its phase's bit set, of which
// add_bins() makes ids and draws.
void add_main_cull(frame *f, const cull_job *job);
void add_post_cull(frame *f, const cull_job *job);
void add_bins(frame *f, const cull_job *job, uint32_t phase);

// From a phase's draws of clustered meshes to the clusters that may be seen, and from those to the
// indices of the triangles that may cover a sample.
void add_cluster_cull(frame *f, const cull_job *job, uint32_t phase);
void add_triangle_cull(frame *f, const cull_job *job, uint32_t phase);

// Makes runs of the instances that have clusters or very many primitives, if the scene has any.
void add_split(frame *f, const cull_job *job, uint32_t phase);

// From the instances of hierarchies to the runs of their clusters, or to the hardware's sorted
// list.
void add_page_cull(frame *f, const cull_job *job, uint32_t phase);

// From the view's depth buffer, or from the compute rasterizer's keys.
void add_hzb(frame *f, const view_targets *targets);
void add_hzb_of_keys(frame *f, const view_targets *targets);

// Each takes the blended instances of both phases. This gives them the bounds that the blender
// needs.
void add_blend_bounds(frame *f, const cull_job *job);

// This sorts those of a lone job into lists of draws, for a host or for counting by bin.
void add_blend_draws(frame *f, const cull_job *job);

#endif
