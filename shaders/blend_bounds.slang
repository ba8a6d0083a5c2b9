// Finds where on screen each translucent instance lies, and each run of its primitives, so that a
// tile need set up only those that come near it. An instance that finds no room for its runs has
// them all tried.
import lib.blending;
import lib.cut;
import lib.fates;
import lib.footprint;
import lib.members;
import lib.records;
import lib.rectangles;
import lib.setup;

[[vk::push_constant]]
blend_bounds_args args;

uint primitives_of(member m, uint entry)
{
    return primitive_count(m.mesh, level_in(args.context.scene, m.mesh, level_of(entry)));
}

// Returns the place of the first.
uint list_runs(uint item, uint runs)
{
    scene_root *scene = args.context.scene;
    list_head *head = &args.counters->blended_runs;
    uint room = scene->compute.rectangle_room, first;
    InterlockedAdd(head->count, runs, first);
    uint listed = min(runs, room - min(first, room));
    for (uint run = 0; run < listed; run++)
        args.runs[first + run] = { NO_RECTANGLE, item, run };
    InterlockedMax(head->dispatch.x, min(min(first + runs, room), scene->max_work_groups));
    return listed == runs ? first : NO_ROW;
}

blended_item bound_instance(uint job, uint index)
{
    uint entry = args.blended[index];
    member m = member(args.context, slot_of(entry));
    footprint area = instance_footprint(args.context.job + job, m.instance, m.mesh);
    blended_item item = { NO_RECTANGLE, area.nearest, entry, NO_ROW };
    uint primitives = primitives_of(m, entry);
    if (m.pipeline() >= PIPELINE_BLENDED &&
        !m.is_paged_at(args.context, level_of(entry))) // else it is counted elsewhere
        add_wide(&args.counters->triangles, primitives, 0);
    if (area.kind < coverage.bounded)
        return item;
    item.rectangle = pack_rectangle(area.first, area.last);
    if (primitives > BLEND_GROUP)
        item.first_run = list_runs(index, (primitives + BLEND_GROUP - 1) / BLEND_GROUP);
    return item;
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void bound_instances(uint3 id: SV_DispatchThreadID)
{
    uint room = args.context.scene->blended_room;
    for (uint i = id.x; i < room * args.jobs; i += work_groups() * WIDE_GROUP)
        if (i % room < *blended_count(args.counters, i / room))
            args.items[i] = bound_instance(i / room, i);
}

groupshared int bounds[4]; // the first pixel, and the last

void bound_primitive(uint item, uint primitive)
{
    scene_root *scene = args.context.scene;
    uint entry = args.items[item].entry;
    member m = member(args.context, slot_of(entry));
    cull_context context = context_of(args.context, item / scene->blended_room);
    viewport port = viewport_of(context.job);
    setup shape;
    if (primitive >= primitives_of(m, entry) ||
        !is_in_cut(context, m.instance, level_of(entry), primitive))
        return;
    if (m.is_paged_at(args.context, level_of(entry)) && m.pipeline() >= PIPELINE_BLENDED)
        add_wide(&args.counters->triangles, 1, 0);
    if (!set_up<true>(scene, port, m.instance, level_of(entry), primitive,
                      sides_of(port.options, m.instance), shape))
        return;
    InterlockedMin(bounds[0], shape.first.x);
    InterlockedMin(bounds[1], shape.first.y);
    InterlockedMax(bounds[2], shape.last.x);
    InterlockedMax(bounds[3], shape.last.y);
}

[shader("compute")]
[numthreads(BLEND_GROUP, 1, 1)]
void bound_runs(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint count = min(args.counters->blended_runs.count, args.context.scene->compute.rectangle_room);
    for (uint i = work_group.x; i < count; i += work_groups()) {
        if (thread == 0)
            bounds = { 0xFFFF, 0xFFFF, 0, 0 };
        GroupMemoryBarrierWithGroupSync();
        blended_run *run = args.runs + within(i, count);
        bound_primitive(run->item, run->number * BLEND_GROUP + thread);
        GroupMemoryBarrierWithGroupSync();
        if (thread == 0)
            run->rectangle = pack_rectangle(int2(bounds[0], bounds[1]), int2(bounds[2], bounds[3]));
    }
}
