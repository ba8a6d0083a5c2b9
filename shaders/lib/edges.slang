// Corners that are snapped to 1/256 pixel, and edges as lines with integer terms, so that two
// triangles that share one agree on every sample. A corner that is behind the eye or far off screen
// stays homogeneous, and gives its edges lines all the same.
import lib.portable;
import lib.records;
import lib.wide;

static const int SUBPIXEL_SHIFT = int(SUBPIXEL_BITS), HALF_PIXEL = 1 << (SUBPIXEL_SHIFT - 1);
static const float GUARD_BAND = (1 << 23) - 2; // subpixels, so that an edge's terms have 24 bits
static const float LEAST_W = 1e-30, MOST_DEPTH = 1 << 20;

struct corner {
    float4 clip;
    int2 at; // subpixels from the middle of the picture; held within the guard band
    float depth;
    bool is_ahead, is_snapped;

    __init(camera_record camera, float4 position)
    {
        float inverse = reciprocal(position.w);
        float2 exact = position.xy * inverse * (camera.size * HALF_PIXEL);
        clip = position;
        at = int2(floor(clamp(exact, -GUARD_BAND, GUARD_BAND) + 0.5));
        depth = position.z * inverse;
        is_ahead = position.w > LEAST_W;
        is_snapped = is_ahead && all(abs(exact) < GUARD_BAND) && abs(depth) < MOST_DEPTH;
    }
}

// a x + b y + c, positive on the right of the way from one corner to the next, as y points down.
struct edge_line {
    int a, b;
    wide_int c;
}

edge_line line_through(int2 point, int a, int b)
{
    return { a, b, -wide_dot(int2(a, b), point) };
}

edge_line snapped_edge(int2 from, int2 to)
{
    return line_through(from, from.y - to.y, to.x - from.x);
}

// It passes exactly through each corner that is snapped. With only one, it keeps its true
// direction, which snapping would turn by far too much if the edge passes close to the eye.
edge_line any_edge(camera_record camera, corner from, corner to)
{
    if (from.is_snapped && to.is_snapped)
        return snapped_edge(from.at, to.at);
    float2 scale = camera.size * HALF_PIXEL;
    float3 terms = rescaled(precise_cross(rescaled(from.clip.xyw), rescaled(to.clip.xyw))) *
                   float3(scale.yx, scale.x * scale.y);
    float largest = largest_magnitude(terms * float3(1, 1, 1.0 / (1 << 30) / 64));
    terms = terms * unit_scale(largest) * (1 << 23);
    if (from.is_snapped || to.is_snapped)
        return line_through(from.is_snapped ? from.at : to.at, int(terms.x), int(terms.y));
    return { int(terms.x), int(terms.y), truncated(terms.z) };
}

// Whether a way along one edge and then the other turns to the inside.
bool is_convex(edge_line first, edge_line second, bool is_reversed)
{
    wide_int turn = wide_cross(int2(first.a, first.b), int2(second.a, second.b));
    return !turn.is_zero() && (turn.high < 0) == is_reversed;
}

// For a triangle whose first edge alone is snapped. If the others spread apart from it, it may be
// so short that snapping has turned it, and its line would cut the triangle off. Where it has
// turned past one of them, the outline has a dent there, and past both, it is of no use. Returns
// setup::has_dent, and leaves the two edges of a dent last.
uint mend_base(inout edge_line lines[3], bool is_reversed)
{
    edge_line base = lines[0], next = lines[1], previous = lines[2];
    bool is_start_convex = is_convex(previous, base, is_reversed);
    bool is_end_convex = is_convex(base, next, is_reversed);
    if (!is_convex(previous, next, is_reversed) || (is_start_convex && is_end_convex))
        return 0;
    if (is_start_convex)
        lines = { previous, base, next };
    else if (is_end_convex)
        lines = { next, base, previous };
    else
        lines = { previous, next, next };
    return ~0U;
}
