// A camera that the user steers: it orbits a pivot in front of it, or flies.
#ifndef CULET_VIEWER_CAMERA_RIG_H
#define CULET_VIEWER_CAMERA_RIG_H

#include "common/vec3.h"
#include "scene.h"

typedef struct camera_rig {
    culet_camera camera;
    double distance; // to the pivot
    vec3 up;         // what stays up as it turns; +Y
} camera_rig;

bool cameras_are_equal(const culet_camera *a, const culet_camera *b);

// Half the height that the camera sees at a distance.
double camera_half_height(const culet_camera *camera, double distance);

// The point that lies right, up and forward of the camera by `offset`, and the reverse.
vec3 camera_to_world(const culet_camera *camera, vec3 offset);
vec3 camera_from_world(const culet_camera *camera, vec3 point);

// Its pivot is about the middle of the box, if that is well in front.
camera_rig rig_facing_box(const culet_camera *camera, vec3 up, const scene_contents *box);

// Sees the front part of the subject's frustum, up to its pivot, from above and behind.
camera_rig rig_observing(const camera_rig *subject);

// Each turns the line of sight right and up, by radians: about the eye, or about the pivot.
void rig_look(camera_rig *rig, double right, double up);
void rig_orbit(camera_rig *rig, double right, double up);

// Moves right, up and forward.
void rig_move(camera_rig *rig, vec3 offset);

// Turns about the pivot, to look from the front, turned right by `heading` and up by `pitch`.
void rig_turn_to(camera_rig *rig, double heading, double pitch);

// Multiplies the distance to the pivot. A point beside the pivot keeps its place in the picture:
// the one that is right and up of it by these shares of half the picture's height.
void rig_zoom(camera_rig *rig, double factor, double right, double up);

// Moves, without turning, to where it sees all of the box and pivots about its middle.
void rig_frame(camera_rig *rig, const scene_contents *box, double aspect);

// From within the box, as in a street, turns to look well down. Seen level, all would be a sliver.
void rig_rise_from_box(camera_rig *rig, const scene_contents *box);

// What is at the pivot keeps its size. The planes are left to the caller.
void rig_set_orthographic(camera_rig *rig, bool is_orthographic);

#endif
