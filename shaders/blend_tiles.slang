// Blends in compute. A work group takes a tile, and goes through the picture's blended instances in
// their order, narrowing down to the runs and then the primitives that reach it. So no pixel needs
// a list, and none can overflow.
import lib.cutouts;
import lib.grid;
import lib.lane_set;
import lib.lighting;
import lib.lines;
import lib.portable;
import lib.projection;
import lib.records;
import lib.rectangles;
import lib.setup;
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
[[vk::binding(6)]]
[format("rg32ui")]
RWTexture2D<uint2> stored_visibility; // for solid glass, these two in place of the others
[[vk::binding(7)]]
[format("r32f")]
RWTexture2D<float> stored_depths;

groupshared setup shapes[SPAN_GROUP];

// What is done with each primitive that covers a pixel.
static const uint BLEND_TRIANGLES = 0, BLEND_ANY = 1, FIND_NEAREST = 2;

// One thread's part in a tile.
struct painter<let KIND : uint> {
    shade_args shading;
    grid_pixel at;
    uint thread;
    uint2 corner;
    bool is_inside;
    float depth;

    // What is laid over the pixel so far, premultiplied.
    float4 color;
    float unlit;

    uint2 nearest; // the surface that has `depth`, or ENTRY_NOTHING

    bool shows(uint entry, uint primitive, bool is_line, float own)
    {
        if (own == 0 || !is_inside)
            return false;
        if (KIND == BLEND_ANY && is_line)
            return shows_over(shading.view, { uint2(entry, primitive), own },
                              { visibility[at.texel], depth }, float2(at.pixel) + 0.5);
        return own >= depth;
    }

    [mutating]
    void keep_nearest(uint entry, uint primitive, float own)
    {
        if (own >= depth && is_solid_glass(shading.view, entry, primitive, float2(at.pixel))) {
            depth = own;
            nearest = uint2(entry, primitive);
        }
    }

    [mutating]
    void paint(uint entry, uint primitive)
    {
        if (is_clipped(shading.view, entry, primitive, float2(at.pixel)))
            return;
        surface point = surface_at(shading.view, entry, primitive, float2(at.pixel) + 0.5);
        light_sample own = light_of(shading, point);
        float alpha = saturate(point.color.a);
        color = float4(own.color, 1) * alpha + color * (1 - alpha);
        unlit = (own.is_unlit ? alpha : 0) + unlit * (1 - alpha);
    }

    [mutating]
    void paint_run(uint entry, uint first, uint primitives, uint sides)
    {
        scene_root *scene = shading.view.scene;
        instance_record instance = load_instance(scene->instances, slot_of(entry));
        viewport port = { load_camera(shading.view.camera), shading.view.options, int2(0),
                          int2(args.pictures.grid.size) - 1 };
        setup shape = {};
        bool reaches = false;
        GroupMemoryBarrierWithGroupSync(); // the run before may still be read
        if (first + thread < primitives)
            reaches = set_up<KIND != BLEND_TRIANGLES>(scene, port, instance, level_of(entry),
                                                      first + thread, sides, shape) &&
                      shape.may_cover(int2(corner), TILE_SIZE);
        if (reaches)
            shapes[thread] = shape;

        // Each pixel finds its own first, so that neighbours shade different ones at once.
        bool is_line = is_lines_or_points(pipeline_of(instance.mesh_and_pipeline));
        lane_set hits = lane_set(uint2(0));
        for (lane_set near = vote(thread, reaches); !near.is_empty();) {
            uint i = near.take();
            if (shows(entry, first + i, is_line, shapes[i].sample(int2(at.pixel))))
                hits.add(i);
        }
        while (!hits.is_empty()) {
            uint i = hits.take();
            if (KIND == FIND_NEAREST)
                keep_nearest(entry, first + i, shapes[i].sample(int2(at.pixel)));
            else
                paint(entry, first + i);
        }
    }

