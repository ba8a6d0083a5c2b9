// Ambient occlusion from the depth image. Horizons are searched in slices through the line of
// sight, after Jimenez et al., "Practical Real-Time Strategies for Accurate Indirect Occlusion",
// with a bit for each sector, after Therrien et al., "Screen Space Indirect Lighting with
// Visibility Bitmask".
import lib.grid;
import lib.occlusion;
import lib.portable;
import lib.projection;
import lib.records;
import lib.surface;
import lib.vertices;
#include "shared/occlusion_passes.h"

[[vk::push_constant]]
occlusion_args args;
[[vk::binding(0)]]
Texture2D<uint2> visibility;
[[vk::binding(1)]]
Texture2D<float> depth;

// The nodes of each square of this side all search differently, and the filter takes their mean.
static const int PERIOD = 4;
static const uint DIRECTIONS = 4, STEPS = 6, SECTORS = 31;
static const float THICKNESS = 0.4;  // that is assumed of what the picture shows, in radii
static const float SEAM_SHARE = 0.2; // of a panorama's face, beside each of its edges

// ---- Nodes --------------------------------------------------------------------------------------

void place_node(shade_args shading, uint picture, int2 node)
{
    occlusion_lattice lattice = occlusion_lattice(shading);
    uint2 pixel = node * lattice.nodes.spacing;
    uint2 texel = origin_of(args.pictures.grid, picture) + pixel, seen = visibility[texel];
    float own_depth = depth[texel];
    uint face = NO_DIRECTION, normal = NO_DIRECTION;
    if (own_depth != 0) {
        surface point = surface_seen(shading.view, seen, float2(pixel) + 0.5);
        face = pack_direction(point.face);
        normal = pack_direction(point.smooth);
        instance_record *instance = shading.view.scene->instances + slot_of(seen.x);
        if (is_lines_or_points(pipeline_of(instance->mesh_and_pipeline)))
            own_depth = 0;
    }
    uint index = lattice.index(node);
    lattice.nodes.distances[index] = distance_of_depth(lattice.camera.depth, own_depth);
    lattice.nodes.faces[index] = face;
    lattice.nodes.normals[index] = normal;
}

// ---- Horizons -----------------------------------------------------------------------------------

// Half of a slice: from the line of sight, to one side, down to the surface. Its sectors each
// bring the same light.
struct half_slice {
    float2 normal; // towards the eye, and to that side
    float lowest;  // the cosine between the line of sight and the surface
    float light;

    __init(float2 projected_normal)
    {
        normal = projected_normal;
        lowest = -normal.y / length(normal);
        light = max(light_above(lowest), 1e-6);
    }

    // The integral of (normal . direction) sin(angle), from the line of sight to an angle.
    float light_above(float cosine)
    {
        float rest = saturate(1 - abs(cosine));
        // The angle less its sine times its cosine, within 0.6%.
        float segment = rest * sqrt(rest) * (PI / 2 + 0.3148 * abs(cosine));
        return (normal.x * (1 - cosine * cosine) +
                normal.y * (cosine < 0 ? PI - segment : segment)) /
               2;
    }

    // A bit for each sector above a point that lies so far towards the eye, and to the side.
    uint sectors_above(float ahead, float aside_squared, float dither)
    {
        float cosine = max(ahead * rsqrt(ahead * ahead + aside_squared), lowest);
        return (1u << uint(saturate(light_above(cosine) / light) * SECTORS + dither)) - 1;
    }
}

struct horizon_search {
    occlusion_lattice lattice;
    int2 node;
    float3 position, to_eye, face, normal;
    float radius;
    float tolerance; // of heights, in radii
    float2 inward;   // along each axis: from 0 at a seam, up to 1

