// Converts cameras from and to the forms that other programs use.
#include "view/camera_helpers.h"

#include <culet/culet_camera.h>

// Of a rotation's lengths and cosines. Four decimals, of it or of its quaternion, stay within this.
#define RIGID_TOLERANCE 1e-3
// Of a projection's terms that should be 0 or 1, against the scale of their row.
#define ZERO_TOLERANCE 1e-6

#define AT(matrix, row, column) (matrix)[4 * (column) + (row)]
#define REFUSE(ctx, ...) FAIL(ctx, CULET_ERROR_ARGUMENT, __VA_ARGS__)

// The body of a public function, which has `error` in the place of a renderer.
#define RETURN_WITH_CAUSE(function, has_arguments, ...)                                            \
    context ctx = {0};                                                                             \
    culet_result result = (has_arguments) ? function(&ctx, __VA_ARGS__)                            \
                                          : REFUSE(&ctx, "%s: an argument is NULL", __func__);     \
    if (error)                                                                                     \
        *error = ctx.error;                                                                        \
    return result

// ---- Checked cameras ----------------------------------------------------------------------------

sized_camera camera_sized(const camera *c, uint32_t width, uint32_t height)
{
    return (sized_camera){volume_of(c, width, height), c->is_panorama};
}

static culet_result check_size(context *ctx, uint32_t width, uint32_t height)
{
    return width && height ? CULET_OK
                           : REFUSE(ctx, "a picture of %ux%u has no pixels", width, height);
}

static culet_result load(context *ctx, const culet_camera *desc, uint32_t width, uint32_t height,
                         sized_camera *loaded)
{
    camera c;
    TRY(check_size(ctx, width, height));
    TRY(camera_from_desc(ctx, desc, &c));
    *loaded = camera_sized(&c, width, height);
    return CULET_OK;
}

static culet_result load_perspective(context *ctx, const culet_camera *desc, uint32_t width,
                                     uint32_t height, view_volume *volume)
{
    sized_camera c;
    TRY(load(ctx, desc, width, height, &c));
    if (c.is_panorama || c.volume.is_parallel)
        return REFUSE(ctx, "camera: it is %s, and must be in perspective",
                      c.is_panorama ? "a panorama" : "orthographic");
    *volume = c.volume;
    return CULET_OK;
}

// Hands over only what a view would take.
static culet_result store(context *ctx, const culet_camera *made, culet_camera *desc)
{
    TRY(camera_from_desc(ctx, made, &(camera){0}));
    *desc = *made;
    return CULET_OK;
}

// Where the middle of the samples is, right of the axis or above it, in halves of the picture.
static double off_center(const view_volume *v, int side)
{
    return (v->center[side] + v->jitter[side]) / v->half_size[side];
}

// ---- Poses --------------------------------------------------------------------------------------

static vec3 column_of(const double matrix[16], size_t column)
{
    return vec3_from(&AT(matrix, 0, column));
}

static vec3 row_of(const double matrix[16], size_t row)
{
    return (vec3){AT(matrix, row, 0), AT(matrix, row, 1), AT(matrix, row, 2)};
}

static double determinant(vec3 a, vec3 b, vec3 c)
{
    return vec3_dot(vec3_cross(a, b), c);
}

static culet_result check_finite(context *ctx, const char *name, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i]))
            return REFUSE(ctx, "%s: value %zu is not finite", name, i);
    return CULET_OK;
}

// It may still mirror.
static culet_result check_rigid(context *ctx, const char *name, const double matrix[16])
{
    TRY(check_finite(ctx, name, matrix, 16));
    if (vec3_length(row_of(matrix, 3)) + fabs(AT(matrix, 3, 3) - 1) > ZERO_TOLERANCE)
        return REFUSE(ctx, "%s: it is not rigid, as its last row is not 0 0 0 1. Is it transposed?",
                      name);
    for (size_t i = 0; i < 3; i++) {
        vec3 axis = column_of(matrix, i);
        if (fabs(vec3_length(axis) - 1) > RIGID_TOLERANCE)
            return REFUSE(ctx, "%s: it is not rigid, as it scales %c by %g", name, "xyz"[i],
                          vec3_length(axis));
        if (fabs(vec3_dot(axis, column_of(matrix, (i + 1) % 3))) > RIGID_TOLERANCE)
            return REFUSE(ctx, "%s: it is skewed, as its axes are not at right angles", name);
    }
    return CULET_OK;
}

