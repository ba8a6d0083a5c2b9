// Adds a frame's samples to a view's history, and makes its colours and light of that.
import lib.half_pairs;
import lib.hashes;
import lib.notes;
import lib.projection;
import lib.records;
import lib.srgb;
import lib.textures;
import lib.tones;

#include "shared/temporal.h"

[[vk::push_constant]]
temporal_args args;
[[vk::binding(0)]]
Texture2D<uint4> tracks;
[[vk::binding(1)]]
Texture2D<float4> sampled_light;
[[vk::binding(2)]]
Texture2D<float4> earlier_colors;
[[vk::binding(3)]]
Texture2D<float4> earlier_light; // with the history's weight in place of alpha
[[vk::binding(4)]]
[format("r8")]
RWTexture2D<float> unlit_share;
[[vk::binding(5)]]
[format("rgba32ui")]
RWTexture2D<uint4> earlier_notes;
[[vk::binding(6)]]
[format("rgba16f")]
RWTexture2D<float4> later_colors;
[[vk::binding(7)]]
[format("rgba16f")]
RWTexture2D<float4> later_light;
[[vk::binding(8)]]
[format("rgba32ui")]
RWTexture2D<uint4> later_notes;
[[vk::binding(9)]]
[format("rgba8")]
RWTexture2D<float4> colors;
[[vk::binding(10)]]
[format("rgba16f")]
RWTexture2D<float4> light;

// A pixel whose samples repeat is doubted for a moment, then takes the plain mean of two rounds of
// them, and then stays as it is.
static const uint DOUBTED = 2, SETTLED = DOUBTED + 2 * TEMPORAL_PHASES;

// In samples: how much a history may weigh at rest and in motion, which blurs it a little in each
// frame, and when the mean starts.
static const float RESTING_WEIGHT = 14, MOVING_WEIGHT = 7, STARTING_WEIGHT = 3;

static const uint MOST_MISSES = 12;
static const float MOST_PARALLAX = 0.25; // pixels a frame
static const float BRIGHTEST = 65504;

// Tone-mapped colour and light, which are averaged alike and have one alpha.
struct shade {
    float4 color;
    float3 light;
}

struct weighted_mean {
    shade sum = { float4(0), float3(0) };
    float weight = 0;

    [mutating]
    void add(shade own, float share)
    {
        sum = { sum.color + own.color * share, sum.light + own.light * share };
        weight += share;
    }

    // Equal values stay exactly as they are.
    shade added_to(shade start, float start_weight)
    {
        float each = 1 / max(start_weight + weight, 1e-6);
        return { start.color + (sum.color - start.color * weight) * each,
                 start.light + (sum.light - start.light * weight) * each };
    }
}

struct bounds {
    shade low, high;

    [mutating]
    void include(shade own)
    {
        low = { min(low.color, own.color), min(low.light, own.light) };
        high = { max(high.color, own.color), max(high.light, own.light) };
    }

    shade confine(shade own)
    {
        return { clamp(own.color, low.color, high.color), clamp(own.light, low.light, high.light) };
    }
}

struct track {
    float2 motion;
    float distance, earlier_distance;
    uint owner;
    bool is_new, is_thin;

    __init(uint4 words)
    {
        motion = unpack_half_pair(words.x);
        distance = asfloat(words.y);
        earlier_distance = asfloat(words.z);
        owner = words.w & OWNER_MASK;
        is_new = (words.w & TRACK_IS_NEW) != 0;
        is_thin = (words.w & TRACK_IS_THIN) != 0;
    }
}

// A square a unit wide, whose edges fade over `blur` either way. Such squares tile evenly.
float share_at(float2 way, float blur)
{
    float2 shares = saturate((0.5 + blur - abs(way)) / (2 * blur));
    return shares.x * shares.y;
}

// The nine samples around a pixel.
struct surroundings {
    weighted_mean inside =
        weighted_mean();                   // those in the pixel, which at a lower scale may be none
    weighted_mean guess = weighted_mean(); // for a pixel without a history
    bounds range;
    uint4 nearest, furthest; // tracks
    float3 nearest_color;
    uint owners[9];
    bool repeat = true;

