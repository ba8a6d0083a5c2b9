// The outputs that describe the visible surface and not its light.
import lib.grid;
import lib.records;
import lib.srgb;
import lib.surface;

[[vk::push_constant]]
pictures_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depth;
[[vk::binding(4)]]
[format("r32ui")]
RWTexture2D<uint> ids;
[[vk::binding(5)]]
[format("rgba32f")]
RWTexture2D<float4> normals;
[[vk::binding(6)]]
[format("rgba8")]
RWTexture2D<float4> base_colors;

static const uint IDS = 0, NORMALS = 1, BASE_COLORS = 2;

void write_pixel<let KIND : uint>(grid_pixel at)
{
    scene_view view = shading_of(args, at.picture).view;
    uint2 seen = visibility[at.texel];
    uint id = 0;
    float4 value = 0;
    if (depth[at.texel] != 0) {
        surface point = surface_seen(view, seen, float2(at.pixel) + 0.5);
        id = view.scene->details[slot_of(seen.x)].id;
        value = KIND == NORMALS ? float4(point.normal, 0)
                                : float4(encode_srgb(saturate(point.color.rgb)), 1);
    }
    if (KIND == IDS)
        ids[at.texel] = id;
    else if (KIND == NORMALS)
        normals[at.texel] = value;
    else
        base_colors[at.texel] = value;
}

void write_tiles<let KIND : uint>(uint first, uint2 thread)
{
    for (uint tile = first; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread);
        if (all(at.pixel < args.grid.size))
            write_pixel<KIND>(at);
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void write_ids(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    write_tiles<IDS>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void write_normals(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    write_tiles<NORMALS>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void write_base_colors(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    write_tiles<BASE_COLORS>(work_group.x, thread.xy);
}
