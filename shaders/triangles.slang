// Drops the triangles of the kept clusters that provably cover no sample, and writes indices for
// the rest, in order. Each test allows for the rasterizer's snapping.
import lib.members;
import lib.projection;
import lib.records;
import lib.scan;

[[vk::push_constant]]
triangle_args args;

static const int MOST_SAMPLES_A_SIDE = 3; // that are tested one by one

cluster_counters *own_counters()
{
    return &args.counters->clusters[args.phase];
}

float cross2(float2 a, float2 b)
{
    return a.x * b.y - a.y * b.x;
}

// The least and the most that twice the signed area from a sample to an edge may become by
// snapping.
float2 edge_span(float2 a, float2 b, float snap)
{
    float shift = snap * (abs(a.x) + abs(a.y) + abs(b.x) + abs(b.y) + 2 * snap);
    return cross2(a, b) + float2(-shift, shift);
}

// On screen, where y points down, a front face has a negative area.
bool may_cover_sample(camera_record camera, float4 corners[3], uint sides)
{
    float2 p[3];
    bool is_clipped = false;
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        float4 c = corners[i];
        is_clipped =
            is_clipped || !(all(abs(c.xy) <= c.w) && c.z >= 0 && c.z <= c.w && c.w > 1e-30);
        p[i] = (c.xy / c.w + 1) * 0.5 * camera.size - 0.5; // samples are at whole numbers
    }
    if (is_clipped) // then the rasterizer draws other triangles
        return true;
    float snap = camera.snap;
    float2 first = ceil(min(p[0], min(p[1], p[2])) - snap),
           last = floor(max(p[0], max(p[1], p[2])) + snap);
    if (any(first > last))
        return false;

    float2 area = edge_span(p[1] - p[0], p[2] - p[0], 2 * snap);
    bool may_be_front = sides != SIDES_MIRRORED && area.x <= 0;
    bool may_be_back = sides != SIDES_FRONT && area.y >= 0;
    if (any(last - first >= MOST_SAMPLES_A_SIDE) || !(may_be_front || may_be_back))
        return may_be_front || may_be_back;
    for (float y = first.y; y <= last.y; y++) {
        for (float x = first.x; x <= last.x; x++) {
            float2 a = p[0] - float2(x, y), b = p[1] - float2(x, y), c = p[2] - float2(x, y);
            float2 ab = edge_span(a, b, snap), bc = edge_span(b, c, snap),
                   ca = edge_span(c, a, snap);
            if (may_be_front && max(ab.x, max(bc.x, ca.x)) <= 0 ||
                may_be_back && min(ab.y, min(bc.y, ca.y)) >= 0)
                return true;
        }
    }
    return false;
}

bool survives(uint index, uint triangle)
{
    kept_cluster cluster = args.kept[index];
    if (triangle > cluster.row_and_last % CLUSTER_SIZE)
        return false;
    camera_record camera = load_camera(&args.context.job->camera);
    instance_record instance = load_instance(args.context.scene->instances, slot_of(cluster.entry));
    float4 corners[3];
    [ForceUnroll]
    for (uint i = 0; i < 3; i++)
        corners[i] = project_vertex(
            camera, instance,
            args.context.scene
                ->positions[cluster.first_vertex +
                            args.context.scene->indices[cluster.first_index + 3 * triangle + i]]);
    return may_cover_sample(camera, corners, sides_of(&args.context.job->options, instance));
}

groupshared uint local_survivors[2 * CLUSTERS_A_WORK_GROUP];

[shader("compute")]
[numthreads(CLUSTERS_A_WORK_GROUP * CLUSTER_SIZE, 1, 1)]
void cull_triangles(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint count = own_counters()->kept.count;
    for (uint first = work_group.x * CLUSTERS_A_WORK_GROUP; first < count;
         first += work_groups() * CLUSTERS_A_WORK_GROUP) {
        if (thread % 32 == 0)
            local_survivors[thread / 32] = 0;
        GroupMemoryBarrierWithGroupSync();
        uint index = first + thread / CLUSTER_SIZE;
        if (index < count) {
            if (survives(index, thread % CLUSTER_SIZE))
                InterlockedOr(local_survivors[thread / 32], 1U << thread % 32);
        }
        GroupMemoryBarrierWithGroupSync();
        if (thread % 32 == 0 && index < count)
            ((uint *)args.survivors)[2 * first + thread / 32] = local_survivors[thread / 32];
    }
}

// `sums` holds each kept cluster's first triangle within its section, and then each section's.
uint *section_sums()
{
    return args.sums + args.context.job->cluster_room.clusters;
}

