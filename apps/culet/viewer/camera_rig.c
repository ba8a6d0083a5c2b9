#include "camera_rig.h"

#include "box.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>

static const double default_fov_y = 50 * PI / 180;
static const double frame_margin = 1.15, overview_pitch = -0.58;
static const double nearest_pivot = 1e-6, furthest_pivot = 1e12;

typedef struct camera_axes {
    vec3 right, up, forward;
} camera_axes;

static camera_axes camera_get_axes(const culet_camera *camera)
{
    vec3 forward = vec3_direction(vec3_from(camera->forward), (vec3){0, 0, -1});
    const vec3 ups[] = {vec3_from(camera->up), {0, 1, 0}, {0, 0, -1}};
    vec3 right = {0};
    for (size_t i = 0; i < SDL_arraysize(ups) && vec3_length(right) == 0; i++)
        right = vec3_direction(vec3_cross(forward, ups[i]), (vec3){0});
    return (camera_axes){right, vec3_cross(right, forward), forward};
}

bool cameras_are_equal(const culet_camera *a, const culet_camera *b)
{
    for (int i = 0; i < 3; i++)
        if (a->position[i] != b->position[i] || a->forward[i] != b->forward[i] ||
            a->up[i] != b->up[i])
            return false;
    return a->fov_y == b->fov_y && a->ortho_height == b->ortho_height &&
           a->near_plane == b->near_plane && a->far_plane == b->far_plane &&
           a->panorama == b->panorama;
}

// Half the height that a perspective camera sees at a distance of 1.
static double slope_of(const culet_camera *camera)
{
    return tan((camera->fov_y > 0 ? camera->fov_y : default_fov_y) / 2);
}

double camera_half_height(const culet_camera *camera, double distance)
{
    if (camera->ortho_height > 0)
        return camera->ortho_height / 2;
    return distance * slope_of(camera);
}

vec3 camera_to_world(const culet_camera *camera, vec3 offset)
{
    camera_axes axes = camera_get_axes(camera);
    vec3 point = vec3_add(vec3_from(camera->position), vec3_scale(axes.right, offset.x));
    point = vec3_add(point, vec3_scale(axes.up, offset.y));
    return vec3_add(point, vec3_scale(axes.forward, offset.z));
}

vec3 camera_from_world(const culet_camera *camera, vec3 point)
{
    camera_axes axes = camera_get_axes(camera);
    vec3 along = vec3_sub(point, vec3_from(camera->position));
    return (vec3){vec3_dot(along, axes.right), vec3_dot(along, axes.up),
                  vec3_dot(along, axes.forward)};
}

static bool is_in_box(const culet_camera *camera, const scene_contents *box)
{
    bool is_inside = true;
    for (int i = 0; i < 3; i++)
        is_inside &= camera->position[i] > box->min[i] && camera->position[i] < box->max[i];
    return is_inside;
}

camera_rig rig_facing_box(const culet_camera *camera, vec3 up, const scene_contents *box)
{
    double ahead = camera_from_world(camera, box_centre(box)).z;
    double diagonal = vec3_length(box_size(box));
    double least = diagonal > 0 ? diagonal / 8 : 1;
    return (camera_rig){*camera, is_in_box(camera, box) ? least : fmax(ahead, least), up};
}

// The axes of a camera that looks from the front: along -Z where Y is up, and along +Y where Z is.
static camera_axes level_axes(const camera_rig *rig)
{
    vec3 up = vec3_direction(rig->up, (vec3){0, 1, 0});
    vec3 forward = vec3_direction(vec3_cross(up, (vec3){1, 0, 0}), (vec3){0, 0, -1});
    return (camera_axes){vec3_cross(forward, up), up, forward};
}

// `from`, turned towards `to`, which is square to it.
static vec3 turned(vec3 from, vec3 to, double angle)
{
    return vec3_add(vec3_scale(from, cos(angle)), vec3_scale(to, sin(angle)));
}

static void aim(camera_rig *rig, double heading, double pitch)
{
    camera_axes level = level_axes(rig);
    vec3 ahead = turned(level.forward, level.right, heading);
    vec3_store(turned(ahead, level.up, pitch), rig->camera.forward);
    vec3_store(turned(level.up, ahead, -pitch), rig->camera.up);
}

