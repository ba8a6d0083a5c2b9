// The compute rasterizer. A thread transforms, culls and sets up one primitive. It fills a small
// one itself, its subgroup fills one of middling size, and a large one is listed, to be filled in
// blocks by as many subgroups as it takes.
import lib.cut;
import lib.keys;
import lib.lane_set;
import lib.members;
import lib.portable;
import lib.records;
import lib.runs;
import lib.setup;
import lib.spans;
import lib.strokes;

[[vk::push_constant]]
draw_args args;

static const int MOST_SAMPLES_A_THREAD = 32;

span_list large_list()
{
    return { &args.counters->large[args.phase], args.large,
             args.context.scene->compute.large_room };
}

stroke *listed_stroke(uint index)
{
    static_assert(sizeof(stroke) <= STROKE_BYTES, "a stroke fits its place");
    return (stroke *)(args.strokes + index * (STROKE_BYTES / 4));
}

uint subgroup_index()
{
    return spirv_asm { result : $$uint = OpLoad builtin(SubgroupId: uint) };
}

uint subgroups()
{
    return SPAN_GROUP / WaveGetLaneCount();
}

// Returns whether it may cover a sample. `others` counts what is no triangle of the surface.
bool make_stroke<let IS_PLAIN : bool>(work_unit unit, out stroke made, inout uint others)
{
    scene_root *scene = args.context.scene;
    job_record *job = args.context.job + unit.job;
    member m = member(args.context, slot_of(unit.entry));
    bool is_line = !IS_PLAIN && m.mesh->corners != 3;
    uint primitives = primitive_count(m.mesh, level_in(scene, m.mesh, level_of(unit.entry)));
    bool is_surface = !HAS_PAGES || args.finds_cut == 0 ||
                      is_in_cut( { scene, job }, m.instance, level_of(unit.entry), unit.number);
    others += is_line || !is_surface ? 1 : 0;
    made.name = make_name(scene, m.slot, unit.number, primitives);
    made.first_pixel = job->layer * args.width * args.height;
    made.flags = (needs_hints(primitives, scene->compute.primitive_bits) ? STROKE_HINTS : 0) |
                 (is_line ? STROKE_IS_LINE : 0) |
                 (!IS_PLAIN && (CLIPS || m.pipeline() >= PIPELINE_MASKED) ? STROKE_IS_MASKED : 0);
    made.job = unit.job;
    made.entry = unit.entry;
    made.primitive = unit.number;
    if (!is_surface) {
        made.shape = {};
        return false;
    }
    return set_up<!IS_PLAIN>(scene, viewport_of(job), m.instance, level_of(unit.entry), unit.number,
                             sides_of(args.is_two_sided, m.instance), made.shape);
}

// Returns whether there was room.
bool list_large(stroke own)
{
    uint2 blocks = blocks_of(own.shape);
    span_list list = large_list();
    uint index = list.append(args.context.scene, 0, 0, 0, blocks.x * blocks.y, 1).index;
    if (index < list.room)
        *listed_stroke(index) = own;
    return index < list.room;
}

// All lanes of a subgroup call it together, each with a primitive or without.
void draw<let IS_PLAIN : bool>(bool is_there, work_unit unit, inout uint others)
{
    stroke own = {};
    if (is_there)
        is_there = make_stroke<IS_PLAIN>(unit, own, others);
    int2 size = own.shape.last - own.shape.first + 1;
    bool is_large = any(size > LONGEST_SIDE);
    bool is_small = !is_large && size.x * size.y <= MOST_SAMPLES_A_THREAD;
    if (is_there && is_small)
        brush<IS_PLAIN>(args, own).fill(own.shape.first, own.shape.last, 0, 1);
    if (is_there && is_large)
        is_there = !list_large(own);

    // Tested at its end, as llvmpipe would follow the addresses of one turn more. See within().
    lane_set left = ballot(is_there && !is_small);
    if (left.is_empty())
        return;
    do {
        brush<IS_PLAIN> shared = brush<IS_PLAIN>(args, read_lane(own, left.take()));
        setup shape = shared.own.shape;
        if (all(shape.last - shape.first < LONGEST_SIDE)) {
            shared.fill_together(shape.first, shape.last);
        } else {
            for (uint block = 0; block < blocks_of(shape).x * blocks_of(shape).y; block++)
                shared.fill_block(block);
        }
    } while (!left.is_empty());
}

// For the statistics, which count triangles alone.
void count_drawn(uint64_t primitives, uint others)
{
    uint64_t triangles = primitives - WaveActiveSum(others);
    if (WaveIsFirstLane() && triangles != 0)
        InterlockedAdd(*(uint64_t *)&args.counters->triangles, triangles);
}

bool has_overflowed()
{
    return args.counters->clusters[args.phase].overflows != 0;
}