    __init(occlusion_lattice all, int2 own)
    {
        lattice = all;
        node = own;
        position = lattice.position(node);
        to_eye = -normalize(lattice.sight(node).direction);
        face = lattice.face(node);
        normal = unpack_direction(lattice.nodes.normals[lattice.index(node)]);
        normal = normalize(normal + to_eye * max(0.05 - dot(normal, to_eye), 0));
        radius = lattice.radius_at(position, to_eye);

        // Vertices are snapped, and depths are rounded.
        camera_record camera = lattice.camera;
        float rounding = sum_of_magnitudes(position) + abs(distance_of_depth(camera.depth, 1)) +
                         abs(distance_of_depth(camera.depth, 0.5));
        tolerance = (4 * camera.snap * pixel_size_at(camera, position) + 1e-6 * rounding) / radius;

        int2 size = int2(lattice.nodes.size), to_edge = min(node, size - 1 - node);
        inward = lattice.nodes.has_seams != 0 ? saturate(to_edge / (SEAM_SHARE * size)) : 1;
    }

    // Two faces of a panorama both know only of the planes that cross their seam. So that they
    // agree there, all else fades out.
    float share_near_seams(int2 other, float3 point)
    {
        int2 last = int2(lattice.nodes.size) - 1, edge = select(2 * node < last, 0, last);
        // A plane may cross the seam level with the point, or further on.
        int2 further = lattice.nearest(other + sign(other - node) * int(SEAM_SHARE * last.x));
        float share = 1;
        for (int axis = 0; axis < 2; axis++) {
            bool crosses = inward[axis] == 1;
            for (int i = 0; i < 2 && !crosses; i++) {
                int2 seam = select(int2(0, 1) == axis, edge, i == 0 ? other : further);
                crosses =
                    abs(dot(point - lattice.position(seam), lattice.face(seam))) < radius / 50;
            }
            share *= crosses ? 1 : inward[axis];
        }
        return share;
    }

    // The way to what another node shows, in radii, and how much that counts.
    float find_occluder(int2 other, out float3 way)
    {
        int2 shown = lattice.nearest(other);
        float3 point = lattice.position(shown);
        way = (point - position) * (1 / radius);
        // Nothing of a flat or convex surface rises above one of its faces.
        float height = dot(way, face) - tolerance;
        if (any(shown != other) && height > 0) { // surfaces go on past the picture's edge
            ray sight = lattice.sight(other);
            float3 plane = lattice.face(shown);
            float distance = dot(point - sight.origin, plane) / dot(sight.direction, plane);
            way = (sight.origin + sight.direction * distance - position) * (1 / radius);
        }
        float radii = length(way);
        if (!(radii < 1 && height > 0))
            return 0;
        float weight = (1 - radii * radii) * saturate(10 * height / radii - 0.2);
        return any(inward < 1) ? weight * share_near_seams(shown, point) : weight;
    }

    // The light that is lost to one `side`, which is at right angles to the line of sight.
    float occlusion_towards(float3 side, float phase)
    {
        const float NUDGE = 1.0 / 64;
        float2 reach = (on_screen(lattice.camera, position + side * (radius * NUDGE)) -
                        on_screen(lattice.camera, position)) /
                       (lattice.clip_step * NUDGE);
        float least = 1 / max(abs(reach.x), abs(reach.y)); // which is the next node
        half_slice slice = half_slice(float2(dot(normal, to_eye), dot(normal, side)));
        float dither = 0.99 * frac(5 * phase), lost = 0, earlier = 0;
        uint hidden = 0;
        for (uint i = 0; i < STEPS; i++) {
            float along = (i + phase) / STEPS;
            float3 way;
            float weight =
                find_occluder(node + int2(round(reach * max(least, along * along))), way);
            if (weight > 0) {
                float ahead = dot(way, to_eye), aside = max(dot(way, way) - ahead * ahead, 1e-12);
                uint sectors = slice.sectors_above(ahead - THICKNESS, aside, dither) &
                               ~slice.sectors_above(ahead, aside, dither);
                // What hides the new sectors lies between this node and the one before.
                lost += max(weight, (weight + earlier) / 2) * countbits(sectors & ~hidden);
                hidden |= sectors;
            }
            earlier = weight;
        }
        return lost * slice.light / SECTORS;
    }
}