static double heading_of(const camera_rig *rig)
{
    camera_axes own = camera_get_axes(&rig->camera), level = level_axes(rig);
    // Straight up or down, only the picture's sides tell.
    vec3 ahead = fabs(vec3_dot(own.forward, level.up)) < 1 - 1e-9 ? own.forward
                                                                  : vec3_cross(level.up, own.right);
    return atan2(vec3_dot(ahead, level.right), vec3_dot(ahead, level.forward));
}

camera_rig rig_observing(const camera_rig *subject)
{
    camera_rig rig = {.distance = 2.2 * subject->distance, .up = subject->up};
    vec3 pivot = camera_to_world(&subject->camera, (vec3){0, 0, 0.65 * subject->distance});
    vec3_store(pivot, rig.camera.position);
    aim(&rig, heading_of(subject) - 0.6, -0.9);
    rig_move(&rig, (vec3){0, 0, -rig.distance});
    return rig;
}

void rig_look(camera_rig *rig, double right, double up)
{
    vec3 forward = camera_get_axes(&rig->camera).forward, zenith = level_axes(rig).up;
    double pitch = atan2(vec3_dot(forward, zenith), vec3_length(vec3_cross(forward, zenith))) + up;
    aim(rig, heading_of(rig) + right, SDL_clamp(pitch, -PI / 2, PI / 2));
}

void rig_turn_to(camera_rig *rig, double heading, double pitch)
{
    rig_move(rig, (vec3){0, 0, rig->distance});
    aim(rig, heading, pitch);
    rig_move(rig, (vec3){0, 0, -rig->distance});
}

void rig_orbit(camera_rig *rig, double right, double up)
{
    rig_move(rig, (vec3){0, 0, rig->distance});
    rig_look(rig, right, up);
    rig_move(rig, (vec3){0, 0, -rig->distance});
}

void rig_move(camera_rig *rig, vec3 offset)
{
    vec3_store(camera_to_world(&rig->camera, offset), rig->camera.position);
}

// Keeps the pivot.
static void set_distance(camera_rig *rig, double distance)
{
    distance = SDL_clamp(distance, nearest_pivot, furthest_pivot);
    rig_move(rig, (vec3){0, 0, rig->distance - distance});
    rig->distance = distance;
}

// An orthographic camera stays where a perspective one would see as much.
static void set_half_height(camera_rig *rig, double half_height)
{
    set_distance(rig, half_height / slope_of(&rig->camera));
    if (rig->camera.ortho_height > 0)
        rig->camera.ortho_height = 2 * rig->distance * slope_of(&rig->camera);
}

void rig_zoom(camera_rig *rig, double factor, double right, double up)
{
    double before = camera_half_height(&rig->camera, rig->distance);
    set_half_height(rig, before * factor);
    double change = before - camera_half_height(&rig->camera, rig->distance);
    rig_move(rig, (vec3){right * change, up * change, 0});
}

void rig_frame(camera_rig *rig, const scene_contents *box, double aspect)
{
    culet_camera *camera = &rig->camera;
    vec3_store(box_centre(box), camera->position);
    double half_height = 0, nearing = camera->ortho_height > 0 ? 0 : slope_of(camera);
    for (int i = 0; i < 8; i++) {
        vec3 corner = {(i & 1 ? box->max : box->min)[0], (i & 2 ? box->max : box->min)[1],
                       (i & 4 ? box->max : box->min)[2]};
        vec3 seen = camera_from_world(camera, corner);
        double side = fmax(fabs(seen.x) / aspect, fabs(seen.y)) * frame_margin;
        half_height = fmax(half_height, side - seen.z * nearing);
    }
    rig->distance = 0;
    set_half_height(rig, half_height > 0 ? half_height : 1);
}

void rig_rise_from_box(camera_rig *rig, const scene_contents *box)
{
    if (rig->camera.ortho_height == 0 && is_in_box(&rig->camera, box))
        aim(rig, heading_of(rig), overview_pitch);
}

void rig_set_orthographic(camera_rig *rig, bool is_orthographic)
{
    double half_height = camera_half_height(&rig->camera, rig->distance);
    rig->camera.ortho_height = is_orthographic ? 2 * half_height : 0;
    rig->camera.panorama = false;
    set_half_height(rig, half_height);
}
