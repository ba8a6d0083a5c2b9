#include "framing.h"

#include <math.h>

static const double default_fov_y = 50 * PI / 180;
static const double azimuth = 0.6, elevation = 0.58; // radians
static const double lean_to_opening = 0.6;
static const double least_gap = 0.02; // between the eye and the scene, in the scene's radii

// A box's thickness over the size of its face: from being seen face on, to the usual direction.
static const double flat_ratio = 0.2, solid_ratio = 0.5;

// 1 for a box that is flat along the first of the axes, falling to 0 for one that is not.
static double flatness(const scene_contents *box, vec3 thin, vec3 wide, vec3 high)
{
    vec3 centre = box_centre(box);
    double width = box_reach(box, centre, wide), height = box_reach(box, centre, high);
    double ratio = box_reach(box, centre, thin) / fmin(width, sqrt(width) * sqrt(height));
    return ratio < solid_ratio ? fmin((solid_ratio - ratio) / (solid_ratio - flat_ratio), 1) : 0;
}

// From the front, the right and above, but round on the side of an `opening`, and leaning to it.
// The front is +Z where Y is up, and -Y where Z is.
static vec3 default_direction(const scene_contents *box, const scene_lens *lens, vec3 opening)
{
    vec3 up = vec3_direction(vec3_from(lens->up), default_up);
    vec3 front = vec3_direction(vec3_cross((vec3){1, 0, 0}, up), (vec3){0, 0, 1});
    vec3 right = vec3_cross(up, front);
    double faces_front = flatness(box, front, right, up);
    double faces_right = flatness(box, right, front, up);
    double around = azimuth * (1 - faces_front) + (PI / 2 - azimuth) * faces_right;
    double above = elevation * (1 - faces_front - faces_right);
    const vec3 axes[] = {right, up, front};
    const double shares[] = {sin(around) * cos(above), sin(above), cos(around) * cos(above)};
    vec3 back = vec3_scale(vec3_direction(opening, (vec3){0}), lean_to_opening);
    for (int i = 0; i < 3; i++)
        back = vec3_add(
            back, vec3_scale(axes[i], vec3_dot(axes[i], opening) < 0 ? -shares[i] : shares[i]));
    return back;
}

void framing_start(scene_outline *outline, const scene_contents *shown, const scene_lens *lens,
                   const double planes[CULET_MAX_CLIP_PLANES][4])
{
    vec3 opening = {0};
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++)
        opening = vec3_sub(opening, vec3_direction(vec3_from(planes[i]), (vec3){0}));
    vec3 from =
        is_direction(lens->from) ? vec3_from(lens->from) : default_direction(shown, lens, opening);
    camera_axes axes = axes_of(from, lens->up);
    outline_start(outline, shown, (vec3[]){axes.right, axes.up, axes.back});
}

// What a picture spans along one axis, in slopes from the view axis.
typedef struct slope_span {
    double middle, half;
} slope_span;

// The eye, relative to the outline's centre, at which both ends of the span touch the outline.
typedef struct eye_offset {
    double back, sideways;
} eye_offset;

static eye_offset fit_span(const scene_outline *outline, outline_axis axis, slope_span span)
{
    double high = outline_reach(outline, axis, 1, span.half + span.middle);
    double low = outline_reach(outline, axis, -1, span.half - span.middle);
    double back = (high + low) / (2 * span.half);
    return (eye_offset){back, (high - low) / 2 - span.middle * back};
}

// From further `back` than it need be, the eye centres the outline by fitting a narrower span.
static double centre_in_span(const scene_outline *outline, outline_axis axis, slope_span span,
                             double back)
{
    enum { HALVINGS = 16 };
    double step = span.half;
    for (int i = 0; i < HALVINGS; i++) {
        step /= 2;
        if (fit_span(outline, axis, (slope_span){span.middle, span.half - step}).back <= back)
            span.half -= step;
    }
    eye_offset fitted = fit_span(outline, axis, span);
    return fitted.sideways - span.middle * (back - fitted.back);
}

static slope_span span_to_fill(const scene_lens *lens, outline_axis axis, double width,
                               double height)
{
    const culet_intrinsics *k = &lens->intrinsics;
    double pixels = axis == AXIS_RIGHT ? width : height;
    if (k->fx == 0) {
        double slope = tan((lens->fov_y > 0 ? lens->fov_y : default_fov_y) / 2);
        return (slope_span){0, frame_share * slope * pixels / height};
    }
    double focal = axis == AXIS_RIGHT ? k->fx : k->fy;
    double off_axis = axis == AXIS_RIGHT ? (width - 1) / 2 - k->cx : k->cy - (height - 1) / 2;
    return (slope_span){off_axis / focal, frame_share * pixels / 2 / focal};
}

// Each finds the eye along the outline's axes.
static void fit_perspective(const scene_outline *outline, const scene_lens *lens, double width,
                            double height, double eye[3])
{
    double back = outline_reach(outline, AXIS_BACK, 0, 1) + least_gap * box_radius(&outline->box);
    for (outline_axis axis = AXIS_RIGHT; axis <= AXIS_UP; axis++)
        back = fmax(back, fit_span(outline, axis, span_to_fill(lens, axis, width, height)).back);
    for (outline_axis axis = AXIS_RIGHT; axis <= AXIS_UP; axis++)
        eye[axis] = centre_in_span(outline, axis, span_to_fill(lens, axis, width, height), back);
    eye[AXIS_BACK] = back;
}

static void fit_parallel(const scene_outline *outline, scene_lens *lens, double width,
                         double height, double eye[3])
{
    double radius = box_radius(&outline->box), needed = 0;
    for (outline_axis axis = AXIS_RIGHT; axis <= AXIS_UP; axis++) {
        double high = outline_reach(outline, axis, 1, 0), low = outline_reach(outline, axis, -1, 0);
        eye[axis] = (high - low) / 2;
        needed = fmax(needed, (high + low) * (axis == AXIS_RIGHT ? height / width : 1));
    }
    eye[AXIS_BACK] = outline->depth + radius;
    if (lens->ortho_height == 0)
        lens->ortho_height = (needed > 0 ? needed : radius) / frame_share;
}

culet_camera framing_camera(const scene_outline *outline, scene_lens *lens, uint32_t width,
                            uint32_t height)
{
    double offsets[3];
    if (lens_is_orthographic(lens))
        fit_parallel(outline, lens, width, height, offsets);
    else
        fit_perspective(outline, lens, width, height, offsets);
    vec3 eye = outline->centre;
    for (int i = 0; i < 3; i++)
        eye = vec3_add(eye, vec3_scale(outline->axes[i], offsets[i]));

    const vec3 right = outline->axes[AXIS_RIGHT], up = outline->axes[AXIS_UP];
    culet_camera camera = {.fov_y = lens->fov_y, .near_plane = default_near_plane(&outline->box)};
    vec3_store(eye, camera.position);
    vec3_store(vec3_scale(outline->axes[AXIS_BACK], -1), camera.forward);
    if (right.y == 0 && up.y == 0) // straight up or down
        vec3_store(up, camera.up);
    if (lens->projection == PROJECTION_EQUIRECT) { // its horizon is straight only if it is level
        vec3 zenith = vec3_direction(vec3_from(lens->up), default_up);
        vec3_store(vec3_cross(zenith, right), camera.forward);
        vec3_store(zenith, camera.up);
    }
    return camera;
}
