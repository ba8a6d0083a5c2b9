// Fills the pixels of a panorama that look through one face of its cube, each from the nearest
// sample. Depth is found again along the pixel's own ray.
import lib.projection;
import lib.records;
import lib.surface;

[[vk::push_constant]]
gather_args args;
[[vk::binding(0)]]
Texture2D<uint2> face_visibility;
[[vk::binding(1)]]
Texture2D<float> face_depth;
[[vk::binding(2)]]
Texture2D<float4> face_light;
[[vk::binding(3)]]
Texture2D<float> face_unlit_share;
[[vk::binding(4)]]
[format("r8")]
RWTexture2D<float> unlit_share;
[[vk::binding(5)]]
[format("rgba16f")]
RWTexture2D<float4> light;
[[vk::binding(6)]]
[format("r32ui")]
RWTexture2D<uint> ids;
[[vk::binding(7)]]
[format("rg32ui")]
RWTexture2D<uint2> visibility;
[[vk::binding(8)]]
[format("r32f")]
RWTexture2D<float> depth;

// How far past a primitive's edge a ray may meet its plane, in pixels' widths.
static const float MOST_OVERHANG = 8;

// As camera_of_face() numbers them.
uint face_of(float3 own)
{
    float3 size = abs(own);
    uint axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (own[axis] < 0 ? 1 : 0);
}

float depth_of(camera_record camera, uint2 seen, float3 direction, float2 pixel)
{
    surface point = surface_seen(args.view, seen, pixel);
    float distance = dot(point.position, point.face) / dot(direction, point.face);
    float nearby = length(point.position);
    if (!(abs(distance - nearby) <= nearby * min(MOST_OVERHANG * camera.pixel, 0.5)))
        distance = nearby;
    return clamp(camera.depth.y / distance, LEAST_DEPTH, 1);
}

void gather_pixel(uint2 pixel)
{
    camera_record camera = load_camera(args.view.camera), face = load_camera(args.face_camera);
    float2 place = float2(pixel) + 0.5 + args.offset;
    float3 direction = ray_through(camera, place).direction;
    if (face_of(in_panorama(camera, direction)) != args.face)
        return;
    float4 clip = to_clip(face, direction, 0);
    uint2 texel = uint2(clamp((clip.xy / clip.w + 1) * 0.5 * face.size, 0, face.size - 1));
    uint2 seen = face_visibility[texel];
    light[pixel] = face_light[texel];
    unlit_share[pixel] = face_unlit_share[texel];
    visibility[pixel] = seen;
    uint id = 0;
    float own_depth = 0;
    if (face_depth[texel] != 0) {
        id = args.view.scene->details[slot_of(seen.x)].id;
        own_depth = depth_of(camera, seen, direction, place);
    }
    ids[pixel] = id;
    depth[pixel] = own_depth;
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void gather_face(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 size = uint2(args.view.camera->size), tiles = tiles_of(size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (all(pixel < size))
            gather_pixel(pixel);
    }
}