// 1 if y points up and z back, and -1 if both point the other way.
static culet_result sign_of_axes(context *ctx, culet_axes axes, double *sign)
{
    if ((unsigned)axes > CULET_AXES_OPENGL)
        return REFUSE(ctx, "there are no axes %d", (int)axes);
    *sign = axes == CULET_AXES_OPENGL ? 1 : -1;
    return CULET_OK;
}

static culet_result set_pose(context *ctx, culet_camera *desc, const double pose[16],
                             culet_axes axes)
{
    double sign;
    TRY(sign_of_axes(ctx, axes, &sign));
    TRY(check_rigid(ctx, "pose", pose));
    if (determinant(column_of(pose, 0), column_of(pose, 1), column_of(pose, 2)) < 0)
        return REFUSE(ctx, "pose: it is mirrored");
    vec3_store(vec3_scale(column_of(pose, 1), sign), desc->up);
    vec3_store(vec3_scale(column_of(pose, 2), -sign), desc->forward);
    vec3_store(column_of(pose, 3), desc->position);
    return CULET_OK;
}

static culet_result get_pose(context *ctx, const culet_camera *desc, culet_axes axes,
                             double pose[16])
{
    double sign;
    camera c;
    TRY(sign_of_axes(ctx, axes, &sign));
    TRY(camera_from_desc(ctx, desc, &c));
    const vec3 columns[] = {c.right, vec3_scale(c.up, sign), vec3_scale(c.forward, -sign), c.eye};
    for (size_t i = 0; i < 4; i++) {
        vec3_store(columns[i], &AT(pose, 0, i));
        AT(pose, 3, i) = i == 3;
    }
    return CULET_OK;
}

culet_result culet_camera_set_pose(culet_camera *desc, const double pose[16], culet_axes axes,
                                   culet_error *error)
{
    RETURN_WITH_CAUSE(set_pose, desc && pose, desc, pose, axes);
}

culet_result culet_camera_get_pose(const culet_camera *desc, culet_axes axes, double pose[16],
                                   culet_error *error)
{
    RETURN_WITH_CAUSE(get_pose, desc && pose, desc, axes, pose);
}

// ---- Intrinsics ---------------------------------------------------------------------------------

static culet_result set_intrinsics(context *ctx, culet_camera *desc, uint32_t width,
                                   uint32_t height, const culet_intrinsics *k)
{
    TRY(check_size(ctx, width, height));
    if (!isfinite(k->fx) || !isfinite(k->fy) || !isfinite(k->cx) || !isfinite(k->cy))
        return REFUSE(ctx, "intrinsics: fx, fy, cx or cy is not finite");
    if (k->fx <= 0 || k->fy <= 0)
        return REFUSE(ctx, "intrinsics: fx and fy are %g and %g, and must be above 0", k->fx,
                      k->fy);
    culet_camera made = *desc;
    made.fov_y = 2 * atan(height / k->fy / 2);
    made.aspect = k->fy / k->fx * width / height;
    made.shift[0] = 0.5 - (k->cx + 0.5) / width;
    made.shift[1] = (k->cy + 0.5) / height - 0.5;
    made.ortho_height = made.jitter[0] = made.jitter[1] = 0;
    made.panorama = false;
    return store(ctx, &made, desc);
}

static culet_result get_intrinsics(context *ctx, const culet_camera *desc, uint32_t width,
                                   uint32_t height, culet_intrinsics *k)
{
    view_volume v;
    TRY(load_perspective(ctx, desc, width, height, &v));
    *k = (culet_intrinsics){
        .fx = width / (2 * v.half_size[0]),
        .fy = height / (2 * v.half_size[1]),
        .cx = (width * (1 - off_center(&v, 0)) - 1) / 2,
        .cy = (height * (1 + off_center(&v, 1)) - 1) / 2,
    };
    return CULET_OK;
}

culet_result culet_camera_set_intrinsics(culet_camera *desc, uint32_t width, uint32_t height,
                                         const culet_intrinsics *intrinsics, culet_error *error)
{
    RETURN_WITH_CAUSE(set_intrinsics, desc && intrinsics, desc, width, height, intrinsics);
}

culet_result culet_camera_get_intrinsics(const culet_camera *desc, uint32_t width, uint32_t height,
                                         culet_intrinsics *intrinsics, culet_error *error)
{
    RETURN_WITH_CAUSE(get_intrinsics, desc && intrinsics, desc, width, height, intrinsics);
}

// ---- Matrices -----------------------------------------------------------------------------------

// Where a clip space has the top of the picture, and the two planes.
typedef struct clip_ends {
    double top, near_plane, far_plane;
} clip_ends;

