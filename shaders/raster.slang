// Draws depth and the visibility buffer: which triangle of which instance each pixel shows.
import lib.projection;
import lib.records;

[[vk::push_constant]]
raster_args args;

struct varyings {
    float4 position : SV_Position;
    nointerpolation uint entry : ENTRY;
}

[shader("vertex")]
varyings place_vertex([[vk::location(0)]] float3 position, uint instance: SV_VulkanInstanceID)
{
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(args.instances, slot_of(entry));
    return { project_vertex(args.camera, record, position), entry };
}

[shader("fragment")]
uint2 write_visibility(nointerpolation uint entry: ENTRY, uint triangle: SV_PrimitiveID) : SV_Target
{
    return uint2(entry, triangle);
}
