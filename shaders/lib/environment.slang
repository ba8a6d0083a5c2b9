// The light all around. Directions are of length 1, and point away from the scene.
import lib.records;

float3 mix_sky(environment_record *sky, float2 shares)
{
    return sky->zenith * shares.x + sky->ground * shares.y +
           sky->horizon * (1 - shares.x - shares.y);
}

// `at` is from 0 to 1 on both axes.
float2 look_up(float2 *sky_lut, uint part, float2 at, uint rows)
{
    float2 texel = saturate(at) * float2(LUT_SIDE - 1, rows - 1);
    uint2 low = uint2(texel), high = min(low + 1, uint2(LUT_SIDE, rows) - 1);
    float2 *lower = sky_lut + (part + low.y * LUT_SIDE);
    float2 *upper = sky_lut + (part + high.y * LUT_SIDE);
    float2 share = texel - float2(low);
    return lerp(lerp(lower[low.x], lower[high.x], share.x),
                lerp(upper[low.x], upper[high.x], share.x), share.y);
}

// Blurred by a lobe of this roughness around a direction.
float3 environment_radiance(shade_args shading, float3 direction, float roughness)
{
    float2 towards = float2(0.5 + 0.5 * sign(direction.y) * sqrt(abs(direction.y)), roughness);
    return mix_sky(&shading.lighting->environment,
                   look_up(shading.view.scene->sky_lut, LUT_BLURRED_SKY, towards, LUT_SIDE));
}

// What a white matt surface with this normal sends out.
float3 environment_irradiance(shade_args shading, float3 normal)
{
    return mix_sky(
        &shading.lighting->environment,
        look_up(shading.view.scene->sky_lut, LUT_MATT_SKY, float2(0.5 + 0.5 * normal.y, 0), 1));
}

// What shows behind the scene, before exposure.
float3 environment_background(shade_args shading, float3 direction)
{
    return mix_sky(&shading.lighting->environment, sky_shares(direction.y));
}
