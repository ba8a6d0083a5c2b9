#include "trajectory/colmap_model.h"

#include "trajectory/pose.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct colmap_pinhole {
    double id;
    culet_intrinsics intrinsics;
    uint32_t width, height;
    bool is_distorted;
} colmap_pinhole;

bool colmap_add_camera(colmap_model *model, trajectory_reader *reader, const colmap_camera *camera)
{
    const double *p = camera->parameters;
    size_t center = camera->lens->focal_lengths;
    colmap_pinhole pinhole = {.id = camera->id,
                              .intrinsics = {p[0], p[center - 1], p[center], p[center + 1]}};
    if (!trajectory_check_count(reader, model->count + 1, "cameras") ||
        !trajectory_check_size(reader, camera->width, camera->height) ||
        !trajectory_finish_pinhole(reader, &pinhole.intrinsics))
        return false;
    pinhole.width = (uint32_t)camera->width;
    pinhole.height = (uint32_t)camera->height;
    for (size_t i = center + 2; i < camera->lens->parameters; i++)
        pinhole.is_distorted |= p[i] != 0;

    colmap_pinhole *pinholes =
        trajectory_grow(reader, model->pinholes, sizeof pinhole, model->count, &model->capacity);
    if (!pinholes)
        return false;
    model->pinholes = pinholes;
    pinholes[model->count++] = pinhole;
    return true;
}

static int by_id(const void *a, const void *b)
{
    const colmap_pinhole *first = a, *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

bool colmap_end_cameras(colmap_model *model, trajectory_reader *reader)
{
    reader->unit = NULL;
    if (model->count == 0)
        return trajectory_fail(reader, "has no cameras");
    qsort(model->pinholes, model->count, sizeof *model->pinholes, by_id);
    for (size_t i = 1; i < model->count; i++)
        if (model->pinholes[i].id == model->pinholes[i - 1].id)
            return trajectory_fail(reader, "has camera %.10g twice", model->pinholes[i].id);
    return true;
}

bool colmap_add_image(colmap_model *model, trajectory_reader *reader, const colmap_image *image)
{
    const colmap_pinhole *pinhole = bsearch(&(colmap_pinhole){.id = image->camera}, model->pinholes,
                                            model->count, sizeof *pinhole, by_id);
    if (!pinhole)
        return trajectory_fail(reader, "its camera %.10g is not among the model's cameras",
                               image->camera);
    culet_trajectory_frame *frame = trajectory_add_frame(model->trajectory, reader);
    const double *p = image->pose, quaternion[] = {p[1], p[2], p[3], p[0]};
    if (!frame || !trajectory_compose(reader, &p[4], quaternion, frame->pose))
        return false;
    trajectory_invert(frame->pose);
    frame->intrinsics = pinhole->intrinsics;
    frame->width = pinhole->width;
    frame->height = pinhole->height;
    model->trajectory->has_distortion |= pinhole->is_distorted;
    return trajectory_finish_pose(reader, CULET_AXES_OPENCV, frame->pose) &&
           trajectory_name_frame(model->trajectory, reader, frame, image->name);
}

// Runs of digits compare as numbers, so that 9.jpg comes before 10.jpg.
static int compare_naturally(const char *a, const char *b)
{
    while (*a || *b) {
        size_t length = 1;
        if (strspn(a, DIGITS) > 0 && strspn(b, DIGITS) > 0) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, DIGITS);
            if (length != strspn(b, DIGITS))
                return length < strspn(b, DIGITS) ? -1 : 1;
        }
        int order = memcmp(a, b, length);
        if (order != 0)
            return order;
        a += length;
        b += length;
    }
    return 0;
}

// The order of a model's images is that of a hash table, so not even a tie is left to it.
static int by_name(const void *a, const void *b)
{
    const culet_trajectory_frame *first = a, *second = b;
    int order = compare_naturally(first->name, second->name);
    if (order == 0)
        order = strcmp(first->name, second->name);
    for (size_t i = 0; i < 16 && order == 0; i++)
        order = (first->pose[i] > second->pose[i]) - (first->pose[i] < second->pose[i]);
    return order;
}

bool colmap_end_images(colmap_model *model, trajectory_reader *reader)
{
    culet_trajectory *trajectory = model->trajectory;
    reader->unit = NULL;
    if (trajectory->count == 0)
        return trajectory_fail(reader, "has no images");
    qsort(trajectory->frames, trajectory->count, sizeof *trajectory->frames, by_name);
    return true;
}
