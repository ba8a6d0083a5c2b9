// Draws masked surfaces where they are solid, so that only there do they hide or shadow anything.
// Lines and points come this way too, masked or not, as a line's depth may run on past its end.
import lib.cutouts;
import lib.footprint;
import lib.projection;
import lib.records;
import lib.textures;
import lib.vertices;

[[vk::push_constant]]
raster_args args;

struct varyings {
    float4 position : SV_Position;
    float3 uv_and_alpha : MASK;
    nointerpolation uint2 entry_and_texture : ENTRY;
    nointerpolation float2 cutoff_and_limit : LIMITS; // for the limit, see raster.slang
}

varyings place(float3 position, uint index, uint instance)
{
    scene_view view = args.view;
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(view.scene->instances, slot_of(entry));
    mesh_record *mesh = view.scene->meshes + mesh_of(record.mesh_and_pipeline);
    material_record *material = material_of_entry(view.scene, entry);
    camera_record camera = load_camera(view.camera);
    varyings made = { project_vertex(camera, record, position), float3(0), uint2(entry, 0),
                      float2(material->alpha_cutoff,
                             depth_limit(camera, record, mesh->center, mesh->extent)) };
    if (material->alpha_cutoff <= 0)
        return made;
    map_record map = material->maps[MAP_BASE_COLOR];
    vertex own = vertex(view.scene->attributes, mesh, index - mesh->first_vertex);
    float2 uv = transform_uv(map, { own.uv_for(map), float2(0), float2(0) }).at;
    // As a distance from the cutoff, an alpha that equals it stays equal when it is interpolated.
    made.uv_and_alpha = float3(uv, own.alpha() * material->base_color.a - material->alpha_cutoff);
    made.entry_and_texture.y = map.texture;
    return made;
}

[shader("vertex")]
varyings place_masked_vertex([[vk::location(0)]] float3 position, uint index: SV_VulkanVertexID,
                             uint instance: SV_VulkanInstanceID)
{
    return place(position, index, instance);
}

[shader("vertex")]
varyings place_point([[vk::location(0)]] float3 position, uint index: SV_VulkanVertexID,
                     uint instance: SV_VulkanInstanceID, out float size: SV_PointSize)
{
    size = args.view.options->point_size;
    return place(position, index, instance);
}

bool is_solid(varyings input, uint primitive)
{
    float mapped = sample_mask(input.entry_and_texture.y, input.uv_and_alpha.xy);
    float cutoff = input.cutoff_and_limit.x;
    return mapped * input.uv_and_alpha.z >= cutoff * (1 - mapped) &&
           input.position.z <= input.cutoff_and_limit.y &&
           !is_clipped(args.view, input.entry_and_texture.x, primitive, input.position.xy);
}

[shader("fragment")]
uint2 write_masked_visibility(varyings input, uint triangle: SV_PrimitiveID) : SV_Target
{
    if (!is_solid(input, triangle))
        discard;
    return uint2(input.entry_and_texture.x, triangle);
}

[shader("fragment")]
void cut_caster(varyings input, uint triangle: SV_PrimitiveID)
{
    if (!is_solid(input, triangle))
        discard;
}
