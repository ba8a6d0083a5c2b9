// Copies one of a view's pictures into an image of any format.
import lib.portable;
import lib.records;
import lib.srgb;

#include "shared/deliver.h"

[[vk::push_constant]]
deliver_args args;
[[vk::binding(0)]]
Texture2D<float4> floats;
[[vk::binding(1)]]
Texture2D<uint> integers;

[shader("vertex")]
float4 cover_viewport(uint index: SV_VulkanVertexID) : SV_Position
{
    return viewport_corner(index);
}

uint2 texel_at(float4 position)
{
    return uint2(position.xy) - args.origin;
}

[shader("fragment")]
float4 copy_color(float4 position: SV_Position) : SV_Target
{
    float4 color = floats[texel_at(position)];
    return args.decodes_srgb != 0 ? float4(decode_srgb(color.rgb), color.a) : color;
}

[shader("fragment")]
float4 copy_vector(float4 position: SV_Position) : SV_Target
{
    return float4(floats[texel_at(position)].xyz, 0);
}

[shader("fragment")]
uint copy_integer(float4 position: SV_Position) : SV_Target
{
    return integers[texel_at(position)];
}

[shader("fragment")]
float copy_distance(float4 position: SV_Position) : SV_Target
{
    round_to_nearest();
    return distance_of_depth(args.depth_terms, floats[texel_at(position)].x);
}

[shader("fragment")]
float copy_depth(float4 position: SV_Position) : SV_Depth
{
    return floats[texel_at(position)].x;
}
