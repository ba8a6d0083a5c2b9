// The blurred light of the solid surfaces, as it is seen through rough or thick glass.
import lib.blending;
import lib.projection;
import lib.records;

// As in the images: premultiplied light, and the share of it that is unlit.
struct backdrop_light {
    float4 light;
    float unlit;

    [mutating]
    void add(backdrop_light other, float weight)
    {
        light += other.light * weight;
        unlit += other.unlit * weight;
    }
}

// A depth has 30 bits, and loses the lowest six.
backdrop_texel pack_backdrop(backdrop_light own, float depth)
{
    return { uint2(packHalf2x16(own.light.rg), packHalf2x16(own.light.ba)),
             asuint(depth) >> 6 << 8 | uint(own.unlit * 255 + 0.5) };
}

backdrop_light unpack_backdrop(backdrop_texel texel, out float depth)
{
    depth = asfloat(texel.depth_and_unlit >> 8 << 6);
    return { float4(unpackHalf2x16ToFloat(texel.light.x), unpackHalf2x16ToFloat(texel.light.y)),
             float(texel.depth_and_unlit & 255) / 255 };
}

// One level of one picture.
struct backdrop_level {
    backdrop_texel *texels;
    int2 size;

    __init(backdrop_texel *all, uint2 finest, uint picture, uint level)
    {
        texels = all + (picture * backdrop_texels(finest, backdrop_levels(finest)) +
                        backdrop_texels(finest, level));
        size = int2(backdrop_side(finest.x, level), backdrop_side(finest.y, level));
    }

    // Past its edge, the nearest.
    backdrop_texel *at(int2 place)
    {
        int2 own = clamp(place, 0, size - 1);
        return texels + (own.y * size.x + own.x);
    }
}

// Of a texel and its two neighbours: a quadratic B-spline, or a straight line to stay sharp.
float3 tap_weights(float offset, bool is_sharp)
{
    if (is_sharp)
        return float3(max(-offset, 0), 1 - abs(offset), max(offset, 0));
    float before = 0.5 - offset, after = 0.5 + offset;
    return float3(before * before / 2, 0.75 - offset * offset, after * after / 2);
}

// A texel counts the less, the further anything in it lies in front of the glass, and not at all
// from `limit` on. Returns the sum of the weights.
float gather_behind(backdrop_level level, float2 place, bool is_sharp, float glass, float limit,
                    out backdrop_light sum)
{
    int2 middle = int2(floor(place));
    float2 offset = place - float2(middle) - 0.5;
    float3 across = tap_weights(offset.x, is_sharp), down = tap_weights(offset.y, is_sharp);
    float total = 0;
    sum = { float4(0), 0 };
    for (int i = 0; i < 9; i++) {
        float depth;
        backdrop_light own = unpack_backdrop(*level.at(middle + int2(i % 3, i / 3) - 1), depth);
        float behind = depth <= glass ? 1 : depth < limit ? (limit - depth) / (limit - glass) : 0;
        float weight = across[i % 3] * down[i / 3] * behind;
        sum.add(own, weight);
        total += weight;
    }
    return total;
}

// `blur` is in pixels, and `glass` a depth. What a level cannot give without smearing something
// that is in front comes from the next finer, and in the end from `straight`, the pixel's own.
backdrop_light look_behind(backdrop_texel *texels, camera_record camera, uint picture, float2 pixel,
                           float blur, float glass, backdrop_light straight)
{
    const float ENOUGH = 0.125; // of the weights
    uint2 size = uint2(camera.size);
    float wanted = min(log2(1 + blur), backdrop_levels(size) - 1), left = 1;
    pixel = clamp(pixel, 0, camera.size);
    backdrop_light sum = { float4(0), 0 };
    for (int level = int(ceil(wanted)); level >= 0 && left > 0; level--) {
        uint own = within(uint(level), backdrop_levels(size));
        float side = float(1U << own);
        backdrop_light found;
        float weight = gather_behind(backdrop_level(texels, size, picture, own), pixel / side,
                                     own == 0, glass, depth_ahead(camera, glass, side), found);
        float share = left * saturate(weight / ENOUGH) * saturate(wanted - level + 1);
        sum.add(found, share / max(weight, 1e-20));
        left -= share;
    }
    sum.add(straight, left);
    return sum;
}
