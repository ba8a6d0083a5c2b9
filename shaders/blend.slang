// Draws blended surfaces into the light image. One multi-draw holds all windings, so faces are
// culled here rather than by the rasterizer.
import lib.cutouts;
import lib.footprint;
import lib.lighting;
import lib.lines;
import lib.projection;
import lib.records;
import lib.surface;

[[vk::push_constant]]
blend_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility; // these two for lines and points alone
[[vk::binding(1)]]
Texture2D<float> depth;

struct varyings {
    float4 position : SV_Position;
    nointerpolation uint entry : ENTRY;
    nointerpolation float limit : LIMIT; // see raster.slang
}

varyings place(float3 position, uint instance)
{
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(args.shading.view.scene->instances, slot_of(entry));
    camera_record camera = load_camera(args.shading.view.camera);
    mesh_record *mesh = args.shading.view.scene->meshes + mesh_of(record.mesh_and_pipeline);
    return { project_vertex(camera, record, position), entry,
             depth_limit(camera, record, mesh->center, mesh->extent) };
}

[shader("vertex")]
varyings place_blended_vertex([[vk::location(0)]] float3 position,
                              uint instance: SV_VulkanInstanceID)
{
    return place(position, instance);
}

[shader("vertex")]
varyings place_blended_point([[vk::location(0)]] float3 position,
                             uint instance: SV_VulkanInstanceID, out float size: SV_PointSize)
{
    size = args.shading.view.options->point_size;
    return place(position, instance);
}

struct blended {
    float4 light : SV_Target0;
    float4 unlit_share : SV_Target1;
}

blended shade(varyings input, uint index)
{
    surface point = surface_at(args.shading.view, input.entry, index, input.position.xy);
    light_sample own = light_of(args.shading, point);
    float alpha = saturate(point.color.a);
    return { float4(own.color, alpha), float4(own.is_unlit ? 1 : 0, 0, 0, alpha) };
}

bool is_in_bounds(varyings input)
{
    return input.position.z <= input.limit;
}

bool faces_as_drawn(varyings input, bool counter_clockwise)
{
    return counter_clockwise != ((input.entry & ENTRY_CLOCKWISE) != 0);
}

[shader("fragment")]
blended blend_surface(varyings input, uint triangle: SV_PrimitiveID,
                      bool counter_clockwise: SV_IsFrontFace)
{
    if (!faces_as_drawn(input, counter_clockwise) || !is_in_bounds(input) ||
        is_clipped(args.shading.view, input.entry, triangle, input.position.xy))
        discard;
    return shade(input, triangle);
}

[shader("fragment")]
blended blend_line(varyings input, uint index: SV_PrimitiveID)
{
    // A helper invocation may lie outside the images.
    uint2 pixel = uint2(min(input.position.xy, args.shading.view.camera->size - 1));
    if (!is_in_bounds(input) ||
        is_clipped(args.shading.view, input.entry, index, input.position.xy) ||
        !shows_over(args.shading.view, { uint2(input.entry, index), input.position.z },
                    { visibility[pixel], depth[pixel] }, input.position.xy))
        discard;
    return shade(input, index);
}

// The rest draw solid glass into the visibility buffer.
uint2 write_solid(varyings input, uint index, bool is_drawn)
{
    if (!is_drawn || !is_in_bounds(input) ||
        !is_solid_glass(args.shading.view, input.entry, index, input.position.xy))
        discard;
    return uint2(input.entry & ~ENTRY_CLOCKWISE, index);
}

[shader("fragment")]
uint2 write_solid_surface(varyings input, uint triangle: SV_PrimitiveID,
                          bool counter_clockwise: SV_IsFrontFace)
    : SV_Target
{
    return write_solid(input, triangle, faces_as_drawn(input, counter_clockwise));
}

[shader("fragment")]
uint2 write_solid_line(varyings input, uint index: SV_PrimitiveID) : SV_Target
{
    return write_solid(input, index, true);
}
