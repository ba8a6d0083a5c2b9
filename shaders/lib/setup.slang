// From a primitive to the samples that it covers, and their depths. All of it is portable. Nothing
// is clipped: the near and far planes cut samples.
import lib.edges;
import lib.portable;
import lib.projection;
import lib.records;
import lib.wide;

static const float LARGEST = 1e37;

// Across so many pixels an edge's value changes by less than 2^30.
static const int LONGEST_SIDE = 32;

struct setup {
    int2 first, last; // pixels
    wide_int c[3];
    int3 a, b;     // pixel `first` + (x, y) is inside an edge if a x + b y + c is at least 0
    uint has_dent; // all ones if it need be inside only one of the last two
    float2 anchor; // the pixel at which depth is plane.z
    float3 plane;
    float2 depth_range; // of its corners

    // The edges' values at a pixel, cut down to what serves within LONGEST_SIDE of it.
    int3 edges_at(int2 pixel)
    {
        int2 offset = pixel - first;
        int3 values;
        [ForceUnroll]
        for (int i = 0; i < 3; i++)
            values[i] = (c[i] + wide_dot(int2(a[i], b[i]), offset)).clamped(1 << 30);
        return values;
    }

    bool is_inside(int3 edges)
    {
        return (edges.x | (edges.y & edges.z) | ((edges.y | edges.z) & ~int(has_dent))) >= 0;
    }

    // Of a square of at most LONGEST_SIDE.
    bool may_cover(int2 corner, int side)
    {
        int3 most = edges_at(corner) + (max(a, 0) + max(b, 0)) * (side - 1);
        return is_inside(most) && all(corner <= last) && all(corner + side > first);
    }

    // 0 if the near or the far plane cuts the sample off.
    float depth_at(int2 pixel)
    {
        float2 rise = plane.xy * (float2(pixel) - anchor);
        float depth = min(max(plane.z + (rise.x + rise.y), depth_range.x), depth_range.y);
        return depth >= LEAST_DEPTH && depth <= 1 ? depth : 0;
    }

    // As that, and 0 where the primitive is not.
    float sample(int2 pixel)
    {
        bool covers = all(pixel >= first) && all(pixel <= last) && is_inside(edges_at(pixel));
        return covers ? depth_at(pixel) : 0;
    }

    // A sample on an edge belongs to the triangle on its right, or else below it.
    [mutating]
    void set_edge(int i, edge_line line, bool is_reversed, int2 middle)
    {
        a[i] = is_reversed ? -line.a : line.a;
        b[i] = is_reversed ? -line.b : line.b;
        int2 origin = (first << SUBPIXEL_SHIFT) - middle;
        wide_int value = (is_reversed ? -line.c : line.c) + wide_dot(int2(a[i], b[i]), origin);
        c[i] = (value - widened(a[i] > 0 || (a[i] == 0 && b[i] > 0) ? 0 : 1)) >> SUBPIXEL_SHIFT;
    }
}

// A picture, and the part of it that is drawn.
struct viewport {
    camera_record camera;
    options_record *options;
    int2 first, last;

    // Of the picture, in subpixels from its first sample.
    int2 middle()
    {
        return (int2(camera.size) - 1) * HALF_PIXEL;
    }

    // Returns whether there is a sample within these subpixels.
    bool bound(inout setup shape, int2 low, int2 high)
    {
        shape.first = max((low + middle() + 2 * HALF_PIXEL - 1) >> SUBPIXEL_SHIFT, first);
        shape.last = min((high + middle()) >> SUBPIXEL_SHIFT, last);
        return all(shape.first <= shape.last);
    }
}

// On screen, where y points down, a front face has a negative area.
bool is_culled(uint sides, bool is_front)
{
    return sides == (is_front ? SIDES_MIRRORED : SIDES_FRONT);
}

