// Where a box may land on screen, and whether an HZB proves it hidden.
//
// Every test is written so that a NaN answers "may be visible".
import lib.projection;
import lib.records;

// Of the largest magnitudes on the way to clip space: 32 units in the last place, against some 20
// roundings in placing a vertex and its box together.
static const float ROUNDING = 1.0 / (1 << 19);
static const float HUGE = 1e30;

// The most texels a side that an occlusion test reads. The coarsest mip has no more.
static const int FOOTPRINT_TEXELS = 8;

// No less than any intermediate value in transforming a vertex of the mesh.
float reach_of(instance_record instance, float3 center, float3 extent)
{
    float3 columns = abs(instance.rows[0].xyz) + abs(instance.rows[1].xyz);
    return dot(columns + abs(instance.rows[2].xyz), abs(center) + extent);
}

// Relative to the eye.
struct eye_box {
    float3 center;
    float3 axes[3];  // from the centre to a face
    float magnitude; // no less than any value on the way to a point in it

    // The least and the most that a point of it is on the kept side of a clip plane. The allowance
    // is for rounding, and for what clip_height() adds.
    float2 span(float4 plane)
    {
        float radius = abs(dot(plane.xyz, axes[0])) + abs(dot(plane.xyz, axes[1])) +
                       abs(dot(plane.xyz, axes[2])) + 2 * ROUNDING * magnitude;
        return dot(plane.xyz, center) + plane.w + float2(-radius, radius);
    }

    bool is_cut_away(options_record *options)
    {
        if (SHOWS_ALL || options->plane_count == 0)
            return false;
        float least = 0;
        [ForceUnroll]
        for (uint i = 0; i < MAX_PLANES; i++) { // those that are unused keep all
            float most = span(options->planes[i]).y;
            least = most < least ? most : least;
        }
        return least < 0;
    }
}

eye_box box_of_instance(camera_record camera, instance_record instance, float3 center,
                        float3 extent)
{
    float3 position = relative_position(instance, camera);
    return { transform(instance, center, position),
             { basis_axis(instance, 0) * extent.x, basis_axis(instance, 1) * extent.y,
               basis_axis(instance, 2) * extent.z },
             sum_of_magnitudes(position) + reach_of(instance, center, extent) };
}

eye_box box_of_group(camera_record camera, group_record group)
{
    float3 origin = from_eye(camera, group.origin, 0);
    return { origin + group.center,
             { float3(group.extent.x, 0, 0), float3(0, group.extent.y, 0),
               float3(0, 0, group.extent.z) },
             sum_of_magnitudes(abs(origin) + abs(group.center) + group.extent) };
}

struct clip_box {
    float4 center;
    float4 axes[3]; // from the centre to a face
    float4 slack;   // what rounding may add to or take from any point in it

    __init(camera_record camera, eye_box box)
    {
        center = to_clip(camera, box.center, 1);
        axes = { to_clip(camera, box.axes[0], 0), to_clip(camera, box.axes[1], 0),
                 to_clip(camera, box.axes[2], 0) };
        slack = clip_magnitude(camera, box.magnitude) * ROUNDING;
    }

    bool is_finite()
    {
        return slack.x + slack.y + slack.z + slack.w < HUGE;
    }

    // The least and the most that a point of the box is inside a plane.
    float2 span(float4 plane)
    {
        float radius = abs(dot(plane, axes[0])) + abs(dot(plane, axes[1])) +
                       abs(dot(plane, axes[2])) + dot(abs(plane), slack);
        return dot(plane, center) + float2(-radius, radius);
    }

    float4 corner(uint index)
    {
        return center + ((index & 1) != 0 ? axes[0] : -axes[0]) +
               ((index & 2) != 0 ? axes[1] : -axes[1]) + ((index & 4) != 0 ? axes[2] : -axes[2]);
    }
}

// A depth that no true point within a box of an instance exceeds, and that its footprint's depth
// does.
float depth_limit(camera_record camera, instance_record instance, float3 center, float3 extent)
{
    clip_box box = clip_box(camera, box_of_instance(camera, instance, center, extent));
    float least_w = box.span(float4(0, 0, 0, 1)).x;
    float most_z = box.span(float4(0, 0, 1, 0)).y;
    float limit = (most_z - box.slack.z / 2) / (least_w + box.slack.w / 2);
    return least_w > 1 / HUGE && limit < 1 ? limit : 1;
}

