#include "framing.h"

#include "failure.h"

#include <math.h>

static const double default_fov_y = 50 * PI / 180;
static const vec3 default_forward = {0, 0, -1}, default_up = {0, 1, 0};
static const double azimuth = 0.6, elevation = 0.58; // radians
static const double frame_share = 0.9, lean_to_opening = 0.6;
static const double least_gap = 0.02; // between the eye and the scene, in the scene's radii

// A box's thickness over the size of its face: from being seen face on, to the usual direction.
static const double flat_ratio = 0.2, solid_ratio = 0.5;

// Reversed depth keeps its precision however close the near plane is, so it can be very close: a
// share of the scene's radius, from the least that a camera takes up to a millimetre.
static const double near_share = 1e-5, least_near = 1e-18, most_near = 1e-3;

// Radians. A frame that would need more is cropped after all.
static const double widest_fov_y = 3.14;

// ---- Boxes --------------------------------------------------------------------------------------

vec3 box_centre(const scene_contents *box)
{
    return vec3_scale(vec3_add(vec3_from(box->min), vec3_from(box->max)), 0.5);
}

vec3 box_size(const scene_contents *box)
{
    return vec3_sub(vec3_from(box->max), vec3_from(box->min));
}

// The half diagonal, or 1 for a box of no size.
static double box_radius(const scene_contents *box)
{
    double radius = vec3_length(vec3_scale(box_size(box), 0.5));
    return radius > 0 ? radius : 1;
}

double default_near_plane(const scene_contents *box)
{
    return fmin(fmax(box_radius(box) * near_share, least_near), most_near);
}

// How far the box reaches from `origin` along `direction`.
static double box_reach(const scene_contents *box, vec3 origin, vec3 direction)
{
    vec3 corner = {direction.x > 0 ? box->max[0] : box->min[0],
                   direction.y > 0 ? box->max[1] : box->min[1],
                   direction.z > 0 ? box->max[2] : box->min[2]};
    return vec3_dot(vec3_sub(corner, origin), direction);
}

void box_grow(scene_contents *box, const scene_contents *other, bool is_first)
{
    for (int i = 0; i < 3; i++) {
        box->min[i] = is_first ? other->min[i] : fmin(box->min[i], other->min[i]);
        box->max[i] = is_first ? other->max[i] : fmax(box->max[i], other->max[i]);
    }
}

// How far its deepest corner lies in what the plane keeps, in lengths of the plane's normal.
static double slack_to_plane(const scene_contents *box, const double plane[4])
{
    return box_reach(box, (vec3){0}, vec3_from(plane)) + plane[3];
}

bool box_reaches_plane(const scene_contents *box, const double plane[4])
{
    return slack_to_plane(box, plane) >= 0;
}

bool box_clip(scene_contents *box, const double planes[CULET_MAX_CLIP_PLANES][4])
{
    scene_contents kept = *box;
    for (int each = 0; each < CULET_MAX_CLIP_PLANES; each++) {
        const double *plane = planes[each];
        double slack = slack_to_plane(&kept, plane);
        if (slack < 0)
            return false;
        // From the deepest corner, each edge goes only as far as the plane.
        for (int i = 0; i < 3; i++) {
            if (plane[i] > 0)
                kept.min[i] = fmax(kept.min[i], kept.max[i] - slack / plane[i]);
            else if (plane[i] < 0)
                kept.max[i] = fmin(kept.max[i], kept.min[i] - slack / plane[i]);
        }
    }
    *box = kept;
    return true;
}

bool is_direction(const double xyz[3])
{
    return xyz[0] != 0 || xyz[1] != 0 || xyz[2] != 0;
}

bool has_clip_plane(const double planes[CULET_MAX_CLIP_PLANES][4])
{
    bool has_any = false;
    for (int i = 0; i < CULET_MAX_CLIP_PLANES; i++)
        has_any |= is_direction(planes[i]);
    return has_any;
}

// ---- Framing ------------------------------------------------------------------------------------

