#include "rigs.h"

#include <cmocka.h>

#define assert_converted(call)                                                                     \
    do {                                                                                           \
        culet_error error;                                                                         \
        if ((call) != CULET_OK)                                                                    \
            fail_msg("%s: %s", #call, error.message);                                              \
    } while (0)

rig any_rig(const stage *s, dice *d)
{
    rig r = {.kind = s->has_panoramas && one_in(d, 2) ? RIG_PANORAMA : below(d, RIG_PANORAMA)};
    r.clip.zero_to_one = one_in(d, 2);
    r.clip.y_down = one_in(d, 2);
    r.clip.reversed = one_in(d, 2);
    r.eye = (int)below(d, 2);
    r.separation = s->radius * log_between(d, 1e-3, 0.1);
    r.convergence = one_in(d, 4) ? INFINITY : s->radius * log_between(d, 0.5, 10);
    return r;
}

// As glFrustum() and glOrtho(), for any clip space.
static void fill_projection(double m[16], const lens *l, const culet_camera *camera,
                            culet_clip_space clip)
{
    double left = (l->to_right - l->half_width) / l->zoom_across;
    double right = (l->to_right + l->half_width) / l->zoom_across;
    double bottom = (l->to_top - l->half_height) / l->zoom;
    double top = (l->to_top + l->half_height) / l->zoom;
    double front = camera->near_plane, back = camera->far_plane;
    double least = clip.zero_to_one ? 0 : -1, upward = clip.y_down ? -1 : 1;
    double at_front = clip.reversed ? 1 : least, at_back = clip.reversed ? least : 1;
    m[0] = 2 / (right - left);
    m[5] = 2 / (top - bottom) * upward;
    double x = (right + left) / (right - left), y = (top + bottom) / (top - bottom) * upward;
    if (l->is_perspective) {
        m[8] = x;
        m[9] = y;
        m[11] = -1;
        m[14] = (at_front - at_back) * front * (back == 0 ? 1 : back / (back - front));
        m[10] = (back == 0 ? 0 : m[14] / back) - at_back;
    } else {
        m[12] = -x;
        m[13] = -y;
        m[15] = 1;
        m[10] = (at_front - at_back) / (back - front);
        m[14] = at_front + m[10] * front;
    }
}

static lens give_matrices(const rig *r, const lens *l, culet_rect viewport, culet_camera *camera)
{
    double projection[16] = {0}, view[16] = {[15] = 1};
    fill_projection(projection, l, camera, r->clip);
    const vector rows[] = {l->right, l->up, times(l->forward, -1)};
    for (int i = 0; i < 3; i++) {
        view[i] = rows[i].x;
        view[4 + i] = rows[i].y;
        view[8 + i] = rows[i].z;
        view[12 + i] = -dot(rows[i], l->eye);
    }
    assert_converted(culet_camera_set_matrices(camera, projection, view, r->clip, &error));
    lens given = lens_of_matrices(projection, view, r->clip, viewport);
    return given.is_perspective ? given : lens_centered(given);
}

static lens read_matrices(const rig *r, culet_rect viewport, const culet_camera *camera)
{
    double projection[16], view[16];
    assert_converted(culet_camera_get_matrices(camera, viewport.width, viewport.height, r->clip,
                                               projection, view, &error));
    return lens_of_matrices(projection, view, r->clip, viewport);
}

static lens give_intrinsics(const lens *l, culet_rect viewport, culet_camera *camera)
{
    const culet_intrinsics pinhole = {l->zoom_across, l->zoom, l->half_width + l->to_right,
                                      l->half_height + l->to_top};
    double pose[16] = {[15] = 1};
    store_doubles(pose, l->right);
    store_doubles(pose + 4, times(l->up, -1));
    store_doubles(pose + 8, l->forward);
    store_doubles(pose + 12, l->eye);
    lens given =
        lens_of_intrinsics(&pinhole, pose, camera->near_plane, camera->far_plane, viewport);
    assert_converted(culet_camera_set_pose(camera, pose, CULET_AXES_OPENCV, &error));
    assert_converted(
        culet_camera_set_intrinsics(camera, viewport.width, viewport.height, &pinhole, &error));
    return given;
}

static lens read_intrinsics(culet_rect viewport, const culet_camera *camera)
{
    culet_intrinsics pinhole;
    double pose[16];
    assert_converted(culet_camera_get_pose(camera, CULET_AXES_OPENCV, pose, &error));
    assert_converted(
        culet_camera_get_intrinsics(camera, viewport.width, viewport.height, &pinhole, &error));
    return lens_of_intrinsics(&pinhole, pose, camera->near_plane, camera->far_plane, viewport);
}

static lens take_eye(const rig *r, const lens *l, culet_rect viewport, culet_camera *camera)
{
    culet_camera eyes[2];
    assert_converted(culet_camera_stereo(camera, viewport.width, viewport.height, r->separation,
                                         r->convergence, eyes, &error));
    *camera = eyes[r->eye];
    return lens_of_eye(*l, (r->eye - 0.5) * r->separation, r->convergence);
}

static lens open_up(culet_rect viewport, culet_camera *camera)
{
    camera->panorama = true;
    camera->fov_y = camera->aspect = 0;
    for (int side = 0; side < 2; side++)
        camera->shift[side] = camera->jitter[side] = 0;
    return lens_of_camera(camera, viewport);
}

lens rig_apply(const rig *r, culet_rect viewport, culet_camera *camera)
{
    const lens l = lens_of_camera(camera, viewport);
    if (viewport.width == 0 || viewport.height == 0 ||
        (!l.is_perspective && r->kind >= RIG_INTRINSICS))
        return l;
    switch (r->kind) {
    case RIG_MATRICES:
        return give_matrices(r, &l, viewport, camera);
    case RIG_READ_MATRICES:
        return read_matrices(r, viewport, camera);
    case RIG_INTRINSICS:
        return give_intrinsics(&l, viewport, camera);
    case RIG_READ_INTRINSICS:
        return read_intrinsics(viewport, camera);
    case RIG_STEREO:
        return take_eye(r, &l, viewport, camera);
    case RIG_PANORAMA:
        return open_up(viewport, camera);
    default:
        return l;
    }
}
