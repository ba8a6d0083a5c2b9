// The clip plane that the slider moves. It is square to an axis.
#ifndef CULET_VIEWER_SECTION_H
#define CULET_VIEWER_SECTION_H

#include "scene.h"

typedef struct section_plane {
    bool is_on;
    int axis;
    bool keeps_above; // else it keeps what is below `position`
    double position;
} section_plane;

// Takes the last plane that is square to an axis out of the options, if there is one.
section_plane section_take(culet_draw_options *draw);

// Adds it to the options, if it is on. False if they have no room.
bool section_apply(const section_plane *section, culet_draw_options *draw);

// Through the middle of the box, with the half that is nearer the eye cut away.
section_plane section_facing(int axis, const scene_contents *box, const culet_camera *camera);

// Where it lies in the box, from 0 to 1.
double section_share(const section_plane *section, const scene_contents *box);
void section_slide(section_plane *section, const scene_contents *box, double share);

#endif
