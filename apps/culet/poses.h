// What --poses means for a run: its frames, and the size of each.
#ifndef CULET_POSES_H
#define CULET_POSES_H

#include "options/options.h"

// A frame for each pose, or the first of them that --frames asks for.
culet_result count_posed_frames(const command_options *options, const loaded_scene *scene,
                                uint32_t *count, culet_error *error);

// Gives the view the size of the frame's pose, if it has one and the options leave that open.
void size_for_pose(const command_options *options, const loaded_scene *scene, uint32_t frame,
                   culet_view_desc *view);

// Says on standard error which outputs will hold only the last of many poses.
void warn_of_unnumbered_outputs(const command_options *options, uint32_t frame_count);

#endif