void draw_runs<let IS_PLAIN : bool>(uint work_group, uint thread)
{
    round_to_nearest();
    if (has_overflowed())
        return;
    span_list list = runs_of(args.context.scene, args.counters, args.runs, args.phase);
    uint others = 0;
    for (span_cursor cursor = span_cursor(list, work_group, SPAN_GROUP); cursor.has_more();) {
        work_unit unit;
        bool is_there = cursor.take(thread, unit);
        draw<IS_PLAIN>(is_there, unit, others);
    }
    count_drawn(work_group + subgroup_index() == 0 ? list.units() : 0, others);
}

void fill_large<let IS_PLAIN : bool>(uint work_group, uint thread)
{
    round_to_nearest();
    for (span_cursor cursor = span_cursor(large_list(), work_group, subgroups());
         cursor.has_more();) {
        work_unit block;
        if (cursor.take(subgroup_index(), block))
            brush<IS_PLAIN>(args, *listed_stroke(cursor.index)).fill_block(block.number);
    }
}

// What a thread draws of a phase that has overflowed: every `step`-th primitive up to `end`.
struct whole_run {
    work_unit next;
    uint end, step;
}

// A thread takes a unit of the instances that are split.
whole_run take_split_unit(inout span_cursor cursor, uint thread)
{
    work_unit unit;
    bool is_there = cursor.take(thread, unit);
    cull_context context = context_of(args.context, unit.job);
    uint2 run = shown_level(context, member(context, slot_of(unit.entry)), level_of(unit.entry))
                    .run_of(context.scene, unit.number);
    return { { unit.job, unit.entry, run.x }, is_there ? run.x + run.y : 0, 1 };
}

// The work group takes any other instance, by its place among the lanes of the opened groups.
whole_run take_member(uint place, uint thread, bool takes_split)
{
    group_item item = args.opened[place / GROUP_SIZE];
    if (!has_lane(item.lanes, place % GROUP_SIZE))
        return {};
    job_and_group at = job_and_group(args.context.scene, item.pair);
    cull_context context = context_of(args.context, at.job);
    member m = member_of_group(context, at.group, place % GROUP_SIZE);
    uint level = m.level(context);
    shown_level shown = shown_level(context, m, level);
    return { { at.job, make_entry(m.slot, level), thread },
             is_paged(shown.level) || (shown.is_split() && !takes_split) ? 0 : shown.primitives,
             SPAN_GROUP };
}

// Or a share of a hierarchy. The second phase takes those of the first again.
whole_run take_walk(page_walk walk, uint thread)
{
    member m = member(args.context, slot_of(walk.entry));
    uint pages = level_in(args.context.scene, m.mesh, level_of(walk.entry))->page_count;
    return { { walk.job_and_part >> 16, walk.entry,
               (walk.job_and_part & 0xFFFF) * SPAN_GROUP + thread },
             m.pipeline() < BIN_PIPELINES ? pages * PAGE_TRIANGLES : 0,
             walks_for(pages) * SPAN_GROUP };
}

// Stands in for draw_runs() where the runs did not fit their lists.
void draw_whole<let IS_PLAIN : bool>(uint work_group, uint thread)
{
    if (!has_overflowed())
        return;
    cull_counters *counters = args.counters;
    span_list split = split_of(args.context.scene, counters, args.split);
    bool is_main_whole = args.phase == PHASE_POST && counters->clusters[PHASE_MAIN].overflows != 0;
    span_cursor cursor = span_cursor(split, work_group, SPAN_GROUP,
                                     is_main_whole ? wide(counters->main_split_units) : 0);
    uint places = counters->opened[args.phase].count * GROUP_SIZE, others = 0, drawn = 0;
    uint walks = HAS_PAGES ? counters->walks.count : 0;
    for (uint place = work_group, walk = work_group;
         cursor.has_more() || place < places || walk < walks;) {
        whole_run run = {};
        if (cursor.has_more()) {
            run = take_split_unit(cursor, thread);
        } else if (place < places) {
            run = take_member(place, thread, split.has_overflowed());
            place += work_groups();
        } else if (HAS_PAGES && walk < walks) {
            run = take_walk(args.walks[within(walk, walks)], thread);
            walk += work_groups();
        }
        for (; WaveActiveAnyTrue(run.next.number < run.end); run.next.number += run.step) {
            drawn += run.next.number < run.end ? 1 : 0;
            draw<IS_PLAIN>(run.next.number < run.end, run.next, others);
        }
    }
    count_drawn(WaveActiveSum(drawn), others);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void draw_runs_plain(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    draw_runs<true>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void draw_runs_any(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    draw_runs<false>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void draw_whole_plain(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    draw_whole<true>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void draw_whole_any(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    draw_whole<false>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void fill_large_plain(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    fill_large<true>(work_group.x, thread);
}

[shader("compute")]
[numthreads(SPAN_GROUP, 1, 1)]
void fill_large_any(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    fill_large<false>(work_group.x, thread);
}
