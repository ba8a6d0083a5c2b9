// The sun's shadow maps. Each is a cull job of its own.
//
// Where the GPU culls, still and moving casters have maps apart, and a map is drawn again only when
// its place or its casters have changed. The other modes draw one map afresh, and so check that.
#ifndef CULET_RENDERER_SHADOWS_H
#define CULET_RENDERER_SHADOWS_H

#include "renderer/plan.h"
#include "shade/lamps.h"

bool has_shadows(const scene *s, const view_settings *settings);
bool may_keep_maps(const scene *s, const frame_plan *plan, const view_plan *v);
uint32_t shadow_size(const view_settings *settings); // of each of its maps

// Adds a job, in room that has been reserved, for each map that must be drawn, and tells the view's
// lighting of all, those of lamps too. `levels` is the view's own choice.
culet_result plan_shadows(const scene *s, frame_plan *plan, view_plan *v, const lod_record *levels);

// The same for a batch's cameras. It keeps no map, and draws once those that are alike.
culet_result plan_shared_shadows(const scene *s, frame_plan *plan, view_plan *v,
                                 const camera *cameras, uint32_t count);

// A job that draws all casters into an area of a map. It has no world and no levels yet.
job_record shadow_job(const scene *s, const view_settings *settings, const view_volume *map,
                      culet_rect area);

// Where the GPU culls for the compute rasterizer, maps of one size and buffer join one set.
void plan_add_map(frame_plan *plan, const view_plan *v, const job_record *record, rasterizer raster,
                  bool is_like_latest);

#endif
