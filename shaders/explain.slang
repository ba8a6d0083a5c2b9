// Repeats the culling tests for the watched instances, and writes down what they compared.
import lib.fates;
import lib.footprint;
import lib.members;
import lib.records;
import lib.runs;

[[vk::push_constant]]
explain_args args;
[[vk::binding(0)]]
Texture2D<float> hzb;

depth_test describe_test(footprint area)
{
    uint mips = args.context.job->hzb_mips;
    depth_test test = { area.kind == coverage.bounded, is_hidden(area, hzb, mips), 0, area.nearest,
                        1 };
    if (area.kind != coverage.bounded)
        return test;
    int mip = mip_for(area, mips);
    test.mip = mip;
    for (int y = area.first.y >> mip; y <= area.last.y >> mip; y++)
        for (int x = area.first.x >> mip; x <= area.last.x >> mip; x++)
            test.furthest = min(test.furthest, hzb.Load(int3(x, y, mip)));
    return test;
}

// Runs while the HZB is still the last frame's.
[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void explain_previous(uint3 id: SV_DispatchThreadID)
{
    for (uint i = id.x; i < args.count; i += work_groups() * GROUP_SIZE) {
        explanation *record = args.explanations + i;
        member m = member(args.context, record->slot);
        group_record *group = args.context.scene->groups + record->lane_row / GROUP_SIZE;
        record->previous_is_valid = previous_is_valid(args.context, group->born, m);
        if (record->previous_is_valid != 0)
            record->previous = describe_test(previous_footprint(args.context, args.saved, group,
                                                                record->lane_row % GROUP_SIZE, m));
    }
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void explain_current(uint3 id: SV_DispatchThreadID)
{
    for (uint i = id.x; i < args.count; i += work_groups() * GROUP_SIZE) {
        member m = member(args.context, args.explanations[i].slot);
        args.explanations[i].current =
            describe_test(instance_footprint(args.context.job, m.instance, m.mesh));
    }
}

bool was_drawn(member m, uint phase)
{
    uint bit = m.own_bit(args.context, m.level(args.context));
    uint word = phase * args.context.scene->bins.chunk_count * (CHUNK_BITS / 32) + bit / 32;
    return phase < args.phases && (args.bits[word] >> bit % 32 & 1) != 0;
}

// Where there is a bin, its bits say what really happened.
uint fate_of(explanation record, member m)
{
    uint fate = frustum_fate(args.context, m);
    bool has_history = args.phases == PHASE_COUNT;
    bool in_main = fate == FATE_MAIN_VISIBLE && record.previous.hidden == 0;
    bool in_post = fate == FATE_MAIN_VISIBLE && record.current.hidden == 0;
    if (m.pipeline() < BIN_PIPELINES) {
        in_main = was_drawn(m, PHASE_MAIN);
        in_post = was_drawn(m, PHASE_POST);
    }
    if (in_main && !has_history)
        return args.context.job->fate_without_history;
    if (in_main)
        return record.previous_is_valid != 0 ? FATE_MAIN_VISIBLE : FATE_HISTORY_INVALID;
    if (in_post)
        return FATE_POST_VISIBLE;
    return fate == FATE_MAIN_VISIBLE ? FATE_POST_OCCLUDED : fate;
}

// A phase of the compute rasterizer whose runs overflow draws whole meshes, and the second phase's
// include those of the first.
void note_whole_mesh(explanation *record, member m)
{
    shown_level shown = shown_level(args.context, m, m.level(args.context));
    bool is_whole =
        args.counters->clusters[PHASE_POST].overflows != 0 ||
        (args.counters->clusters[PHASE_MAIN].overflows != 0 && record->fate != FATE_POST_VISIBLE);
    if (shown.has_clusters && is_drawn(record->fate) && is_whole)
        record->clusters = record->clusters_drawn = shown.level->cluster_count;
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void explain_fate(uint3 id: SV_DispatchThreadID)
{
    for (uint i = id.x; i < args.count; i += work_groups() * GROUP_SIZE) {
        explanation *record = args.explanations + i;
        member m = member(args.context, record->slot);
        footprint area = instance_footprint(args.context.job, m.instance, m.mesh);
        if (takes_part(args.context, m) && area.kind >= coverage.bounded) {
            record->first = area.first;
            record->size = area.last - area.first + 1;
            record->nearest = area.nearest;
        }
        if (args.phases > 0) { // else the CPU has culled, and has said
            record->fate = fate_of(*record, m);
            note_whole_mesh(record, m);
        }
    }
}

// A blended instance has no bit, so it passes for hidden here until mark_blended() finds it listed.
[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void record_fates(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    for (uint group = work_group.x; group < args.context.scene->group_count;
         group += work_groups()) {
        if (!has_lane(
                args.context.scene->groups[within(group, args.context.scene->group_count)].lanes,
                lane))
            continue;
        member m = member_of_group(args.context, group, lane);
        explanation record = {};
        record.previous_is_valid =
            previous_is_valid(args.context, args.context.scene->groups[group].born, m);
        record.previous.hidden = record.current.hidden = 1;
        uint fate = args.phases > 0 ? fate_of(record, m) : frustum_fate(args.context, m);
        bool is_drawn_anyway = args.phases == 0 && takes_part(args.context, m) &&
                               (args.culls_nothing != 0 || fate == FATE_SUB_PIXEL);
        args.fates[m.slot] = is_drawn_anyway ? FATE_MAIN_VISIBLE : fate;
    }
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void mark_blended(uint3 id: SV_DispatchThreadID)
{
    for (uint i = id.x; i < args.counters->blended; i += work_groups() * GROUP_SIZE)
        if (member(args.context, slot_of(args.blended[i])).pipeline() >= BIN_PIPELINES)
            args.fates[slot_of(args.blended[i])] = FATE_MAIN_VISIBLE;
}
