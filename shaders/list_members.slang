// Culls instances for the compute rasterizer, and lists those that pass as runs.
import lib.lists;
import lib.member_cull;
import lib.members;
import lib.records;
import lib.runs;
import lib.spans;

[[vk::push_constant]]
list_members_args args;

struct as_runs : IDraws {
    void take(cull_context context, uint job, member m, uint level, uint phase)
    {
        scene_root *scene = context.scene;
        cull_counters *counters = args.cull.counters;
        shown_level shown = shown_level(context, m, level);
        uint entry = make_entry(m.slot, level);
        if (shown.primitives == 0)
            return;
        if (shown.is_split())
            list_or_overflow(scene, counters, phase, split_of(scene, counters, args.split), job,
                             entry, 0, shown.split_units());
        else
            list_or_overflow(scene, counters, phase, runs_of(scene, counters, args.runs, phase),
                             job, entry, 0, shown.primitives);
    }
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void frustum_members(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    cull_members<BY_SIZE>(args.cull, as_runs(), work_group.x, lane);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void main_members(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    cull_members<BY_HISTORY>(args.cull, as_runs(), work_group.x, lane);
}

[shader("compute")]
[numthreads(GROUP_SIZE, 1, 1)]
void post_members(uint3 work_group: SV_GroupID, uint lane: SV_GroupIndex)
{
    cull_members<BY_HZB>(args.cull, as_runs(), work_group.x, lane);
}
