// Finds the translucent surfaces of each pixel of a tile, nearest first. A work group narrows the
// picture's items down to the runs and then the primitives that reach the tile. A pixel keeps only
// a few, and the tile goes round again for those behind them, so no list can overflow.
import lib.blending;
import lib.clipping;
import lib.cut;
import lib.cutouts;
import lib.lane_set;
import lib.lines;
import lib.projection;
import lib.records;
import lib.rectangles;
import lib.setup;
import lib.vote;

static const uint MOST_LAYERS = 8;
static const float LEAST_ALPHA = 0.5 / 255;
static const float AS_SHADED = -1;

struct layer {
    float depth;
    uint entry, primitive;
    float alpha; // or AS_SHADED

    // Ties go as in the compute rasterizer's keys.
    bool is_before(layer other)
    {
        if (depth != other.depth)
            return depth > other.depth;
        return slot_of(entry) != slot_of(other.entry) ? slot_of(entry) > slot_of(other.entry)
                                                      : primitive > other.primitive;
    }
}

groupshared setup shapes[BLEND_GROUP];
groupshared layer kept_layers[MOST_LAYERS][BLEND_GROUP];

// One thread's part in a tile. If the layers are to own pixels, only the nearest is kept.
struct layer_search<let HAS_LINES : bool, let OWNS : bool> {
    scene_view view;
    uint thread;
    int2 pixel;
    fragment solid;     // what the pixel shows so far
    float stored_depth; // of that, as culling has seen it
    layer last;         // of the round before
    uint count;
    bool is_wanted; // another round

    viewport port()
    {
        camera_record camera = load_camera(view.camera);
        return { camera, view.options, int2(0), int2(camera.size) - 1 };
    }

    __init(scene_view seen_from, uint index, uint2 place, fragment seen, bool is_inside)
    {
        view = seen_from;
        thread = index;
        pixel = int2(place);
        solid = seen;
        stored_depth = seen.depth;
        last = { 2, 0, 0, 0 };
        count = 0;
        is_wanted = is_inside;
        if (!USES_COMPUTE && seen.depth != 0 && !is_cap(seen.seen.y))
            solid.depth = own_depth_of(seen);
    }

    // The hardware rounds in its own way, and a surface must still tie with its copy.
    float own_depth_of(fragment face)
    {
        instance_record instance = load_instance(view.scene->instances, slot_of(face.seen.x));
        setup shape;
        if (is_lines_or_points(pipeline_of(instance.mesh_and_pipeline)) ||
            !set_up<false>(view.scene, port(), instance, level_of(face.seen.x), face.seen.y,
                           SIDES_BOTH, shape))
            return face.depth;
        float depth = shape.depth_at(pixel);
        return depth != 0 ? depth : face.depth;
    }

    layer kept(uint index)
    {
        return kept_layers[index][thread];
    }

    bool may_show(layer own, uint kind)
    {
        if (own.depth == 0 || !last.is_before(own) ||
            (solid.depth != 0 && slot_of(own.entry) == slot_of(solid.seen.x) &&
             own.primitive == solid.seen.y))
            return false;
        if (HAS_LINES && is_lines_or_points(pipeline_of(kind)))
            return shows_over(view, { uint2(own.entry, own.primitive), own.depth }, solid,
                              float2(pixel) + 0.5);
        return own.depth >= solid.depth;
    }

    // What is solid in parts takes all of its alpha from the finest mip, as those parts do. From
    // a coarser one, they would be counted again in the pixels between them.
    bool find_alpha(inout layer own, uint kind)
    {
        float own_cutoff = material_of_entry(view.scene, own.entry)->alpha_cutoff;
        bool blends = (kind & INSTANCE_BLENDS) != 0, has_solids = pipeline_of(kind) < BIN_PIPELINES;
        float cutoff = !blends ? own_cutoff : has_solids || OWNS ? LEAST_ALPHA : 0, alpha;
        if (!cutout_of(view, own.entry, own.primitive, cutoff).is_solid(pixel, alpha))
            return false;
        own.alpha = !blends ? 1 : has_solids ? alpha : AS_SHADED;
        return !has_solids || alpha < own_cutoff || own.depth > solid.depth; // else it lost a tie
    }

