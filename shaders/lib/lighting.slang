// The light that a surface sends to the eye, by the model of the glTF specification's appendix B.
// Colours are linear.
import lib.environment;
import lib.lamps;
import lib.lobes;
import lib.projection;
import lib.records;
import lib.shadows;
import lib.surface;

static const float LEAST_ROUGHNESS = 0.04; // below it, the highlight of a point of light is lost

// What a surface reflects of even light, with the light that bounces between its facets put back,
// after Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting".
void split_reflection(float3 straight_on, float2 terms, out float3 once, out float3 again)
{
    once = straight_on * terms.x + terms.y;
    float missed = 1 - terms.x - terms.y;
    float3 average = straight_on + (1 - straight_on) / 21;
    again = once * average * missed / (1 - average * missed);
}

float3 sky_light(shade_args shading, surface point, float facing)
{
    float2 *sky_lut = shading.view.scene->sky_lut;
    // Where a lobe leans.
    float3 towards =
        lerp(reflect(-point.to_eye, point.normal), point.normal, point.roughness * point.roughness);
    float3 mirrored = environment_radiance(shading, normalize(towards), point.roughness);
    float3 matt = environment_irradiance(shading, point.normal);
    float2 terms =
        look_up(sky_lut, LUT_REFLECTANCE, float2(sqrt(facing), point.roughness), LUT_SIDE);

    float3 once, again;
    split_reflection(DIELECTRIC_REFLECTANCE, terms, once, again);
    float3 dielectric = once * mirrored + (again + point.color.rgb * (1 - point.lobes.transmission) * (1 - once - again)) * matt;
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
        lerp(point.color.rgb * (1 - point.lobes.transmission) / PI, specular, lerp(DIELECTRIC_REFLECTANCE, 1, glancing));
    float3 metal = specular * lerp(point.color.rgb, 1, glancing);
    return lerp(dielectric, metal, point.metallic) * lit;
}

float3 radiance_of(shade_args shading, surface point)
{
    lighting_record *lighting = shading.lighting;
    environment_record *around = &lighting->environment;
    float facing = clamp(abs(dot(point.normal, point.to_eye)), 1e-4, 1);
    float3 sum = point.emissive + sky_light(shading, point, facing);
    if (dot(point.normal, around->to_sun) > 0)
        sum += around->sun * direct_light(point, facing, around->to_sun) *
               sunlit_share(shading, point);
    float3 to_light, illuminance;
    for (lamp_walk lamps = lamp_walk(shading, point);
         lamps.next(shading, point, to_light, illuminance);)
        if (any(illuminance > 0))
            sum += illuminance * direct_light(point, facing, to_light);
    return sum;
}

// What the light image holds, and whether it is to be shown as it is, without tone mapping.
struct light_sample {
    float3 color;
    bool is_unlit;
    float3 transmitted = 0; // the weight by which the light from behind is to be added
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
    light_sample own = expose(shading.lighting, radiance_of(shading, point));
    float glancing = pow(1 - saturate(abs(dot(point.normal, point.to_eye))), 5);
    own.transmitted = point.lobes.transmission * (1 - point.metallic) * point.color.rgb *
                      (1 - lerp(point.lobes.reflectance, point.lobes.specular, glancing));
    return own;
}

light_sample sky_at(shade_args shading, float2 pixel)
{
    float3 direction = sky_direction(load_camera(shading.view.camera), pixel);
    return expose(shading.lighting, environment_background(shading, direction));
}
