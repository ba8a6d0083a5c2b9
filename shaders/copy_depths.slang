// Puts the depths that a kernel has found into the hardware's depth buffer.
import lib.records;

[[vk::binding(0)]]
Texture2D<float> depths;

[shader("vertex")]
float4 cover_viewport(uint index: SV_VulkanVertexID) : SV_Position
{
    return viewport_corner(index);
}

// Untested: a cap takes its pixel even from a sliver or a wide line that lies in front of the
// plane.
[shader("fragment")]
float take_depth(float4 position: SV_Position) : SV_Depth
{
    float depth = depths[uint2(position.xy)];
    if (depth == 0)
        discard;
    return depth;
}
