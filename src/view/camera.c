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

culet_result camera_from_desc(context *ctx, const culet_camera *desc, camera *made)
{
    camera result = {0};
    TRY(orient(ctx, desc, &result));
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
        .fov_y = c->is_orthographic ? 0 : 2 * atan(c->half_height),
        .ortho_height = c->is_orthographic ? 2 * c->half_height : 0,
        .near_plane = c->near_plane,
        .far_plane = isinf(c->far_plane) ? 0 : c->far_plane,
    };
}

void split_point(vec3 point, float3 *high, float3 *low)
{
    split_double(point.x, &high->x, &low->x);
    split_double(point.y, &high->y, &low->y);
    split_double(point.z, &high->z, &low->z);
}

// Depth is reversed, 1 at the near plane and 0 at the far one, where floats are densest.
static float4 depth_terms(const camera *c)
{
    double range = c->far_plane - c->near_plane;
    if (c->is_orthographic)
        return (float4){(float)(-1 / range), (float)(c->far_plane / range), 0, 1};
    double share = c->near_plane / range; // 0 without a far plane
    return (float4){(float)-share, (float)(c->near_plane * (1 + share)), 1, 0};
}

camera_record camera_project(const camera *c, uint32_t width, uint32_t height,
                             uint32_t subpixel_bits)
{
    camera_record record = {
        .depth = depth_terms(c),
        .x_row = narrow(vec3_scale(c->right, height / (c->half_height * width))),
        .y_row = narrow(vec3_scale(c->up, -1 / c->half_height)), // Vulkan's y points down
        .forward = narrow(c->forward),
        // One step of the rasterizer's grid, and the rounding of a coordinate on the way there.
        .snap = ldexpf(1, -(int)subpixel_bits) + ldexpf((float)MAX(width, height), -21),
        .size = {(float)width, (float)height},
    };
    split_point(c->eye, &record.eye_high, &record.eye_low);
    return record;
}

float camera_distance(const camera_record *projection, float depth)
{
    if (depth == 0)
        return INFINITY;
    float4 terms = projection->depth;
    return (float)((terms.y - (double)depth * terms.w) / ((double)depth * terms.z - terms.x));
}
