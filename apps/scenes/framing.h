// The camera that frames what a scene shows.
#ifndef APPS_FRAMING_H
#define APPS_FRAMING_H

#include "lens.h"
#include "outline.h"

// An empty outline of what is `shown`, from where the lens says. By default that is the front, the
// right and above; or face on to what is upright and flat; or from the side that planes cut open.
void framing_start(scene_outline *outline, const scene_contents *shown, const scene_lens *lens,
                   const double planes[CULET_MAX_CLIP_PLANES][4]);

// Has the outline in the middle of the picture, and nearly filling it. An orthographic lens
// without a height is given one.
culet_camera framing_camera(const scene_outline *outline, scene_lens *lens, uint32_t width,
                            uint32_t height);

#endif
