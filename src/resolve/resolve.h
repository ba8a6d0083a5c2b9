// From linear light to finished pictures.
#ifndef CULET_RESOLVE_RESOLVE_H
#define CULET_RESOLVE_RESOLVE_H

#include "frame/frame.h"
#include "view/view.h"

// A tile is so little work that starting a work group for each would take longer than doing it.
enum { TILES_A_WORK_GROUP = 4 };

// Makes the view's colours of its light.
void add_resolve(frame *f, const view_targets *targets, const culet_look *look);

// Adds the light that a sampler has just drawn to its means, which its first sample starts.
void add_to_means(frame *f, const view_targets *sampler, const culet_look *look, uint32_t sample);

// Makes the view's colours and light of its sampler's means.
void add_resolve_means(frame *f, const view_targets *targets);

// The same for a temporal view, of its sampler's light and tracks and a history of this age.
void add_temporal(frame *f, const view *v, scene_view seen, uint32_t age);

// Gives a temporal view that does not draw its centres the depth and IDs of its sampler.
void add_nearest_samples(frame *f, const view *v, uint32_t age);

// Draws over both the colours and the light, and returns how many draw calls it took.
uint32_t add_canvases(frame *f, const view_targets *targets, const view_settings *settings);

// Where the pictures of a grid go: for each output that is wanted, an array, from picture `first`
// on.
typedef struct picture_arrays {
    gpu_resource *outputs[MAX_OUTPUTS];
    gpu_resource *straight_colors; // if any colour may be translucent; see pack_args
    uint32_t first;
} picture_arrays;

void add_pack(frame *f, const view_targets *targets, pictures_args pictures,
              const picture_arrays *arrays);

#endif
