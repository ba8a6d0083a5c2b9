// Rejects what is outside the frustum, and guesses what is hidden: from the history, or else from
// sizes on screen. A wrong guess costs time and nothing else, since all that is deferred is tested
// again.
import lib.fates;
import lib.footprint;
import lib.lists;
import lib.member_cull;
import lib.members;
import lib.records;

[[vk::push_constant]]
cull_args args;

// A group must be so many times as large as an instance to be worth opening.
static const uint GROUP_OCCLUDERS = 2;

bool group_was_hidden(job_record *job, group_record group)
{
    if (max(group.born, group.moved) > job->history_frame)
        return false;
    return is_hidden(group_footprint<true>(args.context.scene, job, group), hzb, job);
}

void cull_group<let TEST : uint>(uint job_index, uint index)
{
    scene_root *scene = args.context.scene;
    job_record *job = args.context.job + job_index;
    if (index >= job->groups.count)
        return;
    uint row = row_in(scene->world_groups, job->groups, index);
    uint pair = job_index * scene->group_count + row;
    group_record group = scene->groups[row];
    uint members = count_lanes(group.lanes);
    if (members == 0 || (job->subset & (group.moves != 0 ? SUBSET_MOVING : SUBSET_STILL)) == 0)
        return;
    footprint area = group_footprint(scene, job, group);
    if (area.kind == coverage.outside_frustum) {
        count_fate(FATE_OUTSIDE_FRUSTUM, members);
        return;
    }
    bool is_deferred = false;
    if (TEST == BY_SIZE)
        is_deferred = is_small(area, GROUP_OCCLUDERS * job->least_occluder);
    else if (area.wholly_in_frustum)
        is_deferred = group_was_hidden(job, group);
    if (is_deferred) {
        count_fate(FATE_DEFERRED, members);
        defer_group(args, { pair, group.lanes });
    } else {
        open_group(args, PHASE_MAIN, { pair, group.lanes });
    }
}

void cull_groups<let TEST : uint>(uint first, uint thread)
{
    begin_counting(thread);
    for (uint i = first; i < args.jobs * args.most_groups; i += work_groups() * WIDE_GROUP)
        cull_group<TEST>(i / args.most_groups, i % args.most_groups);
    finish_counting(args.counters, thread);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void main_groups(uint3 id: SV_DispatchThreadID, uint thread: SV_GroupIndex)
{
    cull_groups<BY_HISTORY>(id.x, thread);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void main_members(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    cull_members<BY_HISTORY>(args, bins_alone(), work_group.x, lane);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void frustum_groups(uint3 id: SV_DispatchThreadID, uint thread: SV_GroupIndex)
{
    cull_groups<BY_SIZE>(id.x, thread);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void frustum_members(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    cull_members<BY_SIZE>(args, bins_alone(), work_group.x, lane);
}
