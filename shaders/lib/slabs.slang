// Which columns, rows and slices of a picture a point or a sphere lies in. See shared/lamps.h.
import lib.projection;
import lib.records;

uint2 column_and_row(uint3 slabs, float2 clip)
{
    float2 counts = float2(slabs.xy);
    return uint2(clamp((clip * 0.5 + 0.5) * counts, 0, counts - 1));
}

// Slices go on for ever, and those that are a multiple of their number apart share a mask. So they
// need no bounds. One round spans 8 octaves of distance, or 4 heights of a parallel picture.
int slice_at(camera_record camera, uint3 slabs, float distance)
{
    float rounds = camera.depth.z != 0 ? log2(max(distance, 1e-30)) / 8
                                       : distance / (4 * camera.pixel * camera.size.y);
    return int(floor(clamp(rounds * slabs.z, -1e9, 1e9)));
}

uint3 slabs_of_point(camera_record camera, uint3 slabs, float3 position)
{
    float4 clip = to_clip(camera, position, 1);
    return uint3(column_and_row(slabs, clip.xy / max(clip.w, 1e-30)),
                 slice_at(camera, slabs, dot(camera.forward, position)) & (slabs.z - 1));
}

// Returns false if it is more than `margin` pixels out of the picture. Slices may wrap round.
bool slabs_of_sphere(camera_record camera, uint3 slabs, float3 center, float radius, float margin,
                     out uint3 first, out uint3 count)
{
    float4 clip = to_clip(camera, center, 1);
    float2 reach = radius * float2(length(camera.x_row), length(camera.y_row));
    float2 low = clip.xy - reach, high = clip.xy + reach;
    float nearest = max(clip.w - radius * camera.depth.z, 1e-30),
          furthest = clip.w + radius * camera.depth.z;
    low /= select(low < 0, nearest, furthest);
    high /= select(high > 0, nearest, furthest);

    float distance = dot(camera.forward, center);
    int slice = slice_at(camera, slabs, distance - radius);
    first = uint3(column_and_row(slabs, low), slice & (slabs.z - 1));
    count = uint3(column_and_row(slabs, high) - first.xy,
                  min(slice_at(camera, slabs, distance + radius) - slice, slabs.z - 1)) +
            1;
    float2 edge = 1 + 2 * margin / camera.size;
    return furthest > 0 && all(low <= edge) && all(high >= -edge);
}
