// The shadow maps of point and spot lights. Each is a cull job of its own. All of a view's lie in
// one buffer, the largest first; the hardware draws into an image, which is copied there.
//
// Where the GPU culls, a light's maps are drawn again only when it, their place in the buffer or
// any caster has changed. The other modes draw them afresh, and so check that.
#ifndef CULET_RENDERER_LAMP_SHADOWS_H
#define CULET_RENDERER_LAMP_SHADOWS_H

#include "renderer/plan.h"

// Adds a job, in room that has been reserved, for each map that must be drawn, and tells the
// lighting of each of the view's pictures of its own. Pictures share the maps that are alike.
culet_result plan_lamp_shadows(const scene *s, frame_plan *plan, view_plan *v,
                               const camera *cameras, uint32_t count);

#endif