    __init(uint2 pixel)
    {
        const float SHARP = 0.5 / TEMPORAL_PHASES;
        float2 spacing = float2(args.size) / args.samples;
        float2 center = (pixel + 0.5) / spacing - args.offset;
        float gap = max(spacing.x, spacing.y) - 1;
        [ForceUnroll]
        for (int i = 0; i < 9; i++) { // from the middle on, so that it wins ties
            int2 place = int2(floor(center)) + (int2(i % 3, i / 3) + 1) % 3 - 1;
            int2 texel = clamp(place, 0, int2(args.samples) - 1);
            uint4 words = tracks[texel];
            float4 lit = sampled_light[texel];
            shade own = { shown_color(lit, unlit_share[texel], args.maps_tones != 0), lit.rgb };
            float2 way = place + 0.5 - center;
            inside.add(own, share_at(way * spacing, max(gap / 4, SHARP)));
            guess.add(own, share_at(way, clamp(gap, SHARP, 0.5)));
            if (i == 0)
                range = { own, own };
            range.include(own);
            if (i == 0 || asfloat(words.y) < asfloat(nearest.y)) {
                nearest = words;
                nearest_color = own.color.rgb;
            }
            if (i == 0 || asfloat(words.y) > asfloat(furthest.y))
                furthest = words;
            owners[i] = words.w & OWNER_MASK;
            repeat = repeat && (words.w & TRACK_REPEATS) != 0;
        }
    }

    bool lack(uint owner)
    {
        bool lacks = true;
        [ForceUnroll]
        for (int i = 0; i < 9; i++)
            lacks = lacks && owners[i] != owner;
        return lacks;
    }
}

// A cubic filter, by five bilinear taps: its corners weigh next to nothing. It overshoots more than
// Catmull-Rom's, to make up for what clamping takes off, unless samples are too few to damp that.
float4 filtered(Texture2D<float4> image, float2 place)
{
    float lobe = -0.5 - 0.2 * saturate(2.0 * args.samples.y / args.size.y - 1);
    float2 first = floor(place - 0.5) + 0.5, t = place - first, scale = 1.0 / args.size;
    float2 before = lobe * t * (1 - t) * (1 - t), after = lobe * t * t * (1 - t);
    float2 middle = 1 - before - after;
    float2 between = first + (t * t * (3 - 2 * t) - before) / middle;
    float3 taps[5] = { float3(between, middle.x * middle.y),
                       float3(first.x - 1, between.y, before.x * middle.y),
                       float3(first.x + 2, between.y, after.x * middle.y),
                       float3(between.x, first.y - 1, middle.x * before.y),
                       float3(between.x, first.y + 2, middle.x * after.y) };
    float4 sum = 0;
    float weight = 0;
    [ForceUnroll]
    for (int i = 0; i < 5; i++) {
        sum += image.SampleLevel(samplers[args.sampler], taps[i].xy * scale, 0) * taps[i].z;
        weight += taps[i].z;
    }
    return sum / weight;
}

// The same of two owners, and one look-up where they are one.
struct likenesses {
    likeness near, far;

    __init(uint near_owner, uint far_owner)
    {
        near = far = likeness_of(args.scene, args.slots, near_owner);
        if (far_owner != near_owner)
            far = likeness_of(args.scene, args.slots, far_owner);
    }

    uint looks(uint2 pixel)
    {
        return digest(hashed(hashed(1, near.look), far.look), pixel, DIGEST_BITS);
    }
    uint near_pose(uint2 pixel)
    {
        return digest(near.pose, pixel, DIGEST_BITS);
    }
    uint far_pose(uint2 pixel)
    {
        return digest(far.pose, pixel, SPARE_BITS);
    }
}

// What a pixel's history would be, if it has come by this motion.
struct origin {
    float2 motion, place;
    note old;
    likenesses owners; // of that note, as they are now
    bool exists;       // and shows instances that still look the same

    __init(uint2 pixel, float2 way, note own, likenesses own_owners)
    {
        motion = way;
        place = pixel + 0.5 + motion;
        if (IS_PANORAMA)
            place.x -= floor(place.x / args.size.x) * args.size.x;
        exists = args.has_history != 0 && all(place >= 0) && all(place < args.size);
        old = own;
        if (exists)
            old = note(earlier_notes[uint2(place)]);
        owners = own_owners;
        if (old.near != own.near || old.far != own.far)
            owners = likenesses(old.near, old.far);
        exists = exists && !owners.near.is_gone && !owners.far.is_gone &&
                 owners.looks(uint2(place)) == old.looks;
    }

    bool near_has_moved()
    {
        return owners.near_pose(uint2(place)) != old.near_pose;
    }
    bool far_has_moved()
    {
        return owners.far_pose(uint2(place)) != old.far_pose;
    }

    // The motion of the note's nearest, which must not have moved in the world.
    float2 parallax()
    {
        camera_record camera = load_camera(args.camera), earlier = load_camera(args.earlier_camera);
        ray sight = ray_through(earlier, place);
        float3 then = sight.origin + sight.direction * old.distance;
        return pixels_between(camera, then + from_eye(camera, earlier.eye_high, earlier.eye_low),
                              earlier, then);
    }
}

