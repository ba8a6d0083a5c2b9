// Culls the clusters of the instances that a phase draws, by the same tests as instances and
// by their cones. The first phase guesses from the history. An instance with a cluster deferred
// returns in the second, for those clusters alone.
//
// A phase whose work does not fit its lists draws whole meshes.
import lib.cluster_cull;
import lib.clusters;
import lib.members;
import lib.ranks;
import lib.records;
import lib.scan;

[[vk::push_constant]]
cluster_args args;
[[vk::binding(0)]]
Texture2D<float> hzb; // the last frame's in the first phase, and this frame's in the second

cluster_counters *own_counters()
{
    return &args.counters->clusters[args.phase];
}

uint clustered_draws(uint sides)
{
    return args.counters->draws[args.phase * LIST_COUNT + LIST_CLUSTERED + sides];
}

draw_command *commands_of(uint sides)
{
    return args.commands + (args.phase * args.context.scene->bins.command_count +
                            args.context.scene->bins.first_command[LIST_CLUSTERED + sides]);
}

// Numbers the items. Each count is capped just past the room, which is small enough that no sum of
// one work group's can wrap.
[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void plan_clusters(uint thread: SV_GroupIndex)
{
    uint room = args.context.job->cluster_room.items;
    uint total = 0;
    for (uint sides = 0; sides < SIDES_COUNT; sides++) {
        if (thread == 0)
            own_counters()->first_item[sides] = total;
        for (uint first = 0; first < clustered_draws(sides); first += WIDE_GROUP) {
            draw_command *command = commands_of(sides) + (first + thread);
            bool is_there = first + thread < clustered_draws(sides);
            uint items = 0;
            if (is_there) {
                uint clusters = level_drawn(args.context.scene, command->key)->cluster_count;
                items = command->instance_count > room / clusters
                            ? room + 1
                            : command->instance_count * clusters;
            }
            uint sum, sections;
            uint before = sum_before(thread, items, sum);
            sum_before(thread, items / SECTION_SIZE, sections);
            if (is_there)
                command->first_item = total + before;
            total = sections > room / SECTION_SIZE ? room + 1 : min(total + sum, room + 1);
        }
    }
    if (thread != 0)
        return;
    own_counters()->overflows = total > room;
    own_counters()->items = { dispatch_for(args.context.scene,
                                           total > room ? 0 : sections_of(total)),
                              total > room ? 0 : total };
}

struct item {
    uint entry;
    uint sides;
    uint number; // of the cluster within its level
    uint row;    // and in the table
    uint count;  // of the level's clusters
    draw_command *command;

    __init(uint index)
    {
        cluster_counters *counters = own_counters();
        sides = uint(index >= counters->first_item[1]) + uint(index >= counters->first_item[2]);
        draw_command *commands = commands_of(sides);
        uint low = 0;
        for (uint high = clustered_draws(sides); high - low > 1;) {
            uint middle = (low + high) / 2;
            bool is_before = commands[middle].first_item <= index;
            low = is_before ? middle : low;
            high = is_before ? high : middle;
        }
        command = commands + low;
        level_record *level = level_drawn(args.context.scene, command->key);
        count = level->cluster_count;
        number = (index - command->first_item) % count;
        row = level->first_cluster + number;
        entry = args.ids[command->first_id + (index - command->first_item) / count];
    }
}

// Whether the first phase has drawn this cluster, or rejected it for good.
bool is_settled(item it, member m)
{
    uint level = level_of(it.entry);
    ranked_bits first = ranked_bits(args.context.scene, args.bits, args.ranks, PHASE_MAIN);
    uint bit = m.own_bit(args.context, level);
    if (!is_set(first.bits, bit))
        return false;
    draw_command *command = args.commands + m.command_index(args.context, first, PHASE_MAIN, level);
    uint place = first.rank(bit) - first.rank(m.level_bit(args.context, level));
    return !is_set(args.deferred, command->first_item + place * it.count + it.number);
}

uint test_cluster<let HAS_HZB : bool>(uint index)
{
    item it = item(index);
    if (it.command->index_count == 0)
        return REJECTED;
    member m = member(args.context, slot_of(it.entry));
    if (args.phase == PHASE_POST) {
        if (is_settled(it, m))
            return REJECTED;
    }
    uint outcome = judge_cluster<HAS_HZB>(args.context, m, it.row, args.phase, hzb);
    if (outcome == DEFERRED)
        requeue_for_post(args.context, args.counters, args.bits, args.returning, m,
                         level_of(it.entry));
    return outcome;
}

static const uint SECTION_WORDS = SECTION_SIZE / 32;

groupshared uint outcomes[2 * SECTION_WORDS];

void cull_sections<let HAS_HZB : bool>(uint first, uint thread)
{
    uint count = own_counters()->items.count;
    for (uint section = first; section < sections_of(count); section += work_groups()) {
        if (thread < 2 * SECTION_WORDS)
            outcomes[thread] = 0;
        GroupMemoryBarrierWithGroupSync();
        uint outcome = REJECTED;
        if (section * SECTION_SIZE + thread < count)
            outcome = test_cluster<HAS_HZB>(section * SECTION_SIZE + thread);
        if (outcome != REJECTED)
            InterlockedOr(outcomes[(outcome - PASSED) * SECTION_WORDS + thread / 32],
                          1U << thread % 32);
        GroupMemoryBarrierWithGroupSync();
        if (thread < SECTION_WORDS) {
            args.passed[section * SECTION_WORDS + thread] = outcomes[thread];
            if (args.phase == PHASE_MAIN)
                args.deferred[section * SECTION_WORDS + thread] = outcomes[SECTION_WORDS + thread];
        }
        if (thread == 0) {
            uint sum = 0;
            for (uint word = 0; word < SECTION_WORDS; word++)
                sum += countbits(outcomes[word]);
            args.sums[section] = sum;
        }
        GroupMemoryBarrierWithGroupSync();
    }
}

[shader("compute")]
[numthreads(SECTION_SIZE, 1, 1)]
void cull_clusters(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    cull_sections<true>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SECTION_SIZE, 1, 1)]
void cull_clusters_without_hzb(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    cull_sections<false>(work_group.x, thread);
}