    // Returns whether one was left out.
    [mutating]
    bool keep(layer own)
    {
        const uint room = OWNS ? 1 : MOST_LAYERS;
        bool is_full = count == room;
        uint place = count;
        for (; place > 0 && own.is_before(kept(within(place - 1, room))); place--)
            if (place < room)
                kept_layers[place][thread] = kept(within(place - 1, room));
        if (place < room)
            kept_layers[place][thread] = own;
        count = min(count + 1, room);
        return is_full;
    }

    [mutating]
    void search_run(uint entry, uint first, uint primitives, bool looks)
    {
        instance_record instance = load_instance(view.scene->instances, slot_of(entry));
        setup shape = {};
        bool reaches = false;
        GroupMemoryBarrierWithGroupSync(); // the run before may still be read
        if (first + thread < primitives &&
            is_in_cut(context_of(view), instance, level_of(entry), first + thread))
            reaches = set_up<HAS_LINES>(view.scene, port(), instance, level_of(entry),
                                        first + thread, sides_of(view.options, instance), shape) &&
                      shape.may_cover(corner(), TILE_SIZE);
        if (reaches)
            shapes[thread] = shape;

        // Each pixel finds its own first, so that neighbours look into different ones at once.
        lane_set hits = lane_set(uint2(0));
        for (lane_set near = vote(thread, reaches); !near.is_empty();) {
            uint i = near.take();
            if (looks && shapes[i].sample(pixel) != 0)
                hits.add(i);
        }
        while (!hits.is_empty()) {
            uint i = hits.take();
            layer own = { shapes[i].depth_at(pixel), entry, first + i, 1 };
            if (may_show(own, instance.mesh_and_pipeline) &&
                find_alpha(own, instance.mesh_and_pipeline) && keep(own))
                is_wanted = true;
        }
    }

    int2 corner()
    {
        return pixel & ~int(TILE_SIZE - 1);
    }

    [mutating]
    void search_item(blended_item item, blended_run *runs, bool looks)
    {
        scene_root *scene = view.scene;
        mesh_record *mesh =
            scene->meshes + mesh_of(scene->instances[slot_of(item.entry)].mesh_and_pipeline);
        uint primitives = primitive_count(mesh, level_in(scene, mesh, level_of(item.entry)));
        uint run_count = (primitives + BLEND_GROUP - 1) / BLEND_GROUP;
        looks = looks && !(item.nearest < stored_depth); // else another mode may have culled it
        for (uint first = 0; first < run_count; first += BLEND_GROUP) {
            bool is_near = first + thread < run_count;
            if (is_near && item.first_run != NO_ROW)
                is_near = meets_block(runs[item.first_run + first + thread].rectangle, corner(),
                                      TILE_SIZE);
            for (lane_set near = vote(thread, is_near); !near.is_empty();)
                search_run(item.entry, (first + near.take()) * BLEND_GROUP, primitives, looks);
        }
    }

    // One round, which all threads go together. It looks at the items from `first` up to `end`.
    [mutating]
    void search(blended_item *items, uint first, uint end, blended_run *runs)
    {
        bool looks = is_wanted;
        if (count > 0)
            last = kept(count - 1);
        count = 0;
        is_wanted = false;
        for (; first < end; first += BLEND_GROUP) {
            bool is_near =
                first + thread < end &&
                meets_block(items[within(first + thread, end)].rectangle, corner(), TILE_SIZE);
            for (lane_set near = vote(thread, is_near); !near.is_empty();)
                search_item(items[within(first + near.take(), end)], runs, looks);
        }
    }
}
