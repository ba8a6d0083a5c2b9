// Gives each pixel of a temporal view the depth and the ID of the sample nearest to its centre.
import lib.records;

#include "shared/temporal.h"

[[vk::push_constant]]
temporal_args args;
[[vk::binding(0)]]
Texture2D<float> sampled_depth;
[[vk::binding(1)]]
Texture2D<uint> sampled_ids;
[[vk::binding(4)]]
[format("r32f")]
RWTexture2D<float> depth;
[[vk::binding(5)]]
[format("r32ui")]
RWTexture2D<uint> ids;

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void take_nearest(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 tiles = tiles_of(args.size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (any(pixel >= args.size))
            continue;
        float2 place = (pixel + 0.5) * args.samples / args.size - args.offset;
        uint2 texel = uint2(clamp(place, 0, args.samples - 1.0));
        depth[pixel] = sampled_depth[texel];
        ids[pixel] = sampled_ids[texel];
    }
}
