// Gives each pixel's depth and visibility to its nearest translucent surface.
import lib.blending;
import lib.grid;
import lib.layer_search;
import lib.lines;
import lib.members;
import lib.portable;
import lib.records;

[[vk::push_constant]]
blend_tiles_args args;

[[vk::binding(1)]]
Texture2D<float> hardware_depths;
[[vk::binding(4)]]
[format("rg32ui")]
RWTexture2D<uint2> visibility;
[[vk::binding(5)]]
[format("r32f")]
RWTexture2D<float> depths; // for the hardware, a stand-in that is copied to it afterwards

void take_tile(uint tile, uint2 place, uint thread)
{
    grid_pixel at = grid_pixel(args.pictures.grid, tile, place);
    scene_view view = shading_of(args.pictures, at.picture).view;
    bool is_inside = all(at.pixel < args.pictures.grid.size);
    fragment seen = { uint2(0), 0 };
    if (is_inside)
        seen.depth = USES_COMPUTE ? depths[at.texel] : hardware_depths[at.texel];
    if (seen.depth != 0)
        seen.seen = visibility[at.texel];

    var layers = layer_search<true, true>(view, thread, at.pixel, seen, is_inside);
    uint count = *blended_count(args.counters, at.picture);
    if (count > 0) // else idle threads would follow an item that is not there
        layers.search(args.items + at.picture * view.scene->blended_room, 0, count, args.runs);
    if (layers.count > 0) {
        layer nearest = layers.kept(0);
        visibility[at.texel] = uint2(nearest.entry, nearest.primitive);
        depths[at.texel] = nearest.depth;
    } else if (is_inside && !USES_COMPUTE) {
        depths[at.texel] = 0;
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void take_nearest(uint3 work_group: SV_GroupID, uint3 place: SV_GroupThreadID,
                  uint thread: SV_GroupIndex)
{
    round_to_nearest();
    for (uint tile = work_group.x; tile < tile_count(args.pictures.grid); tile += work_groups())
        take_tile(tile, place.xy, thread);
}