static clip_ends ends_of(culet_clip_space clip)
{
    double low = clip.zero_to_one ? 0 : -1;
    return (clip_ends){clip.y_down ? -1 : 1, clip.reversed ? 1 : low, clip.reversed ? low : 1};
}

static bool is_parallel(const double p[16])
{
    return fabs(AT(p, 3, 2)) < 0.5;
}

static bool is_negligible(double a, double b, double scale)
{
    return hypot(a, b) <= ZERO_TOLERANCE * fabs(scale);
}

static culet_result check_projection(context *ctx, const double p[16])
{
    TRY(check_finite(ctx, "projection", p, 16));
    bool parallel = is_parallel(p);
    double one = parallel ? AT(p, 3, 3) : fabs(AT(p, 3, 2));
    size_t unused = parallel ? 2 : 3; // the column in which x, y and w have no term
    if (!is_negligible(AT(p, 3, 0), AT(p, 3, 1), 1) || !is_negligible(AT(p, 3, unused), one - 1, 1))
        return REFUSE(ctx, "projection: its last row is none of 0 0 -1 0, 0 0 1 0 and 0 0 0 1. Is "
                           "it transposed, or multiplied by a view?");
    if (AT(p, 0, 0) == 0 || AT(p, 1, 1) == 0 || (parallel ? AT(p, 2, 2) : AT(p, 2, 3)) == 0)
        return REFUSE(ctx, "projection: it is singular, or turns the picture");
    if (!is_negligible(AT(p, 0, 1), AT(p, 0, unused), AT(p, 0, 0)) ||
        !is_negligible(AT(p, 1, 0), AT(p, 1, unused), AT(p, 1, 1)))
        return REFUSE(ctx, "projection: it is skewed, or multiplied by a view");
    if (!is_negligible(AT(p, 2, 0), AT(p, 2, 1), AT(p, 2, 2)))
        return REFUSE(ctx, "projection: its near plane is skewed; give the view a clip plane");
    return CULET_OK;
}

// `ahead` is the sign of z in front of the camera.
static culet_result read_perspective(context *ctx, const double p[16], clip_ends ends, double ahead,
                                     culet_camera *made)
{
    double inverse_near = (ends.near_plane - AT(p, 2, 2) * ahead) / AT(p, 2, 3);
    double inverse_far = (ends.far_plane - AT(p, 2, 2) * ahead) / AT(p, 2, 3);
    if (inverse_far > inverse_near)
        return REFUSE(ctx, "projection: its depth runs the other way than `reversed` says");
    // Matrices without a far plane often keep depth a little short of its end.
    if (inverse_far < -1e-3 * inverse_near)
        return REFUSE(ctx, "projection: its depth does not span the range that `zero_to_one` says");
    made->near_plane = 1 / inverse_near;
    made->far_plane = inverse_far > 0 ? 1 / inverse_far : 0;
    made->fov_y = 2 * atan(1 / fabs(AT(p, 1, 1)));
    made->shift[0] = -AT(p, 0, 2) * ahead / 2;
    made->shift[1] = -AT(p, 1, 2) * ahead * ends.top / 2;
    return CULET_OK;
}

static void read_orthographic(const double p[16], clip_ends ends, double ahead, culet_camera *made)
{
    made->near_plane = (ends.near_plane - AT(p, 2, 3)) / AT(p, 2, 2) * ahead;
    made->far_plane = (ends.far_plane - AT(p, 2, 3)) / AT(p, 2, 2) * ahead;
    made->ortho_height = 2 / fabs(AT(p, 1, 1));
}

// The point that the view takes to `seen`. A transpose would magnify rounding by the distance.
static vec3 undo_view(const double view[16], vec3 seen)
{
    const vec3 x = column_of(view, 0), y = column_of(view, 1), z = column_of(view, 2);
    vec3 to = vec3_sub(seen, column_of(view, 3));
    return vec3_scale((vec3){determinant(to, y, z), determinant(x, to, z), determinant(x, y, to)},
                      1 / determinant(x, y, z));
}

