// The sun's shadow maps. Each is a cull job of its own.
//
// Where the GPU culls, still and moving casters have maps apart, and a map is drawn again only when
// its place or its casters have changed. The other modes draw one map afresh, and so check that.
#ifndef CULET_RENDERER_SHADOWS_H
#define CULET_RENDERER_SHADOWS_H

#include "renderer/plan.h"

bool has_shadows(const scene *s, const view_settings *settings);

// Adds a job, in room that has been reserved, for each map that must be drawn, and tells the view's
// lighting of all. `levels` is the view's own choice.
culet_result plan_shadows(const scene *s, frame_plan *plan, view_plan *v, const lod_record *levels);

// The same for a batch's cameras. It keeps no map, and draws once those that are alike.
culet_result plan_shared_shadows(const scene *s, frame_plan *plan, const view_plan *v,
                                 const camera *cameras, uint32_t count);

// The most that one picture's point and spot lights may take.
uint32_t most_lamp_maps(const scene *s, const view_settings *settings);
uint64_t most_lamp_texels(const scene *s, const view_settings *settings);

// Of one picture.
uint32_t most_shadow_jobs(const scene *s);

#endif
