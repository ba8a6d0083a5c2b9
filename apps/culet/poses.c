#include "poses.h"

#include "failure.h"
#include "output/frame_name.h"

culet_result count_posed_frames(const command_options *options, const loaded_scene *scene,
                                uint32_t *count, culet_error *error)
{
    size_t poses;
    culet_trajectory_frames(scene_trajectory(scene), &poses);
    if (options->frames > poses)
        return fail_with(error, CULET_ERROR_ARGUMENT, "%s has %zu pose%s, too few for --frames %u",
                         options->scene.poses, poses, plural(poses), options->frames);
    *count = options->frames ? options->frames : (uint32_t)poses;
    return CULET_OK;
}

void size_for_pose(const command_options *options, const loaded_scene *scene, uint32_t frame,
                   culet_view_desc *view)
{
    const culet_trajectory_frame *pose = scene_pose(scene, frame);
    if (!pose || pose->width == 0 || pose->height == 0 || options->has_size ||
        options->scene.lens.projection == PROJECTION_EQUIRECT)
        return;
    view->width = pose->width;
    view->height = pose->height;
}

void warn_of_unnumbered_outputs(const command_options *options, uint32_t frame_count)
{
    for (int kind = 0; kind < OUTPUT_KINDS && options->scene.poses && frame_count > 1; kind++) {
        const char *name = options->outputs[kind];
        bool is_of_one_frame = kind < PICTURE_KINDS || kind == OUTPUT_COVERAGE;
        if (!name || !is_of_one_frame || frame_name_is_numbered(name))
            continue;
        fputs("culet: ", stderr);
        print_escaped(stderr, name);
        fprintf(stderr, " gets only the last of %s poses; %%d in its name writes a file for each\n",
                grouped(frame_count).text);
    }
}
