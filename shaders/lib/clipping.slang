// What clip planes keep of a mesh, and where a ray meets them. All of it is portable.
import lib.portable;
import lib.projection;
import lib.records;

struct placed_vertex {
    float3 relative; // to the eye
    float rounding;  // more than that has had

    __init(camera_record camera, instance_record instance, float3 vertex)
    {
        float3 turned = portable_transform(instance, vertex);
        float3 position = relative_position(instance, camera);
        relative = turned + position;
        rounding = sum_of_magnitudes(abs(turned) + abs(position)) * (1.0 / (1 << 21));
    }

    // It is kept if this is at least 0. A face that lies in the plane is kept whole.
    float clip_height(float4 plane)
    {
        return portable_dot(plane.xyz, relative) + plane.w + rounding;
    }
}

// Where a ray enters the space that all of the planes keep.
struct ray_entry {
    uint plane;
    float depth; // 0 if it does not, between the near and the far plane

    __init(camera_record camera, options_record *options, float2 pixel)
    {
        ray sight = ray_at(camera, portable_pixel_to_clip(camera, pixel));
        float enters = -1e37, leaves = 1e37;
        plane = 0;
        [ForceUnroll]
        for (uint i = 0; i < MAX_PLANES; i++) {
            float4 own = options->planes[i];
            float rise = portable_dot(own.xyz, sight.direction);
            float height = portable_dot(own.xyz, sight.origin) + own.w;
            bool is_parallel = abs(rise) < 1e-30;
            float distance = is_parallel ? (height < 0 ? -1e37 : 1e37) : -height * reciprocal(rise);
            if (is_parallel || rise < 0) {
                leaves = min(leaves, distance);
            } else if (distance > enters) {
                enters = distance;
                plane = i;
            }
        }
        depth = enters <= leaves ? portable_depth_at(camera, enters) : 0;
    }
}

bool is_cap(uint primitive)
{
    return CLIPS && primitive >= CAP_PRIMITIVE;
}

float4 plane_of_cap(options_record *options, uint primitive)
{
    return options->planes[min(primitive - CAP_PRIMITIVE, MAX_PLANES - 1)];
}
