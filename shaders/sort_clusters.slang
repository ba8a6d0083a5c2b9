// Puts the listed clusters of hierarchies in the order in which whole meshes are drawn, so that
// ties in depth do not depend on threads, and makes their draws.
import lib.clusters;
import lib.members;
import lib.records;

[[vk::push_constant]]
sort_clusters_args args;

page_counters *own_counters()
{
    return &args.counters->pages[args.phase];
}

uint listed_count()
{
    return own_counters()->overflows != 0 ? 0 : own_counters()->listed.count;
}

bool is_before(listed_cluster a, listed_cluster b)
{
    if (a.draw_bit != b.draw_bit)
        return a.draw_bit < b.draw_bit;
    return a.member != b.member ? a.member < b.member : a.first_triangle < b.first_triangle;
}

// How many of a sorted run come before a cluster.
uint count_before(listed_cluster own, uint first, uint end)
{
    uint low = first;
    for (uint high = end; low < high;) {
        uint middle = (low + high) / 2;
        bool is_less = is_before(args.from[within(middle, args.context.scene->listed_room)], own);
        low = is_less ? middle + 1 : low;
        high = is_less ? high : middle;
    }
    return low - first;
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void merge_runs(uint3 id: SV_DispatchThreadID)
{
    uint count = listed_count(), merged = args.run * MERGED_RUNS;
    for (uint i = id.x; i < count; i += work_groups() * WIDE_GROUP) {
        listed_cluster own = args.from[i];
        uint place = i / merged * merged, end = min(place + merged, count);
        for (uint first = place; first < end; first += args.run)
            place += count_before(own, first, min(first + args.run, end));
        args.to[place] = own;
    }
}

uint first_of_list(uint list)
{
    return count_before( { list * args.context.scene->bins.level_count, 0, 0, 0 }, 0,
                         listed_count());
}

void draw_whole_meshes(uint list, uint thread)
{
    scene_root *scene = args.context.scene;
    draw_command *commands =
        args.commands + (args.phase * scene->bins.command_count + scene->bins.first_command[list]);
    for (uint i = thread; i < args.counters->draws[args.phase * LIST_COUNT + list]; i += WIDE_GROUP)
        commands[i].index_count =
            3 * PAGE_TRIANGLES * level_drawn(scene, commands[i].key)->page_count;
}

// A work group takes a list.
[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void choose_draws(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    for (uint i = work_group.x; i < PAGED_LISTS; i += work_groups()) {
        uint list = LIST_PAGED + within(i, PAGED_LISTS);
        if (own_counters()->overflows != 0)
            draw_whole_meshes(list, thread);
        if (thread != 0)
            continue;
        uint first = first_of_list(list);
        own_counters()->draws[list - LIST_PAGED] = { 3 * CLUSTER_SIZE,
                                                     first_of_list(list + 1) - first, uint2(0),
                                                     first };
    }
}
