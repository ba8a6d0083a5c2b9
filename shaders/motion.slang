// How far each pixel's surface point has come on screen since the view's frame before.
import lib.clipping;
import lib.grid;
import lib.projection;
import lib.records;
import lib.surface;

#include "shared/motion.h"

[[vk::push_constant]]
motion_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depth;
[[vk::binding(4)]]
[format("rg32f")]
RWTexture2D<float2> motion;

// A point now and then, each relative to that frame's eye. Both take the same steps, so what has
// not moved has exactly no motion.
struct track {
    float3 now, then;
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
        return { point, point + from_eye(earlier, camera.eye_high, camera.eye_low) };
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
        if (is_same && index < args.vertices && mesh->changed <= args.frame)
            old_corners[i] = args.positions[index];
    }
    float2 weights = keep_inside(
        fetch_primitive(view, instance, seen.x, seen.y).meet(ray_through(camera, pixel)));
    return { transform(instance, mix_corners(corners, weights),
                       relative_position(instance, camera)),
             transform(was, mix_corners(old_corners, weights), relative_position(was, earlier)) };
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
