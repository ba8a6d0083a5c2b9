// A primitive of an instance, and the places on it and on its maps that rays meet.
import lib.projection;
import lib.records;
import lib.textures;
import lib.vertices;

// A triangle in camera-relative space. A line repeats its last corner, and a point its only one.
struct primitive {
    float3 corner, edge1, edge2;
    vertex vertices[3];
    uint corners;

    // The weights of the second and third corner where a ray meets the primitive, or passes
    // nearest.
    float2 meet(ray sight)
    {
        float3 offset = sight.origin - corner;
        float3 across = cross(sight.direction, edge2);
        if (corners == 3)
            return float2(dot(offset, across), dot(sight.direction, cross(offset, edge1))) /
                   dot(edge1, across);
        return float2(dot(cross(sight.direction, offset), across) / dot(across, across), 0);
    }

    // How each UV coordinate of a map changes along the two edges.
    float2x2 uv_edges(map_record map, out float2 first)
    {
        first = vertices[0].uv_for(map);
        return float2x2(vertices[1].uv_for(map) - first, vertices[2].uv_for(map) - first);
    }

    uv_footprint map_footprint(map_record map, uv_footprint weights)
    {
        float2 first;
        float2x2 edges = uv_edges(map, first);
        return transform_uv(map, { first + mul(weights.at, edges), mul(weights.across, edges),
                                   mul(weights.down, edges) });
    }

    float4 sample(map_record map, uv_footprint weights)
    {
        if ((map.texture & TEXTURE_IS_SET) == 0)
            return 1;
        return sample_texture(map.texture, map_footprint(map, weights));
    }
}

primitive fetch_primitive(scene_view view, instance_record instance, uint entry, uint index)
{
    mesh_record *mesh = view.scene->meshes + mesh_of(instance.mesh_and_pipeline);
    uint3 corners = corners_of(view.scene, mesh, entry, index);
    float3 *positions = view.scene->positions + mesh->first_vertex;
    float3 first = positions[corners.x];
    uint attributes = first_attribute_of(view.scene, mesh, entry, index);
    return { transform(instance, first, relative_position(instance, load_camera(view.camera))),
             transform(instance, positions[corners.y] - first, 0),
             transform(instance, positions[corners.z] - first, 0),
             { vertex(view.scene->attributes, mesh, attributes, corners.x),
               vertex(view.scene->attributes, mesh, attributes, corners.y),
               vertex(view.scene->attributes, mesh, attributes, corners.z) },
             mesh->corners };
}

// A snapped triangle covers samples that the true one just misses.
float2 keep_inside(float2 weights)
{
    weights = select(weights > 0, min(weights, 1), 0.0);
    return weights / max(weights.x + weights.y, 1);
}
