// The light all around, for one picture.
#ifndef CULET_SHADE_ENVIRONMENT_H
#define CULET_SHADE_ENVIRONMENT_H

#include "frame/frame.h"
#include "view/view.h"

environment_record environment_describe(const scene *s, const view_settings *settings);
uint32_t environment_flags(const scene *s);

// Automatic exposure: the factor on the light of its lamps, up to 1.
float lamp_exposure(const scene *s, const view_settings *settings);

// The factor on all of its light.
float exposure_of(const view_settings *settings);

#endif
