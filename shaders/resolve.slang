// From linear light to sRGB colours, by way of their means if there are several samples.
import lib.grid;
import lib.records;
import lib.srgb;
import lib.tones;

#include "shared/resolve.h"

[[vk::push_constant]]
resolve_args args;
[[vk::binding(0)]]
Texture2D<float4> light;
[[vk::binding(1)]]
Texture2D<float> unlit_share;
[[vk::binding(4)]]
[format("rgba8")]
RWTexture2D<float4> colors;
[[vk::binding(5)]]
[format("rgba16f")]
RWTexture2D<float4> resolved_light;
[[vk::binding(6)]]
[format("rgba32f")]
RWTexture2D<float4> mean_colors;
[[vk::binding(7)]]
[format("rgba32f")]
RWTexture2D<float4> mean_light;

static const uint RESOLVE = 0, ADD_SAMPLE = 1, RESOLVE_MEANS = 2;

float4 color_at(uint2 texel)
{
    return shown_color(light[texel], unlit_share[texel], args.maps_tones != 0);
}

void store_color(uint2 texel, float4 color)
{
    colors[texel] = float4(encode_srgb(color.rgb), color.a);
}

// Unlike a sum, this leaves equal samples exactly as they are.
float4 with_sample(float4 mean, float4 own)
{
    return args.earlier_samples == 0 ? own : mean + (own - mean) / (args.earlier_samples + 1);
}

void work_through_tiles<let STEP : uint>(uint first, uint2 thread)
{
    for (uint tile = first; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread);
        if (any(at.pixel >= args.grid.size))
            continue;
        if (STEP == RESOLVE) {
            store_color(at.texel, color_at(at.texel));
        } else if (STEP == ADD_SAMPLE) {
            mean_colors[at.texel] = with_sample(mean_colors[at.texel], color_at(at.texel));
            mean_light[at.texel] = with_sample(mean_light[at.texel], light[at.texel]);
        } else {
            store_color(at.texel, mean_colors[at.texel]);
            resolved_light[at.texel] = mean_light[at.texel];
        }
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void resolve(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    work_through_tiles<RESOLVE>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void add_sample(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    work_through_tiles<ADD_SAMPLE>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void resolve_means(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    work_through_tiles<RESOLVE_MEANS>(work_group.x, thread.xy);
}