[shader("compute")]
[numthreads(SECTION_SIZE, 1, 1)]
void sum_sections(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint count = own_counters()->kept.count;
    for (uint section = work_group.x; section < sections_of(count); section += work_groups()) {
        uint index = section * SECTION_SIZE + thread, own = 0, total;
        if (index < count)
            own = count_lanes(args.survivors[index]);
        uint before = sum_before(thread, own, total);
        if (index < count)
            args.sums[index] = before;
        if (thread == 0)
            section_sums()[section] = total;
    }
}

// For the whole work group, before the sections are scanned: its threads cannot read what the
// others write to a buffer. `index` may be one past the last kept cluster.
uint triangles_before(uint thread, uint index)
{
    bool is_there = index < own_counters()->kept.count;
    uint sections = is_there ? index / SECTION_SIZE : own_counters()->sections.count, own = 0, sum;
    for (uint i = thread; i < sections; i += WIDE_GROUP)
        own += section_sums()[i];
    sum_before(thread, own, sum);
    return sum +
           (is_there ? args.sums[min(index, args.context.job->cluster_room.clusters - 1)] : 0);
}

// Lets either the generated triangles be drawn, or the whole meshes.
[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void choose_draws(uint thread: SV_GroupIndex)
{
    cluster_counters *counters = own_counters();
    uint firsts[SIDES_COUNT + 1];
    for (uint sides = 0; sides < SIDES_COUNT; sides++)
        firsts[sides] = triangles_before(thread, counters->first_kept[sides]);
    uint total = firsts[SIDES_COUNT] =
        scan_in_place(thread, section_sums(), counters->sections.count);
    bool overflows = counters->overflows != 0 || total > args.context.job->cluster_room.triangles;
    AllMemoryBarrierWithGroupSync();
    for (uint sides = 0; sides < SIDES_COUNT; sides++) {
        uint list = LIST_CLUSTERED + sides;
        uint draws = overflows ? args.counters->draws[args.phase * LIST_COUNT + list] : 0;
        draw_command *commands =
            args.commands + (args.phase * args.context.scene->bins.command_count +
                             args.context.scene->bins.first_command[list]);
        for (uint i = thread; i < draws; i += WIDE_GROUP)
            count_triangles(args.counters, commands[i]);
        if (thread != 0)
            continue;
        uint first = firsts[sides], end = firsts[sides + 1];
        draw_command generated = {};
        generated.index_count = overflows ? 0 : 3 * (end - first);
        generated.instance_count = 1;
        generated.first_index = overflows ? 0 : 3 * first;
        count_triangles(args.counters, generated);
        counters->generated[sides] = { args.origins + generated.first_index / 3, generated };
        counters->whole_draws[sides] = draws;
        counters->overflows = overflows;
        counters->generated_draws = overflows ? 0 : 1;
    }
}

groupshared uint corner_vertices[CLUSTERS_A_WORK_GROUP][3 * CLUSTER_SIZE];

// The first corner with the same vertex, so that the rasterizer transforms it once.
uint first_corner_like(uint part, uint corner)
{
    uint first = 0;
    while (corner_vertices[part][first] != corner_vertices[part][corner] && first < corner)
        first++;
    return first;
}

[shader("compute")]
[numthreads(CLUSTERS_A_WORK_GROUP * CLUSTER_SIZE, 1, 1)]
void write_triangles(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint count = own_counters()->overflows != 0 ? 0 : own_counters()->kept.count;
    uint part = thread / CLUSTER_SIZE, triangle = thread % CLUSTER_SIZE;
    for (uint first = work_group.x * CLUSTERS_A_WORK_GROUP; first < count;
         first += work_groups() * CLUSTERS_A_WORK_GROUP) {
        uint index = first + part;
        uint2 survivors = 0;
        kept_cluster cluster = {};
        if (index < count) {
            survivors = args.survivors[index];
            cluster = args.kept[index];
        }
        bool is_own = has_lane(survivors, triangle);
        for (uint i = 0; i < 3; i++) {
            uint vertex = ~0U;
            if (is_own)
                vertex = args.context.scene->indices[cluster.first_index + 3 * triangle + i];
            corner_vertices[part][3 * triangle + i] = vertex;
        }
        GroupMemoryBarrierWithGroupSync();
        if (is_own) {
            uint below = (1U << triangle % 32) - 1;
            uint place =
                section_sums()[index / SECTION_SIZE] + args.sums[index] +
                count_lanes(survivors & (triangle < 32 ? uint2(below, 0) : uint2(~0U, below)));
            for (uint i = 0; i < 3; i++)
                args.generated[3 * place + i] =
                    index << CORNER_BITS | first_corner_like(part, 3 * triangle + i);
            args.origins[place] =
                args.context.scene->clusters[cluster.row_and_last / CLUSTER_SIZE].first_triangle +
                triangle;
        }
        GroupMemoryBarrierWithGroupSync();
    }
}
