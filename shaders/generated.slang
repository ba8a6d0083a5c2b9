// Draws the triangles that culling has left of large meshes.
import lib.generated;
import lib.records;

[[vk::push_constant]]
generated_args args;

[shader("vertex")]
generated_varyings place_generated_vertex(uint index: SV_VulkanVertexID)
{
    return place_generated(args.tables, args.camera, index);
}

[shader("fragment")]
uint2 write_generated_visibility(nointerpolation uint entry: ENTRY, uint triangle: SV_PrimitiveID)
    : SV_Target
{
    return uint2(entry, origin_of(args.tables, triangle));
}
