// Lays translucent surfaces over the light of the solid ones, nearest first, a tile at a time.
import lib.backdrop;
import lib.blending;
import lib.grid;
import lib.layer_search;
import lib.layers;
import lib.lighting;
import lib.lines;
import lib.members;
import lib.projection;
import lib.records;
import lib.rectangles;
import lib.surface;
import lib.vote;

[[vk::push_constant]]
blend_tiles_args args;

[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depths;
[[vk::binding(4)]]
[format("r8")]
RWTexture2D<float> unlit_share;
[[vk::binding(5)]]
[format("rgba16f")]
RWTexture2D<float4> light;

static const float LARGEST_HALF = 65504;
static const float NEGLIGIBLE = 4e-13; // of the largest half, this share rounds to 0

blended_item *items_of(uint picture)
{
    return args.items + picture * args.pictures.first.view.scene->blended_room;
}

float furthest_depth(uint picture, uint2 corner)
{
    picture_grid grid = args.pictures.grid;
    float furthest = 1;
    for (uint i = 0; i < BLEND_GROUP; i++) {
        uint2 pixel = min(corner + uint2(i % TILE_SIZE, i / TILE_SIZE), grid.size - 1);
        furthest = min(furthest, depths[origin_of(grid, picture) + pixel]);
    }
    return furthest;
}

void list_tile(uint picture, uint tile, uint2 tiles)
{
    uint2 corner = pixel_of_tile(tile, tiles, 0);
    uint count = *blended_count(args.counters, picture);
    blended_tile own = { picture * tiles.x * tiles.y + tile, count, 0 };
    float furthest = -1; // until it is needed
    for (uint i = 0; i < count; i++) {
        blended_item item = items_of(picture)[within(i, count)];
        bool meets = meets_block(item.rectangle, corner, TILE_SIZE);
        if (meets && furthest < 0)
            furthest = furthest_depth(picture, corner);
        meets = meets && !(item.nearest < furthest);
        own.first = meets ? min(own.first, i) : own.first;
        own.end = meets ? i + 1 : own.end;
    }
    if (own.end == 0)
        return;
    uint index;
    InterlockedAdd(args.counters->blended_tiles.count, 1, index);
    InterlockedMax(args.counters->blended_tiles.dispatch.x,
                   min(index + 1, args.pictures.first.view.scene->max_work_groups));
    args.tiles[index] = own;
}

// A thread takes a tile, so that those without glass cost next to nothing.
[shader("compute")]
[numthreads(BLEND_GROUP, 1, 1)]
void list_tiles(uint3 work_group: SV_GroupID, uint thread: SV_GroupIndex)
{
    uint2 tiles = tiles_of(args.pictures.grid.size);
    uint parts = (tiles.x * tiles.y + BLEND_GROUP - 1) / BLEND_GROUP;
    for (uint i = work_group.x; i < parts * args.pictures.grid.count; i += work_groups()) {
        uint tile = i % parts * BLEND_GROUP + thread;
        if (tile < tiles.x * tiles.y)
            list_tile(within(i / parts, args.pictures.grid.count), tile, tiles);
    }
}

// In pixels. It has no thickness to go by, so it is a share of the picture that grows with
// roughness as in the Khronos sample viewer, and vanishes with the ior's difference from that of
// air.
float blur_of(camera_record camera, surface point)
{
    float roughness = point.roughness * saturate(2 * point.ior - 2);
    return (exp2(10 * roughness) - 1) / 1024 * max(camera.size.x, camera.size.y);
}

// To where the ray leaves the volume, in pixels.
float2 shift_of(camera_record camera, surface point)
{
    float3 inside = refract(-point.to_eye, point.normal, 1 / point.ior) * point.thickness;
    return finite_or_zero(pixels_between(camera, point.position, camera, point.position + inside));
}

// A pixel's layers so far, taken as one.
struct layer_stack {
    float3 color = 0; // that they send to the eye
    float unlit = 0;
    float uncovered = 1;
    float3 straight = 1; // what they let through of the pixel's own light,
    float3 bent = 0;     // and of the backdrop's
    float2 shift = 0;
    float blur = 0;
    float depth = 0; // of the nearest that bends

    float3 through()
    {
        return straight + bent;
    }

    [mutating]
    void add(shade_args shading, layer own, float2 pixel)
    {
        surface point = surface_at(shading.view, own.entry, own.primitive, pixel);
        light_sample sent = light_of(shading, point);
        float alpha = saturate(own.alpha == AS_SHADED ? point.color.a : own.alpha);
        color += through() * sent.color * alpha;
        unlit += sent.is_unlit ? strongest(through()) * alpha : 0;
        uncovered *= 1 - alpha;

        float3 passed = 0;
        if (is_lit(LIT_WITH_LOBES))
            passed = saturate(sent.transmitted) * exp(-point.attenuation * point.thickness) * alpha;
        bool bends =
            args.has_backdrop != 0 && any(passed > 0) && max(point.roughness, point.thickness) > 0;
        bent = bent * (1 - alpha + passed) + (bends ? straight * passed : 0);
        straight *= 1 - alpha + (bends ? 0 : passed);
        if (!bends)
            return;
        camera_record camera = load_camera(shading.view.camera);
        shift += shift_of(camera, point);
        blur = length(float2(blur, blur_of(camera, point)));
        depth = max(depth, own.depth);
    }

    // One alpha cannot tint a transparent background. So the pixel is made right over white, and no
    // clearer than its reflections allow.
    backdrop_light over(backdrop_light own, backdrop_light aside)
    {
        float3 holes = straight * (1 - own.light.a) + bent * saturate(1 - aside.light.a);
        float clear = min(holes.r, min(holes.g, holes.b));
        float3 sum = color + straight * own.light.rgb + bent * aside.light.rgb + (holes - clear);
        float alpha = max(1 - clear, min(strongest(sum), 1 - uncovered * (1 - own.light.a)));
        return { float4(min(sum, LARGEST_HALF), alpha),
                 unlit + strongest(straight * own.unlit + bent * aside.unlit + (holes - clear)) };
    }
}

void blend_tile<let HAS_LINES : bool>(blended_tile tile, uint2 place, uint thread)
{
    static_assert(TILE_SIZE * TILE_SIZE == BLEND_GROUP, "a thread has a pixel and a primitive");
    grid_pixel at = grid_pixel(args.pictures.grid, tile.tile, place);
    shade_args shading = shading_of(args.pictures, at.picture);
    float2 center = float2(at.pixel) + 0.5;
    bool is_inside = all(at.pixel < args.pictures.grid.size);
    fragment solid = { uint2(0), 0 };
    if (is_inside && depths[at.texel] != 0)
        solid = { visibility[at.texel], depths[at.texel] };

    var layers = layer_search<HAS_LINES, false>(shading.view, thread, at.pixel, solid, is_inside);
    layer_stack stack = layer_stack();
    // llvmpipe's idle threads may keep the picture of the tile before. See within().
    uint end = min(tile.end, *blended_count(args.counters, at.picture));
    do {
        layers.search(items_of(at.picture), tile.first, end, args.runs);
        for (uint i = 0; i < layers.count; i++)
            stack.add(shading, layers.kept(within(i, MOST_LAYERS)), center);
        layers.is_wanted = layers.is_wanted && strongest(stack.through()) > NEGLIGIBLE;
    } while (!vote(thread, layers.is_wanted).is_empty());
    if (stack.uncovered == 1)
        return;

    backdrop_light own = { light[at.texel], unlit_share[at.texel] }, aside = own;
    if (is_lit(LIT_WITH_LOBES) && any(stack.bent > 0))
        aside = look_behind(args.backdrop, load_camera(shading.view.camera), at.picture,
                            center + stack.shift, stack.blur, stack.depth, own);
    own = stack.over(own, aside);
    light[at.texel] = own.light;
    unlit_share[at.texel] = own.unlit;
}

void blend_tiles<let HAS_LINES : bool>(uint work_group, uint2 place, uint thread)
{
    uint count = args.counters->blended_tiles.count;
    for (uint i = work_group; i < count; i += work_groups())
        blend_tile<HAS_LINES>(args.tiles[within(i, count)], place, thread);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void blend_triangles(uint3 work_group: SV_GroupID, uint3 place: SV_GroupThreadID,
                     uint thread: SV_GroupIndex)
{
    blend_tiles<false>(work_group.x, place.xy, thread);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void blend_any(uint3 work_group: SV_GroupID, uint3 place: SV_GroupThreadID,
               uint thread: SV_GroupIndex)
{
    blend_tiles<true>(work_group.x, place.xy, thread);
}
