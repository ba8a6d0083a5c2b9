// How a surface answers light, by the glTF specification's appendix B and its KHR_materials
// extensions. From the top, its layers are a clearcoat, sheen, a specular lobe, and under that
// whatever is scattered or let through.
import lib.environment;
import lib.iridescence;
import lib.lobes;
import lib.microfacets;
import lib.projection;
import lib.records;
import lib.surface;

float strongest(float3 color)
{
    return max(color.r, max(color.g, color.b));
}

float facing_of(float3 normal, float3 to_eye)
{
    return clamp(abs(dot(normal, to_eye)), 1e-4, 1);
}

// What a facet reflects head-on, and at a glance.
struct fresnel {
    float3 f0, f90;

    // A film's colour is taken at N . V, and so is the same for every facet.
    fresnel under_film(surface_lobes lobes, float facing)
    {
        float3 film =
            film_reflectance(lobes.iridescence_ior, lobes.iridescence_thickness, f0, facing);
        return { lerp(f0, film, lobes.iridescence), lerp(f90, film, lobes.iridescence) };
    }

    // Of even light, with the light that bounces between facets put back, after Fdez-Aguera, "A
    // Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting".
    void reflect_even_light(float scale, float bias, out float3 once, out float3 again)
    {
        once = f0 * scale + f90 * bias;
        float3 kept = saturate(lerp(f0, f90, 1.0 / 21)) * (1 - scale - bias);
        again = once * kept / (1 - kept);
    }
}

// The light all around, as a lobe of this roughness mirrors it.
float3 mirrored_light(shade_args shading, float3 normal, float3 to_eye, float roughness)
{
    float3 leaning = lerp(reflect(-to_eye, normal), normal, roughness * roughness);
    return environment_radiance(shading, normalize(leaning + normal * 1e-6), roughness);
}

// A brushed surface mirrors nearly as a cylinder would, whose axis lies across its grain.
float3 mirroring_normal(surface point)
{
    if (!point.lobes.has(LOBE_ANISOTROPY))
        return point.normal;
    float3 axis = cross(point.normal, point.lobes.grain);
    float3 nearest = normalize(point.to_eye - axis * dot(axis, point.to_eye) + point.normal * 1e-4);
    float even = 1 - point.lobes.anisotropy * (1 - point.roughness);
    return normalize(lerp(nearest, point.normal, even * even * even * even) + point.normal * 1e-6);
}

// What hides the light all around is taken to be of the same colour and partly lit, so that some
// light comes back from it, again and again.
float3 matt_visibility(surface point, float3 albedo)
{
    const float LIT_SHARE = 0.5;
    float3 returned = LIT_SHARE * saturate(albedo) * (1 - point.occlusion);
    return min(point.occlusion / (1 - returned), point.baked_occlusion);
}

// A narrow lobe near the normal is the last to be hidden. A wide or a low one goes with the rest.
float glossy_visibility(surface point, float facing, float roughness)
{
    float hidden = pow(max(1 - point.occlusion, 1e-20), 1 + 3 * (1 - roughness) * sqrt(facing));
    return min(1 - hidden, point.baked_occlusion);
}

// All that does not depend on where a light is.
struct layers {
    float facing;
    fresnel specular;       // of metal and dielectric together
    float2 dielectric;      // its strongest F0 and F90, which the diffuse lobe goes without
    float3 diffuse;         // that lobe's colour
    float coat = 0;         // the share of the light that the clearcoat reflects,
    float sheen_albedo = 0; // and that white sheen would
    float3 ambient;         // what it sends to the eye of the light all around
    float3 transmitted = 0; // the share that reaches the eye of the light from behind

    __init(shade_args shading, surface point)
    {
        surface_lobes lobes = point.lobes;
        facing = facing_of(point.normal, point.to_eye);
        fresnel plastic = { lobes.reflectance, lobes.specular }, metal = { point.color.rgb, 1 };
        if (lobes.has(LOBE_IRIDESCENCE)) {
            plastic = plastic.under_film(lobes, facing);
            metal = metal.under_film(lobes, facing);
        }
        specular = { lerp(plastic.f0, metal.f0, point.metallic),
                     lerp(plastic.f90, metal.f90, point.metallic) };
        dielectric = float2(strongest(plastic.f0), strongest(plastic.f90));
        diffuse = point.color.rgb * (1 - point.metallic) * (1 - lobes.transmission);
        ambient = 0;

        float3 matt = environment_irradiance(shading, point.normal);
        add_base(shading, point, plastic, { saturate(metal.f0), metal.f90 }, matt);
        if (lobes.has(LOBE_SHEEN))
            add_sheen(shading, point, matt);
        if (lobes.has(LOBE_CLEARCOAT))
            add_clearcoat(shading, point);
    }