    // A double-sided instance is drawn twice, so that its far side lies under its near side.
    [mutating]
    void paint_instance(blended_item item)
    {
        scene_root *scene = shading.view.scene;
        instance_record instance = load_instance(scene->instances, slot_of(item.entry));
        mesh_record *mesh = scene->meshes + mesh_of(instance.mesh_and_pipeline);
        uint primitives =
            primitive_count(mesh, scene->levels + (mesh->first_level + level_of(item.entry)));
        uint runs = (primitives + SPAN_GROUP - 1) / SPAN_GROUP,
             sides = sides_of(shading.view.options, instance), turns = 1;
        if (sides == SIDES_BOTH && mesh->corners == 3) {
            sides = is_mirrored(normalized_basis(instance)) ? SIDES_FRONT : SIDES_MIRRORED;
            turns = 2;
        }
        for (uint turn = 0; turn < turns; turn++) {
            for (uint first = 0; first < runs; first += SPAN_GROUP) {
                bool is_near = first + thread < runs;
                if (is_near && item.first_rectangle != NO_ROW)
                    is_near = meets_block(args.rectangles[item.first_rectangle + first + thread],
                                          corner, TILE_SIZE);
                for (lane_set near = vote(thread, is_near); !near.is_empty();)
                    paint_run(item.entry, (first + near.take()) * SPAN_GROUP, primitives,
                              sides ^ turn);
            }
        }
    }
}

void blend_tile<let KIND : uint>(uint tile, uint2 place, uint thread)
{
    static_assert(TILE_SIZE * TILE_SIZE == SPAN_GROUP, "a thread has a pixel and a primitive");
    grid_pixel at = grid_pixel(args.pictures.grid, tile, place);
    uint count = args.counts[at.picture];
    if (count == 0)
        return;
    bool is_inside = all(at.pixel < args.pictures.grid.size);
    painter<KIND> own = { shading_of(args.pictures, at.picture),
                          at,
                          thread,
                          at.pixel - place,
                          is_inside,
                          0,
                          float4(0),
                          0,
                          uint2(ENTRY_NOTHING) };
    if (is_inside)
        own.depth = KIND == FIND_NEAREST ? stored_depths[at.texel] : depths[at.texel];
    blended_item *items = args.items + at.picture * own.shading.view.scene->blended_room;
    for (uint first = 0; first < count; first += SPAN_GROUP) {
        bool is_near =
            first + thread < count &&
            meets_block(items[within(first + thread, count)].rectangle, own.corner, TILE_SIZE);
        for (lane_set near = vote(thread, is_near); !near.is_empty();)
            own.paint_instance(items[within(first + near.take(), count)]);
    }
    if (KIND == FIND_NEAREST && own.nearest.x != ENTRY_NOTHING) {
        stored_visibility[at.texel] = own.nearest;
        stored_depths[at.texel] = own.depth;
    }
    if (KIND != FIND_NEAREST && own.color.a > 0) {
        light[at.texel] = own.color + light[at.texel] * (1 - own.color.a);
        unlit_share[at.texel] = own.unlit + unlit_share[at.texel] * (1 - own.color.a);
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void blend_triangles(uint3 work_group: SV_GroupID, uint3 place: SV_GroupThreadID,
                     uint thread: SV_GroupIndex)
{
    for (uint tile = work_group.x; tile < tile_count(args.pictures.grid); tile += work_groups())
        blend_tile<BLEND_TRIANGLES>(tile, place.xy, thread);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void blend_any(uint3 work_group: SV_GroupID, uint3 place: SV_GroupThreadID,
               uint thread: SV_GroupIndex)
{
    for (uint tile = work_group.x; tile < tile_count(args.pictures.grid); tile += work_groups())
        blend_tile<BLEND_ANY>(tile, place.xy, thread);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void find_nearest(uint3 work_group: SV_GroupID, uint3 place: SV_GroupThreadID,
                  uint thread: SV_GroupIndex)
{
    round_to_nearest();
    for (uint tile = work_group.x; tile < tile_count(args.pictures.grid); tile += work_groups())
        blend_tile<FIND_NEAREST>(tile, place.xy, thread);
}
