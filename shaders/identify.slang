// From the compute rasterizer's keys to depth and the visibility buffer.
import lib.cut;
import lib.cutouts;
import lib.grid;
import lib.keys;
import lib.lines;
import lib.members;
import lib.portable;
import lib.ranks;
import lib.records;
import lib.setup;
import lib.spans;

[[vk::push_constant]]
identify_args args;

[[vk::binding(4)]]
[format("rg32ui")]
RWTexture2D<uint2> visibility;
[[vk::binding(5)]]
[format("r32f")]
RWTexture2D<float> depths;

// What the scene asks of the kernel: no search, a search among plain triangles, or anything.
static const uint WHOLE_KEYS = 0, PLAIN = 1, ANY = 2;

// Whether the primitive has drawn this depth here.
bool has_drawn<let KIND : uint>(cull_context context, member m, uint level, uint primitive,
                                int2 pixel, float depth)
{
    setup shape;
    if (!is_in_cut(context, m.instance, level, primitive))
        return false;
    if (!set_up<KIND == ANY>(context.scene, viewport_of(context.job), m.instance, level, primitive,
                             sides_of(&context.job->options, m.instance), shape) ||
        shape.sample(pixel) != depth)
        return false;
    if (KIND != ANY)
        return true;
    return cutout_of(view_of(context), make_entry(m.slot, level), primitive).is_solid(pixel);
}

// The last that has drawn the key's depth, of the primitives that it may name. A hint is the last
// of any instance, and so is that one unless two instances tie.
uint search<let KIND : uint>(cull_context context, member m, uint level, uint primitives,
                             uint64_t key, uint2 *hint, int2 pixel)
{
    uint first = primitive_of_key(context.scene, key, primitives);
    uint last = min(first + (1U << cut_bits(context.scene, primitives)), primitives) - 1;
    uint tried = last;
    if (needs_hints(primitives, context.scene->compute.primitive_bits))
        tried = min(hint->x, last);
    for (; tried > first; tried--)
        if (has_drawn<KIND>(context, m, level, tried, pixel, depth_of_key(key)))
            break;
    return tried;
}

fragment identify<let KIND : uint>(uint2 *keys, uint2 *hints, grid_pixel at)
{
    cull_context context = context_of(args.context, at.picture);
    uint index = index_of(args.grid.size, at.picture, at.pixel);
    uint64_t key = wide(loadAligned<8>(keys + index));
    if (key == 0)
        return { uint2(0), 0 };
    member m = member(context, slot_of_key(context.scene, key));
    uint level = m.level(context), entry = make_entry(m.slot, level);
    uint primitives = primitive_count(m.mesh, level_in(context.scene, m.mesh, level));
    uint primitive = primitive_of_key(context.scene, key, primitives);
    if (KIND != WHOLE_KEYS)
        primitive = search<KIND>(context, m, level, primitives, key, hints + index, int2(at.pixel));
    if (args.marks_post != 0) {
        if (is_set(args.post_bits, m.own_bit(context, level)))
            entry |= ENTRY_POST;
    }
    return { uint2(entry, primitive), depth_of_key(key) };
}

void identify_pixel<let KIND : uint>(grid_pixel at)
{
    fragment shown = identify<KIND>(args.keys.faces, args.keys.face_hints, at);
    if (KIND == ANY && args.has_lines != 0) {
        fragment line = identify<KIND>(args.keys.lines, args.keys.line_hints, at);
        scene_view view = view_of(context_of(args.context, at.picture));
        if (line.depth != 0) {
            if (shows_over(view, line, shown, float2(at.pixel) + 0.5))
                shown.seen = line.seen;
        }
        shown.depth = max(shown.depth, line.depth);
    }
    visibility[at.texel] = shown.seen;
    depths[at.texel] = shown.depth;
}

void identify_tiles<let KIND : uint>(uint first, uint2 thread)
{
    round_to_nearest();
    for (uint tile = first; tile < tile_count(args.grid); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.grid, tile, thread);
        if (all(at.pixel < args.grid.size))
            identify_pixel<KIND>(at);
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void identify_whole_keys(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    identify_tiles<WHOLE_KEYS>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void identify_plain(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    identify_tiles<PLAIN>(work_group.x, thread.xy);
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void identify_any(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    identify_tiles<ANY>(work_group.x, thread.xy);
}