static culet_result set_matrices(context *ctx, culet_camera *desc, const double p[16],
                                 const double view[16], culet_clip_space clip)
{
    TRY(check_projection(ctx, p));
    TRY(check_rigid(ctx, "view", view));
    const clip_ends ends = ends_of(clip);
    double ahead = copysign(1, is_parallel(p) ? AT(p, 2, 2) * (ends.far_plane - ends.near_plane)
                                              : AT(p, 3, 2));
    culet_camera made = {.aspect = fabs(AT(p, 1, 1) / AT(p, 0, 0))};
    if (is_parallel(p))
        read_orthographic(p, ends, ahead, &made);
    else
        TRY(read_perspective(ctx, p, ends, ahead, &made));

    vec3 right = vec3_scale(row_of(view, 0), copysign(1, AT(p, 0, 0)));
    vec3 up = vec3_scale(row_of(view, 1), copysign(1, AT(p, 1, 1) * ends.top));
    vec3 forward = vec3_scale(row_of(view, 2), ahead);
    if (determinant(right, up, forward) > 0)
        return REFUSE(ctx, "projection and view: the picture is mirrored. Is the world "
                           "left-handed, or is `y_down` or `reversed` wrong?");
    // An orthographic box may be further off centre than any shift, so the eye goes to its middle.
    vec3 middle = {-AT(p, 0, 3) / AT(p, 0, 0), -AT(p, 1, 3) / AT(p, 1, 1), 0};
    vec3_store(undo_view(view, middle), made.position);
    vec3_store(forward, made.forward);
    vec3_store(up, made.up);
    return store(ctx, &made, desc);
}

static void write_projection(const view_volume *v, clip_ends ends, double p[16])
{
    memset(p, 0, 16 * sizeof *p);
    size_t column = v->is_parallel ? 3 : 2; // of the terms that follow w
    double w = v->is_parallel ? 1 : -1;
    AT(p, 0, 0) = 1 / v->half_size[0];
    AT(p, 1, 1) = ends.top / v->half_size[1];
    AT(p, 0, column) = -w * off_center(v, 0);
    AT(p, 1, column) = -w * off_center(v, 1) * ends.top;
    AT(p, 3, column) = w;
    double span = ends.near_plane - ends.far_plane;
    if (v->is_parallel) {
        AT(p, 2, 2) = span / (v->far_plane - v->near_plane);
        AT(p, 2, 3) = ends.near_plane + AT(p, 2, 2) * v->near_plane;
    } else {
        AT(p, 2, 3) = span / (1 / v->near_plane - 1 / v->far_plane);
        AT(p, 2, 2) = AT(p, 2, 3) / v->far_plane - ends.far_plane;
    }
}

static void write_view(const view_volume *v, double view[16])
{
    const vec3 rows[] = {v->right, v->up, vec3_scale(v->forward, -1), {0, 0, 0}};
    for (size_t i = 0; i < 4; i++) {
        AT(view, i, 0) = rows[i].x;
        AT(view, i, 1) = rows[i].y;
        AT(view, i, 2) = rows[i].z;
        AT(view, i, 3) = i == 3 ? 1 : -vec3_dot(rows[i], v->eye);
    }
}

static culet_result get_matrices(context *ctx, const culet_camera *desc, uint32_t width,
                                 uint32_t height, culet_clip_space clip, double projection[16],
                                 double view[16])
{
    sized_camera c;
    TRY(load(ctx, desc, width, height, &c));
    if (c.is_panorama)
        return REFUSE(ctx, "camera: a panorama has no matrices");
    if (projection)
        write_projection(&c.volume, ends_of(clip), projection);
    if (view)
        write_view(&c.volume, view);
    return CULET_OK;
}

culet_result culet_camera_set_matrices(culet_camera *desc, const double projection[16],
                                       const double view[16], culet_clip_space clip,
                                       culet_error *error)
{
    static const double identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    RETURN_WITH_CAUSE(set_matrices, desc && projection, desc, projection, view ? view : identity,
                      clip);
}

culet_result culet_camera_get_matrices(const culet_camera *desc, uint32_t width, uint32_t height,
                                       culet_clip_space clip, double projection[16],
                                       double view[16], culet_error *error)
{
    RETURN_WITH_CAUSE(get_matrices, desc, desc, width, height, clip, projection, view);
}

// ---- Stereo -------------------------------------------------------------------------------------

static culet_result stereo(context *ctx, const culet_camera *desc, uint32_t width, uint32_t height,
                           double separation, double convergence, culet_camera eyes[2])
{
    view_volume v;
    TRY(load_perspective(ctx, desc, width, height, &v));
    if (!(separation >= 0 && isfinite(separation)))
        return REFUSE(ctx, "stereo: separation is negative or not finite");
    if (!(convergence > 0))
        return REFUSE(ctx, "stereo: convergence is not above 0");
    culet_camera made[2];
    for (int i = 0; i < 2; i++) {
        double aside = (i - 0.5) * separation;
        culet_camera eye = *desc;
        vec3_store(vec3_add(v.eye, vec3_scale(v.right, aside)), eye.position);
        eye.shift[0] -= aside / convergence / (2 * v.half_size[0]);
        TRY(store(ctx, &eye, &made[i]));
    }
    memcpy(eyes, made, sizeof made);
    return CULET_OK;
}

