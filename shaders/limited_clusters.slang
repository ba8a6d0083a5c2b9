// Clustered meshes on a software rasterizer, whole or generated. As in raster.slang, but what
// strays out of its cluster's bounds is dropped too.
//
// Faces are culled here. llvmpipe goes by snapped vertices, but also by the true ones if a nearby
// triangle of the draw is clipped, so leaving out one triangle could bring back another.
import lib.clusters;
import lib.cutouts;
import lib.footprint;
import lib.generated;
import lib.projection;
import lib.records;

[[vk::push_constant]]
raster_args args;

[shader("vertex")]
generated_varyings place_whole_vertex([[vk::location(0)]] float3 position,
                                      uint instance: SV_VulkanInstanceID)
{
    uint entry = entry_to_draw(args.source, instance);
    instance_record record = load_instance(args.view.scene->instances, slot_of(entry));
    return { project_vertex(load_camera(args.view.camera), record, position), entry };
}

[shader("vertex")]
generated_varyings place_generated_vertex(uint index: SV_VulkanVertexID)
{
    return place_generated(args, index);
}

uint2 keep_within_cluster(generated_varyings input, uint triangle, bool counter_clockwise)
{
    uint entry = input.entry;
    camera_record camera = load_camera(args.view.camera);
    instance_record instance = load_instance(args.view.scene->instances, slot_of(entry));
    mesh_record *mesh = args.view.scene->meshes + mesh_of(instance.mesh_and_pipeline);
    scene_root *scene = args.view.scene;
    level_record level = scene->levels[mesh->first_level + level_of(entry)];
    cluster_record cluster = load_cluster(
        scene, mesh, level.first_cluster + cluster_of_triangle(scene, level, triangle));
    uint sides = sides_of(args.view.options, instance);
    if (sides == (counter_clockwise ? SIDES_MIRRORED : SIDES_FRONT) ||
        !(input.position.z <= depth_limit(camera, instance, cluster.center, cluster.extent)) ||
        is_clipped(args.view, entry, triangle, input.position.xy))
        discard;
    return uint2(entry, triangle);
}

[shader("fragment")]
uint2 write_whole_visibility(generated_varyings input, uint triangle: SV_PrimitiveID,
                             bool counter_clockwise: SV_IsFrontFace)
    : SV_Target
{
    return keep_within_cluster(input, triangle, counter_clockwise);
}

[shader("fragment")]
uint2 write_generated_visibility(generated_varyings input, uint triangle: SV_PrimitiveID,
                                 bool counter_clockwise: SV_IsFrontFace)
    : SV_Target
{
    return keep_within_cluster(input, args.generated->origins[triangle], counter_clockwise);
}
