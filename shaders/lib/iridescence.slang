// What a thin film reflects, after Belcour and Barla, "A Practical Extension to Microfacet Theory
// for the Modeling of Varying Iridescence", as KHR_materials_iridescence approximates it.
import lib.microfacets;
import lib.projection;

// The colour of two waves that interfere, whose paths differ by so many nanometres. The eye's
// response to frequency is fitted by Gaussians: one each for X, Y and Z, and a second for X.
float3 interference(float path, float3 signs)
{
    const float4 HEIGHT = float4(5.4856e-13, 4.4201e-13, 5.2481e-13, 9.7470e-14) / 1.0685e-7;
    const float4 MEAN = float4(1.6810e6, 1.7953e6, 2.2084e6, 2.2399e6);
    const float4 VARIANCE = float4(4.3278e9, 9.3046e9, 6.6121e9, 4.5282e9);
    const float3x3 XYZ_TO_RGB = float3x3(3.2404542, -1.5371385, -0.4985314, -0.9692660, 1.8760108,
                                         0.0415560, 0.0556434, -0.2040259, 1.0572252);
    float phase = 2e-9 * PI * path;
    float4 waves = HEIGHT * sqrt(2 * PI * VARIANCE) * cos(2 * PI * frac(1e-9 * MEAN * path)) *
                   exp(-phase * phase * VARIANCE);
    return mul(XYZ_TO_RGB, float3(waves.x + waves.w, waves.yz) * signs);
}

// `base` is what lies under the film, by what it would reflect head-on in air.
float3 film_reflectance(float ior, float thickness, float3 base, float facing)
{
    float within = sqrt(1 - (1 - facing * facing) / (ior * ior));
    float top_root = (ior - 1) / (ior + 1);
    float top = lerp(top_root * top_root, 1, glancing_share(facing));

    float3 base_root = sqrt(min(base + 1e-4, 0.9999));
    float3 base_ior = (1 + base_root) / (1 - base_root);
    float3 bottom_root = (base_ior - ior) / (base_ior + ior);
    float3 bottom = lerp(bottom_root * bottom_root, 1, glancing_share(within));

    float3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
    float3 returned = (1 - top) * (1 - top) * bottom / (1 - round_trip);
    // A wave turns over where it is reflected from a denser medium.
    float3 signs = select(base_ior < ior, 1.0, -1.0);
    float path = 2 * ior * thickness * within;
    float3 waves =
        sqrt(round_trip) * interference(path, signs) + round_trip * interference(2 * path, 1);
    return saturate(top + returned + 2 * (returned - (1 - top)) * waves);
}
