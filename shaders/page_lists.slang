// Culls the clusters of pages for the hardware, and lists those that pass, in no order.
import lib.members;
import lib.page_cull;
import lib.records;

[[vk::push_constant]]
page_args args;

struct as_list : IClusters {
    void take(page_item item, member m, uint first_triangle, uint triangles)
    {
        scene_root *scene = args.context.scene;
        uint index = take_place(scene, &args.counters->pages[args.phase].listed, WIDE_GROUP);
        if (index < scene->listed_room)
            args.listed[index] = { m.draw_bit(args.context, level_of(item.entry)),
                                   scene->details[m.slot].member, first_triangle,
                                   item.entry | (args.phase == PHASE_POST ? ENTRY_POST : 0) };
        else
            overflow();
    }

    void overflow()
    {
        args.counters->pages[args.phase].overflows = 1;
    }
}

[shader("compute")]
[numthreads(PAGES_A_WORK_GROUP * PAGE_CLUSTERS, 1, 1)]
void cull_page_clusters(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    cull_pages<true>(args, as_list(), work_group.x, thread);
}

[shader("compute")]
[numthreads(PAGES_A_WORK_GROUP * PAGE_CLUSTERS, 1, 1)]
void cull_page_clusters_without_hzb(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    cull_pages<false>(args, as_list(), work_group.x, thread);
}
