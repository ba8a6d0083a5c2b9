// The images that a view's latest frame left behind.
#ifndef CULET_VIEW_PICTURES_H
#define CULET_VIEW_PICTURES_H

#include "view/targets.h"

// The image that an output is read from, or NULL if that frame made none.
static inline gpu_resource *picture_of(const view_targets *targets, culet_output output)
{
    const output_desc *desc = output_desc_of(output);
    gpu_resource *image = desc ? targets->outputs[desc->image] : NULL;
    return image && image->states[0].has_contents ? image : NULL;
}

#endif
