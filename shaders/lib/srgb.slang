float3 encode_srgb(float3 color)
{
    color = saturate(color);
    return select(color < 0.0031308, color * 12.92, 1.055 * pow(color, 1 / 2.4) - 0.055);
}

float3 decode_srgb(float3 color)
{
    return select(color < 0.04045, color / 12.92, pow((color + 0.055) / 1.055, 2.4));
}
