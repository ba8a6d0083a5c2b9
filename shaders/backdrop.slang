// Builds the pyramid that lib/backdrop.slang reads. A thread makes a texel of four finer ones.
import lib.backdrop;
import lib.blending;
import lib.grid;
import lib.records;

[[vk::push_constant]]
backdrop_args args;
[[vk::binding(0)]]
Texture2D<float4> light;
[[vk::binding(1)]]
Texture2D<float> depths;
[[vk::binding(2)]]
Texture2D<float> unlit_share;

// The finest level is copied on the way.
void make_texel<let IS_FIRST : bool>(uint picture, int2 place)
{
    backdrop_level finer = backdrop_level(args.texels, args.grid.size, picture, args.level - 1);
    backdrop_light mean = { float4(0), 0 };
    float nearest = 0;
    [ForceUnroll]
    for (int i = 0; i < 4; i++) {
        int2 part = min(2 * place + int2(i & 1, i >> 1), finer.size - 1);
        backdrop_texel texel;
        if (IS_FIRST) {
            uint2 own = origin_of(args.grid, picture) + part;
            texel = pack_backdrop( { light[own], unlit_share[own] }, depths[own]);
            *finer.at(part) = texel;
        } else {
            texel = *finer.at(part);
        }
        float depth;
        mean.add(unpack_backdrop(texel, depth), 0.25);
        nearest = max(nearest, depth);
    }
    *backdrop_level(args.texels, args.grid.size, picture, args.level).at(place) =
        pack_backdrop(mean, nearest);
}

void make_level<let IS_FIRST : bool>(uint work_group, uint2 thread)
{
    picture_grid grid = args.grid;
    grid.size =
        uint2(backdrop_side(grid.size.x, args.level), backdrop_side(grid.size.y, args.level));
    for (uint tile = work_group; tile < tile_count(grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(grid, tile, thread);
        if (all(at.pixel < grid.size))
            make_texel<IS_FIRST>(at.picture, int2(at.pixel));
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void halve_images(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    make_level<true>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void halve_level(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    make_level<false>(work_group.x, thread.xy);
}
