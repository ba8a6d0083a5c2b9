#include "scene/extent.h"

#include "base/maths.h"
#include "scene/groups.h"

// More would cost the CPU too much in each frame, and might be streamed past its table.
enum { MOST_MOVING_GROUPS = 96 };

static const world_box nothing = {{INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, -INFINITY, -INFINITY}};
static const world_box everything = {{-INFINITY, -INFINITY, -INFINITY},
                                     {INFINITY, INFINITY, INFINITY}};

static void grow(world_box *box, const scene *s, uint32_t slot)
{
    const instance_record *instance = scene_instance(s, slot);
    if (pipeline_of(instance->mesh_and_pipeline) == PIPELINE_NONE)
        return;
    const mesh_record *mesh = scene_mesh(s, mesh_of(instance->mesh_and_pipeline));
    const float lows[] = {instance->position_low.x, instance->position_low.y,
                          instance->position_low.z};
    for (int axis = 0; axis < 3; axis++) {
        float4 row = instance->rows[axis];
        double center = (double)row.x * mesh->center.x + (double)row.y * mesh->center.y +
                        (double)row.z * mesh->center.z + row.w + lows[axis];
        double half = fabs((double)row.x * mesh->extent.x) + fabs((double)row.y * mesh->extent.y) +
                      fabs((double)row.z * mesh->extent.z);
        box->low[axis] = MIN(box->low[axis], center - half);
        box->high[axis] = MAX(box->high[axis], center + half);
    }
}

static void grow_by_group(world_box *box, const scene *s, uint32_t group)
{
    for (uint64_t lanes = group_lanes(scene_group(s, group)); lanes; lanes &= lanes - 1)
        grow(box, s, scene_lanes(s, group)[lowest_bit(lanes)]);
}

void extent_reset(scene *s)
{
    s->extent.still = s->extent.all = nothing;
}

void extent_add_still(scene *s, uint32_t slot)
{
    grow(&s->extent.still, s, slot);
}

void extent_seal(scene *s)
{
    scene_extent *extent = &s->extent;
    const index_array *moving = &s->groups.moving;
    if (extent->is_given || MAX(s->still_changed, s->moving_changed) != s->frame)
        return;
    if (s->last_mesh_update == (uint32_t)s->frame || slots_in_use(&s->instances) == 0) {
        extent_reset(s);
        for (uint32_t group = 0; group < s->groups.count; group++)
            if (!scene_group(s, group)->moves)
                grow_by_group(&extent->still, s, group);
    }
    extent->all = moving->count > MOST_MOVING_GROUPS ? everything : extent->still;
    for (size_t i = 0; moving->count <= MOST_MOVING_GROUPS && i < moving->count; i++)
        grow_by_group(&extent->all, s, moving->items[i]);
}