typedef struct camera_axes {
    vec3 right, up, back;
} camera_axes;

// Looking along `up`, the camera has X to its right, or as near as can be.
static camera_axes axes_of(vec3 back, const double wanted_up[3])
{
    vec3 up = vec3_direction(vec3_from(wanted_up), default_up);
    back = vec3_direction(back, vec3_scale(default_forward, -1));
    vec3 level = vec3_direction((vec3){back.z, 0, -back.x}, (vec3){1, 0, 0});
    vec3 right = vec3_direction(vec3_cross(up, back), level);
    return (camera_axes){right, vec3_cross(back, right), back};
}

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

culet_camera uncropped_camera(const culet_model_camera *own, double aspect)
{
    culet_camera camera = own->camera;
    double growth = own->aspect / aspect;
    if (growth > 1 && camera.ortho_height > 0)
        camera.ortho_height *= growth;
    else if (growth > 1 && camera.fov_y < widest_fov_y)
        camera.fov_y = fmin(2 * atan(tan(camera.fov_y / 2) * growth), widest_fov_y);
    return camera;
}

// ---- The user's lens ----------------------------------------------------------------------------

bool lens_is_orthographic(const scene_lens *lens)
{
    return lens->ortho_height > 0 || lens->projection == PROJECTION_ORTHO;
}

static bool lens_has_an_eye(const scene_lens *lens)
{
    return lens->fov_y > 0 || lens->intrinsics.fx > 0 || lens->projection == PROJECTION_PINHOLE ||
           lens->projection == PROJECTION_EQUIRECT;
}

bool lens_is_changed(const scene_lens *lens)
{
    return lens->placed || is_direction(lens->from) || is_direction(lens->up) ||
           lens_has_an_eye(lens) || lens_is_orthographic(lens) || lens->near_plane != 0 ||
           lens->far_plane != 0 || lens->eye_offset != 0;
}

static culet_camera placed_camera(const scene_lens *lens, const scene_contents *box)
{
    culet_camera camera = {.near_plane = default_near_plane(box)};
    if (lens->pose) { // which is rigid, so this cannot fail
        (void)culet_camera_set_pose(&camera, lens->pose->pose, CULET_AXES_OPENCV, NULL);
        return camera;
    }
    vec3 eye = vec3_from(lens->eye), to_target = vec3_sub(vec3_from(lens->target), eye);
    vec3_store(eye, camera.position);
    vec3_store(vec3_direction(to_target, default_forward), camera.forward);
    return camera;
}

// The range is a power of two, so that it seldom changes while things move.
static double far_plane_past_box(const culet_camera *camera, const scene_contents *box)
{
    vec3 forward = vec3_from(camera->forward);
    if (vec3_dot(forward, forward) == 0)
        forward = default_forward;
    double deepest =
        box_reach(box, vec3_from(camera->position), forward) / vec3_fast_length(forward);
    double range = fmax(deepest - camera->near_plane, 0) + box_radius(box);
    return camera->near_plane + exp2(ceil(log2(range)));
}

void apply_lens(culet_camera *camera, const scene_lens *lens, const scene_contents *box)
{
    if (lens->placed)
        *camera = placed_camera(lens, box);
    if (is_direction(lens->up))
        vec3_store(vec3_from(lens->up), camera->up);
    if (lens->fov_y > 0)
        camera->fov_y = lens->fov_y;
    if (lens_has_an_eye(lens) && camera->ortho_height > 0) {
        camera->ortho_height = camera->far_plane = 0;
        camera->near_plane = default_near_plane(box);
    }
    if (lens->projection == PROJECTION_EQUIRECT) {
        camera->panorama = true;
        camera->fov_y = camera->aspect = 0;
        for (int i = 0; i < 2; i++)
            camera->shift[i] = camera->jitter[i] = 0;
    }
    if (lens->near_plane != 0 || lens->ortho_height > 0)
        camera->near_plane = lens->near_plane;
    if (lens->ortho_height > 0) {
        camera->ortho_height = lens->ortho_height;
        camera->far_plane = far_plane_past_box(camera, box);
    }
    if (lens->far_plane != 0)
        camera->far_plane = lens->far_plane;
}

