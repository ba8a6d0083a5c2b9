// Walks the hierarchies of the instances that a phase draws, by nodes and then by pages, and lists
// the pages that are needed and in the frustum.
import lib.cut;
import lib.footprint;
import lib.lane_set;
import lib.members;
import lib.page_cull;
import lib.portable;
import lib.records;
import lib.vote;

[[vk::push_constant]]
page_args args;

bool may_show(job_record *job, cut own, page_bounds bounds)
{
    return own.needs(bounds) && page_footprint(job, own.instance, bounds).kind >= coverage.bounded;
}

void list_page(page_walk walk, cut own, uint page)
{
    uint index = take_place(own.scene, &args.counters->open_pages, PAGES_A_WORK_GROUP);
    if (index < own.scene->page_room)
        args.pages[index] = { walk.entry, walk.job_and_part >> 16, page,
                              args.phase == PHASE_POST ? ~0U : 0 };
    else
        ask_for_page(args, own, page);
}

void take_walk(page_walk walk, uint thread)
{
    cull_context context = context_of(args.context, walk.job_and_part >> 16);
    member m = member(context, slot_of(walk.entry));
    cut own = cut(context, m.instance, level_of(walk.entry));
    uint part = walk.job_and_part & 0xFFFF, step = walks_for(own.page_count);
    uint nodes = nodes_for(own.page_count);
    if (args.requeues != 0 && part + thread == 0 && m.pipeline() < BIN_PIPELINES)
        requeue_for_post(context, args.counters, args.bits, args.returning, m,
                         level_of(walk.entry));

    // There are walks enough that each has at most a node for each thread.
    uint node = part + thread * step;
    page_bounds bounds = own.scene->nodes[m.mesh->first_node + within(node, nodes)];
    for (lane_set open = vote(thread, node < nodes && may_show(context.job, own, bounds));
         !open.is_empty();) {
        uint page = (part + open.take() * step) * NODE_PAGES + thread;
        if (page < own.page_count && may_show(context.job, own, own.page(page)->bounds))
            list_page(walk, own, page);
    }
}

[shader("compute")]
[numthreads(NODE_PAGES, 1, 1)]
void walk_pages(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    round_to_nearest();
    uint count = args.counters->walks.count;
    uint first = args.phase == PHASE_POST ? args.counters->main_walks : 0;
    if (args.phase == PHASE_MAIN && work_group.x + thread == 0)
        args.counters->main_walks = count;
    for (uint i = first + work_group.x; i < count; i += work_groups())
        take_walk(args.walks[within(i, count)], thread);
}
