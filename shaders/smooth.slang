// Smooths jagged edges in the finished colours, so depth and IDs stay one exact sample a pixel.
// It follows each stair step to its ends, and blends by where along it the pixel lies, in the
// manner of Lottes's FXAA.
import lib.grid;
import lib.records;
import lib.srgb;

[[vk::push_constant]]
smooth_args args;
[[vk::binding(0)]]
Texture2D<float4> jagged;
[[vk::binding(4)]]
[format("rgba8")]
RWTexture2D<float4> colors;

static const int LONGEST_STEP = 16; // pixels each way
static const float LEAST_CONTRAST = 0.03, LEAST_RELATIVE_CONTRAST = 0.1;
static const float SPECK_SOFTENING = 0.4; // the most that a lone pixel gives way

// One of the grid.
struct picture {
    int2 origin;

    float4 color_at(int2 pixel)
    {
        return jagged[origin + clamp(pixel, 0, int2(args.grid.size) - 1)];
    }

    float brightness(int2 pixel)
    {
        return dot(color_at(pixel).rgb, float3(0.3, 0.55, 0.15));
    }

    // Walks along an edge until the pixels on its two sides stop averaging `level`. Gives how far
    // that is, and how their average then differs.
    float2 walk(int2 pixel, int2 along, int2 across, float level, float tolerance)
    {
        for (int step = 1; step <= LONGEST_STEP; step++) {
            int2 at = pixel + along * step;
            float change = (brightness(at) + brightness(at + across)) / 2 - level;
            if (abs(change) >= tolerance)
                return float2(step - 0.5, change);
        }
        return float2(LONGEST_STEP, 0);
    }

    float4 smooth_pixel(int2 pixel)
    {
        float own = brightness(pixel);
        float2 rows = float2(brightness(pixel - int2(0, 1)), brightness(pixel + int2(0, 1)));
        float2 columns = float2(brightness(pixel - int2(1, 0)), brightness(pixel + int2(1, 0)));
        float most = max(own, max(max(rows.x, rows.y), max(columns.x, columns.y)));
        float range = most - min(own, min(min(rows.x, rows.y), min(columns.x, columns.y)));
        if (range < max(LEAST_CONTRAST, most * LEAST_RELATIVE_CONTRAST))
            return color_at(pixel);

        float2 top = float2(brightness(pixel + int2(-1, -1)), brightness(pixel + int2(1, -1)));
        float2 bottom = float2(brightness(pixel + int2(-1, 1)), brightness(pixel + int2(1, 1)));
        float2 down = abs(top + bottom - 2 * columns);
        float2 sideways = abs(float2(top.x + top.y, bottom.x + bottom.y) - 2 * rows);
        bool lies_flat = 2 * abs(rows.x + rows.y - 2 * own) + down.x + down.y >=
                         2 * abs(columns.x + columns.y - 2 * own) + sideways.x + sideways.y;

        float2 sides = lies_flat ? rows : columns;
        bool is_first = abs(sides.x - own) >= abs(sides.y - own);
        float other = is_first ? sides.x : sides.y;
        int2 along = lies_flat ? int2(1, 0) : int2(0, 1);
        int2 across = along.yx * (is_first ? -1 : 1);
        float level = (own + other) / 2, tolerance = abs(own - other) / 4;
        float2 back = walk(pixel, -along, across, level, tolerance);
        float2 ahead = walk(pixel, along, across, level, tolerance);

        // The true edge cuts into this pixel only near an end at which the other side takes over.
        float2 end = back.x < ahead.x ? back : ahead;
        float share = end.y * (other - own) > 0 ? 0.5 - end.x / (back.x + ahead.x) : 0;
        float apart = abs((rows.x + rows.y + columns.x + columns.y) / 4 - own) / range;
        share = max(share, SPECK_SOFTENING * smoothstep(0.25, 1, apart));

        float4 a = color_at(pixel), b = color_at(pixel + across);
        return float4(encode_srgb(lerp(decode_srgb(a.rgb), decode_srgb(b.rgb), share)),
                      lerp(a.a, b.a, share));
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void smooth_edges(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    for (uint tile = work_group.x; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread.xy);
        if (all(at.pixel < args.grid.size))
            colors[at.texel] = picture(int2(at.texel - at.pixel)).smooth_pixel(int2(at.pixel));
    }
}
