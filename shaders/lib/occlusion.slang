// How much of the light all around reaches a solid surface. occlusion.slang finds that at the nodes
// of a lattice, and each pixel takes it from those that lie on its own surface.
import lib.grid;
import lib.projection;
import lib.records;
import lib.surface;
import lib.vertices;

// Of the picture's shorter side, or of the distance from the eye if that is less.
static const float RADIUS_SHARE = 0.3;

// The weight of a node that is close by on another surface. It counts only for want of better.
static const float FALLBACK_WEIGHT = 1.0 / 4096;

struct occlusion_lattice {
    camera_record camera;
    occlusion_record nodes;
    float2 first_clip, clip_step;

    __init(shade_args shading)
    {
        camera = load_camera(shading.view.camera);
        nodes = shading.lighting->occlusion;
        first_clip = pixel_to_clip(camera, 0.5);
        clip_step = 2 * nodes.spacing / camera.size;
    }

    int2 nearest(int2 node)
    {
        return clamp(node, 0, int2(nodes.size) - 1);
    }

    uint index(int2 node)
    {
        return node.y * nodes.size.x + node.x;
    }

    ray sight(int2 node)
    {
        return ray_at(camera, first_clip + clip_step * float2(node));
    }

    // From the eye. It is not finite where there is no face.
    float3 position(int2 node)
    {
        ray through = sight(node);
        return through.origin + through.direction * nodes.distances[index(node)];
    }

    float3 face(int2 node)
    {
        return unpack_direction(nodes.faces[index(node)]);
    }

    // Within which things occlude a point. Turning the camera does not change it.
    float radius_at(float3 point, float3 to_eye)
    {
        float pixel_angle = pixel_size_at(camera, camera.forward) - pixel_size_at(camera, 0);
        float pixels = RADIUS_SHARE / max(1 / min(camera.size.x, camera.size.y), pixel_angle);
        return pixels * pixel_size_at(camera, point) / -dot(to_eye, camera.forward);
    }
}

// A point that takes its occlusion from the nodes around it.
struct occlusion_receiver {
    float3 position, face;
    float per_spacing, per_radius;

    __init(occlusion_lattice lattice, float3 point, float3 normal, float3 to_eye)
    {
        position = point;
        face = normal;
        per_spacing = 1 / (pixel_size_at(lattice.camera, point) * lattice.nodes.spacing);
        per_radius = 1 / lattice.radius_at(point, to_eye);
    }

    // Up to 1, for a node in the same plane.
    float weight_of(occlusion_lattice lattice, int2 node)
    {
        float3 way = lattice.position(node) - position, other = lattice.face(node);
        float apart = max(abs(dot(way, face)), abs(dot(way, other))) * per_spacing;
        float alike = saturate(1 - apart) * saturate(2 * dot(face, other) - 1);
        float radii = length(way * per_radius);
        return radii < 1e9 ? alike + FALLBACK_WEIGHT * saturate(1 - 2 * radii) : 0;
    }
}

float ambient_visibility(shade_args shading, grid_pixel at, surface point)
{
    if (!is_lit(LIT_WITH_OCCLUSION))
        return 1;
    occlusion_lattice lattice = occlusion_lattice(shading);
    occlusion_receiver own = occlusion_receiver(lattice, point.position, point.face, point.to_eye);
    uint2 first = at.pixel / lattice.nodes.spacing;
    // Nodes that the pixel is in line with may all be on other surfaces, so none is left out.
    float2 past =
        max(float2(at.pixel - first * lattice.nodes.spacing) / lattice.nodes.spacing, 0.01);
    float sum = 0, weights = 0.001 * FALLBACK_WEIGHT;
    for (uint i = 0; i < 4; i++) {
        uint2 corner = uint2(i & 1, i >> 1);
        int2 node = lattice.nearest(int2(first + corner));
        float2 shares = select(corner != 0, past, 1 - past);
        float weight = shares.x * shares.y * own.weight_of(lattice, node);
        sum += weight * lattice.nodes.amounts[lattice.index(node)];
        weights += weight;
    }
    const float LEAK = 0.002; // more than fallbacks bring to a surface that has none
    return saturate(1 + LEAK - sum / weights);
}
