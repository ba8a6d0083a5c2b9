// The pyramid of furthest depths. Mip 0 is the depth buffer, and each mip is half the one before,
// rounded up. A work group takes a square of the source down to one texel, through several mips.
import lib.grid;
import lib.records;

[[vk::push_constant]]
hzb_args args;
[[vk::binding(0)]]
Texture2D<float> source;

#define TARGET(name, slot)                                                                         \
    [[vk::binding(slot)]]                                                                          \
    [format("r32f")]                                                                               \
    RWTexture2D<float> name;
TARGET(copy, 4)
TARGET(mip1, 5)
TARGET(mip2, 6)
TARGET(mip3, 7)
TARGET(mip4, 8)
TARGET(mip5, 9)

static const uint THREADS = HZB_SQUARE / 2; // a side

groupshared float texels[THREADS][THREADS];

static const uint FROM_MIP = 0, FROM_DEPTH = 1, FROM_KEYS = 2;

// A picture's edge is repeated to the end of its cell.
float depth_of_key(uint2 texel)
{
    picture_grid grid = args.grid;
    uint2 cell = 0;
    if (grid.count > 1)
        cell = texel / grid.cell;
    uint2 pixel = min(texel - cell * grid.cell, grid.size - 1);
    uint picture = within(cell.y * grid.columns + cell.x, grid.count);
    return asfloat(args.keys[index_of(grid.size, picture, pixel)].y >> (NAME_BITS - 32));
}

// Texels beyond the source's edge repeat it, so they change no minimum.
float reduce_source<let FROM : uint>(uint2 texel)
{
    float furthest = 1;
    [ForceUnroll]
    for (uint corner = 0; corner < 4; corner++) {
        uint2 at = 2 * texel + uint2(corner & 1, corner >> 1);
        float depth;
        if (FROM == FROM_KEYS)
            depth = depth_of_key(min(at, args.source_size - 1));
        else
            depth = source[min(at, args.source_size - 1)];
        if (FROM != FROM_MIP) {
            if (all(at < args.source_size))
                copy[at] = depth;
        }
        furthest = min(furthest, depth);
    }
    return furthest;
}

// `mip` counts from the source, and `texel` is of the first after it.
void store(RWTexture2D<float> target, uint mip, uint2 texel, float depth)
{
    if (mip <= args.mips && all(2 * texel < args.source_size))
        target[texel >> (mip - 1)] = depth;
}

void reduce_shared(RWTexture2D<float> target, uint mip, uint2 texel, uint2 thread)
{
    GroupMemoryBarrierWithGroupSync();
    uint step = 1U << (mip - 2);
    if (any(thread % (2 * step) != 0))
        return;
    uint2 other = thread + step;
    float furthest = min(min(texels[thread.y][thread.x], texels[thread.y][other.x]),
                         min(texels[other.y][thread.x], texels[other.y][other.x]));
    texels[thread.y][thread.x] = furthest;
    store(target, mip, texel, furthest);
}

void reduce_squares<let FROM : uint>(uint first, uint2 thread)
{
    uint2 squares = (args.source_size + HZB_SQUARE - 1) / HZB_SQUARE;
    for (uint square = first; square < squares.x * squares.y; square += work_groups()) {
        uint2 texel = uint2(square % squares.x, square / squares.x) * THREADS + thread;
        float furthest = reduce_source<FROM>(texel);
        store(mip1, 1, texel, furthest);
        texels[thread.y][thread.x] = furthest;
        reduce_shared(mip2, 2, texel, thread);
        reduce_shared(mip3, 3, texel, thread);
        reduce_shared(mip4, 4, texel, thread);
        reduce_shared(mip5, 5, texel, thread);
        GroupMemoryBarrierWithGroupSync();
    }
}

[shader("compute")]
[numthreads(THREADS, THREADS, 1)]
void reduce_depth(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    reduce_squares<FROM_DEPTH>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(THREADS, THREADS, 1)]
void reduce_keys(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    reduce_squares<FROM_KEYS>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(THREADS, THREADS, 1)]
void reduce_mips(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    reduce_squares<FROM_MIP>(work_group.x, thread.xy);
}