float occlusion_at(occlusion_lattice lattice, int2 node)
{
    horizon_search search = horizon_search(lattice, node);
    uint turn = node.x % PERIOD * PERIOD + (node.x + node.y) % PERIOD;
    float angle = (turn + 0.5) * (2 * PI / (DIRECTIONS * PERIOD * PERIOD));
    float3 down = normalize(cross(rescaled(lattice.camera.x_step), search.to_eye));
    float3 side = cross(search.to_eye, down) * cos(angle) + down * sin(angle);
    float sum = 0;
    for (uint i = 0; i < DIRECTIONS; i++) {
        sum += search.occlusion_towards(side, ((turn * 28 + i * 17) % 64 + 0.5) / 64);
        side = cross(search.to_eye, side);
    }
    return sum > 0 ? sum * 2 / DIRECTIONS : 0;
}

// ---- The filter ---------------------------------------------------------------------------------

// Each place in the period counts the same, which cancels the pattern. It lies once on either side
// of the node, so that at an edge the other side stands in.
float mean_along(occlusion_lattice lattice, int2 node, int2 axis, float *amounts)
{
    occlusion_receiver own = occlusion_receiver(lattice, lattice.position(node), lattice.face(node),
                                                -normalize(lattice.sight(node).direction));
    float2 same = float2(amounts[lattice.index(node)], 1), others = 0; // sums, and their weights
    for (int place = 1; place < PERIOD; place++) {
        float both = 0, weights = 0;
        for (int offset = place - PERIOD; offset < PERIOD; offset += PERIOD) {
            int2 wanted = node + axis * offset, other = lattice.nearest(wanted);
            float weight =
                all(other == wanted) ? (PERIOD - abs(offset)) * own.weight_of(lattice, other) : 0;
            both += weight * amounts[lattice.index(other)];
            weights += weight;
        }
        float2 mean = float2(both, weights) / max(weights, FALLBACK_WEIGHT / 2);
        float alike = saturate(weights / (64 * FALLBACK_WEIGHT));
        same += mean * alike;
        others += mean * (1 - alike);
    }
    // Other surfaces matter only to one that is too narrow to have a mean of its own.
    float2 total = same + others / (same.y * same.y);
    return total.x / total.y;
}

// ---- Kernels ------------------------------------------------------------------------------------

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void place_nodes(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    for (uint tile = work_group.x; tile < tile_count(args.nodes); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.nodes, tile, thread.xy);
        if (all(at.pixel < args.nodes.size))
            place_node(shading_of(args.pictures, at.picture), at.picture, int2(at.pixel));
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void search_horizons(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    for (uint tile = work_group.x; tile < tile_count(args.nodes); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.nodes, tile, thread.xy);
        if (any(at.pixel >= args.nodes.size))
            continue;
        occlusion_lattice lattice = occlusion_lattice(shading_of(args.pictures, at.picture));
        uint index = lattice.index(int2(at.pixel));
        float amount = 0;
        if (isfinite(lattice.nodes.distances[index]))
            amount = occlusion_at(lattice, int2(at.pixel));
        lattice.nodes.amounts[index] = amount;
    }
}

[shader("compute")]
[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void filter_amounts(uint3 work_group: SV_GroupID, uint3 thread: SV_GroupThreadID)
{
    bool is_second = args.filters_columns != 0;
    for (uint tile = work_group.x; tile < tile_count(args.nodes); tile += work_groups()) {
        grid_pixel at = grid_pixel(args.nodes, tile, thread.xy);
        if (any(at.pixel >= args.nodes.size))
            continue;
        occlusion_lattice lattice = occlusion_lattice(shading_of(args.pictures, at.picture));
        float *from = is_second ? lattice.nodes.row_means : lattice.nodes.amounts;
        float *to = is_second ? lattice.nodes.amounts : lattice.nodes.row_means;
        uint index = lattice.index(int2(at.pixel));
        float mean = 0;
        if (isfinite(lattice.nodes.distances[index]))
            mean = mean_along(lattice, int2(at.pixel), is_second ? int2(0, 1) : int2(1, 0), from);
        to[index] = mean;
    }
}
