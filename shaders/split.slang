// Makes runs of the instances that are split, and culls their clusters on the way. The second phase
// takes its own instances, and what the first has deferred of the others.
import lib.cluster_cull;
import lib.members;
import lib.ranks;
import lib.records;
import lib.runs;
import lib.spans;

[[vk::push_constant]]
split_args args;

[[vk::binding(0)]]
Texture2D<float> hzb; // the last frame's in the first phase, and this frame's in the second

void explain(member m, uint clusters, bool is_drawn)
{
    uint low = 0;
    for (uint high = args.explanation_count; low < high;) {
        uint middle = (low + high) / 2;
        bool is_before = args.explanations[within(middle, high)].slot < m.slot;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    explanation *record = args.explanations + within(low, args.explanation_count);
    if (record->slot == m.slot) {
        record->clusters = clusters;
        InterlockedAdd(record->clusters_drawn, is_drawn ? 1 : 0);
    }
}

// `counts` are of the clusters that are tested, and of those that pass.
uint split_unit<let HAS_HZB : bool>(work_unit unit, bool may_defer, inout uint2 counts)
{
    cull_context context = context_of(args.context, unit.job);
    scene_root *scene = context.scene;
    member m = member(context, slot_of(unit.entry));
    shown_level shown = shown_level(context, m, level_of(unit.entry));
    uint outcome = PASSED;
    if (shown.has_clusters) {
        outcome = judge_cluster<HAS_HZB>(context, m, shown.level->first_cluster + unit.number,
                                         args.phase, hzb);
        outcome = outcome == DEFERRED && !may_defer ? PASSED : outcome;
        counts += uint2(1, outcome == PASSED ? 1 : 0);
        if (args.explanation_count > 0)
            explain(m, shown.split_units(), outcome == PASSED);
    }
    if (outcome == PASSED) {
        uint2 run = shown.run_of(scene, unit.number);
        list_or_overflow(scene, args.counters, args.phase,
                         runs_of(scene, args.counters, args.runs, args.phase), unit.job, unit.entry,
                         run.x, run.y);
    }
    return outcome;
}

void split_units<let HAS_HZB : bool>(uint work_group, uint thread)
{
    cull_counters *counters = args.counters;
    span_list list = split_of(args.context.scene, counters, args.split);
    uint room = args.context.scene->compute.deferred_room;
    bool is_main = args.phase == PHASE_MAIN;
    uint64_t main_units = is_main ? 0 : wide(counters->main_split_units);
    if (is_main && work_group + thread == 0)
        counters->main_split_units = words_of(list.units());

    // A first phase that overflowed has drawn all of its own.
    uint64_t skipped = counters->clusters[PHASE_MAIN].overflows != 0 ? main_units : 0;
    uint2 counts = 0;
    for (span_cursor cursor = span_cursor(list, work_group, SPAN_GROUP, skipped);
         cursor.has_more();) {
        uint64_t index = cursor.next + thread;
        work_unit unit;
        bool is_wanted = cursor.take(thread, unit);
        if (index < main_units)
            is_wanted =
                is_wanted && index < room && is_set(args.deferred, within(uint(index), room));
        if (is_wanted) {
            if (split_unit<HAS_HZB>(unit, index < room, counts) == DEFERRED)
                set_bit(args.deferred, uint(index));
        }
    }
    counts = WaveActiveSum(counts);
    if (WaveIsFirstLane() && counts.x != 0) {
        InterlockedAdd(counters->clusters[args.phase].items.count, counts.x);
        InterlockedAdd(counters->clusters[args.phase].kept.count, counts.y);
    }
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void split_instances(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    split_units<true>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void split_instances_without_hzb(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    split_units<false>(work_group.x, thread);
}
