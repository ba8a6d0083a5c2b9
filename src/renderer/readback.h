// What is asked of a view's latest picture, on its way to the CPU.
#ifndef CULET_RENDERER_READBACK_H
#define CULET_RENDERER_READBACK_H

#include "frame/frame.h"
#include "view/pictures.h"
#include "view/view.h"

#include <culet/culet_pick.h>

typedef enum readback_kind { READBACK_PICTURE, READBACK_PICK, READBACK_COVERAGE } readback_kind;

typedef struct readback {
    readback_kind kind;
    culet_output output; // which the frame must have made
    culet_area area;     // as it was asked for, or zero for all
    uint32_t margin;     // pixels around that which are read too

    view_settings settings;
    culet_rect texels;    // what is read of the viewport
    gpu_resource *buffer; // NULL if that is nothing
    uint64_t submission;
    bool has_normals; // of a pick
    culet_picture *opened;
} readback;

// Makes the buffer, and adds the passes that fill it.
typedef culet_result (*readback_passes)(frame *f, const view_targets *targets, readback *pending);

// `asked` has the first four members.
culet_result readback_request(culet_renderer *r, culet_view handle, readback asked,
                              readback_passes add_passes, culet_readback *ticket);

culet_result readback_find(culet_renderer *r, culet_readback ticket, readback_kind kind,
                           const readback **found);

void readback_free(gpu_device *gpu, readback *pending);

// A handle that has ended already is left alone.
void readback_end(culet_renderer *r, culet_readback ticket);

// With its defaults filled in.
static inline culet_area area_of(culet_area area)
{
    return (culet_area){area.x, area.y, MAX(area.width, 1), MAX(area.height, 1)};
}

#endif
