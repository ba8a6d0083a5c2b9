// The lists that culling fills. Each has room for all that could be put in it.
import lib.members;
import lib.ranks;
import lib.records;

void open_group(cull_args args, uint phase, group_item item)
{
    args.opened[take_place(args.context.scene, &args.counters->opened[phase], 1)] = item;
}

void defer_group(cull_args args, group_item item)
{
    args.deferred[take_place(args.context.scene, &args.counters->deferred, WIDE_GROUP)] = item;
}

void list_walks(cull_args args, uint job, member m, uint level)
{
    scene_root *scene = args.context.scene;
    uint walks = walks_for(level_in(scene, m.mesh, level)->page_count), first;
    InterlockedAdd(args.counters->walks.count, walks, first);
    InterlockedMax(args.counters->walks.dispatch.x, min(first + walks, scene->max_work_groups));
    for (uint part = 0; part < walks; part++)
        args.walks[first + part] = { make_entry(m.slot, level), job << 16 | part };
}

// Where the solid instances go that culling lets through, besides any bins.
interface IDraws
{
    void take(cull_context context, uint job, member m, uint level, uint phase);
}

struct bins_alone : IDraws {
    void take(cull_context context, uint job, member m, uint level, uint phase)
    {
    }
}

// Returns whether any of the instance is drawn as a solid.
bool mark_for_drawing<Draws : IDraws>(cull_args args, Draws draws, uint job, member m, uint phase)
{
    cull_context context = context_of(args.context, job);
    uint level = m.level(context);
    bool is_hosts = context.job->keeps_seams != 0;
    if (m.is_paged_at(context, level) && !is_hosts)
        list_walks(args, job, m, level);
    if (is_listed_as_blended(m.instance.mesh_and_pipeline, is_hosts) &&
        context.job->is_shadow_map == 0) {
        uint index;
        InterlockedAdd(*blended_count(args.counters, job), 1, index);
        args.blended[job * context.scene->blended_room + index] = make_entry(m.slot, level);
        if (m.pipeline() >= BIN_PIPELINES || is_hosts)
            return false;
    }
    if (args.fills_bins != 0) {
        set_bit(args.bits, m.own_bit(context, level));
        set_bit(args.bits, m.draw_bit(context, level));
    }
    if (!m.is_paged_at(context, level))
        draws.take(context, job, m, level, phase);
    return true;
}

// A work group counts in its own memory, and adds to the job's counts once.
groupshared uint local_fates[FATE_COUNT];

void begin_counting(uint thread)
{
    if (thread < FATE_COUNT)
        local_fates[thread] = 0;
    GroupMemoryBarrierWithGroupSync();
}

void count_fate(uint fate, uint instances)
{
    InterlockedAdd(local_fates[fate], instances);
}

void finish_counting(cull_counters *counters, uint thread)
{
    GroupMemoryBarrierWithGroupSync();
    if (thread < FATE_COUNT && local_fates[thread] != 0)
        InterlockedAdd(counters->fates[thread], local_fates[thread]);
}

groupshared uint local_lanes[4];

// Gathers two answers from each thread of a group. The result is for lane 0 alone.
uint4 gather_lanes(uint lane, bool first, bool second)
{
    if (lane == 0)
        local_lanes = { 0, 0, 0, 0 };
    GroupMemoryBarrierWithGroupSync();
    if (first)
        InterlockedOr(local_lanes[lane / 32], 1U << lane % 32);
    if (second)
        InterlockedOr(local_lanes[2 + lane / 32], 1U << lane % 32);
    GroupMemoryBarrierWithGroupSync();
    if (lane != 0)
        return 0;
    return uint4(local_lanes[0], local_lanes[1], local_lanes[2], local_lanes[3]);
}
