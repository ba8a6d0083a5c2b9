// Culls the members of the groups that a phase has opened, and leaves each group with the lanes of
// the solid instances that are drawn.
import lib.fates;
import lib.footprint;
import lib.lists;
import lib.members;
import lib.records;

[[vk::binding(0)]]
Texture2D<float> hzb; // the last frame's in the first phase, and this frame's in the second

// The first phase guesses, from the history or from sizes, and the second decides.
static const uint BY_SIZE = 0, BY_HISTORY = 1, BY_HZB = 2;

// Of the second phase too: what it finds hidden is left out for good.
uint fate_of<let TEST : uint>(cull_args args, job_and_group at, uint lane, member m)
{
    cull_context context = context_of(args.context, at.job);
    job_record *job = context.job;
    footprint area;
    uint fate = frustum_fate(context, m, area);
    if (TEST == BY_HZB)
        return fate != FATE_MAIN_VISIBLE || is_hidden(area, hzb, job) ? FATE_POST_OCCLUDED
                                                                      : FATE_POST_VISIBLE;
    if (fate != FATE_MAIN_VISIBLE)
        return fate;
    if (TEST == BY_SIZE)
        return is_small(area, job->least_occluder) ? FATE_DEFERRED : job->fate_without_history;

    group_record *group = context.scene->groups + at.group;
    if (!previous_is_valid(context, group->born, m))
        return FATE_HISTORY_INVALID;
    footprint was = previous_footprint(context, args.saved, group, lane, m);
    return is_hidden(was, hzb, job) ? FATE_DEFERRED : FATE_MAIN_VISIBLE;
}

void cull_members<let TEST : uint, Draws : IDraws>(cull_args args, Draws draws, uint first,
                                                   uint lane)
{
    const uint phase = TEST == BY_HZB ? PHASE_POST : PHASE_MAIN;
    begin_counting(lane);
    uint count = args.counters->opened[phase].count;
    for (uint i = first; i < count; i += work_groups()) {
        group_item item = args.opened[within(i, count)];
        job_and_group at = job_and_group(args.context.scene, item.pair);
        bool is_solid = false, is_deferred = false;
        if (has_lane(item.lanes, lane)) {
            member m = member_of_group(args.context, at.group, lane);
            uint fate = fate_of<TEST>(args, at, lane, m);
            count_fate(fate, 1);
            is_deferred = fate == FATE_DEFERRED;
            if (is_drawn(fate))
                is_solid = mark_for_drawing(args, draws, at.job, m, phase);
        }
        uint4 lanes = gather_lanes(lane, is_solid, is_deferred);
        if (lane == 0)
            args.opened[i].lanes = lanes.xy;
        if (any(lanes.zw != 0))
            defer_group(args, { item.pair, lanes.zw });
    }
    finish_counting(args.counters, lane);
}