// MISSED: it shows something that is still there, but so thin that no sample has met it.
enum verdict { HOLDS, MISSED, STALE }

verdict judge(surroundings around, origin from)
{
    note old = from.old;
    track near = track(around.nearest), far = track(around.furthest);
    float3 ahead = args.camera->forward * near.distance;
    float slack = (far.earlier_distance - near.earlier_distance) / 2 +
                  2 * pixel_size_at(load_camera(args.camera), ahead) + 1e-4 * abs(near.distance);
    bool is_covered = old.distance > far.earlier_distance + slack;
    if (!from.exists || near.is_new || is_covered || (around.lack(old.far) && from.far_has_moved()))
        return verdict.STALE;
    bool was_in_front = old.distance < near.earlier_distance - slack;
    if (old.near == 0 || !(was_in_front || around.lack(old.near)))
        return verdict.HOLDS;
    if (from.near_has_moved())
        return verdict.STALE;
    if (old.patience > 0 && old.distance < near.earlier_distance)
        return verdict.MISSED;
    return length(from.parallax() - from.motion) <= MOST_PARALLAX ? verdict.HOLDS : verdict.STALE;
}

// An image may round down instead, which would darken a history a little in each frame.
float4 nearest_halves(float4 values)
{
    return asfloat(asuint(values) + 0x1000 & ~0x1FFF);
}

void store(uint2 pixel, shade own, float weight)
{
    own = { nearest_halves(saturate(own.color)),
            nearest_halves(float4(clamp(own.light, 0, BRIGHTEST), 0)).rgb };
    later_colors[pixel] = own.color;
    later_light[pixel] = float4(own.light, weight);
    colors[pixel] = float4(encode_srgb(own.color.rgb), own.color.a);
    light[pixel] = float4(own.light, own.color.a);
}

void reconstruct_pixel(uint2 pixel)
{
    surroundings around = surroundings(pixel);
    track near = track(around.nearest);
    note own = note(uint4(near.owner, around.furthest.w & OWNER_MASK, 0, 0));
    own.distance = near.distance;
    own.color = around.nearest_color;
    own.patience = near.is_thin ? MOST_MISSES : 0;
    likenesses owners = likenesses(own.near, own.far);

    origin from = origin(pixel, near.motion, own, owners);
    verdict found = judge(around, from);
    if (found == verdict.MISSED) { // then it is that which the pixel follows
        note thin = from.old;
        own.near = thin.near;
        own.distance = thin.distance;
        own.color = thin.color;
        own.patience = thin.patience - 1;
        owners.near = from.owners.near;
        around.range.include( { float4(thin.color, 1), thin.color });
        from = origin(pixel, from.parallax(), own, owners);
        if (!from.exists)
            found = verdict.STALE;
    }
    bool is_still = all(from.motion == 0);
    if (from.exists && !near.is_new && is_still && around.repeat)
        own.calm = min(from.old.calm, SETTLED) + 1;
    own.looks = owners.looks(pixel);
    own.near_pose = owners.near_pose(pixel);
    own.far_pose = owners.far_pose(pixel);
    later_notes[pixel] = own.packed();

    float scale = float(args.samples.y) / args.size.y;
    shade guess = around.guess.added_to(around.range.low, 0);
    if (found == verdict.STALE && own.calm <= DOUBTED) {
        store(pixel, guess, scale * scale);
        return;
    }
    float4 color = is_still ? earlier_colors[pixel] : filtered(earlier_colors, from.place);
    float4 lit = is_still ? earlier_light[pixel] : filtered(earlier_light, from.place);
    shade history = { color, lit.rgb };
    float weight = max(lit.a, scale * scale);
    if (own.calm <= DOUBTED) {
        history = around.range.confine(history);
        float most = lerp(RESTING_WEIGHT, MOVING_WEIGHT, saturate(length(from.motion) * 16));
        weight = min(weight, most * scale);
        // Or only some pixels would change in each frame, which shows as a pattern of dots.
        around.inside.add(guess, (1 - scale) / 2);
    } else if (own.calm == DOUBTED + 1) {
        weight = min(weight, STARTING_WEIGHT * scale);
    }
    if (own.calm > SETTLED)
        store(pixel, history, weight);
    else
        store(pixel, around.inside.added_to(history, weight), weight + around.inside.weight);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void reconstruct(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 tiles = tiles_of(args.size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (all(pixel < args.size))
            reconstruct_pixel(pixel);
    }
}
