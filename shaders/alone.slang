// Finds where each object may be on screen, and picks out those of one round for its cull job.
import lib.fates;
import lib.footprint;
import lib.members;
import lib.records;
import lib.rectangles;
import lib.solids;

#include "shared/alone.h"

[[vk::push_constant]]
alone_args args;

// Returns whether the instance belongs to any.
bool find_object(uint slot, out uint object)
{
    uint id = args.context.scene->details[slot].id;
    object = 0;
    for (uint step = 1U << firstbithigh(args.objects); step > 0; step /= 2) {
        uint next = within(object + step, args.objects);
        object = args.ids[next] <= id ? next : object;
    }
    return args.ids[object] == id;
}

void include_in_bounds(uint slot, uint2 first, uint2 last)
{
    uint object;
    if (!find_object(slot, object))
        return;
    object_bounds *bounds = args.bounds + object;
    InterlockedMax(bounds->not_left, ~first.x);
    InterlockedMax(bounds->not_top, ~first.y);
    InterlockedMax(bounds->right, last.x + 1);
    InterlockedMax(bounds->bottom, last.y + 1);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void bound_instances(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    scene_root *scene = args.context.scene;
    for (uint group = work_group.x; group < scene->group_count; group += work_groups()) {
        if (!has_lane(scene->groups[within(group, scene->group_count)].lanes, lane))
            continue;
        member m = member_of_group(args.context, group, lane);
        footprint area;
        if (frustum_fate(args.context, m, area) == FATE_MAIN_VISIBLE)
            include_in_bounds(m.slot, area.first, area.last);
    }
}

// A cap spans the parts of its solid, even those that are too thin to be drawn or out of sight.
[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void bound_caps(uint3 thread: SV_DispatchThreadID)
{
    scene_root *scene = args.context.scene;
    for (uint i = thread.x; i < scene->solid_count; i += work_groups() * WIDE_GROUP) {
        uint2 rectangle = section_of(args.context, i).rectangle;
        if (any(rectangle != NO_RECTANGLE))
            include_in_bounds(part_of(args.context, solid_at(scene, i), 0).slot,
                              unpack_pixel(rectangle.x), unpack_pixel(rectangle.y));
    }
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void choose_instances(uint3 thread: SV_DispatchThreadID)
{
    for (uint slot = thread.x; slot < args.slots; slot += work_groups() * WIDE_GROUP) {
        uint object;
        uint round = find_object(slot, object) ? args.rounds[object] : NO_ROW;
        for (uint job = 0; job < args.jobs; job++)
            args.fates[job * args.slots + slot] =
                round == args.first_round + job ? FATE_MAIN_VISIBLE : FATE_OUTSIDE_FRUSTUM;
    }
}