// How many items before this one have passed. It may be the one past the last.
uint passed_before(uint index, uint total)
{
    if (index >= own_counters()->items.count)
        return total;
    uint sum = args.sums[index / SECTION_SIZE];
    for (uint word = index / SECTION_SIZE * SECTION_WORDS; word < index / 32; word++)
        sum += countbits(args.passed[word]);
    return sum + countbits(args.passed[index / 32] & ((1U << index % 32) - 1));
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void sum_clusters(uint thread: SV_GroupIndex)
{
    cluster_counters *counters = own_counters();
    uint total = scan_in_place(thread, args.sums, sections_of(counters->items.count));
    if (thread != 0)
        return;
    if (total > args.context.job->cluster_room.clusters)
        counters->overflows = 1;
    uint kept = counters->overflows != 0 ? 0 : total;
    counters->kept = { dispatch_for(args.context.scene,
                                    (kept + CLUSTERS_A_WORK_GROUP - 1) / CLUSTERS_A_WORK_GROUP),
                       kept };
    counters->sections = { dispatch_for(args.context.scene, sections_of(kept)), sections_of(kept) };
}

[shader("compute")]
[numthreads(SECTION_SIZE, 1, 1)]
void keep_clusters(uint3 id: SV_DispatchThreadID)
{
    cluster_counters *counters = own_counters();
    if (id.x < SIDES_COUNT)
        counters->first_kept[id.x] =
            passed_before(counters->first_item[id.x], counters->kept.count);
    for (uint index = id.x; counters->overflows == 0 && index < counters->items.count;
         index += work_groups() * SECTION_SIZE) {
        if (!is_set(args.passed, index))
            continue;
        item it = item(index);
        cluster_record *cluster = args.context.scene->clusters + it.row;
        args.kept[passed_before(index, 0)] = {
            it.entry, it.command->first_index + 3 * cluster->first_triangle,
            it.command->vertex_offset, it.row * CLUSTER_SIZE + cluster->triangle_count - 1
        };
    }
}
