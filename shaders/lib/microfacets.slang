// The lobes of glTF's materials, without Fresnel's term, and what they reflect of even light.
// `facing` is N . V, `lit` is N . L, and both are above 0.
import lib.projection;
import lib.records;

// Below these, the highlight of a point of light is lost.
static const float LEAST_ROUGHNESS = 0.04, LEAST_SHEEN_ROUGHNESS = 0.07;

float alpha_of(float roughness, float least = LEAST_ROUGHNESS)
{
    return max(roughness, least) * max(roughness, least);
}

// The share of F90 in Schlick's approximation of Fresnel's term.
float glancing_share(float cosine)
{
    float rest = saturate(1 - cosine), squared = rest * rest;
    return squared * squared * rest;
}

// Keeps the precision that 1 - cos^2 would lose.
float sine_squared(float3 a, float3 b)
{
    float3 aside = cross(a, b);
    return dot(aside, aside);
}

float ggx(float alpha, float3 normal, float3 halfway, float facing, float lit)
{
    float a2 = alpha * alpha;
    float spread = sine_squared(normal, halfway) * (1 - a2) + a2;
    float visibility = 0.5 / (lit * sqrt(a2 + (1 - a2) * facing * facing) +
                              facing * sqrt(a2 + (1 - a2) * lit * lit));
    return a2 / (PI * spread * spread) * visibility;
}

// The rows of `axes` are the two directions that have these alphas, and the normal.
float anisotropic_ggx(float2 alpha, float3x3 axes, float3 to_eye, float3 to_light, float3 halfway,
                      float facing, float lit)
{
    float3 slope = mul(axes, halfway) / float3(alpha, 1);
    float spread = dot(slope, slope);
    float visibility = 0.5 / (lit * length(float3(alpha * mul(axes, to_eye).xy, facing)) +
                              facing * length(float3(alpha * mul(axes, to_light).xy, lit)));
    return visibility / (PI * alpha.x * alpha.y * spread * spread);
}

// The fit of Conty and Kulla, "Production Friendly Microfacet Sheen BRDF".
float sheen_fit(float x, float alpha)
{
    float t = (1 - alpha) * (1 - alpha);
    return (21.5473 + 3.7772 * t) /
               (1 + (3.82987 - 0.50552 * t) * pow(max(x, 1e-20), 0.19823 - 0.03022 * t)) +
           (0.70367 * t - 1.9776) * x - 4.32054 - 0.53913 * t;
}

float sheen_masking(float cosine, float alpha)
{
    float near = sheen_fit(min(cosine, 1 - cosine), alpha);
    return exp(cosine < 0.5 ? near : 2 * sheen_fit(0.5, alpha) - near);
}

float sheen(float alpha, float3 normal, float3 halfway, float facing, float lit)
{
    float fibres = pow(clamp(sine_squared(normal, halfway), 1e-20, 1), 0.5 / alpha);
    float masking = 1 + sheen_masking(facing, alpha) + sheen_masking(lit, alpha);
    return (2 + 1 / alpha) / (2 * PI) * fibres / (masking * 4 * facing * lit);
}

// One of the REFLECTANCE_ parts.
float reflectance(scene_root *scene, uint part, float cosine, float roughness)
{
    const uint NEXT = REFLECTANCE_PARTS, ABOVE = REFLECTANCE_SIDE * NEXT;
    float2 at = saturate(float2(sqrt(cosine), roughness)) * (REFLECTANCE_SIDE - 1);
    uint2 low = min(uint2(at), REFLECTANCE_SIDE - 2);
    float *texel = scene->reflectance + (low.y * ABOVE + low.x * NEXT + part);
    float2 share = at - float2(low);
    return lerp(lerp(texel[0], texel[NEXT], share.x),
                lerp(texel[ABOVE], texel[ABOVE + NEXT], share.x), share.y);
}
