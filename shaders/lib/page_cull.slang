// Culls the pages that a phase has found, and their clusters. A thread takes a cluster.
import lib.cluster_cull;
import lib.cut;
import lib.fates;
import lib.footprint;
import lib.members;
import lib.portable;
import lib.ranks;
import lib.records;

[[vk::binding(0)]]
Texture2D<float> hzb; // the last frame's in the first phase, and this frame's in the second

// Where the clusters go that pass.
interface IClusters
{
    void take(page_item item, member m, uint first_triangle, uint triangles);
    void overflow();
}

footprint page_footprint(job_record *job, instance_record instance, page_bounds bounds)
{
    camera_record camera = load_camera(&job->camera);
    return footprint_in<false>(
        job, camera, box_of_instance(camera, instance, bounds.center, bounds.extent), false);
}

void ask_for_page(page_args args, cut own, uint number)
{
    uint row = own.mesh->first_page + number, index;
    if (args.asks == 0 || set_bit(args.asked, 32 + row))
        return;
    page_record page = *own.page(number);
    InterlockedAdd(args.asked[0], 1, index);
    args.requests[index] = {
        mesh_of(own.instance.mesh_and_pipeline),
        number | (clusters_of_page(page.clusters_and_level) == 0 ? PAGE_IS_ABSENT : 0),
        urgency_of(own.lod, own.instance, page.bounds)
    };
}

// Returns the clusters that it has tested and passed, and the triangles of those.
uint3 cull_cluster<let HAS_HZB : bool, Clusters : IClusters>(page_args args, Clusters clusters,
                                                             uint index, uint lane)
{
    page_item item = args.pages[index];
    if (args.phase == PHASE_POST && (item.deferred >> lane & 1) == 0)
        return 0;
    cull_context context = context_of(args.context, item.job);
    member m = member(context, slot_of(item.entry));
    cut own = cut(context, m.instance, level_of(item.entry));
    page_record page = *own.page(item.page);
    uint outcome = judge_occlusion<HAS_HZB>(context.job, m, page.bounds.center, page.bounds.extent,
                                            page_footprint(context.job, m.instance, page.bounds),
                                            args.phase, hzb);
    if (lane == 0 && outcome == DEFERRED)
        args.pages[index].deferred = ~0U;
    if (lane == 0 && outcome == PASSED)
        ask_for_page(args, own, item.page);

    uint first_triangle = item.page * PAGE_TRIANGLES + lane * CLUSTER_SIZE;
    uint row = own.row_of(first_triangle);
    if (outcome != PASSED || m.pipeline() >= BIN_PIPELINES ||
        lane >= clusters_of_page(page.clusters_and_level) || own.is_refined(row))
        return 0;
    outcome = judge_cluster<HAS_HZB>(context, m, row, args.phase, hzb);
    if (outcome == DEFERRED)
        InterlockedOr(args.pages[index].deferred, 1U << lane);
    if (outcome != PASSED)
        return uint3(1, 0, 0);
    uint triangles = context.scene->clusters[row].triangle_count;
    clusters.take(item, m, first_triangle, triangles);
    return uint3(1, 1, triangles);
}

groupshared uint local_counts[3];

void cull_pages<let HAS_HZB : bool, Clusters : IClusters>(page_args args, Clusters clusters,
                                                          uint work_group, uint thread)
{
    round_to_nearest();
    if (thread < 3)
        local_counts[thread] = 0;
    GroupMemoryBarrierWithGroupSync();
    uint room = args.context.scene->page_room, count = min(args.counters->open_pages.count, room);
    if (args.counters->open_pages.count > room)
        clusters.overflow();
    uint3 counts = 0;
    for (uint i = work_group * PAGES_A_WORK_GROUP + thread / PAGE_CLUSTERS; i < count;
         i += work_groups() * PAGES_A_WORK_GROUP)
        counts += cull_cluster<HAS_HZB>(args, clusters, within(i, count), thread % PAGE_CLUSTERS);
    [ForceUnroll]
    for (uint i = 0; i < 3; i++)
        if (counts[i] != 0)
            InterlockedAdd(local_counts[i], counts[i]);
    GroupMemoryBarrierWithGroupSync();
    if (thread != 0 || local_counts[0] == 0)
        return;
    InterlockedAdd(args.counters->pages[args.phase].tested, local_counts[0]);
    InterlockedAdd(args.counters->pages[args.phase].passed, local_counts[1]);
    if (!USES_COMPUTE) // which counts what it draws
        add_wide(&args.counters->triangles, local_counts[2], 0);
}
