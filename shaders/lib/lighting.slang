// The light that a surface sends to the eye, by the model of the glTF specification's appendix B.
// Colours are linear.
import lib.projection;
import lib.records;
import lib.shadows;
import lib.surface;

static const float DIELECTRIC_REFLECTANCE = 0.04;
static const float LEAST_ROUGHNESS = 0.04; // below it, the highlight of a point of light is lost

float3 mix_sky(lighting_record *lighting, float2 shares)
{
    return lighting->zenith * shares.x + lighting->ground * shares.y +
           lighting->horizon * (1 - shares.x - shares.y);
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

// What a surface reflects of even light, with the light that bounces between its facets put back,
// after Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting".
void split_reflection(float3 straight_on, float2 terms, out float3 once, out float3 again)
{
    once = straight_on * terms.x + terms.y;
    float missed = 1 - terms.x - terms.y;
    float3 average = straight_on + (1 - straight_on) / 21;
    again = once * average * missed / (1 - average * missed);
}

float3 sky_light(lighting_record *lighting, float2 *sky_lut, surface point, float facing)
{
    float height = reflect(-point.to_eye, point.normal).y;
    height = lerp(height, point.normal.y, point.roughness * point.roughness); // where a lobe leans
    float2 towards = float2(0.5 + 0.5 * sign(height) * sqrt(abs(height)), point.roughness);
    float3 mirrored = mix_sky(lighting, look_up(sky_lut, LUT_BLURRED_SKY, towards, LUT_SIDE));
    float3 matt =
        mix_sky(lighting, look_up(sky_lut, LUT_MATT_SKY, float2(0.5 + 0.5 * point.normal.y, 0), 1));
    float2 terms =
        look_up(sky_lut, LUT_REFLECTANCE, float2(sqrt(facing), point.roughness), LUT_SIDE);

    float3 once, again;
    split_reflection(DIELECTRIC_REFLECTANCE, terms, once, again);
    float3 dielectric = once * mirrored + (again + point.color.rgb * (1 - once - again)) * matt;
    split_reflection(saturate(point.color.rgb), terms, once, again);
    return lerp(dielectric, once * mirrored + again * matt, point.metallic) * point.occlusion;
}

// For an illuminance of 1 from a direction.
float3 direct_light(surface point, float facing, float3 to_light)
{
    float lit = dot(point.normal, to_light);
    if (lit <= 0)
        return 0;
    float3 halfway = normalize(point.to_eye + to_light + point.normal * 1e-6);
    float alpha = max(point.roughness, LEAST_ROUGHNESS) * max(point.roughness, LEAST_ROUGHNESS);
    float a2 = alpha * alpha;
    float3 aside = cross(point.normal, halfway); // keeps the precision that 1 - cos^2 would lose
    float spread = dot(aside, aside) * (1 - a2) + a2;
    float distribution = a2 / (PI * spread * spread);
    float visibility = 0.5 / (lit * sqrt(a2 + (1 - a2) * facing * facing) +
                              facing * sqrt(a2 + (1 - a2) * lit * lit));
    float specular = distribution * visibility;

    float glancing = pow(saturate(1 - dot(point.to_eye, halfway)), 5);
    float3 dielectric =
        lerp(point.color.rgb / PI, specular, lerp(DIELECTRIC_REFLECTANCE, 1, glancing));
    float3 metal = specular * lerp(point.color.rgb, 1, glancing);
    return lerp(dielectric, metal, point.metallic) * lit;
}

float3 lamp_light(camera_record camera, light_record lamp, surface point, float facing)
{
    if (lamp.is_directional != 0)
        return lamp.color * direct_light(point, facing, -lamp.direction);
    float3 offset = from_eye(camera, lamp.position_high, lamp.position_low) - point.position;
    float squared = max(dot(offset, offset), 1e-12);
    float3 to_light = offset * rsqrt(squared);
    float reach = squared * lamp.inverse_range * lamp.inverse_range;
    float cone = saturate(dot(-to_light, lamp.direction) * lamp.cone_scale + lamp.cone_offset);
    float share = saturate(1 - reach * reach) * cone * cone / squared;
    return share > 0 ? lamp.color * share * direct_light(point, facing, to_light) : 0;
}

float3 radiance_of(shade_args shading, surface point)
{
    lighting_record *lighting = shading.lighting;
    scene_root *scene = shading.view.scene;
    camera_record camera = load_camera(shading.view.camera);
    float facing = clamp(abs(dot(point.normal, point.to_eye)), 1e-4, 1);
    float3 sum = point.emissive + sky_light(lighting, scene->sky_lut, point, facing);
    if (dot(point.normal, lighting->to_sun) > 0)
        sum += lighting->sun * direct_light(point, facing, lighting->to_sun) *
               sunlit_share(lighting, camera, point);
    for (uint i = 0; i < lighting->lights.count; i++)
        sum += lamp_light(camera, scene->lights[row_in(scene->world_lights, lighting->lights, i)],
                          point, facing);
    return sum;
}

// What the light image holds, and whether it is to be shown as it is, without tone mapping.
struct light_sample {
    float3 color;
    bool is_unlit;
}

light_sample expose(lighting_record *lighting, float3 radiance)
{
    const float LARGEST_HALF = 65504;
    return { clamp(radiance * lighting->exposure, 0, LARGEST_HALF), false };
}

light_sample light_of(shade_args shading, surface point)
{
    if (point.is_unlit)
        return { saturate(point.color.rgb), true };
    if (!point.has_normal) // as glTF recommends
        return { saturate(point.color.rgb + point.emissive), true };
    return expose(shading.lighting, radiance_of(shading, point));
}

light_sample sky_at(shade_args shading, float2 pixel)
{
    float height = sky_direction(load_camera(shading.view.camera), pixel).y;
    return expose(shading.lighting, mix_sky(shading.lighting, sky_shares(height)));
}
