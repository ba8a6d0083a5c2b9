// A sun and a sky. Colours are linear.
import lib.surface;

static const float3 TO_SUN = float3(0.48, 0.8, 0.36);
static const float3 SUN = float3(0.72, 0.66, 0.56);
static const float3 ZENITH = float3(0.2, 0.4, 0.78);
static const float3 HORIZON = float3(0.72, 0.8, 0.88);
static const float3 GROUND = float3(0.3, 0.29, 0.28);

float3 sky_color(float3 direction)
{
    float height = normalize(direction).y;
    return lerp(HORIZON, height > 0 ? ZENITH : GROUND, sqrt(abs(height)));
}

float3 lit_color(surface point)
{
    float3 sky =
        lerp(float3(0.2, 0.19, 0.18), float3(0.38, 0.43, 0.52), point.normal.y * 0.5 + 0.5);
    return point.color.rgb * (sky + SUN * saturate(dot(point.normal, TO_SUN)));
}

float3 encode_srgb(float3 color)
{
    color = saturate(color);
    return select(color < 0.0031308, color * 12.92, 1.055 * pow(color, 1 / 2.4) - 0.055);
}