culet_result culet_camera_stereo(const culet_camera *desc, uint32_t width, uint32_t height,
                                 double separation, double convergence, culet_camera eyes[2],
                                 culet_error *error)
{
    RETURN_WITH_CAUSE(stereo, desc && eyes, desc, width, height, separation, convergence, eyes);
}

// ---- Pixels and points --------------------------------------------------------------------------

static vec3 to_world(const view_volume *v, double right, double up, double forward)
{
    return vec3_add(vec3_add(vec3_scale(v->right, right), vec3_scale(v->up, up)),
                    vec3_scale(v->forward, forward));
}

pixel_ray camera_ray(const sized_camera *c, double x, double y)
{
    const view_volume *v = &c->volume;
    double right = 2 * x / v->width - 1, up = 1 - 2 * y / v->height; // from -1 to 1
    if (c->is_panorama) {
        double longitude = right * PI, latitude = up * PI / 2;
        return (pixel_ray){.step = to_world(v, cos(latitude) * sin(longitude), sin(latitude),
                                            cos(latitude) * cos(longitude))};
    }
    vec3 across = to_world(v, (right + off_center(v, 0)) * v->half_size[0],
                           (up + off_center(v, 1)) * v->half_size[1], 0);
    return v->is_parallel ? (pixel_ray){across, v->forward}
                          : (pixel_ray){.step = vec3_add(v->forward, across)};
}

static culet_result get_ray(context *ctx, const culet_camera *desc, uint32_t width, uint32_t height,
                            double x, double y, culet_ray *ray)
{
    sized_camera c;
    TRY(load(ctx, desc, width, height, &c));
    TRY(check_finite(ctx, "pixel", (const double[]){x, y}, 2));
    pixel_ray through = camera_ray(&c, x, y);
    vec3_store(vec3_add(c.volume.eye, through.offset), ray->origin);
    vec3_store(vec3_direction(through.step, through.step), ray->direction);
    return CULET_OK;
}

static culet_result unproject(context *ctx, const culet_camera *desc, uint32_t width,
                              uint32_t height, const double pixel[3], double point[3])
{
    sized_camera c;
    TRY(load(ctx, desc, width, height, &c));
    TRY(check_finite(ctx, "pixel", pixel, 3));
    vec3_store(vec3_add(c.volume.eye, ray_point(camera_ray(&c, pixel[0], pixel[1]), pixel[2])),
               point);
    return CULET_OK;
}

static culet_result project(context *ctx, const culet_camera *desc, uint32_t width, uint32_t height,
                            const double point[3], double pixel[3])
{
    sized_camera c;
    TRY(load(ctx, desc, width, height, &c));
    TRY(check_finite(ctx, "point", point, 3));
    const view_volume *v = &c.volume;
    vec3 from_eye = vec3_sub(vec3_from(point), v->eye);
    vec3 own = {vec3_dot(from_eye, v->right), vec3_dot(from_eye, v->up),
                vec3_dot(from_eye, v->forward)};
    double w = v->is_parallel ? 1 : own.z > 0 ? own.z : NAN;
    vec3 seen = c.is_panorama ? (vec3){atan2(own.x, own.z) / PI,
                                       atan2(own.y, hypot(own.x, own.z)) * 2 / PI, vec3_length(own)}
                              : (vec3){own.x / w / v->half_size[0] - off_center(v, 0),
                                       own.y / w / v->half_size[1] - off_center(v, 1), own.z};
    vec3_store((vec3){(1 + seen.x) * width / 2, (1 - seen.y) * height / 2, seen.z}, pixel);
    return CULET_OK;
}

culet_result culet_camera_ray(const culet_camera *desc, uint32_t width, uint32_t height, double x,
                              double y, culet_ray *ray, culet_error *error)
{
    RETURN_WITH_CAUSE(get_ray, desc && ray, desc, width, height, x, y, ray);
}

culet_result culet_camera_unproject(const culet_camera *desc, uint32_t width, uint32_t height,
                                    const double pixel[3], double point[3], culet_error *error)
{
    RETURN_WITH_CAUSE(unproject, desc && pixel && point, desc, width, height, pixel, point);
}

culet_result culet_camera_project(const culet_camera *desc, uint32_t width, uint32_t height,
                                  const double point[3], double pixel[3], culet_error *error)
{
    RETURN_WITH_CAUSE(project, desc && point && pixel, desc, width, height, point, pixel);
}
