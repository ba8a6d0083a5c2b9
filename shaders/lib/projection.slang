// From a mesh to clip space and back. Every mode and pass places a vertex with these functions
// alone, and no other knows what kind of projection a camera has.
import lib.portable;
import lib.records;

static const float LEAST_DEPTH = 1.2e-38; // only some devices keep what is less

static const float PI = 3.14159265;

// As fma(), which a driver may split or reorder differently in each pipeline unless it is so
// marked.
float fused(float a, float b, float c)
{
    return spirv_asm
    {
        % sum : $$float = OpExtInst glsl450 Fma $a $b $c;
        OpDecorate % sum NoContraction;
    result:
        $$float = OpCopyObject % sum
    };
}

float weighted_sum(float3 weights, float3 values, float start)
{
    return fused(weights.x, values.x,
                 fused(weights.y, values.y, fused(weights.z, values.z, start)));
}

float sum_of_magnitudes(float3 v)
{
    return abs(v.x) + abs(v.y) + abs(v.z);
}

float3 position_high(instance_record instance)
{
    return float3(instance.rows[0].w, instance.rows[1].w, instance.rows[2].w);
}

// Large parts are subtracted first, so the result is as precise far from the origin as near it.
float3 from_eye(camera_record camera, float3 high, float3 low)
{
    return (high - camera.eye_high) + (low - camera.eye_low);
}

float3 relative_position(instance_record instance, camera_record camera)
{
    return from_eye(camera, position_high(instance), instance.position_low);
}

float3 transform(instance_record instance, float3 point, float3 translation)
{
    return float3(weighted_sum(instance.rows[0].xyz, point, translation.x),
                  weighted_sum(instance.rows[1].xyz, point, translation.y),
                  weighted_sum(instance.rows[2].xyz, point, translation.z));
}

float3 basis_axis(instance_record instance, int axis)
{
    return float3(instance.rows[0][axis], instance.rows[1][axis], instance.rows[2][axis]);
}

// The axes as rows, at a size at which their products neither overflow nor vanish.
float3x3 normalized_basis(instance_record instance)
{
    float3x3 axes = { basis_axis(instance, 0), basis_axis(instance, 1), basis_axis(instance, 2) };
    float3 most = max(abs(axes[0]), max(abs(axes[1]), abs(axes[2])));
    return axes * unit_scale(largest_magnitude(most));
}

bool is_mirrored(float3x3 axes)
{
    return dot(cross(axes[0], axes[1]), axes[2]) < 0;
}

// `relative` is a point if `w` is 1, and a direction if it is 0.
float4 to_clip(camera_record camera, float3 relative, float w)
{
    float distance = weighted_sum(camera.forward, relative, 0);
    return float4(weighted_sum(camera.x_row, relative, 0), weighted_sum(camera.y_row, relative, 0),
                  fused(camera.depth.x, distance, camera.depth.y * w),
                  fused(camera.depth.z, distance, camera.depth.w * w));
}

// No less than any term on the way to clip space, for a point whose own are within `magnitude`.
float4 clip_magnitude(camera_record camera, float magnitude)
{
    float4 scale = float4(sum_of_magnitudes(camera.x_row), sum_of_magnitudes(camera.y_row),
                          abs(camera.depth.xz));
    return scale * magnitude + float4(0, 0, abs(camera.depth.yw));
}

// Along the view axis, which a panorama does not have.
float distance_to(camera_record camera, float3 relative)
{
    return IS_PANORAMA ? length(relative) : dot(camera.forward, relative);
}

// How large a pixel is at a point.
float pixel_size_at(camera_record camera, float3 relative)
{
    return (camera.depth.z * distance_to(camera, relative) + camera.depth.w) * camera.pixel;
}

// The depth of what is so many pixels' widths nearer.
float depth_ahead(camera_record camera, float depth, float pixels)
{
    return depth + (camera.depth.z * depth - camera.depth.x) * pixels * camera.pixel;
}

// Rises with depth: evenly in the logarithm of distance, or in distance if rays are parallel.
float closeness_of(camera_record camera, float depth)
{
    return camera.depth.z != 0 ? log2(depth - camera.depth.x) : depth;
}

struct ray {
    float3 origin; // from the eye
    float3 direction;
}

// To clip space, at w = 1.
float2 pixel_to_clip(camera_record camera, float2 pixel)
{
    return pixel / camera.size * 2 - 1;
}

float3 off_axis(camera_record camera, float2 clip)
{
    return camera.to_center + camera.x_step * clip.x + camera.y_step * clip.y;
}

