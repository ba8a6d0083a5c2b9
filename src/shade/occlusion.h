// Ambient occlusion.
#ifndef CULET_SHADE_OCCLUSION_H
#define CULET_SHADE_OCCLUSION_H

#include "frame/frame.h"
#include "view/view.h"

uint32_t occlusion_flags(const view_settings *settings);

// Completes the record of each of the targets' pictures, and makes room for the passes below.
culet_result occlusion_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                               lighting_record *lightings);

void add_occlusion(frame *f, const view_settings *settings, const view_targets *targets,
                   pictures_args pictures);
void use_occlusion(frame *f, const view_targets *targets);

#endif
