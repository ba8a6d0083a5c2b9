#include "lens.h"

static lens blank_lens(culet_rect viewport, bool is_perspective)
{
    return (lens){.is_perspective = is_perspective,
                  .half_width = viewport.width / 2.0,
                  .half_height = viewport.height / 2.0};
}

static void set_planes(lens *l, double front, double back)
{
    if (l->is_perspective) {
        l->least_w = front;
        l->depth_gain = back == 0 ? 0 : front / (front - back);
        l->depth_base = front - l->depth_gain * front;
    } else {
        l->depth_gain = 1 / (front - back);
        l->depth_base = -l->depth_gain * back;
    }
}

static lens all_around(lens l, const culet_camera *camera)
{
    set_planes(&l, camera->near_plane, 0);
    l.is_panorama = true;
    l.most_w = camera->far_plane == 0 ? INFINITY : camera->far_plane;
    l.zoom_across = l.half_width / (TURN / 2);
    l.zoom = l.half_height / (TURN / 4);
    return l;
}

lens lens_of_camera(const culet_camera *camera, culet_rect viewport)
{
    lens l = blank_lens(viewport, camera->ortho_height == 0);
    l.eye = VECTOR_OF(camera->position);
    l.forward = unit(VECTOR_OF(camera->forward));
    l.up = unit(cross(cross(l.forward, VECTOR_OF(camera->up)), l.forward));
    l.right = cross(l.forward, l.up);
    if (camera->panorama)
        return all_around(l, camera);
    set_planes(&l, camera->near_plane, camera->far_plane);
    l.zoom_across = l.zoom = l.is_perspective ? l.half_height / tan(camera->fov_y / 2)
                                              : viewport.height / camera->ortho_height;
    if (camera->aspect != 0)
        l.zoom_across *= l.half_width / l.half_height / camera->aspect;
    l.to_right = camera->shift[0] * viewport.width + camera->jitter[0];
    l.to_top = camera->shift[1] * viewport.height - camera->jitter[1];
    return l;
}

lens lens_of_intrinsics(const culet_intrinsics *intrinsics, const double pose[16],
                        double near_plane, double far_plane, culet_rect viewport)
{
    lens l = blank_lens(viewport, true);
    l.right = VECTOR_OF(pose);
    l.up = times(VECTOR_OF(pose + 4), -1);
    l.forward = VECTOR_OF(pose + 8);
    l.eye = VECTOR_OF(pose + 12);
    set_planes(&l, near_plane, far_plane);
    l.zoom_across = intrinsics->fx;
    l.zoom = intrinsics->fy;
    l.to_right = l.half_width - (intrinsics->cx + 0.5);
    l.to_top = (intrinsics->cy + 0.5) - l.half_height;
    return l;
}

static double raw_depth_of(double z, double w, culet_clip_space clip)
{
    if (clip.zero_to_one)
        return clip.reversed ? z : w - z;
    return (clip.reversed ? w + z : w - z) / 2;
}

lens lens_of_matrices(const double projection[16], const double view[16], culet_clip_space clip,
                      culet_rect viewport)
{
    const double *p = projection;
    lens l = blank_lens(viewport, p[11] != 0);
    l.right = (vector){view[0], view[4], view[8]};
    l.up = (vector){view[1], view[5], view[9]};
    l.forward = (vector){-view[2], -view[6], -view[10]};
    l.eye =
        minus(times(l.forward, view[14]), plus(times(l.right, view[12]), times(l.up, view[13])));
    double upward = clip.y_down ? -l.half_height : l.half_height;
    l.zoom_across = p[0] * l.half_width;
    l.zoom = p[5] * upward;
    l.to_right = (p[8] - p[12]) * l.half_width;
    l.to_top = (p[9] - p[13]) * upward;
    l.depth_gain = raw_depth_of(-p[10], -p[11], clip);
    l.depth_base = raw_depth_of(p[14], p[15], clip);
    l.least_w = l.is_perspective ? l.depth_base / (1 - l.depth_gain) : 0;
    return l;
}

lens lens_of_eye(lens middle, double offset, double convergence)
{
    middle.eye = plus(middle.eye, times(middle.right, offset));
    middle.to_right -= offset * middle.zoom_across / convergence;
    return middle;
}

static vector off_axis(const lens *l, double x, double y)
{
    return plus(times(l->right, (x + l->to_right) / l->zoom_across),
                times(l->up, (y + l->to_top) / l->zoom));
}

lens lens_centered(lens l)
{
    l.eye = plus(l.eye, off_axis(&l, 0, 0));
    l.to_right = l.to_top = 0;
    return l;
}

vector lens_project(const lens *l, vector point)
{
    vector own = {dot(point, l->right), dot(point, l->up), dot(point, l->forward)};
    if (l->is_panorama)
        return times((vector){atan2(own.x, own.z) * l->zoom_across,
                              atan2(own.y, hypot(own.x, own.z)) * l->zoom, 1},
                     length(point));
    double w = l->is_perspective ? own.z : 1;
    return (vector){own.x * l->zoom_across - l->to_right * w, own.y * l->zoom - l->to_top * w, w};
}

double lens_depth(const lens *l, double distance)
{
    return l->is_perspective ? l->depth_gain + l->depth_base / distance
                             : l->depth_gain * distance + l->depth_base;
}

sight_line lens_line(const lens *l, size_t column, size_t row)
{
    double x = column + 0.5 - l->half_width, y = l->half_height - row - 0.5;
    if (l->is_panorama) {
        double around = x / l->zoom_across, rise = y / l->zoom;
        vector level = plus(times(l->forward, cos(around)), times(l->right, sin(around)));
        return (sight_line){.direction = plus(times(level, cos(rise)), times(l->up, sin(rise)))};
    }
    vector across = off_axis(l, x, y);
    return l->is_perspective ? (sight_line){.direction = plus(l->forward, across)}
                             : (sight_line){across, l->forward};
}

double lens_spread(const lens *l)
{
    if (l->is_panorama)
        return 100;
    return (l->half_width + fabs(l->to_right)) / l->zoom_across +
           (l->half_height + fabs(l->to_top)) / l->zoom;
}
