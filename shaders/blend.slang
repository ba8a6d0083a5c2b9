// Draws blended surfaces over the shaded picture. One multi-draw holds all windings, so faces are
// culled here rather than by the rasterizer.
import lib.footprint;
import lib.lighting;
import lib.projection;
import lib.records;
import lib.surface;

[[vk::push_constant]]
surface_draw_args args;

struct varyings {
    float4 position : SV_Position;
    nointerpolation uint entry : ENTRY;
    nointerpolation float limit : LIMIT; // see raster.slang
}

[shader("vertex")]
varyings place_blended_vertex([[vk::location(0)]] float3 position,
                              uint instance: SV_VulkanInstanceID)
{
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(args.tables.instances, slot_of(entry));
    camera_record camera = args.tables.view->camera;
    mesh_record *mesh = args.tables.meshes + mesh_of(record.mesh_and_pipeline);
    return { project_vertex(camera, record, position), entry,
             depth_limit(camera, record, mesh->center, mesh->extent) };
}

[shader("fragment")]
float4 blend_surface(varyings input, uint triangle: SV_PrimitiveID,
                     bool counter_clockwise: SV_IsFrontFace)
    : SV_Target
{
    if (counter_clockwise == ((input.entry & ENTRY_CLOCKWISE) != 0) ||
        !(input.position.z <= input.limit))
        discard;
    surface point = surface_at(args.tables, input.entry, triangle, input.position.xy);
    return float4(color_of(args.tables, point), point.color.a);
}