    [mutating]
    void add_base(shade_args shading, surface point, fresnel plastic, fresnel metal, float3 matt)
    {
        float scale = reflectance(shading.view.scene, REFLECTANCE_SCALE, facing, point.roughness);
        float bias = reflectance(shading.view.scene, REFLECTANCE_BIAS, facing, point.roughness);
        float3 once, again, metal_once, metal_again;
        plastic.reflect_even_light(scale, bias, once, again);
        metal.reflect_even_light(scale, bias, metal_once, metal_again);
        float entering = saturate(1 - strongest(once + again));
        float3 glossy = lerp(once, metal_once, point.metallic);
        float3 scattered = lerp(again, metal_again, point.metallic) + diffuse * entering;

        ambient =
            scattered * matt * matt_visibility(point, scattered) +
            glossy * glossy_visibility(point, facing, point.roughness) *
                mirrored_light(shading, mirroring_normal(point), point.to_eye, point.roughness);
        if (point.lobes.has(LOBE_TRANSMISSION))
            transmitted =
                point.color.rgb * (1 - point.metallic) * point.lobes.transmission * entering;
    }

    // Fibres gather light from all along the horizon, however smooth they are.
    [mutating]
    void add_sheen(shade_args shading, surface point, float3 matt)
    {
        sheen_albedo =
            reflectance(shading.view.scene, REFLECTANCE_SHEEN, facing, point.lobes.sheen_roughness);
        float3 albedo = point.lobes.sheen_color * sheen_albedo;
        ambient =
            ambient * (1 - strongest(albedo)) + albedo * matt * matt_visibility(point, albedo);
        transmitted *= 1 - strongest(albedo);
    }

    [mutating]
    void add_clearcoat(shade_args shading, surface point)
    {
        float3 normal = point.lobes.clearcoat_normal;
        float roughness = point.lobes.clearcoat_roughness, seen = facing_of(normal, point.to_eye);
        coat = point.lobes.clearcoat * lerp(DIELECTRIC_REFLECTANCE, 1, glancing_share(seen));
        float3 mirrored = mirrored_light(shading, normal, point.to_eye, roughness);
        ambient = lerp(ambient, mirrored * glossy_visibility(point, seen, roughness), coat);
        transmitted *= 1 - coat;
    }

    float specular_lobe(surface point, float3 to_light, float3 halfway, float lit)
    {
        float alpha = alpha_of(point.roughness), stretch = point.lobes.anisotropy;
        if (!point.lobes.has(LOBE_ANISOTROPY))
            return ggx(alpha, point.normal, halfway, facing, lit);
        float3 grain = point.lobes.grain;
        return anisotropic_ggx(float2(lerp(alpha, 1, stretch * stretch), alpha),
                               float3x3(grain, cross(point.normal, grain), point.normal),
                               point.to_eye, to_light, halfway, facing, lit);
    }

    float3 direct_under_coat(scene_root *scene, surface point, float3 to_light, float3 halfway)
    {
        float lit = dot(point.normal, to_light);
        if (lit <= 0)
            return 0;
        float glancing = glancing_share(dot(point.to_eye, halfway));
        float3 sum = diffuse / PI * (1 - lerp(dielectric.x, dielectric.y, glancing)) +
                     specular_lobe(point, to_light, halfway, lit) *
                         lerp(specular.f0, specular.f90, glancing);
        if (point.lobes.has(LOBE_SHEEN)) {
            float3 color = point.lobes.sheen_color;
            float roughness = point.lobes.sheen_roughness;
            float albedo = max(sheen_albedo, reflectance(scene, REFLECTANCE_SHEEN, lit, roughness));
            sum = sum * (1 - strongest(color) * albedo) +
                  color * sheen(alpha_of(roughness, LEAST_SHEEN_ROUGHNESS), point.normal, halfway,
                                facing, max(lit, 1e-9));
        }
        return sum * lit;
    }

    // What it sends to the eye of an illuminance of 1 from a direction.
    float3 direct(scene_root *scene, surface point, float3 to_light)
    {
        float3 halfway = normalize(point.to_eye + to_light + point.normal * 1e-6);
        float3 under = direct_under_coat(scene, point, to_light, halfway);
        if (!point.lobes.has(LOBE_CLEARCOAT))
            return under;
        float3 normal = point.lobes.clearcoat_normal;
        float lit = max(dot(normal, to_light), 0);
        float lobe = ggx(alpha_of(point.lobes.clearcoat_roughness), normal, halfway,
                         facing_of(normal, point.to_eye), lit);
        return lerp(under, lobe * lit, coat);
    }
}

// Whether light from a direction falls on any layer.
bool faces(surface point, float3 to_light)
{
    return dot(point.normal, to_light) > 0 ||
           (point.lobes.has(LOBE_CLEARCOAT) && dot(point.lobes.clearcoat_normal, to_light) > 0);
}
