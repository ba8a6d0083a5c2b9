// How far each pixel's surface point has come on screen since the view's frame before.
import lib.clipping;
import lib.grid;
import lib.half_pairs;
import lib.hashes;
import lib.projection;
import lib.records;
import lib.surface;

#include "shared/motion.h"
#include "shared/temporal.h"

[[vk::push_constant]]
motion_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depth;
[[vk::binding(2)]]
Texture2D<float4> light;
[[vk::binding(3)]]
Texture2D<float> unlit_share;
[[vk::binding(4)]]
[format("rg32f")]
RWTexture2D<float2> motion;
[[vk::binding(5)]]
[format("rgba32ui")]
RWTexture2D<uint4> tracks;
[[vk::binding(6)]]
[format("rgba32ui")]
RWTexture2D<uint4> light_hashes; // a byte for each phase

static const float SKY_DISTANCE = 1e30;

// A point now and then, each relative to that frame's eye. Both take the same steps, so what has
// not moved has exactly no motion.
struct track {
    float3 now, then;
    bool is_new;
}

float3 mix_corners(float3 corners[3], float2 weights)
{
    return corners[0] + (corners[1] - corners[0]) * weights.x +
           (corners[2] - corners[0]) * weights.y;
}

track track_of(scene_view view, camera_record camera, camera_record earlier, uint2 seen,
               float2 pixel)
{
    scene_root *scene = view.scene;
    if (is_cap(seen.y)) {
        float3 point = cap_at(view, seen.x, seen.y, pixel).position;
        return { point, point + from_eye(earlier, camera.eye_high, camera.eye_low), false };
    }
    uint slot = slot_of(seen.x), kept = min(slot, max(args.slots, 1) - 1);
    instance_record instance = load_instance(scene->instances, slot);
    instance_record was = load_instance(args.instances, kept);
    bool is_same = slot < args.slots && pipeline_of(was.mesh_and_pipeline) != PIPELINE_NONE &&
                   birth_of(args.details[kept].material_and_birth) ==
                       birth_of(scene->details[slot].material_and_birth);
    if (!is_same)
        was = instance;

    mesh_record *mesh = scene->meshes + mesh_of(instance.mesh_and_pipeline);
    uint3 indices = mesh->first_vertex + corners_of(scene, mesh, seen.x, seen.y);
    float3 corners[3], old_corners[3];
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        uint index = indices[i] - args.first_vertex;
        old_corners[i] = corners[i] = scene->positions[indices[i]];
        if (is_same && index < args.vertices && mesh->changed <= args.frame &&
            mesh->has_hierarchy == 0)
            old_corners[i] = args.positions[index];
    }
    float2 weights = keep_inside(
        fetch_primitive(view, instance, seen.x, seen.y).meet(ray_through(camera, pixel)));
    return {
        transform(instance, mix_corners(corners, weights), relative_position(instance, camera)),
        transform(was, mix_corners(old_corners, weights), relative_position(was, earlier)), !is_same
    };
}

float2 motion_at(grid_pixel at)
{
    if (args.has_earlier == 0 || depth[at.texel] == 0)
        return 0;
    scene_view view = shading_of(args.pictures, at.picture).view;
    camera_record camera = load_camera(view.camera);
    camera_record earlier =
        load_camera(camera_at(args.earlier_camera, args.pictures.camera_stride, at.picture));
    track point = track_of(view, camera, earlier, visibility[at.texel], float2(at.pixel) + 0.5);
    return finite_or_zero(pixels_between(camera, point.now, earlier, point.then));
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void write_motion(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    picture_grid grid = args.pictures.grid;
    for (uint tile = work_group.x; tile < tile_count(grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(grid, tile, thread.xy);
        if (all(at.pixel < grid.size))
            motion[at.texel] = motion_at(at);
    }
}

// Whether the sample has the light that it had when it was last in this place.
bool repeats(uint2 pixel)
{
    uint phase = args.age % TEMPORAL_PHASES, shift = phase % 4 * 8;
    uint hash = hashed(hashed(hashed(0, phase), pixel.x | pixel.y << 16), light[pixel]);
    hash = hashed(hash, asuint(unlit_share[pixel])) >> 24;
    uint4 known = args.age > 0 ? light_hashes[pixel] : 0;
    bool4 is_own = uint4(0, 1, 2, 3) == phase / 4;
    light_hashes[pixel] = select(is_own, known & ~(255 << shift) | hash << shift, known);
    return args.age >= TEMPORAL_PHASES && any(select(is_own, known >> shift & 255, 256) == hash);
}

// Whether it stands out in front of the samples on both sides of it.
bool is_thin(camera_record camera, uint2 pixel)
{
    const float MARGIN = 8; // pixels' widths
    uint2 before = max(pixel, 1) - 1, after = min(pixel + 1, args.pictures.grid.size - 1);
    float across = max(depth[uint2(before.x, pixel.y)], depth[uint2(after.x, pixel.y)]);
    float down = max(depth[uint2(pixel.x, before.y)], depth[uint2(pixel.x, after.y)]);
    return depth[pixel] > depth_ahead(camera, min(across, down), MARGIN);
}

// The grid is the sampler's, and the cameras are the view's own, so jitter is in no motion.
uint4 track_at(uint2 pixel)
{
    scene_view view = args.pictures.first.view;
    camera_record camera = load_camera(view.camera), earlier = load_camera(args.earlier_camera);
    float2 place = (pixel + 0.5 + args.offset) * camera.size / args.pictures.grid.size;
    float2 way, distances = SKY_DISTANCE;
    uint owner = 0;
    if (depth[pixel] != 0) {
        track point = track_of(view, camera, earlier, visibility[pixel], place);
        way = pixels_between(camera, point.now, earlier, point.then);
        distances = float2(distance_to(camera, point.now), distance_to(earlier, point.then));
        owner = slot_of(visibility[pixel].x) + 1 | (point.is_new ? TRACK_IS_NEW : 0) |
                (is_thin(camera, pixel) ? TRACK_IS_THIN : 0);
    } else { // parallel rays see a sky that does not move
        float3 sight = ray_through(camera, place).direction;
        way = pixels_between(camera, sight, earlier, sight) * camera.depth.z;
    }
    return uint4(pack_half_pair(clamp(finite_or_zero(way), -32768, 32768)), asuint(distances),
                 owner | (repeats(pixel) ? TRACK_REPEATS : 0));
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void write_tracks(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 size = args.pictures.grid.size, tiles = tiles_of(size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (all(pixel < size))
            tracks[pixel] = track_at(pixel);
    }
}
