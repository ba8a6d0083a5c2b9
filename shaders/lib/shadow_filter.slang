// How much light gets past the casters in a shadow map, whether it is the sun's or a lamp's.
import lib.grid;
import lib.records;

[[vk::binding(3)]]
Texture2DArray<float> shadow_maps; // bound only if the hardware has drawn the sun's

struct shadow_map {
    bool is_image; // else it is in `texels`
    float *texels;
    uint size, layer;
    bool is_pair; // more casters are in the next layer

    float depth_at(uint own_layer, int2 texel)
    {
        if (is_image)
            return shadow_maps.Load(int4(texel, own_layer, 0));
        return texels[index_of(size, own_layer, uint2(texel))];
    }

    float caster_at(int2 texel)
    {
        float caster = depth_at(layer, texel);
        if (is_pair)
            caster = max(caster, depth_at(layer + 1, texel));
        return caster;
    }
}

// The share of each of four texels in a box whose middle is `part` past that of the second.
float4 box_weights(float part, float width)
{
    float4 starts = float4(-1.5, -0.5, 0.5, 1.5) - part;
    return max(min(starts + 1, width / 2) - max(starts, -width / 2), 0) / width;
}

// Of the 4x4 texels that have a bit in `blocked`.
float covered_share(uint blocked, float2 part, float width)
{
    float4 across = box_weights(part.x, width), down = box_weights(part.y, width);
    float share = 0;
    [ForceUnroll]
    for (uint y = 0; y < 4; y++)
        share += down[y] * dot(across, float4(blocked >> (4 * y + uint4(0, 1, 2, 3)) & 1));
    return share;
}

// A surface in a map. Depths are measured from its plane, in texels.
struct receiver {
    shadow_map map;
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
            gaps[i] = gap(texel, map.caster_at(texel));
        }
        float2 rise = float2(gaps[1], gaps[2]) - gaps[0];
        float2 strays = float2(gaps[3], gaps[4]) - gaps[0] - (rise.x + rise.y) - (width - 2) * rise;
        float steepness = length(rise),
              own = gaps[0] - dot(rise * float2(outwards), offset_to(inner));
        return all(abs(strays) < FLATNESS * steepness) && steepness > 1 + length(slope) / 2 &&
               own > -SNAPPING * steepness && own < REACH * steepness;
    }

    // A filter reaches round the line where a caster meets its receiver, and would let light into
    // a closed room. So there the caster's plane alone decides. It has to be wider where light is
    // seen to reach the receiver, or every ledge would pass for one. `blocked` has a bit for each
    // of the filter's texels.
    bool is_behind_contact(int2 first, uint blocked)
    {
        const float SAME_PLANE = 0.05;
        bool is_seen = false;
        for (uint lit = ~blocked & 0xFFFF; lit != 0 && !is_seen; lit &= lit - 1) {
            int2 texel = first + int2(firstbitlow(lit) % 4, firstbitlow(lit) / 4);
            float own = gap(texel, map.caster_at(texel));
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

    // Each texel is compared with the plane through `lifted`, which gains at most `steepest` texels
    // of depth a texel. The filter is a box, which widens as the casters get further away: so a
    // thin leg's shadow starts dark at its foot, and a long edge shows no steps.
    float lit_share(float3 lifted, float steepest)
    {
        const float NARROWEST = 1.4, WIDEST = 3, WIDEST_FROM = 160; // texels
        float2 rise = clamp(slope, -steepest, steepest) * depth_per_texel;
        float2 first = floor(lifted.xy - 1.5), part = lifted.xy - 1.5 - first;
        if (!all(first >= 2 && first + 6 <= map.size))
            return 1;
        uint blocked = 0;
        float2 gaps = 0; // their weighted sum, and that of the weights
        for (int y = 0; y < 4; y++) {
            [ForceUnroll]
            for (int x = 0; x < 4; x++) {
                int2 texel = int2(first) + int2(x, y);
                // A hollow's sides rise above the plane of its floor, so the plane may only help.
                float depth = lifted.z + max(dot(rise, float2(texel) + 0.5 - lifted.xy), 0);
                float ahead = map.caster_at(texel) - max(depth, 0);
                float2 weights =
                    select(int2(x, y) == 0, 1 - part, select(int2(x, y) == 3, part, 1.0));
                gaps += ahead > 0 ? float2(ahead, 1) * (weights.x * weights.y) : 0;
                blocked |= ahead > 0 ? 1 << (4 * y + x) : 0;
            }
        }
        if (gaps.y == 0)
            return 1;
        if (blocked == 0xFFFF || is_behind_contact(int2(first), blocked))
            return 0;
        float far = saturate(gaps.x / (gaps.y * depth_per_texel * WIDEST_FROM));
        return saturate(1 - covered_share(blocked, part, lerp(NARROWEST, WIDEST, far)));
    }
}

// Takes a point clear of its own surface, whose caster may be of another level of detail.
float3 lift_for(float3 normal, float3 to_light, float texel, float lod_error)
{
    return normal * (texel * 0.8 + lod_error) + to_light * (texel * 0.5);
}
