// How much of a point or spot light reaches a surface.
import lib.portable;
import lib.projection;
import lib.records;
import lib.shadow_filter;
import lib.surface;

#include "../shared/lamp_shadows.h"

// A picture's are in the order of their slots. Returns false if this light has none.
bool find_shadow(shade_args shading, uint slot, out lamp_shadow shadow)
{
    lamps_record *lamps = &shading.lighting->lamps;
    // With none, this is still among the constants.
    lamp_shadow *shadows = (lamp_shadow *)((uint *)shading.view.scene + lamps->first_shadow);
    uint first = 0;
    for (uint left = lamps->shadow_count; left > 1; left -= left / 2)
        first += shadows[first + left / 2].slot <= slot ? left / 2 : 0;
    shadow = shadows[first];
    return lamps->shadow_count > 0 && shadow.slot == slot;
}

// `way` is along the light's axes, as in all of these.
uint face_towards(float3 way)
{
    float3 size = abs(way);
    if (size.z >= max(size.x, size.y))
        return way.z >= 0 ? 0 : 5;
    return size.x >= size.y ? (way.x >= 0 ? 1 : 2) : (way.y >= 0 ? 3 : 4);
}

// To the face's right, down and ahead.
float3 in_face(uint face, float3 way)
{
    float3 own = face == 1 || face == 2 ? way.yzx : face == 3 || face == 4 ? way.zxy : way;
    float sign = face == 2 || face >= 4 ? -1 : 1;
    return own * float3(sign, -1, sign);
}

// In texels, and as a depth.
float3 in_map(lamp_shadow shadow, float3 place)
{
    float inverse = 1 / max(place.z, 1e-20);
    return float3(0.5 * shadow.size + place.xy * (inverse / shadow.texel),
                  shadow.depth.x + shadow.depth.y * inverse);
}

float lamplit_share(shade_args shading, surface point, uint slot, float3 to_light)
{
    const float STEEPEST = 16; // lamps often hang close to what they light
    lamp_shadow shadow;
    if (max(dot(point.normal, to_light), dot(point.smooth, to_light)) <= 0 ||
        !find_shadow(shading, slot, shadow))
        return 1;
    light_record *lamp = shading.view.scene->lights + slot;
    camera_record camera = load_camera(shading.view.camera);
    float3x3 axes = float3x3(shadow.axes[0], shadow.axes[1], shadow.axes[2]);
    float3 way =
        mul(axes, point.position - from_eye(camera, lamp->position_high, lamp->position_low));
    float texel = shadow.texel * (shadow.faces > 1 ? largest_magnitude(way) : way.z);
    float lod_error =
        (pixel_size_at(camera, point.position) + texel) * shading.lighting->shadows.lod_pixels;
    // A lamp often lights both sides of a corner, and neither should shade the other.
    float3 lift = lift_for(point.smooth, to_light, texel, lod_error) + to_light * texel;
    float3 lifted = way + mul(axes, lift);
    uint face = shadow.faces > 1 ? face_towards(lifted) : 0;
    if (face >= shadow.faces)
        return 1;

    float3 place = in_face(face, way), normal = in_face(face, mul(axes, point.face));
    float distance = max(place.z, 1e-20);
    shadow_map map = { false, shading.lighting->lamps.shadow_texels + shadow.first_texel,
                       shadow.size, face, false };
    receiver own = { map, in_map(shadow, place),
                     normal.xy / min(dot(normal, place) / distance, -0.01),
                     shadow.depth.y * shadow.texel / distance };
    return own.lit_share(in_map(shadow, in_face(face, lifted)), STEEPEST);
}
