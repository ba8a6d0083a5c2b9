#include "view/camera.h"

#define DEFAULT_FOV (50 * PI / 180)
#define DEFAULT_NEAR 0.1
// Lengths stay well inside what a float can hold, squared or inverted.
#define SHORTEST 1e-18
#define LONGEST 1e18

#define BAD_CAMERA(ctx, cause) FAIL(ctx, CULET_ERROR_ARGUMENT, "camera: " cause)

static culet_result orient(context *ctx, const culet_camera *desc, camera *made)
{
    made->eye = vec3_from(desc->position);
    if (!(vec3_length(made->eye) < LONGEST))
        return BAD_CAMERA(ctx, "position is not finite, or beyond 1e18");
    if (!vec3_finite(vec3_from(desc->forward)) || !vec3_finite(vec3_from(desc->up)))
        return BAD_CAMERA(ctx, "forward or up is not finite");
    vec3 forward = vec3_direction(vec3_from(desc->forward), (vec3){0, 0, -1});

    // Looking straight down, -Z is at the top, as on a map.
    const vec3 ups[] = {vec3_direction(vec3_from(desc->up), (vec3){0, 1, 0}),
                        {0, 1, 0},
                        {0, 0, forward.y < 0 ? -1 : 1}};
    vec3 right = {0};
    for (size_t i = 0; i < COUNT_OF(ups) && vec3_length(right) < 1e-9; i++)
        right = vec3_cross(forward, ups[i]);
    made->forward = forward;
    made->right = vec3_direction(right, right);
    made->up = vec3_cross(made->right, forward);
    return CULET_OK;
}

static culet_result set_orthographic(context *ctx, const culet_camera *desc, camera *made)
{
    made->is_orthographic = true;
    made->half_height = desc->ortho_height / 2;
    made->near_plane = desc->near_plane;
    made->far_plane = desc->far_plane;
    if (!(desc->ortho_height >= SHORTEST && desc->ortho_height <= LONGEST))
        return BAD_CAMERA(ctx, "ortho_height is not between 1e-18 and 1e18");
    if (!(fabs(desc->near_plane) <= LONGEST && fabs(desc->far_plane) <= LONGEST &&
          desc->far_plane - desc->near_plane >= SHORTEST))
        return BAD_CAMERA(ctx, "an orthographic one needs a finite far_plane beyond near_plane");
    return CULET_OK;
}

static culet_result set_perspective(context *ctx, const culet_camera *desc, camera *made)
{
    double fov = desc->fov_y != 0 ? desc->fov_y : DEFAULT_FOV;
    made->half_height = tan(fov / 2);
    made->near_plane = desc->near_plane != 0 ? desc->near_plane : DEFAULT_NEAR;
    made->far_plane = desc->far_plane != 0 ? desc->far_plane : INFINITY;
    if (!(fov >= SHORTEST && fov < PI))
        return BAD_CAMERA(ctx, "fov_y is not between 0 and pi radians");
    if (!(made->near_plane >= SHORTEST && made->near_plane <= LONGEST))
        return BAD_CAMERA(ctx, "near_plane is not between 1e-18 and 1e18");
    if (!(made->far_plane > made->near_plane))
        return BAD_CAMERA(ctx, "far_plane is not beyond near_plane");
    return CULET_OK;
}

static culet_result set_lens(context *ctx, const culet_camera *desc, camera *made)
{
    if (desc->aspect != 0 && !(desc->aspect >= 1e-6 && desc->aspect <= 1e6))
        return BAD_CAMERA(ctx, "aspect is not between 1e-6 and 1e6");
    if (!(fabs(desc->shift[0]) <= 1e4 && fabs(desc->shift[1]) <= 1e4))
        return BAD_CAMERA(ctx, "shift is not between -1e4 and 1e4");
    if (!(fabs(desc->jitter[0]) <= 1 && fabs(desc->jitter[1]) <= 1))
        return BAD_CAMERA(ctx, "jitter is not between -1 and 1");
    made->lens = (camera_lens){
        desc->aspect, {desc->shift[0], desc->shift[1]}, {desc->jitter[0], desc->jitter[1]}};
    return CULET_OK;
}

static bool has_lens(const culet_camera *desc)
{
    return desc->fov_y != 0 || desc->ortho_height != 0 || desc->aspect != 0 ||
           desc->shift[0] != 0 || desc->shift[1] != 0 || desc->jitter[0] != 0 ||
           desc->jitter[1] != 0;
}

culet_result camera_from_desc(context *ctx, const culet_camera *desc, camera *made)
{
    camera result = {.is_panorama = desc->panorama, .world = desc->world};
    if (desc->world > CULET_MAX_WORLDS)
        return BAD_CAMERA(ctx, "world is past CULET_MAX_WORLDS");
    if (desc->panorama && has_lens(desc))
        return BAD_CAMERA(ctx, "a panorama has no fov_y, ortho_height, aspect, shift or jitter");
    TRY(orient(ctx, desc, &result));
    TRY(set_lens(ctx, desc, &result));
    TRY(desc->ortho_height != 0 ? set_orthographic(ctx, desc, &result)
                                : set_perspective(ctx, desc, &result));
    *made = result;
    return CULET_OK;
}

culet_camera camera_to_desc(const camera *c)
{
    return (culet_camera){
        .position = {c->eye.x, c->eye.y, c->eye.z},
        .forward = {c->forward.x, c->forward.y, c->forward.z},
        .up = {c->up.x, c->up.y, c->up.z},
        .fov_y = c->is_orthographic || c->is_panorama ? 0 : 2 * atan(c->half_height),
        .ortho_height = c->is_orthographic ? 2 * c->half_height : 0,
        .near_plane = c->near_plane,
        .far_plane = isinf(c->far_plane) ? 0 : c->far_plane,
        .aspect = c->lens.aspect,
        .shift = {c->lens.shift[0], c->lens.shift[1]},
        .jitter = {c->lens.jitter[0], c->lens.jitter[1]},
        .panorama = c->is_panorama,
        .world = c->world,
    };
}

camera camera_of_face(const camera *panorama, uint32_t face)
{
    const vec3 axes[] = {panorama->right, panorama->up, panorama->forward};
    camera made = *panorama;
    made.is_panorama = false;
    made.half_height = 1;
    made.forward = vec3_scale(axes[face / 2], face % 2 ? -1 : 1);
    made.up = face / 2 == 1 ? panorama->forward : panorama->up;
    made.right = vec3_cross(made.forward, made.up);
    return made;
}
