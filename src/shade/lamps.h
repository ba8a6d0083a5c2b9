// The lights that reach each part of a picture, and all shadow maps.
#ifndef CULET_SHADE_LAMPS_H
#define CULET_SHADE_LAMPS_H

#include "frame/frame.h"
#include "view/view.h"

// Of view_targets::lamps.
enum { LAMP_MASKS, LAMP_MAPS, FIRST_LAMP_DEPTH }; // the hardware draws into one for each size

lamps_record lamps_describe(const scene *s, const view_settings *settings);
uint32_t lamps_flags(const scene *s, const view_settings *settings);

// The most that the shadows of one picture's point and spot lights may take.
uint32_t most_lamp_maps(const scene *s, const view_settings *settings);
uint64_t most_lamp_texels(const scene *s, const view_settings *settings);

// Completes the record of each of the targets' pictures, and makes room for the passes below.
culet_result lamps_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                           lighting_record *lightings);

void add_lamp_lists(frame *f, const view_settings *settings, const view_targets *targets,
                    pictures_args pictures);
void use_lamps(frame *f, shader_call *call, const view_targets *targets, use_kind read,
               use_kind sample);

#endif