bool set_up_snapped(viewport port, corner corners[3], uint sides, inout setup shape)
{
    int2 p = corners[0].at, q = corners[1].at, r = corners[2].at;
    if (!port.bound(shape, min(p, min(q, r)), max(p, max(q, r))))
        return false;
    int2 u = q - p, v = r - p;
    float area = wide_cross(u, v).to_float();
    if (area == 0 || is_culled(sides, area < 0))
        return false;
    shape.set_edge(0, snapped_edge(p, q), area < 0, port.middle());
    shape.set_edge(1, snapped_edge(q, r), area < 0, port.middle());
    shape.set_edge(2, snapped_edge(r, p), area < 0, port.middle());

    // From the furthest corner, so that rounding is small beside every depth.
    float3 z = float3(corners[0].depth, corners[1].depth, corners[2].depth);
    shape.depth_range = float2(min(z.x, min(z.y, z.z)), max(z.x, max(z.y, z.z)));
    int2 furthest = z.x == shape.depth_range.x ? p : z.y == shape.depth_range.x ? q : r;
    shape.anchor = float2(furthest + port.middle()) * (0.5 / HALF_PIXEL);
    // The products of a needle nearly cancel, and their rounding would tilt it along its length.
    float2 rise = precise_cross(float3(v, z.z - z.x), float3(u, z.y - z.x)).xy;
    shape.plane = float3(rise * (reciprocal(area) * (2 * HALF_PIXEL)), shape.depth_range.x);
    return true;
}

// Whether the corners are finite, and not all outside of one plane of the frustum.
bool may_show(corner corners[3])
{
    bool3 is_low = true, is_high = true;
    bool is_finite = true;
    [ForceUnroll]
    for (int i = 0; i < 3; i++) {
        float4 clip = corners[i].clip;
        is_low = and(is_low, clip.xyz < float3(-clip.ww, 0));
        is_high = and(is_high, clip.xyz > clip.w);
        is_finite = is_finite && all(abs(clip) < LARGEST);
    }
    return is_finite && !any(is_low) && !any(is_high);
}

// Of the corners that are ahead of the eye, in subpixels and in depth.
struct corner_box {
    int2 low = int(GUARD_BAND), high = -int(GUARD_BAND);
    float2 depths = float2(LARGEST, -LARGEST);

    // An edge to a corner that is behind runs on without end, and comes ever nearer.
    [mutating]
    void add(corner from, corner to, edge_line line)
    {
        if (from.is_ahead) {
            low = min(low, from.at);
            high = max(high, from.at);
            depths = float2(min(depths.x, from.depth), max(depths.y, from.depth));
        }
        if (from.is_ahead != to.is_ahead) {
            int2 way = int2(line.b, -line.a) * (from.is_ahead ? 1 : -1);
            low = select(way < 0, -int(GUARD_BAND), low);
            high = select(way > 0, int(GUARD_BAND), high);
            depths.y = LARGEST;
        }
    }
}

// The depths of the plane that holds the corners and has this normal. Returns as depth_plane(), or
// 0 if it is seen edge-on.
float set_plane(camera_record camera, corner corners[3], float3 normal, inout setup shape)
{
    float3 nearest = independent_part(camera, corners[0].clip); // which rounds least
    [ForceUnroll]
    for (int i = 1; i < 3; i++) {
        float3 other = independent_part(camera, corners[i].clip);
        nearest = largest_magnitude(other) < largest_magnitude(nearest) ? other : nearest;
    }
    float facing;
    normal = rescaled(normal);
    shape.plane = depth_plane(camera, normal, portable_dot(normal, nearest), facing) *
                  float3(portable_pixel_size(camera), 1);
    shape.anchor = (camera.size - 1) * 0.5;
    return abs(facing) > 1 / LARGEST && all(abs(shape.plane) < 1e30) ? facing : 0;
}

float3 way_between(camera_record camera, corner from, corner to)
{
    return rescaled(independent_part(camera, to.clip) - independent_part(camera, from.clip));
}

