// Check the options' values, and store them in a command_options.
#ifndef CULET_OPTION_VALUES_H
#define CULET_OPTION_VALUES_H

#include "command_line.h"

option_reader read_modes, read_raster, read_size, read_lod, read_paint;
option_reader read_shadows, read_sun, read_exposure, read_background;
option_reader read_eye, read_target, read_fov, read_ortho, read_near;
option_reader read_frames, read_warm_up, read_fps, read_time;
option_reader read_count, read_seed, read_object, read_views;

#endif
