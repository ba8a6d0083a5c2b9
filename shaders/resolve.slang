// From linear light to sRGB colours.
import lib.grid;
import lib.records;
import lib.srgb;

[[vk::push_constant]]
resolve_args args;
[[vk::binding(0)]]
Texture2D<float4> light;
[[vk::binding(1)]]
Texture2D<float> unlit_share;
[[vk::binding(4)]]
[format("rgba8")]
RWTexture2D<float4> colors;

// Khronos PBR Neutral: takes off what an ordinary surface mirrors, so that base colours come
// through, and rolls highlights off towards white.
float3 map_tones(float3 color)
{
    const float MIRRORED = 0.04, KNEE = 0.8 - MIRRORED, WHITENING = 0.15;
    float darkest = min(color.r, min(color.g, color.b));
    color -= darkest < 2 * MIRRORED ? darkest - darkest * darkest / (4 * MIRRORED) : MIRRORED;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= KNEE)
        return color;
    float rolled = 1 - (1 - KNEE) * (1 - KNEE) / (peak + 1 - 2 * KNEE);
    return lerp(rolled, color * (rolled / peak), 1 / (WHITENING * (peak - rolled) + 1));
}

// Both images are premultiplied by alpha.
float4 resolve_pixel(uint2 pixel)
{
    float4 own = light[pixel];
    float3 color = saturate(own.rgb);
    if (args.maps_tones != 0 && own.a > 0)
        color = lerp(saturate(map_tones(own.rgb / own.a)) * own.a, color,
                     saturate(unlit_share[pixel] / own.a));
    return float4(encode_srgb(color), own.a);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void resolve(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    for (uint tile = work_group.x; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread.xy);
        if (all(at.pixel < args.grid.size))
            colors[at.texel] = resolve_pixel(at.texel);
    }
}
