// How much of the sun reaches a surface.
import lib.projection;
import lib.records;
import lib.shadow_filter;
import lib.surface;

float filter_cascade(lighting_record *lighting, uint index, surface point, float lod_error)
{
    const float STEEPEST = 4;
    shadows_record *shadows = &lighting->shadows;
    cascade_record cascade = shadows->cascades[index];
    float3 to_sun = lighting->environment.to_sun;
    float3x3 axes = float3x3(cascade.rows[0].xyz, cascade.rows[1].xyz, cascade.rows[2].xyz);
    float3 origin = float3(cascade.rows[0].w, cascade.rows[1].w, cascade.rows[2].w);
    float2 lean = mul(axes, point.face).xy * cascade.texel;
    shadow_map map = { !USES_COMPUTE, shadows->shadow_texels, uint(shadows->shadow_size),
                       cascade.layer, shadows->maps_per_cascade > 1 };
    receiver own = { map, mul(axes, point.position) + origin,
                     -lean / max(dot(point.face, to_sun), 0.01),
                     dot(axes[2], to_sun) * cascade.texel };
    float3 lift = lift_for(point.smooth, to_sun, cascade.texel, lod_error);
    return own.lit_share(own.at + mul(axes, lift), STEEPEST);
}

float sunlit_share(shade_args shading, surface point)
{
    lighting_record *lighting = shading.lighting;
    camera_record camera = load_camera(shading.view.camera);
    float distance = distance_to(camera, point.position);
    float pixel = pixel_size_at(camera, point.position);

    float share = 0, left = 1;
    for (uint i = 0; i < lighting->shadows.cascade_count && left > 0; i++) {
        float end = lighting->shadows.cascades[i].end;
        bool gives_way =
            i + 1 < lighting->shadows.cascade_count || lighting->shadows.shadows_fade != 0;
        float weight =
            left *
            (gives_way ? saturate((end - distance) / lighting->shadows.cascades[i].blend) : 1);
        if (weight > 0)
            share +=
                weight * filter_cascade(lighting, i, point, pixel * lighting->shadows.lod_pixels);
        left -= weight;
    }
    return share + left;
}
