// Darkens a line of pixels wherever objects meet, or a surface has a crease or a step.
import lib.clipping;
import lib.grid;
import lib.projection;
import lib.records;
import lib.surface;

[[vk::push_constant]]
pictures_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depth;
[[vk::binding(5)]]
[format("rgba16f")]
RWTexture2D<float4> light;

static const float CREASE_COSINE = 0.85; // 32 degrees, so a cylinder of 12 flat sides is smooth
static const float LIGHT_LEFT = 0.1;

bool is_face(scene_root *scene, uint2 seen)
{
    return !is_lines_or_points(pipeline_of(scene->instances[slot_of(seen.x)].mesh_and_pipeline));
}

// The line lies in the pixel that is left of the edge or above it, unless nothing is there.
bool has_edge_towards(scene_view view, grid_pixel at, int2 step)
{
    uint2 pixel = at.pixel + step, texel = at.texel + step;
    if (any(pixel >= args.grid.size))
        return false;
    if (depth[texel] == 0 || any(step < 0))
        return depth[texel] == 0;
    uint2 own = visibility[at.texel], other = visibility[texel];
    own.x &= ~ENTRY_POST; // a panorama's faces may draw one triangle in different phases
    other.x &= ~ENTRY_POST;
    if (all(own == other) || !is_face(view.scene, other))
        return false;
    instance_detail *details = view.scene->details;
    if (details[slot_of(own.x)].id != details[slot_of(other.x)].id ||
        is_cap(own.y) != is_cap(other.y))
        return true;
    surface a = surface_seen(view, own, float2(at.pixel) + 0.5);
    surface b = surface_seen(view, other, float2(pixel) + 0.5);
    float3 way = b.position - a.position;
    return dot(a.smooth, b.smooth) < CREASE_COSINE ||
           min(abs(dot(way, a.face)), abs(dot(way, b.face))) >
               pixel_size_at(load_camera(view.camera), a.position);
}

void draw_edge(grid_pixel at)
{
    scene_view view = shading_of(args, at.picture).view;
    if (depth[at.texel] == 0 || !is_face(view.scene, visibility[at.texel]))
        return;
    bool has_edge = false;
    for (int side = 0; side < 4 && !has_edge; side++)
        has_edge = has_edge_towards(
            view, at, (side % 2 == 0 ? int2(1, 0) : int2(0, 1)) * (side < 2 ? 1 : -1));
    if (has_edge)
        light[at.texel] *= float4(LIGHT_LEFT, LIGHT_LEFT, LIGHT_LEFT, 1);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void draw_edges(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    for (uint tile = work_group.x; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread.xy);
        if (all(at.pixel < args.grid.size))
            draw_edge(at);
    }
}
