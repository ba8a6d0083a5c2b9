// How much of the sun reaches a surface.
import lib.grid;
import lib.projection;
import lib.records;
import lib.surface;

[[vk::binding(3)]]
Texture2DArray<float> shadow_maps; // bound only if the hardware has drawn any

static const float STEEPEST = 4; // the most depth that a receiver's plane gains a texel, in texels

float map_depth(lighting_record *lighting, uint layer, int2 texel)
{
    uint size = uint(lighting->shadows.shadow_size);
    if (USES_COMPUTE)
        return lighting->shadows.shadow_texels[index_of(size, layer, uint2(texel))];
    return shadow_maps.Load(int4(texel, layer, 0));
}

float caster_at(lighting_record *lighting, uint cascade, int2 texel)
{
    uint layer = lighting->shadows.cascades[cascade].layer;
    float caster = map_depth(lighting, layer, texel);
    if (lighting->shadows.maps_per_cascade > 1)
        caster = max(caster, map_depth(lighting, layer + 1, texel));
    return caster;
}

// A surface in a cascade's maps. Depths are measured from its plane, in texels.
struct receiver {
    lighting_record *lighting;
    uint cascade;
    float3 at;
    float2 slope;
    float depth_per_texel;

    float2 offset_to(int2 texel)
    {
        return float2(texel) + 0.5 - at.xy;
    }

    float gap(int2 texel, float caster)
    {
        return (caster - at.z) / depth_per_texel - dot(slope, offset_to(texel));
    }

    // Whether the texels from `inner` outwards, `width` of them, show a plane that meets the
    // receiver's close by, at a real corner, and has the receiver behind it.
    bool is_behind_plane(int2 inner, int2 outwards, int width)
    {
        const float REACH = 3, SNAPPING = 0.03, FLATNESS = 0.03;
        const int2 steps[] = { int2(0, 0), int2(1, 0), int2(0, 1), int2(width - 1, 1),
                               int2(1, width - 1) };
        float gaps[5];
        [ForceUnroll]
        for (int i = 0; i < 5; i++) {
            int2 texel = inner + steps[i] * outwards;
            gaps[i] = gap(texel, caster_at(lighting, cascade, texel));
        }
        float2 rise = float2(gaps[1], gaps[2]) - gaps[0];
        float2 strays = float2(gaps[3], gaps[4]) - gaps[0] - (rise.x + rise.y) - (width - 2) * rise;
        float steepness = length(rise),
              own = gaps[0] - dot(rise * float2(outwards), offset_to(inner));
        return all(abs(strays) < FLATNESS * steepness) && steepness > 1 + length(slope) / 2 &&
               own > -SNAPPING * steepness && own < REACH * steepness;
    }

    // A filter reaches round the line where a caster meets its receiver, and would let the sun into
    // a closed room. So there the caster's plane alone decides. It has to be wider where the sun is
    // seen to reach the receiver, or every ledge would pass for one. `blocked` has a bit for each
    // of the filter's texels.
    bool is_behind_contact(int2 first, uint blocked)
    {
        const float SAME_PLANE = 0.05;
        bool is_seen = false;
        for (uint lit = ~blocked & 0xFFFF; lit != 0 && !is_seen; lit &= lit - 1) {
            int2 texel = first + int2(firstbitlow(lit) % 4, firstbitlow(lit) / 4);
            float own = gap(texel, caster_at(lighting, cascade, texel));
            is_seen = own < SAME_PLANE && own > -2;
        }
        for (int i = 0; i < 4; i++) {
            int2 side = int2(i & 1, i >> 1);
            if ((blocked >> (12 * side.y + 3 * side.x) & 1) != 0 &&
                is_behind_plane(first + 1 + side, 2 * side - 1, is_seen ? 4 : 2))
                return true;
        }
        return false;
    }
}

// A box three texels wide, each compared with the depth of the receiver's plane at that texel.
float filter_cascade(lighting_record *lighting, uint index, surface point, float lod_error)
{
    cascade_record cascade = lighting->shadows.cascades[index];
    float3x3 axes = float3x3(cascade.rows[0].xyz, cascade.rows[1].xyz, cascade.rows[2].xyz);
    float3 origin = float3(cascade.rows[0].w, cascade.rows[1].w, cascade.rows[2].w);
    float2 lean = mul(axes, point.face).xy * cascade.texel;
    receiver own = { lighting, index, mul(axes, point.position) + origin,
                     -lean / max(dot(point.face, lighting->environment.to_sun), 0.01),
                     dot(axes[2], lighting->environment.to_sun) * cascade.texel };
    // Lifted clear of its own surface, whose caster may be of another level of detail.
    float3 at = own.at + mul(axes, point.smooth * (cascade.texel * 0.8 + lod_error) +
                                       lighting->environment.to_sun * (cascade.texel * 0.5));
    float2 slope = clamp(own.slope, -STEEPEST, STEEPEST) * own.depth_per_texel;

    float2 first = floor(at.xy - 1.5), part = at.xy - 1.5 - first;
    if (any(first < 2) || any(first + 6 > lighting->shadows.shadow_size))
        return 1;
    float light = 0;
    uint blocked = 0;
    for (int y = 0; y < 4; y++) {
        [ForceUnroll]
        for (int x = 0; x < 4; x++) {
            int2 texel = int2(first) + int2(x, y);
            // A hollow's sides rise above the plane of its floor, so the plane may only help.
            float depth = at.z + max(dot(slope, float2(texel) + 0.5 - at.xy), 0);
            float2 weights = select(int2(x, y) == 0, 1 - part, select(int2(x, y) == 3, part, 1.0));
            bool is_reached = caster_at(lighting, index, texel) <= max(depth, 0);
            light += is_reached ? weights.x * weights.y : 0;
            blocked |= is_reached ? 0 : 1 << (4 * y + x);
        }
    }
    if (light > 0 && blocked != 0) {
        if (own.is_behind_contact(int2(first), blocked))
            return 0;
    }
    return light / 9;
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
