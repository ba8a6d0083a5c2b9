// The point, spot and directional lights that reach a surface.
import lib.projection;
import lib.records;
import lib.surface;

struct lamp_walk {
    uint index;

    __init(shade_args shading, surface point)
    {
        index = 0;
    }

    // Returns false after the last. The illuminance is that of a surface that faces the lamp.
    [mutating]
    bool next(shade_args shading, surface point, out float3 to_light, out float3 illuminance)
    {
        scene_root *scene = shading.view.scene;
        world_span seen = shading.lighting->lamps.seen;
        to_light = illuminance = 0;
        if (!is_lit(LIT_BY_LAMPS) || index >= seen.count)
            return false;
        light_record lamp = scene->lights[row_in(scene->world_lights, seen, index++)];
        to_light = -lamp.direction;
        illuminance = lamp.color;
        if (lamp.is_directional != 0)
            return true;
        float3 offset =
            from_eye(load_camera(shading.view.camera), lamp.position_high, lamp.position_low) -
            point.position;
        float squared = max(dot(offset, offset), 1e-12);
        to_light = offset * rsqrt(squared);
        float reach = squared * lamp.inverse_range * lamp.inverse_range;
        float cone = saturate(dot(-to_light, lamp.direction) * lamp.cone_scale + lamp.cone_offset);
        illuminance *= saturate(1 - reach * reach) * cone * cone / squared;
        return true;
    }
}