ray ray_at(camera_record camera, float2 clip)
{
    if (IS_PANORAMA) {
        float2 angles = clip * float2(PI, PI / 2); // to the right, and down
        float3 level = camera.forward * cos(angles.x) + camera.x_step * sin(angles.x);
        return { float3(0), level * cos(angles.y) + camera.y_step * sin(angles.y) };
    }
    float3 across = off_axis(camera, clip);
    return { across * camera.depth.w, camera.forward + across * camera.depth.z };
}

// Whether any ray may pass from behind a plane, relative to the eye, to the side of its normal.
bool may_enter(camera_record camera, float4 plane)
{
    return camera.depth.z != 0 ? plane.w < 0 : portable_dot(plane.xyz, camera.forward) > 0;
}

ray ray_through(camera_record camera, float2 pixel)
{
    return ray_at(camera, pixel_to_clip(camera, pixel));
}

// A direction along a panorama's axes: right, up and ahead.
float3 in_panorama(camera_record camera, float3 direction)
{
    return float3(dot(camera.x_step, direction), -dot(camera.y_step, direction),
                  dot(camera.forward, direction));
}

// Where a point lands in clip space, at w = 1.
float2 on_screen(camera_record camera, float3 relative)
{
    if (IS_PANORAMA) {
        float3 own = in_panorama(camera, rescaled(relative));
        return float2(atan2(own.x, own.z) / PI, atan2(-own.y, length(own.xz)) / (PI / 2));
    }
    float4 clip = to_clip(camera, relative, 1);
    return clip.xy / clip.w;
}

// From where one camera sees a point to where another of its size sees another, or 0 if that one is
// behind its eye.
float2 pixels_between(camera_record camera, float3 point, camera_record other, float3 other_point)
{
    float2 way = on_screen(other, other_point) - on_screen(camera, point);
    if (IS_PANORAMA) // the shorter way round
        way.x -= 2 * round(way.x / 2);
    return IS_PANORAMA || to_clip(other, other_point, 1).w > 0 ? way * camera.size * 0.5 : 0;
}

// Parallel rays would all see one colour of the sky, so they are spread as by a lens.
float3 sky_direction(camera_record camera, float2 pixel)
{
    float spread = camera.depth.z != 0 ? 1 : 0.5 / length(camera.y_step);
    return normalize(camera.forward + off_axis(camera, pixel_to_clip(camera, pixel)) * spread);
}

float4 project_vertex(camera_record camera, instance_record instance, float3 vertex)
{
    return to_clip(camera, transform(instance, vertex, relative_position(instance, camera)), 1);
}

// The same steps, as the compute rasterizer takes them. See portable.slang.
float3 portable_transform(instance_record instance, float3 point)
{
    return float3(portable_dot(instance.rows[0].xyz, point),
                  portable_dot(instance.rows[1].xyz, point),
                  portable_dot(instance.rows[2].xyz, point));
}

float4 portable_to_clip(camera_record camera, float3 relative)
{
    return float4(portable_dot(camera.x_row, relative), portable_dot(camera.y_row, relative),
                  camera.depth.xz * portable_dot(camera.forward, relative) + camera.depth.yw);
}

// Of what lies so far along the view axis, or 0 if that is not between the near and the far plane.
float portable_depth_at(camera_record camera, float distance)
{
    float2 clip = camera.depth.xz * distance + camera.depth.yw;
    float depth = clip.x * reciprocal(clip.y);
    return clip.y > 1e-30 && depth >= LEAST_DEPTH && depth <= 1 ? depth : 0;
}

// The size of a pixel in clip space, at w = 1.
float2 portable_pixel_size(camera_record camera)
{
    return 2 * float2(reciprocal(camera.size.x), reciprocal(camera.size.y));
}

float2 portable_pixel_to_clip(camera_record camera, float2 pixel)
{
    return (pixel - camera.size * 0.5) * portable_pixel_size(camera);
}

// The three coordinates of clip space that tell its points apart.
float3 independent_part(camera_record camera, float4 clip)
{
    return float3(clip.xy, camera.depth.z != 0 ? clip.w : clip.z);
}

// Depth at (x, y, 1) of clip space, as a dot product, on the plane `normal` . p = `offset` of those
// three. `facing` has the sign of the area that a triangle with that normal has on screen.
float3 depth_plane(camera_record camera, float3 normal, float offset, out float facing)
{
    facing = camera.depth.z != 0 ? offset : normal.z;
    if (camera.depth.z != 0)
        return normal * (camera.depth.y * reciprocal(facing)) + float3(0, 0, camera.depth.x);
    return float3(-normal.xy, offset) * reciprocal(facing);
}

uint entry_to_draw(draw_source source, uint instance_index)
{
    if (source.command != NO_COMMAND)
        instance_index += source.commands[source.command].first_id;
    return source.ids[instance_index];
}