static double height_that_sees(const scene_contents *box, const culet_camera *camera, double aspect)
{
    camera_axes axes = axes_of(vec3_scale(vec3_from(camera->forward), -1), camera->up);
    vec3 eye = vec3_from(camera->position);
    double half = 0;
    for (int side = -1; side <= 1; side += 2)
        half = fmax(half, fmax(box_reach(box, eye, vec3_scale(axes.up, side)),
                               box_reach(box, eye, vec3_scale(axes.right, side)) / aspect));
    return 2 * (half > 0 ? half : box_radius(box)) / frame_share;
}

// As if the pose's picture had been resized, which keeps its edges, half a pixel from the centres.
static culet_intrinsics intrinsics_of_pose(const culet_trajectory_frame *pose, uint32_t width,
                                           uint32_t height)
{
    bool has_size = pose->width > 0 && pose->height > 0;
    double own_width = has_size ? pose->width : width,
           own_height = has_size ? pose->height : height;
    culet_intrinsics own = pose->intrinsics;
    if (own.fx == 0 && pose->fov_x > 0) {
        double focal = own_width / 2 / tan(pose->fov_x / 2);
        own = (culet_intrinsics){focal, focal, (own_width - 1) / 2, (own_height - 1) / 2};
    }
    double x = width / own_width, y = height / own_height;
    return (culet_intrinsics){own.fx * x, own.fy * y, own.cx * x + (x - 1) / 2,
                              own.cy * y + (y - 1) / 2};
}

// The user's lens wins over that of a pose.
static culet_result set_intrinsics(culet_camera *camera, const scene_lens *lens, uint32_t width,
                                   uint32_t height, culet_error *error)
{
    bool is_of_pose = lens->pose && lens->intrinsics.fx == 0 && lens->fov_y == 0 &&
                      !camera->panorama && !lens_is_orthographic(lens);
    culet_intrinsics pinhole =
        is_of_pose ? intrinsics_of_pose(lens->pose, width, height) : lens->intrinsics;
    culet_error cause;
    if (pinhole.fx == 0 ||
        culet_camera_set_intrinsics(camera, width, height, &pinhole, &cause) == CULET_OK)
        return CULET_OK;
    return fail_with(error, cause.code, "%s: %s", is_of_pose ? "--poses" : "--intrinsics",
                     cause.message);
}

static culet_result take_one_eye(culet_camera *camera, const scene_lens *lens, uint32_t width,
                                 uint32_t height, culet_error *error)
{
    culet_camera eyes[2];
    double convergence = lens->convergence > 0 ? lens->convergence : INFINITY;
    culet_error cause;
    if (culet_camera_stereo(camera, width, height, 2 * fabs(lens->eye_offset), convergence, eyes,
                            &cause) != CULET_OK)
        return fail_with(error, cause.code, "--stereo: %s", cause.message);
    *camera = eyes[lens->eye_offset > 0];
    return CULET_OK;
}

culet_result apply_whole_lens(culet_camera *camera, const scene_lens *lens,
                              const scene_contents *box, const scene_contents *shown,
                              uint32_t width, uint32_t height, culet_error *error)
{
    apply_lens(camera, lens, box);
    if (lens->projection == PROJECTION_ORTHO && camera->ortho_height == 0) {
        scene_lens fitted = *lens;
        fitted.ortho_height = height_that_sees(shown, camera, (double)width / height);
        apply_lens(camera, &fitted, box);
    }
    if (lens->far_plane != 0 && camera->far_plane <= camera->near_plane)
        return fail_with(error, CULET_ERROR_ARGUMENT, "--far must lie past the near plane, at %g",
                         camera->near_plane);
    RETURN_IF_FAILED(set_intrinsics(camera, lens, width, height, error));
    return lens->eye_offset != 0 ? take_one_eye(camera, lens, width, height, error) : CULET_OK;
}
