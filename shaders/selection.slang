// Draws a line around what shows of the selected instances.
import lib.grid;
import lib.records;

[[vk::push_constant]]
selection_args args;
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

static const int WIDTH = 2; // pixels

bool is_selected(grid_pixel at, int2 step)
{
    if (any(at.pixel + step >= args.grid.size) || depth[at.texel + step] == 0)
        return false;
    return (side_value(args.scene->flags, slot_of(visibility[at.texel + step].x)) &
            FLAG_SELECTED) != 0;
}

void outline_pixel(grid_pixel at)
{
    if (is_selected(at, 0))
        return;
    bool is_near = false;
    for (int y = -WIDTH; y <= WIDTH; y++)
        for (int x = -WIDTH; x <= WIDTH; x++)
            is_near = is_near || (abs(x) + abs(y) < 2 * WIDTH && is_selected(at, int2(x, y)));
    if (is_near) {
        light[at.texel] = float4(args.color, 1);
        unlit_share[at.texel] = 1;
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void outline_selection(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    for (uint tile = work_group.x; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread.xy);
        if (all(at.pixel < args.grid.size))
            outline_pixel(at);
    }
}
