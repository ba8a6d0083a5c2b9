// Cameras that suit the box around a scene.
#ifndef APPS_FRAMING_H
#define APPS_FRAMING_H

#include "outline.h"

vec3 box_centre(const scene_contents *box);
vec3 box_size(const scene_contents *box);

// Makes the box hold `other` too, or if it `is_first`, that alone. Its counts stay.
void box_grow(scene_contents *box, const scene_contents *other, bool is_first);

// Whether a clip plane keeps any of it.
bool box_reaches_plane(const scene_contents *box, const double plane[4]);

// Shrinks the box towards what the planes keep of it. False, with no change, if they keep nothing.
bool box_clip(scene_contents *box, const double planes[CULET_MAX_CLIP_PLANES][4]);

bool has_clip_plane(const double planes[CULET_MAX_CLIP_PLANES][4]);

// Whether it is other than zero.
bool is_direction(const double xyz[3]);

bool lens_is_changed(const scene_lens *lens);
bool lens_is_orthographic(const scene_lens *lens);

// Of a perspective camera, wherever it is and whatever it looks at.
double default_near_plane(const scene_contents *box);

// An empty outline of what is `shown`, from where the lens says. By default that is the front, the
// right and above; or face on to what is upright and flat; or from the side that planes cut open.
void framing_start(scene_outline *outline, const scene_contents *shown, const scene_lens *lens,
                   const double planes[CULET_MAX_CLIP_PLANES][4]);

// Has the outline in the middle of the picture, and nearly filling it. An orthographic lens
// without a height is given one.
culet_camera framing_camera(const scene_outline *outline, scene_lens *lens, uint32_t width,
                            uint32_t height);

// Sees all that a file's camera does, and more above and below if the picture is narrower.
culet_camera uncropped_camera(const culet_model_camera *own, double aspect);

// Makes the user's changes to a camera, and finds the planes that they leave open.
void apply_lens(culet_camera *camera, const scene_lens *lens, const scene_contents *box);

// The same with the changes that depend on the picture's size, and on the box of what is `shown`.
culet_result apply_whole_lens(culet_camera *camera, const scene_lens *lens,
                              const scene_contents *box, const scene_contents *shown,
                              uint32_t width, uint32_t height, culet_error *error);

#endif
