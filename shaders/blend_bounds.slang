// Finds where on screen each blended instance lies, and each run of its primitives, so that a tile
// need set up only those that come near it. An instance that finds no room for its runs has them
// all tried.
import lib.fates;
import lib.footprint;
import lib.members;
import lib.records;
import lib.rectangles;
import lib.setup;
import lib.spans;

[[vk::push_constant]]
blend_bounds_args args;

span_list run_list()
{
    return { &args.counters->blended_runs, args.runs,
             (args.context.scene->compute.rectangle_room + 1) / 2 };
}

uint primitives_of(member m, uint entry)
{
    return primitive_count(m.mesh,
                           args.context.scene->levels + (m.mesh->first_level + level_of(entry)));
}

blended_item bound_instance(uint job, uint entry)
{
    scene_root *scene = args.context.scene;
    member m = member(args.context, slot_of(entry));
    footprint area = instance_footprint(args.context.job + job, m.instance, m.mesh);
    blended_item item = { NO_RECTANGLE, entry, NO_ROW };
    if (area.kind >= coverage.bounded)
        item.rectangle = pack_rectangle(area.first, area.last);

    uint primitives = primitives_of(m, entry), runs = (primitives + SPAN_GROUP - 1) / SPAN_GROUP;
    if (m.mesh->corners == 3)
        InterlockedAdd(*(uint64_t *)&args.counters->triangles, uint64_t(primitives));
    if (runs > 1) {
        span_place place = run_list().append(scene, job, entry, 0, runs, SPAN_GROUP_BITS);
        if (place.index < run_list().room &&
            place.first_unit + runs <= scene->compute.rectangle_room)
            item.first_rectangle = uint(place.first_unit);
    }
    return item;
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void bound_instances(uint3 id: SV_DispatchThreadID)
{
    uint room = args.context.scene->blended_room;
    for (uint i = id.x; i < room * args.jobs; i += work_groups() * WIDE_GROUP)
        if (i % room < *blended_count(args.counters, i / room))
            args.items[i] = bound_instance(i / room, args.sorted[i].y);
}

uint2 bound_run(work_unit run)
{
    member m = member(args.context, slot_of(run.entry));
    viewport port = viewport_of(args.context.job + run.job);
    int2 first = 0xFFFF, last = 0;
    uint end = min((run.number + 1) * SPAN_GROUP, primitives_of(m, run.entry));
    for (uint primitive = run.number * SPAN_GROUP; primitive < end; primitive++) {
        setup shape;
        if (set_up<true>(args.context.scene, port, m.instance, level_of(run.entry), primitive,
                         sides_of(port.options, m.instance), shape)) {
            first = min(first, shape.first);
            last = max(last, shape.last);
        }
    }
    return pack_rectangle(first, last);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void bound_runs(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    for (span_cursor cursor = span_cursor(run_list(), work_group.x, SPAN_GROUP);
         cursor.has_more();) {
        uint64_t index = cursor.next + thread;
        work_unit run;
        if (cursor.take(thread, run) && index < args.context.scene->compute.rectangle_room)
            args.rectangles[uint(index)] = bound_run(run);
    }
}
