// Puts what PostRaster drew into the visibility buffer. Where it ties in depth with what MainRaster
// drew, the one that a single pass would have drawn later wins. So the picture does not depend on
// which pass drew an instance, and coplanar faces do not blink as they come into view.
import lib.members;
import lib.records;

[[vk::push_constant]]
merge_args args;
[[vk::binding(1)]]
Texture2D<float> depth;
[[vk::binding(2)]]
Texture2D<float> hzb; // its finest mip is the depth that MainRaster left
[[vk::binding(4)]]
[format("rg32ui")]
RWTexture2D<uint2> visibility;
[[vk::binding(5)]]
[format("rg32ui")]
RWTexture2D<uint2> post_visibility;

uint2 order_of(uint entry)
{
    member m = member(args.context, slot_of(entry));
    return uint2(m.draw_bit(args.context, level_of(entry)),
                 m.own_bit(args.context, level_of(entry)));
}

void merge_pixel(uint2 pixel)
{
    uint2 post = post_visibility[pixel];
    if (post.x == ENTRY_NOTHING)
        return;
    post_visibility[pixel] = ENTRY_NOTHING; // cheaper than clearing all of it in the next frame
    if (depth[pixel] != 0 && depth[pixel] == hzb[pixel]) {
        uint2 main = visibility[pixel], a = order_of(main.x), b = order_of(post.x);
        if (a.x != b.x ? a.x > b.x : a.y != b.y ? a.y > b.y : main.y > post.y)
            return;
    }
    visibility[pixel] = post;
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void merge_post(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    cull_counters *counters = args.counters;
    if ((counters->fates[FATE_POST_VISIBLE] | counters->returning.count |
         counters->pages[PHASE_POST].passed) == 0)
        return;
    uint2 size = uint2(args.context.job->camera.size), tiles = tiles_of(size);
    for (uint tile = work_group.x; tile < tiles.x * tiles.y; tile += work_groups()) {
        uint2 pixel = pixel_of_tile(tile, tiles, thread.xy);
        if (all(pixel < size))
            merge_pixel(pixel);
    }
}
