// From light to what a display can show.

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

// All three are premultiplied by alpha, and the result is still linear.
float4 shown_color(float4 light, float unlit_share, bool maps_tones)
{
    float3 color = saturate(light.rgb);
    if (maps_tones && light.a > 0)
        color = lerp(saturate(map_tones(light.rgb / light.a)) * light.a, color,
                     saturate(unlit_share / light.a));
    return float4(color, light.a);
}
