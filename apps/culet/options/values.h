// Check the options' values, and store them in a command_options.
#ifndef CULET_OPTION_VALUES_H
#define CULET_OPTION_VALUES_H

#include "command_line.h"

option_reader read_modes, read_raster, read_size, read_lod, read_paint;
option_reader read_samples, read_taa, read_render_scale, read_auto_exposure;
option_reader read_environment_rotation, read_environment_intensity;
option_reader read_shadows, read_lamp_shadows, read_ao, read_sun, read_exposure, read_background;
option_reader read_eye, read_target, read_up, read_from, read_near, read_far, read_axes;
option_reader read_projection, read_fov, read_ortho, read_intrinsics, read_stereo;
option_reader read_hide, read_only, read_select, read_tint, read_add, read_at;
option_reader read_clip, read_caps, read_glass, read_line_width, read_point_size;
option_reader read_frames, read_warm_up, read_fps, read_time;
option_reader read_count, read_seed, read_object, read_views, read_pick;
option_reader read_memory, read_threads, read_pace;

// R,G,B or R,G,B,A, each from 0 to 1. Without an alpha, that is 1.
bool parse_color(const char *text, double rgba[4]);

// One of two words.
bool parse_either(const char *text, const char *first, const char *second, bool *is_second);

#endif
