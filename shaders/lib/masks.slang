// What the hardware needs to draw a surface only where it is solid.
import lib.cutouts;
import lib.footprint;
import lib.projection;
import lib.records;
import lib.textures;
import lib.vertices;

struct mask_varyings {
    float4 position : SV_Position;
    float3 uv_and_alpha : MASK;
    nointerpolation uint2 entry_and_texture : ENTRY;
    nointerpolation float2 cutoff_and_limit : LIMITS; // for the limit, see raster.slang
}

// The box is the least that culling goes by.
mask_varyings place_masked(scene_view view, uint entry, instance_record instance, float3 position,
                           vertex own, float3 center, float3 extent)
{
    material_record *material = material_of_entry(view.scene, entry);
    camera_record camera = load_camera(view.camera);
    mask_varyings made = { project_vertex(camera, instance, position), float3(0), uint2(entry, 0),
                           float2(material->alpha_cutoff,
                                  depth_limit(camera, instance, center, extent)) };
    if (material->alpha_cutoff <= 0)
        return made;
    map_record map = material->maps[MAP_BASE_COLOR];
    float2 uv = transform_uv(map, { own.uv_for(map), float2(0), float2(0) }).at;
    // As a distance from the cutoff, an alpha that equals it stays equal when it is interpolated.
    made.uv_and_alpha = float3(uv, own.alpha() * material->base_color.a - material->alpha_cutoff);
    made.entry_and_texture.y = map.texture;
    return made;
}

bool is_solid(scene_view view, mask_varyings input, uint primitive)
{
    float mapped = sample_mask(input.entry_and_texture.y, input.uv_and_alpha.xy);
    float cutoff = input.cutoff_and_limit.x;
    return mapped * input.uv_and_alpha.z >= cutoff * (1 - mapped) &&
           input.position.z <= input.cutoff_and_limit.y &&
           !is_clipped(view, input.entry_and_texture.x, primitive, input.position.xy);
}
