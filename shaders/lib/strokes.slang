// Filling a primitive that has been set up: by one thread, by a subgroup, or a block at a time.
//
// IS_PLAIN promises that the scene has no masks, lines or points and the job no clip planes, which
// saves registers.
import lib.cutouts;
import lib.keys;
import lib.lane_set;
import lib.members;
import lib.records;
import lib.setup;
import lib.spans;

static const int FILL_TILE = 16; // pixels a side
static const int2 BLOCK_TILES = int2(8, 4);
static const int2 BLOCK = BLOCK_TILES * FILL_TILE;

static const uint STROKE_HINTS = 1, STROKE_IS_LINE = 2, STROKE_IS_MASKED = 4; // or may be

struct stroke {
    setup shape;
    uint64_t name;
    uint first_pixel; // of its picture in the target
    uint flags;
    uint job, entry, primitive;
}

stroke read_lane(stroke own, uint lane)
{
    stroke other;
    other.shape.first = WaveReadLaneAt(own.shape.first, lane);
    other.shape.last = WaveReadLaneAt(own.shape.last, lane);
    other.shape.a = WaveReadLaneAt(own.shape.a, lane);
    other.shape.b = WaveReadLaneAt(own.shape.b, lane);
    [ForceUnroll]
    for (int i = 0; i < 3; i++)
        other.shape.c[i] = { WaveReadLaneAt(own.shape.c[i].low, lane),
                             WaveReadLaneAt(own.shape.c[i].high, lane) };
    other.shape.has_dent = WaveReadLaneAt(own.shape.has_dent, lane);
    other.shape.anchor = WaveReadLaneAt(own.shape.anchor, lane);
    other.shape.plane = WaveReadLaneAt(own.shape.plane, lane);
    other.shape.depth_range = WaveReadLaneAt(own.shape.depth_range, lane);
    other.name = wide(WaveReadLaneAt(words_of(own.name), lane));
    other.first_pixel = WaveReadLaneAt(own.first_pixel, lane);
    other.flags = WaveReadLaneAt(own.flags, lane);
    other.job = WaveReadLaneAt(own.job, lane);
    other.entry = WaveReadLaneAt(own.entry, lane);
    other.primitive = WaveReadLaneAt(own.primitive, lane);
    return other;
}

uint2 blocks_of(setup shape)
{
    return uint2(shape.last - shape.first) / uint2(BLOCK) + 1;
}

struct brush<let IS_PLAIN : bool> {
    draw_args args;
    stroke own;
    cutout mask;

    __init(draw_args target, stroke drawn)
    {
        args = target;
        own = drawn;
        mask = {};
        if (!IS_PLAIN && (own.flags & STROKE_IS_MASKED) != 0)
            mask = cutout_of(view_of(context_of(args.context, own.job)), own.entry, own.primitive);
    }

    void plot(int2 pixel)
    {
        float depth = own.shape.depth_at(pixel);
        if (depth == 0)
            return;
        if (!IS_PLAIN) {
            if (!mask.is_solid(pixel))
                return;
        }
        uint index = own.first_pixel + pixel.y * args.width + pixel.x;
        if (args.draws_shadows != 0) {
            InterlockedMax(((uint *)args.keys.faces) [index], asuint(depth));
            return;
        }
        bool is_line = !IS_PLAIN && (own.flags & STROKE_IS_LINE) != 0;
        uint2 *keys = is_line ? args.keys.lines : args.keys.faces;
        InterlockedMax(((uint64_t *)keys) [index], make_key(depth, own.name));
        if ((own.flags & STROKE_HINTS) != 0) {
            uint2 *hints = is_line ? args.keys.line_hints : args.keys.face_hints;
            InterlockedMax(((uint64_t *)hints) [index], make_key(depth, own.primitive));
        }
    }

    // Every `step`-th pixel from `start` on, of a rectangle of at most LONGEST_SIDE.
    void fill(int2 first, int2 last, int2 start, int2 step)
    {
        int3 corner = own.shape.edges_at(first);
        int2 end = last - first;
        for (int2 at = start; all(at <= end);) {
            int3 edges = corner + own.shape.a * at.x + own.shape.b * at.y;
            if (own.shape.is_inside(edges))
                plot(first + at);
            at = at.x + step.x <= end.x ? int2(at.x + step.x, at.y) : int2(start.x, at.y + step.y);
        }
    }

    // The subgroup's lanes lie in rows that are just wide enough.
    void fill_together(int2 first, int2 last)
    {
        uint lanes = WaveGetLaneCount(), lane = WaveGetLaneIndex();
        uint bits = min(firstbithigh(uint(last.x - first.x) << 1 | 1), firstbithigh(lanes));
        fill(first, last, int2(lane & ((1U << bits) - 1), lane >> bits),
             int2(1 << bits, lanes >> bits));
    }

    // The subgroup finds the tiles that the primitive reaches, and then fills each.
    void fill_block(uint block)
    {
        uint across = blocks_of(own.shape).x;
        int2 origin = own.shape.first + int2(block % across, block / across) * BLOCK;
        for (uint first = 0; first < BLOCK_TILES.x * BLOCK_TILES.y; first += WaveGetLaneCount()) {
            uint tile = first + WaveGetLaneIndex();
            bool is_reached = tile < BLOCK_TILES.x * BLOCK_TILES.y &&
                              own.shape.may_cover(origin + corner_of(tile), FILL_TILE);
            for (lane_set reached = ballot(is_reached); !reached.is_empty();) {
                int2 corner = origin + corner_of(first + reached.take());
                fill_together(corner, min(corner + FILL_TILE - 1, own.shape.last));
            }
        }
    }

    static int2 corner_of(uint tile)
    {
        return int2(tile % uint(BLOCK_TILES.x), tile / uint(BLOCK_TILES.x)) * FILL_TILE;
    }
}