bool set_up_unsnapped(viewport port, corner corners[3], uint sides, inout setup shape)
{
    camera_record camera = port.camera;
    if (!may_show(corners))
        return false;
    if (!corners[0].is_snapped) // so that one that is not snapped comes last
        corners = { corners[1], corners[2], corners[0] };
    else if (!corners[1].is_snapped)
        corners = { corners[2], corners[0], corners[1] };
    float3 normal = precise_cross(way_between(camera, corners[0], corners[1]),
                                  way_between(camera, corners[0], corners[2]));
    float facing = set_plane(camera, corners, normal, shape);
    if (facing == 0 || is_culled(sides, facing < 0))
        return false;
    edge_line lines[3];
    corner_box box = corner_box();
    [ForceUnroll]
    for (int i = 0; i < 3; i++) {
        lines[i] = any_edge(camera, corners[i], corners[(i + 1) % 3]);
        box.add(corners[i], corners[(i + 1) % 3], lines[i]);
    }
    shape.depth_range = box.depths;
    if (!port.bound(shape, box.low, box.high))
        return false;
    // An edge behind the eye bounds nothing, but its line may graze the third corner.
    [ForceUnroll]
    for (int i = 0; i < 3; i++)
        if (!corners[i].is_ahead && !corners[(i + 1) % 3].is_ahead)
            lines[i] = lines[(i + 1) % 3];
    if (corners[0].is_snapped && corners[1].is_snapped)
        shape.has_dent = mend_base(lines, facing < 0);
    [ForceUnroll]
    for (int i = 0; i < 3; i++)
        shape.set_edge(i, lines[i], facing < 0, port.middle());
    return true;
}

// A line covers as many samples as it is wide of each column that it crosses, or of each row if it
// is steep.
bool set_up_line(viewport port, corner corners[3], inout setup shape)
{
    camera_record camera = port.camera;
    if (!may_show(corners))
        return false;
    edge_line line = any_edge(camera, corners[0], corners[1]);
    bool is_steep = abs(line.a) > abs(line.b);
    float3 aside = is_steep ? float3(1, 0, 0) : float3(0, 1, 0);
    float3 normal = portable_cross(way_between(camera, corners[0], corners[1]), aside);
    corner_box box = corner_box();
    box.add(corners[0], corners[1], line);
    box.add(corners[1], corners[0], { -line.a, -line.b, -line.c });
    shape.depth_range = box.depths;
    int radius = int(port.options->line_width * HALF_PIXEL);
    int2 width = int2(aside.xy) * radius;
    if (set_plane(camera, corners, normal, shape) == 0 ||
        !port.bound(shape, box.low - width, box.high + width - int2(aside.yx)))
        return false;
    wide_int half = wide_product(max(abs(line.a), abs(line.b)), radius);
    shape.set_edge(0, { line.a, line.b, line.c + half }, false, port.middle());
    shape.set_edge(1, { line.a, line.b, line.c - half }, true, port.middle());
    return true;
}

// A point covers the samples of a square around it.
bool set_up_point(viewport port, corner point, inout setup shape)
{
    shape.plane.z = point.depth;
    shape.depth_range = point.depth;
    int radius = int(port.options->point_size * HALF_PIXEL);
    return point.is_snapped && port.bound(shape, point.at - radius + 1, point.at + radius);
}

// Returns whether the primitive may cover a sample. `sides` are the faces that are drawn.
bool set_up<let HAS_LINES : bool>(scene_root *scene, viewport port, instance_record instance,
                                  uint level, uint primitive, uint sides, out setup shape)
{
    mesh_record *mesh = scene->meshes + mesh_of(instance.mesh_and_pipeline);
    uint count = HAS_LINES ? mesh->corners : 3;
    uint *indices = indices_of<true>(scene, mesh, level, count, primitive);
    float3 *positions = scene->positions + mesh->first_vertex;
    float3 position = relative_position(instance, port.camera);
    corner corners[3];
    [ForceUnroll]
    for (uint i = 0; i < 3; i++) {
        float3 relative =
            portable_transform(instance, positions[indices[min(i, count - 1)]]) + position;
        corners[i] = corner(port.camera, portable_to_clip(port.camera, relative));
    }
    shape = {};
    if (count == 1)
        return set_up_point(port, corners[0], shape);
    if (count == 2)
        return set_up_line(port, corners, shape);
    if (corners[0].is_snapped && corners[1].is_snapped && corners[2].is_snapped)
        return set_up_snapped(port, corners, sides, shape);
    return set_up_unsnapped(port, corners, sides, shape);
}

viewport viewport_of(job_record *job)
{
    return { load_camera(&job->camera), &job->options, int2(job->first_pixel),
             int2(job->last_pixel) };
}
