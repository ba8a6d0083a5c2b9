#include "section.h"

#include "box.h"

#include <string.h>

section_plane section_take(culet_draw_options *draw)
{
    for (int slot = CULET_MAX_CLIP_PLANES; slot-- > 0;) {
        double *plane = draw->clip_planes[slot];
        for (int axis = 0; axis < 3; axis++) {
            if (plane[axis] == 0 || plane[(axis + 1) % 3] != 0 || plane[(axis + 2) % 3] != 0)
                continue;
            section_plane section = {true, axis, plane[axis] > 0, -plane[3] / plane[axis]};
            memset(plane, 0, sizeof *draw->clip_planes);
            return section;
        }
    }
    return (section_plane){0};
}

bool section_apply(const section_plane *section, culet_draw_options *draw)
{
    for (int slot = 0; section->is_on && slot < CULET_MAX_CLIP_PLANES; slot++) {
        double *plane = draw->clip_planes[slot];
        if (plane[0] != 0 || plane[1] != 0 || plane[2] != 0)
            continue;
        plane[section->axis] = section->keeps_above ? 1 : -1;
        plane[3] = -plane[section->axis] * section->position;
        return true;
    }
    return !section->is_on;
}

section_plane section_facing(int axis, const scene_contents *box, const culet_camera *camera)
{
    section_plane section = {.is_on = true, .axis = axis, .keeps_above = camera->forward[axis] > 0};
    section_slide(&section, box, 0.5);
    return section;
}

// A little more than the box, so that either end is clear of the scene's outermost faces.
static double reach(const scene_contents *box, int axis)
{
    return box->max[axis] - box->min[axis] + vec3_length(box_size(box)) / 500;
}

double section_share(const section_plane *section, const scene_contents *box)
{
    int axis = section->axis;
    double offset = section->position - (box->min[axis] + box->max[axis]) / 2;
    return fmin(fmax(0.5 + offset / reach(box, axis), 0), 1);
}

void section_slide(section_plane *section, const scene_contents *box, double share)
{
    int axis = section->axis;
    double offset = (fmin(fmax(share, 0), 1) - 0.5) * reach(box, axis);
    section->position = (box->min[axis] + box->max[axis]) / 2 + offset;
}
