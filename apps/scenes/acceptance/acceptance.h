// The scenes that check a renderer, by family. docs/scenes.md says what each shows and expects.
#ifndef APPS_ACCEPTANCE_H
#define APPS_ACCEPTANCE_H

#include "script.h"

extern const acceptance_scene empty_scene, boundaries_scene, dispatch_scenes[3], growth_scene,
    ceiling_scene, bins_scene, single_draws_scene;
extern const acceptance_scene door_scene, slits_scene, corners_scene, fence_scene,
    masked_fence_scene, hatch_scene, ortho_scene, tiles_scene;
extern const acceptance_scene first_frame_scene, turns_scene, near_plane_scene, distant_scene,
    depth_range_scene, planes_scene;
extern const acceptance_scene pivots_scene, mirrors_scene, coplanar_scene;
extern const acceptance_scene sizes_scene, viewports_scene, rates_scene, orders_scene, orbits_scene;
extern const acceptance_scene spawns_scene, stale_scene, remesh_scene, levels_scene, modes_scene;
extern const acceptance_scene casters_scene, beams_scene, moons_scene, statue_scene, bend_scene;
extern const acceptance_scene sections_scene, cutaway_scene;
extern const acceptance_scene open_scene;

#endif
