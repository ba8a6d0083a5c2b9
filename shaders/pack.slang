// From a grid of pictures to an array of them, each as culet_view_read() would give it.
import lib.grid;
import lib.portable;
import lib.records;

[[vk::push_constant]]
pack_args args;

[[vk::binding(0)]]
Texture2D<float4> floats;
[[vk::binding(1)]]
Texture2D<uint> integers;

static const uint COLORS = 0, DISTANCES = 1, INTEGERS = 2, FLOATS = 3, VECTORS = 4;

uint pack_color(float4 color)
{
    uint4 bytes = uint4(color * 255 + 0.5);
    for (uint i = 0; args.straightens != 0 && bytes.a % 255 != 0 && i < 3; i++) {
        uint index = bytes.a << 8 | bytes[i];
        bytes[i] = args.straight_colors[index / 4] >> index % 4 * 8 & 255;
    }
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

void pack<let KIND : uint>(uint first)
{
    uint2 size = args.grid.size;
    for (uint i = first; i < size.x * size.y * args.grid.count; i += work_groups() * WIDE_GROUP) {
        uint row = i / size.x, picture = row / size.y;
        uint2 texel = origin_of(args.grid, picture) + uint2(i % size.x, row % size.y);
        if (KIND == COLORS) {
            args.pixels[i] = pack_color(floats[texel]);
        } else if (KIND == DISTANCES) {
            float4 terms = camera_at(args.first_camera, args.camera_stride, picture)->depth;
            args.pixels[i] = asuint(distance_of_depth(terms, floats[texel].x));
        } else if (KIND == INTEGERS) {
            args.pixels[i] = integers[texel];
        } else if (KIND == FLOATS) {
            float4 own = floats[texel];
            [ForceUnroll]
            for (uint channel = 0; channel < 3; channel++)
                if (channel < args.channels)
                    args.pixels[i * args.channels + channel] = asuint(own[channel]);
        } else {
            storeAligned<16>((float4 *)args.pixels + i, floats[texel]);
        }
    }
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void pack_colors(uint3 id: SV_DispatchThreadID)
{
    pack<COLORS>(id.x);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void pack_distances(uint3 id: SV_DispatchThreadID)
{
    round_to_nearest();
    pack<DISTANCES>(id.x);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void pack_integers(uint3 id: SV_DispatchThreadID)
{
    pack<INTEGERS>(id.x);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void pack_floats(uint3 id: SV_DispatchThreadID)
{
    pack<FLOATS>(id.x);
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void pack_vectors(uint3 id: SV_DispatchThreadID)
{
    pack<VECTORS>(id.x);
}
