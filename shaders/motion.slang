// How far each pixel's surface point has come on screen since the view's frame before.
import lib.clipping;
import lib.projection;
import lib.records;
import lib.surface;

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

track track_of(camera_record camera, camera_record earlier, uint2 seen, float2 pixel)
{
    scene_root *scene = args.view.scene;
    if (is_cap(seen.y)) {
        float3 point = cap_at(args.view, seen.x, seen.y, pixel).position;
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
        fetch_primitive(args.view, instance, seen.x, seen.y).meet(ray_through(camera, pixel)));
    return { transform(instance, mix_corners(corners, weights),
                       relative_position(instance, camera)),
             transform(was, mix_corners(old_corners, weights), relative_position(was, earlier)) };
}

float2 motion_at(uint2 pixel)
{
    if (args.frame == 0 || depth[pixel] == 0)
        return 0;
    camera_record camera = load_camera(args.view.camera),
                  earlier = load_camera(args.earlier_camera);
    track point = track_of(camera, earlier, visibility[pixel], float2(pixel) + 0.5);
    return finite_or_zero(pixels_between(camera, point.now, earlier, point.then));
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void write_motion(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint2 size = uint2(args.view.camera->size), tiles = tiles_of(size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (all(pixel < size))
            motion[pixel] = motion_at(pixel);
    }
}
