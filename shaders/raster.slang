// Draws depth and the visibility buffer: which triangle of which instance each pixel shows.
import lib.cutouts;
import lib.footprint;
import lib.generated;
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
    instance_record record = load_instance(args.view.scene->instances, slot_of(entry));
    return { project_vertex(load_camera(args.view.camera), record, position), entry };
}

uint2 write_unless_clipped(float4 position, uint entry, uint triangle)
{
    if (is_clipped(args.view, entry, triangle, position.xy))
        discard;
    return uint2(entry, triangle);
}

[shader("fragment")]
uint2 write_visibility(varyings input, uint triangle: SV_PrimitiveID) : SV_Target
{
    return write_unless_clipped(input.position, input.entry, triangle);
}

// These two draw the triangles that culling has left of clustered meshes.
[shader("vertex")]
generated_varyings place_generated_vertex(uint index: SV_VulkanVertexID)
{
    return place_generated(args, index);
}

[shader("fragment")]
uint2 write_generated_visibility(generated_varyings input, uint triangle: SV_PrimitiveID)
    : SV_Target
{
    return write_unless_clipped(input.position, input.entry, args.generated->origins[triangle]);
}

[shader("vertex")]
float4 place_caster_vertex([[vk::location(0)]] float3 position, uint instance: SV_VulkanInstanceID)
    : SV_Position
{
    uint slot = slot_of(entry_to_draw(args.source, instance));
    return project_vertex(load_camera(args.view.camera),
                          load_instance(args.view.scene->instances, slot), position);
}

[shader("fragment")]
void clip_caster(varyings input, uint triangle: SV_PrimitiveID)
{
    write_unless_clipped(input.position, input.entry, triangle);
}

// A software rasterizer takes a triangle's plane from its vertices before they are snapped. If they
// lie in a line, that plane is noise, and may pass in front of anything. These entry points drop
// what strays out of its instance's bounds, as culling assumes that nothing does.

struct limited_varyings {
    varyings plain;
    nointerpolation float limit : LIMIT;
}

[shader("vertex")]
limited_varyings place_limited_vertex([[vk::location(0)]] float3 position,
                                      uint instance: SV_VulkanInstanceID)
{
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(args.view.scene->instances, slot_of(entry));
    mesh_record *mesh = args.view.scene->meshes + mesh_of(record.mesh_and_pipeline);
    return { { project_vertex(load_camera(args.view.camera), record, position), entry },
             depth_limit(load_camera(args.view.camera), record, mesh->center, mesh->extent) };
}

[shader("fragment")]
uint2 write_limited_visibility(limited_varyings input, uint triangle: SV_PrimitiveID) : SV_Target
{
    if (!(input.plain.position.z <= input.limit))
        discard;
    return write_unless_clipped(input.plain.position, input.plain.entry, triangle);
}
