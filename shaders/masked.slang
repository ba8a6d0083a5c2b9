// Draws masked surfaces where they are solid, so that only there do they hide or shadow anything.
// Lines and points come this way too, masked or not, as a line's depth may run on past its end.
import lib.masks;
import lib.projection;
import lib.records;
import lib.vertices;

[[vk::push_constant]]
raster_args args;

mask_varyings place(float3 position, uint index, uint instance)
{
    scene_root *scene = args.view.scene;
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(scene->instances, slot_of(entry));
    mesh_record *mesh = scene->meshes + mesh_of(record.mesh_and_pipeline);
    vertex own = vertex(scene->attributes, mesh, mesh->first_attribute, index - mesh->first_vertex);
    return place_masked(args.view, entry, record, position, own, mesh->center, mesh->extent);
}

[shader("vertex")]
mask_varyings place_masked_vertex([[vk::location(0)]] float3 position,
                                  uint index: SV_VulkanVertexID, uint instance: SV_VulkanInstanceID)
{
    return place(position, index, instance);
}

[shader("vertex")]
mask_varyings place_point([[vk::location(0)]] float3 position, uint index: SV_VulkanVertexID,
                          uint instance: SV_VulkanInstanceID, out float size: SV_PointSize)
{
    size = args.view.options->point_size;
    return place(position, index, instance);
}

[shader("fragment")]
uint2 write_masked_visibility(mask_varyings input, uint triangle: SV_PrimitiveID) : SV_Target
{
    if (!is_solid(args.view, input, triangle))
        discard;
    return uint2(input.entry_and_texture.x, triangle);
}

[shader("fragment")]
void cut_caster(mask_varyings input, uint triangle: SV_PrimitiveID)
{
    if (!is_solid(args.view, input, triangle))
        discard;
}
