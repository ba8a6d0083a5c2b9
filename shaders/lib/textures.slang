// All textures and samplers, which any shader may pick from.
import lib.records;

[[vk::binding(0, 1)]]
Texture2D<float4> textures[];
[[vk::binding(1, 1)]]
SamplerState samplers[];

// Bits of a sampler's number, as gpu_sampler_index() makes it.
static const uint NEAREST_MINIFIED = 1, NEAREST_MAGNIFIED = 2;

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

Texture2D<float4> image_of(uint texture)
{
    return textures[NonUniformResourceIndex(texture & ((1U << TEXTURE_BITS) - 1))];
}

SamplerState sampler_of(uint texture)
{
    return samplers[NonUniformResourceIndex(texture >> TEXTURE_BITS & ((1U << SAMPLER_BITS) - 1))];
}

// Of the finest mip, along the footprint's longer side.
float texels_per_pixel(uint texture, uv_footprint uv)
{
    float2 size;
    image_of(texture).GetDimensions(size.x, size.y);
    return max(length(uv.across * size), length(uv.down * size));
}

// With the filter that this footprint calls for as both of the sampler's. Where the two differ,
// lavapipe's result depends on the threads beside this one, even on those that are idle.
uint with_one_filter(uint texture, uv_footprint uv)
{
    const uint minified = NEAREST_MINIFIED << TEXTURE_BITS,
               magnified = NEAREST_MAGNIFIED << TEXTURE_BITS, both = minified | magnified;
    if ((texture & both) == 0 || (texture & both) == both)
        return texture;
    bool is_minified = texels_per_pixel(texture, uv) > 1;
    return (texture & (is_minified ? minified : magnified)) != 0 ? texture | both : texture & ~both;
}

// White if there is no texture.
float4 sample_texture(uint texture, uv_footprint uv)
{
    if ((texture & TEXTURE_IS_SET) == 0)
        return 1;
    if (IS_SOFTWARE)
        texture = with_one_filter(texture, uv);
    return image_of(texture).SampleGrad(sampler_of(texture), uv.at, uv.across, uv.down);
}

// With straight alpha. Of a premultiplied copy, each texel counts as much as it shows.
float4 sample_color(uint texture, uv_footprint uv)
{
    float4 color = sample_texture(texture, uv);
    if ((texture & TEXTURE_PREMULTIPLIED) == 0)
        return color;
    // At the very edge of a mask, shading may round to a clear texel where rasterizing did not.
    return color.a > 0 ? float4(color.rgb / color.a, color.a)
                       : float4(sample_texture(texture & ~TEXTURE_PREMULTIPLIED, uv).rgb, 0);
}

// From the finest mip, so that a cut-out has the same shape at every distance.
float sample_mask(uint texture, float2 uv)
{
    if ((texture & TEXTURE_IS_SET) == 0)
        return 1;
    return image_of(texture & ~TEXTURE_PREMULTIPLIED).SampleLevel(sampler_of(texture), uv, 0).a;
}
