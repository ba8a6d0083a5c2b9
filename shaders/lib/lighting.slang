// The light that a surface sends to the eye, summed over all that lights it. Colours are linear.
import lib.environment;
import lib.lamps;
import lib.layers;
import lib.projection;
import lib.records;
import lib.shadows;
import lib.surface;

float3 radiance_of(shade_args shading, surface point, layers finish)
{
    scene_root *scene = shading.view.scene;
    environment_record *around = &shading.lighting->environment;
    float3 sum = point.emissive * (1 - finish.coat) + finish.ambient;
    if (any(around->sun > 0) && faces(point, around->to_sun))
        sum += around->sun * finish.direct(scene, point, around->to_sun) *
               sunlit_share(shading, point);
    float3 to_light, illuminance;
    for (lamp_walk lamps = lamp_walk(shading, point);
         lamps.next(shading, point, to_light, illuminance);)
        if (any(illuminance > 0))
            sum += illuminance * finish.direct(scene, point, to_light);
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
    layers finish = layers(shading, point);
    light_sample own = expose(shading.lighting, radiance_of(shading, point, finish));
    own.transmitted = finish.transmitted;
    return own;
}

light_sample sky_at(shade_args shading, float2 pixel)
{
    float3 direction = sky_direction(load_camera(shading.view.camera), pixel);
    return expose(shading.lighting, environment_background(shading, direction));
}
