// Copies the rows of the instances that have moved, for the motion of a view's next frame.
import lib.records;

#include "shared/motion.h"

[[vk::push_constant]]
keep_args args;

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void keep_moved(uint3 id: SV_DispatchThreadID)
{
    scene_root *scene = args.scene;
    uint rows = scene->group_count * GROUP_SIZE;
    for (uint row = id.x; row < rows; row += work_groups() * WIDE_GROUP) {
        group_record *group = scene->groups + within(row, rows) / GROUP_SIZE;
        if (max(group->moved, group->born) <= args.frame ||
            !has_lane(group->lanes, row % GROUP_SIZE))
            continue;
        uint slot = scene->lanes[row];
        args.instances[slot] = load_instance(scene->instances, slot);
        args.details[slot] = scene->details[slot];
    }
}
