// Tests what was deferred against this frame's HZB. Only here is anything rejected as hidden, and
// only behind surfaces that this frame has really drawn.
import lib.fates;
import lib.footprint;
import lib.lists;
import lib.member_cull;
import lib.members;
import lib.records;

[[vk::push_constant]]
cull_args args;

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void post_groups(uint3 id: SV_DispatchThreadID, uint thread: SV_GroupIndex)
{
    scene_root *scene = args.context.scene;
    begin_counting(thread);
    for (uint i = id.x; i < args.counters->deferred.count; i += work_groups() * WIDE_GROUP) {
        group_item item = args.deferred[i];
        job_and_group at = job_and_group(scene, item.pair);
        job_record *job = args.context.job + at.job;
        if (is_hidden(group_footprint(scene, job, scene->groups[at.group]), hzb, job))
            count_fate(FATE_POST_OCCLUDED, count_lanes(item.lanes));
        else
            open_group(args, PHASE_POST, item);
    }
    finish_counting(args.counters, thread);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void post_members(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    cull_members<BY_HZB>(args, bins_alone(), work_group.x, lane);
}
