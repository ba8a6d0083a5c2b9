// What a view's latest picture shows, without a copy of it: the surface under a cursor, and how
// much is seen of each object. The conventions of culet.h hold here too.
//
// Most come in a form that waits, and as a request that does not. Later frames, edits and the end
// of the view leave a request's answer untouched. Taking the answer ends the handle on CULET_OK,
// and culet_readback_take() with NULL `pixels` discards it.
#ifndef CULET_PICK_H
#define CULET_PICK_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { CULET_MAX_PICK_SIZE = 128 }; // pixels a side

// Pixels of a view's pictures, from the top left. Those outside its viewport show nothing.
typedef struct culet_area {
    int32_t x, y;
    uint32_t width, height; // 1
} culet_area;

// ---- Picking ------------------------------------------------------------------------------------

// All zero if nothing was hit.
typedef struct culet_hit {
    uint32_t id;
    uint32_t x, y;      // the pixel
    float depth;        // as in CULET_DEPTH
    double distance;    // along the pixel's ray
    double position[3]; // in the world, where the ray through the pixel's centre meets the surface
    // Of length 1, in the world. It is CULET_NORMALS' if the frame made those, and else that of the
    // plane through the object's pixels nearby, on the side that is seen.
    float normal[3];
} culet_hit;

// Finds the pixel that shows an object and is nearest the area's centre; of several, the one of
// least depth. An area of a few pixels around the cursor makes a click forgiving.
CULET_API culet_result culet_view_pick(culet_renderer *renderer, culet_view view, culet_area area,
                                       culet_hit *hit);

CULET_API culet_readback culet_view_request_pick(culet_renderer *renderer, culet_view view,
                                                 culet_area area);
CULET_API culet_result culet_readback_take_pick(culet_renderer *renderer, culet_readback readback,
                                                culet_wait wait, culet_hit *hit);

// ---- Counting -----------------------------------------------------------------------------------

// What is seen of one id, within the area that was asked about.
typedef struct culet_coverage {
    uint32_t id;
    uint32_t pixels;
    culet_rect bounds; // the least that holds them
} culet_coverage;

// An entry for each id other than 0 that is seen, in rising order of id. They are the renderer's,
// and last until it gives the next such list.
typedef struct culet_coverage_list {
    const culet_coverage *objects;
    size_t count;
} culet_coverage_list;

// Counts on the GPU. `area` may be of any size, as in a box selection, or NULL for all.
CULET_API culet_result culet_view_coverage(culet_renderer *renderer, culet_view view,
                                           const culet_area *area, culet_coverage_list *list);

CULET_API culet_readback culet_view_request_coverage(culet_renderer *renderer, culet_view view,
                                                     const culet_area *area);
CULET_API culet_result culet_readback_take_coverage(culet_renderer *renderer,
                                                    culet_readback readback, culet_wait wait,
                                                    culet_coverage_list *list);

// The coverage of the whole picture, and in `(*alone_pixels)[i]` how many pixels `list->objects[i]`
// would cover if the instances of all other ids were hidden. Those last as long as the list.
//
// This draws the objects again, so it always waits, and fails unless the view was in the renderer's
// latest frame and the scene has not been edited since. It changes neither the view nor the scene.
CULET_API culet_result culet_view_coverage_alone(culet_renderer *renderer, culet_view view,
                                                 culet_coverage_list *list,
                                                 const uint32_t **alone_pixels);

#ifdef __cplusplus
}
#endif

#endif
