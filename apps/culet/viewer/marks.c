#include "marks.h"

#include "box.h"
#include "failure.h"

#include <math.h>
#include <stdlib.h>

// The first instance stands for its object.
static bool get_instance(const object_marks *marks, uint32_t object, culet_instance_info *info)
{
    culet_instance first;
    return scene_object_instances(marks->scene, object, &first, 1) > 0 &&
           culet_instances_get(marks->renderer, &first, 1, info) == CULET_OK;
}

culet_result marks_create(object_marks *marks, const loaded_scene *scene, culet_renderer *renderer,
                          culet_error *error)
{
    uint32_t count = scene_get_info(scene).contents.objects;
    *marks = (object_marks){scene, renderer, count, calloc((size_t)count + 1, 1),
                            calloc((size_t)count + 1, 1)};
    if (!marks->flags || !marks->applied)
        return fail_out_of_memory(error);
    culet_instance_info info;
    for (uint32_t object = 1; object <= count; object++)
        if (get_instance(marks, object, &info))
            marks->flags[object] = marks->applied[object] = (uint8_t)info.flags;
    return CULET_OK;
}

void marks_free(object_marks *marks)
{
    free(marks->flags);
    free(marks->applied);
    *marks = (object_marks){0};
}

void marks_set(object_marks *marks, uint32_t first, uint32_t count, uint8_t flag, bool is_set)
{
    for (uint8_t *at = marks->flags + first, *end = at + count; at < end; at++)
        *at = is_set ? *at | flag : *at & (uint8_t)~flag;
}

uint32_t marks_count(const object_marks *marks, uint8_t flag)
{
    uint32_t count = 0;
    for (uint32_t object = 1; object <= marks->count; object++)
        count += (marks->flags[object] & flag) != 0;
    return count;
}

static culet_result apply_to_object(object_marks *marks, uint32_t object, culet_error *error)
{
    uint32_t count = scene_object_instances(marks->scene, object, NULL, 0);
    culet_instance *instances = calloc((size_t)count + 1, sizeof *instances);
    if (!instances)
        return fail_out_of_memory(error);
    scene_object_instances(marks->scene, object, instances, count);
    uint8_t flags = marks->applied[object] = marks->flags[object];
    culet_result result =
        culet_instances_hide(marks->renderer, instances, count, flags & CULET_HIDDEN);
    if (result == CULET_OK)
        result = culet_instances_select(marks->renderer, instances, count, flags & CULET_SELECTED);
    free(instances);
    return renderer_result(result, marks->renderer, error);
}

culet_result marks_apply(object_marks *marks, culet_error *error)
{
    for (uint32_t object = 1; object <= marks->count; object++)
        if (marks->flags[object] != marks->applied[object])
            RETURN_IF_FAILED(apply_to_object(marks, object, error));
    return CULET_OK;
}

static bool object_bounds(const object_marks *marks, uint32_t object, double min[3], double max[3])
{
    const culet_placement *placement;
    for (uint32_t file = 0; (placement = scene_placement(marks->scene, file)); file++) {
        uint32_t own = culet_placement_object(placement, object);
        if (own != 0)
            return culet_placement_get_object_bounds(placement, own, min, max);
    }
    // A built-in scene tells no bounds. Its meshes are about a unit in size.
    culet_instance_info info;
    if (!get_instance(marks, object, &info) || isnan(info.transform.position[0]))
        return false;
    const float *basis = info.transform.basis;
    for (int i = 0; i < 3; i++) {
        double reach = fabsf(basis[i]) + fabsf(basis[3 + i]) + fabsf(basis[6 + i]);
        min[i] = info.transform.position[i] - reach;
        max[i] = info.transform.position[i] + reach;
    }
    return true;
}

bool marks_bounds(const object_marks *marks, uint8_t flag, bool is_set, scene_contents *box)
{
    *box = (scene_contents){0};
    for (uint32_t object = 1; object <= marks->count; object++) {
        scene_contents own;
        if ((bool)(marks->flags[object] & flag) != is_set ||
            !object_bounds(marks, object, own.min, own.max))
            continue;
        box_grow(box, &own, box->objects++ == 0);
    }
    return box->objects > 0;
}
