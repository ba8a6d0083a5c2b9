// Debug pictures, in place of the shaded one. Colours here are sRGB.
import lib.clusters;
import lib.fates;
import lib.members;
import lib.projection;
import lib.records;
import lib.srgb;

[[vk::push_constant]]
paint_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depths; // the depth buffer or the HZB
[[vk::binding(4)]]
[format("rgba8")]
RWTexture2D<float4> colors;
[[vk::binding(5)]]
[format("rgba16f")]
RWTexture2D<float4> light;

static const float3 NOTHING = float3(0.06, 0.06, 0.08);
static const float3 LEVELS[] = { float3(1, 1, 1),       float3(1, 0.85, 0.2),
                                 float3(1, 0.35, 0.25), float3(0.7, 0.35, 0.9),
                                 float3(0.25, 0.55, 1), float3(0.3, 0.85, 0.45) };

// Depths are positive floats, which order as their bits do.
[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void measure_depths(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 size = uint2(args.context.job->camera.size), tiles = tiles_of(size);
    uint2 found = 0;
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint bits = asuint(depths[min(pixel_of_tile(tile, tiles, thread.xy), size - 1)]);
        found = max(found, uint2(bits, bits != 0 ? ~bits : 0));
    }
    InterlockedMax(args.counters->nearest_depth, found.x);
    InterlockedMax(args.counters->inverted_furthest_depth, found.y);
}

float3 color_of_depth(float depth)
{
    if (depth == 0)
        return NOTHING;
    camera_record camera = load_camera(&args.context.job->camera);
    float most = closeness_of(camera, asfloat(args.counters->nearest_depth));
    float least = closeness_of(camera, asfloat(~args.counters->inverted_furthest_depth));
    float closeness = most > least ? (closeness_of(camera, depth) - least) / (most - least) : 1;
    return lerp(float3(0.13, 0.17, 0.33), float3(1, 0.97, 0.88), saturate(closeness));
}

float3 color_of_id(uint id)
{
    uint hash = id * 0x9E3779B1;
    hash = (hash ^ hash >> 15) * 0x85EBCA6B;
    return 0.2 + 0.8 * float3(hash >> 24, hash >> 16 & 255, hash >> 8 & 255) / 255;
}

uint fate_at(uint entry)
{
    if (args.context.job->subject_slots > 0)
        return subject_fate(args.context, slot_of(entry));
    if ((entry & ENTRY_POST) != 0)
        return FATE_POST_VISIBLE;
    if (args.has_history == 0)
        return args.context.job->fate_without_history;
    bool is_valid = previous_is_valid(args.context, ~0U, member(args.context, slot_of(entry)));
    return is_valid ? FATE_MAIN_VISIBLE : FATE_HISTORY_INVALID;
}

float3 color_of_fate(uint entry)
{
    switch (fate_at(entry)) {
    case FATE_SUB_PIXEL:
        return float3(0.65, 0.4, 0.85);
    case FATE_HISTORY_INVALID:
        return float3(0.25, 0.5, 1);
    case FATE_MAIN_VISIBLE:
        return float3(0.25, 0.8, 0.35);
    case FATE_POST_VISIBLE:
        return float3(1, 0.55, 0.1);
    case FATE_POST_OCCLUDED:
        return float3(0.8, 0.22, 0.25);
    default:
        return float3(0.42, 0.43, 0.46);
    }
}

float3 color_at(uint2 pixel)
{
    if (args.paint == PAINT_DEPTHS)
        return color_of_depth(depths.Load(int3(pixel >> args.mip, args.mip)));
    if (depths[pixel] == 0)
        return NOTHING;
    uint entry = visibility[pixel].x;
    float3 own = color_of_id(args.context.scene->details[slot_of(entry)].id);
    if (args.paint == PAINT_IDS)
        return own;
    member m = member(args.context, slot_of(entry));
    uint primitive = visibility[pixel].y;
    level_record *drawn = level_in(args.context.scene, m.mesh, level_of(entry));
    bool is_of_page = is_paged(drawn) && primitive < CAP_PRIMITIVE;
    if (args.paint == PAINT_CLUSTERS) {
        if (is_of_page)
            return color_of_id(m.slot * 977 + 1 + primitive / CLUSTER_SIZE);
        if (!is_clustered(m.list(args.context, level_of(entry))) || primitive >= CAP_PRIMITIVE)
            return 0.25 + 0.25 * own.g;

        return color_of_id(m.slot * 977 + 1 +
                           cluster_of_triangle(args.context.scene, *drawn, primitive));
    }
    uint level = level_of(entry);
    if (is_of_page)
        level = level_of_page(
            page_of(args.context.scene, m.mesh, drawn, primitive)->clusters_and_level);
    float3 color = args.paint == PAINT_LEVELS ? LEVELS[level % 6] : color_of_fate(entry);
    return color * (0.55 + 0.45 * own.g); // keeps neighbours of one colour apart
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void paint_pixels(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 size = uint2(args.context.job->camera.size), tiles = tiles_of(size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (any(pixel >= size))
            continue;
        float3 color = color_at(pixel);
        colors[pixel] = float4(color, 1);
        light[pixel] = float4(decode_srgb(color), 1);
    }
}
