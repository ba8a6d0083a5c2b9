// Shades each pixel once, from the finished visibility buffer. view/outputs.c gives the bindings of
// the outputs.
import lib.grid;
import lib.lighting;
import lib.occlusion;
import lib.records;
import lib.surface;

[[vk::push_constant]]
pictures_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depth;
[[vk::binding(4)]]
[format("r8")]
RWTexture2D<float> unlit_share;
[[vk::binding(5)]]
[format("rgba16f")]
RWTexture2D<float4> light;
[[vk::binding(6)]]
[format("r32ui")]
RWTexture2D<uint> ids;

void shade_pixel(grid_pixel at)
{
    shade_args shading = shading_of(args, at.picture);
    uint2 seen = visibility[at.texel];
    float2 center = float2(at.pixel) + 0.5;
    light_sample own;
    float alpha = 1;
    uint id = 0;
    if (depth[at.texel] != 0) { // which it is not where a surface lies exactly in the far plane
        surface point = surface_seen(shading.view, seen, center);
        point.occlusion = ambient_visibility(shading, at, point);
        own = light_of(shading, point);
        id = shading.view.scene->details[slot_of(seen.x)].id;
    } else if (shading.lighting->has_plain_background != 0) {
        own = { saturate(shading.lighting->background.rgb), true };
        alpha = shading.lighting->background.a;
    } else {
        own = sky_at(shading, center);
    }
    light[at.texel] = float4(own.color, alpha);
    unlit_share[at.texel] = own.is_unlit ? alpha : 0;
    ids[at.texel] = id;
}

// Each tile has a work group of its own. In a loop over tiles, RADV keeps the values of every
// branch alive from one round to the next, which doubles the registers that this takes.
[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void shade_pixels(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    uint tile = work_group.y * work_groups() + work_group.x;
    grid_pixel at = grid_pixel(args.grid, tile, thread.xy);
    if (tile < tile_count(args.grid) && all(at.pixel < args.grid.size))
        shade_pixel(at);
}
