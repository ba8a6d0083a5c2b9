// The light all around. Directions are of length 1, and point away from the scene.
import lib.projection;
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

// From 0 to 1 on both axes.
float2 place_in_map(environment_record *around, float3 direction)
{
    float level = length(direction.xz);
    float longitude = level > 1e-9 ? atan2(direction.x, -direction.z) : 0;
    return float2(frac(longitude / (2 * PI) + 0.5 + around->turn), atan2(level, direction.y) / PI);
}

float3 unpack_texel(uint texel)
{
    uint3 mantissas = texel >> uint3(0, 1, 2) * MANTISSA_BITS & (1 << MANTISSA_BITS) - 1;
    return float3(mantissas) * asfloat((texel >> 3 * MANTISSA_BITS) + 127 << 23);
}

float3 sample_level(shade_args shading, uint level, float2 place)
{
    environment_record *around = &shading.lighting->environment;
    uint2 size =
        level == 0 ? around->map_size : uint2(level_width(level), level_width(level) / 2 + 1);
    // A column too far right, so that the one left of the seam is not negative.
    float2 texel = float2(place.x * size.x + 0.5,
                          level == 0 ? max(place.y * size.y - 0.5, 0) : place.y * (size.y - 1));
    uint2 whole = min(uint2(texel), size - uint2(0, 1));
    float2 share = texel - float2(whole);
    uint left = (whole.x == 0 ? size.x : whole.x) - 1, right = whole.x == size.x ? 0 : whole.x;
    uint *texels = shading.view.scene->environment;
    uint upper = around->map_start + level_start(level) + whole.y * size.x;
    uint lower = whole.y + 1 < size.y ? upper + size.x : upper;
    return lerp(
        lerp(unpack_texel(texels[upper + left]), unpack_texel(texels[upper + right]), share.x),
        lerp(unpack_texel(texels[lower + left]), unpack_texel(texels[lower + right]), share.x),
        share.y);
}

float3 sample_map(shade_args shading, float3 direction, float roughness)
{
    float2 place = place_in_map(&shading.lighting->environment, direction);
    float level = saturate(roughness) * ROUGHEST_LEVEL;
    uint sharper = min(uint(level), ROUGHEST_LEVEL - 1);
    return lerp(sample_level(shading, sharper, place), sample_level(shading, sharper + 1, place),
                level - sharper);
}

// Blurred by a lobe of this roughness around a direction.
float3 environment_radiance(shade_args shading, float3 direction, float roughness)
{
    environment_record *around = &shading.lighting->environment;
    if (is_lit(LIT_BY_IMAGE))
        return sample_map(shading, direction, roughness) * around->light_factor;
    float2 towards = float2(0.5 + 0.5 * sign(direction.y) * sqrt(abs(direction.y)), roughness);
    float2 shares = look_up(shading.view.scene->sky_lut, LUT_BLURRED_SKY, towards, LUT_SIDE);
    return mix_sky(around, shares) * around->light_factor;
}

// What a white matt surface with this normal sends out.
float3 environment_irradiance(shade_args shading, float3 normal)
{
    environment_record *around = &shading.lighting->environment;
    if (is_lit(LIT_BY_IMAGE))
        return sample_level(shading, ROUGHEST_LEVEL, place_in_map(around, normal)) *
               around->light_factor;
    float2 shares =
        look_up(shading.view.scene->sky_lut, LUT_MATT_SKY, float2(0.5 + 0.5 * normal.y, 0), 1);
    return mix_sky(around, shares) * around->light_factor *
           (1 + around->sunward * dot(normal.xz, around->sunny_side));
}

// What shows behind the scene, before exposure.
float3 environment_background(shade_args shading, float3 direction)
{
    environment_record *around = &shading.lighting->environment;
    if (is_lit(LIT_BY_IMAGE) && around->background_blur >= 0)
        return sample_map(shading, direction, around->background_blur) * around->background_factor;
    return mix_sky(around, sky_shares(direction.y)) * around->background_factor;
}
