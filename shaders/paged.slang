// Draws hierarchies with the hardware: an instance for each listed cluster, or else every triangle
// of whole meshes, of which those outside the cut collapse.
import lib.cut;
import lib.masks;
import lib.portable;
import lib.projection;
import lib.records;
import lib.vertices;

[[vk::push_constant]]
paged_raster_args args;

struct paged_vertex {
    uint entry, triangle;
    cut own;
    bool is_drawn;
    uint index;

    __init(uint number, uint instance)
    {
        round_to_nearest();
        scene_root *scene = args.view.scene;
        bool is_listed = args.is_listed != 0;
        listed_cluster cluster = args.listed[is_listed ? args.draw->first + instance : 0];
        entry = is_listed ? cluster.entry : entry_to_draw(args.source, is_listed ? 0 : instance);
        triangle = (is_listed ? cluster.first_triangle : 0) + number / 3;
        own = cut(context_of(args.view), load_instance(scene->instances, slot_of(entry)),
                  level_of(entry));
        is_drawn = is_listed || own.holds(triangle);
        index = indices_of<true>(scene, own.mesh, level_of(entry), 3,
                                 is_drawn ? triangle : 0)[is_drawn ? number % 3 : 0];
    }

    float3 position()
    {
        return own.scene->positions[index];
    }

    float4 projected()
    {
        return project_vertex(load_camera(args.view.camera), own.instance, position());
    }
}

[shader("vertex")]
float4 place_caster_vertex(uint number: SV_VulkanVertexID, uint instance: SV_VulkanInstanceID)
    : SV_Position
{
    return paged_vertex(number, instance).projected();
}

struct varyings {
    float4 position : SV_Position;
    nointerpolation uint2 seen : SEEN;
}

[shader("vertex")]
varyings place_vertex(uint number: SV_VulkanVertexID, uint instance: SV_VulkanInstanceID)
{
    paged_vertex v = paged_vertex(number, instance);
    return { v.projected(), uint2(v.entry, v.triangle) };
}

[shader("fragment")]
uint2 write_visibility(varyings input) : SV_Target
{
    return input.seen;
}

// The rest are for masks, for clip planes and for software rasterizers. They cull faces themselves:
// see limited_clusters.slang.

struct guarded_varyings {
    mask_varyings mask;
    nointerpolation uint2 triangle_and_sides : TRIANGLE;
}

[shader("vertex")]
guarded_varyings place_guarded_vertex(uint number: SV_VulkanVertexID,
                                      uint instance: SV_VulkanInstanceID)
{
    paged_vertex v = paged_vertex(number, instance);
    scene_root *scene = args.view.scene;
    uint triangle = v.is_drawn ? v.triangle : 0;
    cluster_record *cluster = scene->clusters + v.own.row_of(triangle);
    vertex own = vertex(scene->attributes, v.own.mesh,
                        first_attribute_of(scene, v.own.mesh, v.entry, triangle), v.index);
    return { place_masked(args.view, v.entry, v.own.instance, v.position(), own, cluster->center,
                          cluster->extent),
             uint2(triangle, sides_of(args.view.options, v.own.instance)) };
}

void guard(guarded_varyings input, bool counter_clockwise)
{
    if (!is_solid(args.view, input.mask, input.triangle_and_sides.x) ||
        input.triangle_and_sides.y == (counter_clockwise ? SIDES_MIRRORED : SIDES_FRONT))
        discard;
}

[shader("fragment")]
uint2 write_guarded_visibility(guarded_varyings input, bool counter_clockwise: SV_IsFrontFace)
    : SV_Target
{
    guard(input, counter_clockwise);
    return uint2(input.mask.entry_and_texture.x, input.triangle_and_sides.x);
}

[shader("fragment")]
void guard_caster(guarded_varyings input, bool counter_clockwise: SV_IsFrontFace)
{
    guard(input, counter_clockwise);
}