enum coverage {
    outside_frustum,
    between_samples,
    bounded,   // within the footprint's pixels, and no nearer than its depth
    unbounded, // reaches behind the eye, or cannot be computed
}

struct footprint {
    coverage kind;
    bool wholly_in_frustum;
    int2 first, last; // pixels
    float nearest;
}

// A line or a point that lies in a face shows even where the face, at the pixel's centre, is nearer
// by up to so many pixels' widths. That covers faces within half a degree of edge-on.
static const float LINE_REACH = 64;

// The least, over the frustum's planes, of clip_box.span().
float2 span_in_frustum(camera_record camera, clip_box box)
{
    float2 w =
        1 + max(2 * camera.snap - 1, 0) / camera.size; // the outer samples are half a pixel in
    float2 sides = min(min(box.span(float4(1, 0, 0, w.x)), box.span(float4(-1, 0, 0, w.x))),
                       min(box.span(float4(0, 1, 0, w.y)), box.span(float4(0, -1, 0, w.y))));
    return min(sides, min(box.span(float4(0, 0, 1, 0)), box.span(float4(0, 0, -1, 1))));
}

footprint footprint_of(camera_record camera, clip_box box)
{
    footprint result = { coverage.unbounded, false, int2(0), int2(camera.size) - 1, 1 };
    if (!box.is_finite())
        return result;
    float2 inside = span_in_frustum(camera, box);
    result.wholly_in_frustum = inside.x > 0;
    if (inside.y < 0) {
        result.kind = coverage.outside_frustum;
        return result;
    }
    float least_w = box.span(float4(0, 0, 0, 1)).x;
    if (!(least_w > 1 / HUGE))
        return result;

    float3 low = HUGE, high = -HUGE;
    [ForceUnroll]
    for (uint i = 0; i < 8; i++) {
        float4 corner = box.corner(i);
        float3 projected = corner.xyz * (1 / corner.w);
        low = min(low, projected);
        high = max(high, projected);
    }
    float3 error = (box.slack.xyz + max(-low, high) * box.slack.w) / least_w;
    if (!(error.x + error.y + error.z < HUGE))
        return result;

    // Samples lie at the centres of pixels.
    float2 first = ceil((low.xy - error.xy + 1) * 0.5 * camera.size - (0.5 + camera.snap));
    float2 last = floor((high.xy + error.xy + 1) * 0.5 * camera.size - (0.5 - camera.snap));
    result.first = int2(clamp(first, 0, camera.size));
    result.last = int2(clamp(last, -1, camera.size - 1));
    result.nearest = high.z + error.z;
    if (any(last < -1) || any(first > camera.size))
        result.kind = coverage.outside_frustum;
    else
        result.kind = any(result.first > result.last) ? coverage.between_samples : coverage.bounded;
    return result;
}

// The finest mip at which the footprint spans few enough texels. A texel of mip m is the pixels
// whose coordinates, shifted right by m, are its own, so odd sizes need no care here.
int mip_for(footprint area, uint mips)
{
    int2 span = area.last - area.first;
    int mip = firstbithigh(uint(max(span.x, span.y) / FOOTPRINT_TEXELS * 2 + 1));
    if (any((area.last >> mip) - (area.first >> mip) >= FOOTPRINT_TEXELS))
        mip++;
    return min(mip, int(mips) - 1);
}

// Whether nothing within the footprint can pass the depth test.
bool is_hidden(footprint area, Texture2D<float> hzb, uint mips)
{
    if (area.kind != coverage.bounded)
        return area.kind != coverage.unbounded;
    int mip = mip_for(area, mips);
    int2 first = area.first >> mip, last = area.last >> mip;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++)
            if (!(area.nearest < hzb.Load(int3(x, y, mip))))
                return false;
    return true;
}

// In a job's own part of the HZB, which starts at a whole texel of every mip.
bool is_hidden(footprint area, Texture2D<float> hzb, job_record *job)
{
    area.first += int2(job->origin);
    area.last += int2(job->origin);
    return is_hidden(area, hzb, job->hzb_mips);
}

// The guess of a job that has no history: what is small on screen is likely to be hidden, and
// unlikely to hide much.
bool is_small(footprint area, uint least)
{
    return area.kind != coverage.unbounded && all(area.last - area.first + 1 < int(least)) &&
           least != 0;
}
