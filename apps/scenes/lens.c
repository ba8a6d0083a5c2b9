#include "lens.h"

#include "failure.h"

#include <math.h>

static const vec3 default_forward = {0, 0, -1};

// Reversed depth keeps its precision however close the near plane is, so it can be very close: a
// share of the scene's radius, from the least that a camera takes up to a millimetre.
static const double near_share = 1e-5, least_near = 1e-18, most_near = 1e-3;

// Radians. A frame that would need more is cropped after all.
static const double widest_fov_y = 3.14;

double default_near_plane(const scene_contents *box)
{
    return fmin(fmax(box_radius(box) * near_share, least_near), most_near);
}

camera_axes axes_of(vec3 back, const double wanted_up[3])
{
    vec3 up = vec3_direction(vec3_from(wanted_up), default_up);
    back = vec3_direction(back, vec3_scale(default_forward, -1));
    vec3 level = vec3_direction((vec3){back.z, 0, -back.x}, (vec3){1, 0, 0});
    vec3 right = vec3_direction(vec3_cross(up, back), level);
    return (camera_axes){right, vec3_cross(back, right), back};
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
