// Puts the caps' depths into the hardware's depth buffer.
import lib.records;

[[vk::binding(0)]]
Texture2D<float> cap_depths;

[shader("vertex")]
float4 cover_viewport(uint index: SV_VulkanVertexID) : SV_Position
{
    return viewport_corner(index);
}

// A cap takes its pixel even from a sliver or a wide line whose depth lies in front of the plane.
[shader("fragment")]
float take_cap_depth(float4 position: SV_Position) : SV_Depth
{
    float depth = cap_depths[uint2(position.xy)];
    if (depth == 0)
        discard;
    return depth;
}
