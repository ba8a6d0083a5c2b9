// Whether a line or a point shows over a face.
//
// Their depths cannot be compared, since the face's is that of the pixel's centre and the line's is
// from up to half a pixel aside. So the line's own point is tested against the face's plane.
// This decides IDs, so it is portable.
import lib.clipping;
import lib.footprint;
import lib.portable;
import lib.projection;
import lib.records;

static const float LINE_TOLERANCE = 0.5; // pixels below the plane

struct fragment {
    uint2 seen; // as in the visibility buffer
    float depth;
}

// A primitive in camera-relative space.
struct outline {
    float3 corner, edge1, edge2;
    uint corners;

    __init(scene_root *scene, camera_record camera, uint2 seen)
    {
        instance_record instance = load_instance(scene->instances, slot_of(seen.x));
        mesh_record *mesh = scene->meshes + mesh_of(instance.mesh_and_pipeline);
        uint3 own = corners_of(scene, mesh, seen.x, seen.y);
        float3 *positions = scene->positions + mesh->first_vertex;
        float3 first = positions[own.x];
        corner = portable_transform(instance, first) + relative_position(instance, camera);
        edge1 = portable_transform(instance, positions[own.y] - first);
        edge2 = portable_transform(instance, positions[own.z] - first);
        corners = mesh->corners;
    }

    // Of a line or a point.
    float3 nearest_to(ray sight)
    {
        float scale = unit_scale(largest_magnitude(edge1));
        float3 across = portable_cross(sight.direction, edge1 * scale);
        float3 offset = portable_cross(sight.direction, sight.origin - corner);
        float squared = portable_dot(across, across);
        float along = portable_dot(offset, across) * reciprocal(squared) * scale;
        return corner + edge1 * (squared > 1e-30 && along > 0 ? min(along, 1) : 0);
    }
}

bool shows_over(scene_view view, fragment line, fragment face, float2 pixel)
{
    camera_record camera = load_camera(view.camera);
    // Where there is no face, its visibility is junk. A helper invocation's depth may be below 0.
    if (face.depth == 0 || line.depth >= face.depth)
        return true;
    if (is_cap(face.seen.y) || !(depth_ahead(camera, line.depth, LINE_REACH) >= face.depth))
        return false;

    ray sight = ray_at(camera, portable_pixel_to_clip(camera, pixel));
    outline under = outline(view.scene, camera, face.seen);
    float3 point = outline(view.scene, camera, line.seen).nearest_to(sight);
    float3 anchor = under.corners == 3 ? under.corner : under.nearest_to(sight);
    float3 normal = portable_cross(rescaled(under.edge1), rescaled(under.edge2));
    normal = rescaled(largest_magnitude(normal) > 1e-30 ? normal : sight.direction);
    float tolerance = LINE_TOLERANCE * camera.pixel * portable_to_clip(camera, point).w;
    float behind = portable_dot(point - anchor, normal) * reciprocal(tolerance) *
                   (portable_dot(normal, sight.direction) < 0 ? -1 : 1);
    return behind <= 0 || behind * behind <= portable_dot(normal, normal);
}
