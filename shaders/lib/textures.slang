// All textures and samplers, which any shader may pick from.
import lib.records;

[[vk::binding(0, 1)]]
Texture2D<float4> textures[];
[[vk::binding(1, 1)]]
SamplerState samplers[];

// A place in a texture, and how it changes from one pixel to the next.
struct uv_footprint {
    float2 at, across, down;
}

uv_footprint transform_uv(map_record map, uv_footprint uv)
{
    return { map.u_axis * uv.at.x + map.v_axis * uv.at.y + map.offset,
             map.u_axis * uv.across.x + map.v_axis * uv.across.y,
             map.u_axis * uv.down.x + map.v_axis * uv.down.y };
}

// White if there is no texture.
float4 sample_texture(uint texture, uv_footprint uv)
{
    if ((texture & TEXTURE_IS_SET) == 0)
        return 1;
    uint image = texture & ((1U << TEXTURE_BITS) - 1);
    uint sampler = texture >> TEXTURE_BITS & ((1U << SAMPLER_BITS) - 1);
    return textures[NonUniformResourceIndex(image)].SampleGrad(
        samplers[NonUniformResourceIndex(sampler)], uv.at, uv.across, uv.down);
}
