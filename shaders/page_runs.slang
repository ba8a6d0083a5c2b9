// Culls the clusters of pages for the compute rasterizer, and lists those that pass as runs.
import lib.members;
import lib.page_cull;
import lib.records;
import lib.runs;
import lib.spans;

[[vk::push_constant]]
page_args args;

struct as_runs : IClusters {
    void take(page_item item, member m, uint first_triangle, uint triangles)
    {
        scene_root *scene = args.context.scene;
        list_or_overflow(scene, args.counters, args.phase,
                         runs_of(scene, args.counters, args.runs, args.phase), item.job, item.entry,
                         first_triangle, triangles);
    }

    void overflow()
    {
        args.counters->clusters[args.phase].overflows = 1;
    }
}

[shader("compute")]
[numthreads(PAGES_A_WORK_GROUP * PAGE_CLUSTERS, 1, 1)]
void cull_page_clusters(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    cull_pages<true>(args, as_runs(), work_group.x, thread);
}

[shader("compute")]
[numthreads(PAGES_A_WORK_GROUP * PAGE_CLUSTERS, 1, 1)]
void cull_page_clusters_without_hzb(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    cull_pages<false>(args, as_runs(), work_group.x, thread);
}
