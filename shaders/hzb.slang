// The pyramid of furthest depths. Mip 0 is the depth buffer, and each mip is half the one before,
// rounded up.
import lib.records;

[[vk::push_constant]]
hzb_args args;
[[vk::binding(0)]]
Texture2D<float> depth;
[[vk::binding(4)]]
[format("r32f")]
RWTexture2D<float> target;
[[vk::binding(5)]]
[format("r32f")]
RWTexture2D<float> source;

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void copy_depth(uint3 job: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 tiles = tiles_of(args.target_size);
    for (uint tile = job.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (all(pixel < args.target_size))
            target[pixel] = depth[pixel];
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void reduce_mip(uint3 job: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 tiles = tiles_of(args.target_size);
    for (uint tile = job.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 texel = pixel_of_tile(tile, tiles, thread.xy);
        if (any(texel >= args.target_size))
            continue;
        // The last texel of an odd row or column has no partner, and stands for itself twice.
        uint2 a = 2 * texel, b = min(a + 1, args.source_size - 1);
        target[texel] =
            min(min(source[a], source[uint2(b.x, a.y)]), min(source[uint2(a.x, b.y)], source[b]));
    }
}
