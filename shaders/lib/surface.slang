// From a pixel and the triangle that it shows to the surface there.
import lib.projection;
import lib.records;

struct ray {
    float3 origin; // from the eye
    float3 direction;
}

ray ray_through(camera_record camera, float2 pixel)
{
    float2 ndc = pixel / camera.size * 2 - 1;
    float3 across = camera.x_row * (ndc.x / dot(camera.x_row, camera.x_row)) +
                    camera.y_row * (ndc.y / dot(camera.y_row, camera.y_row));
    return { across * camera.depth.w, camera.forward + across * camera.depth.z };
}

float largest_magnitude(float3 v)
{
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

// Scaled first, so that neither a tiny nor a huge vector is lost in squaring it.
float3 direction_of(float3 v, float3 fallback)
{
    float largest = largest_magnitude(v);
    return largest > 1e-36 ? normalize(v / largest) : fallback;
}

struct surface {
    float3 normal; // on the side that is seen
    float4 color;
}

float2 unpack_unorm16(uint word)
{
    return float2(word & 0xFFFF, word >> 16) / 65535;
}

float3 unpack_normal(uint word)
{
    if (word == NO_NORMAL)
        return 0;
    float2 folded = (float2(word & 0xFFFF, word >> 16) - 32768) / 32767;
    float z = 1 - abs(folded.x) - abs(folded.y);
    return normalize(float3(folded - select(folded < 0, -1.0, 1.0) * saturate(-z), z));
}

// The inverse transpose up to a factor that has the determinant's sign, and defined for flat
// transforms too.
float3 transform_normal(instance_record instance, float3 normal)
{
    float3 x = basis_axis(instance, 0), y = basis_axis(instance, 1), z = basis_axis(instance, 2);
    return cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
}

// The weights of a triangle's corners where a ray meets its plane.
float3 barycentrics(ray sight, float3 corner, float3 edge1, float3 edge2)
{
    float3 across = cross(sight.direction, edge2);
    float3 offset = sight.origin - corner;
    float2 weights = float2(dot(offset, across), dot(sight.direction, cross(offset, edge1))) /
                     dot(edge1, across);
    // A snapped triangle covers samples that the true one just misses.
    weights = select(weights > 0, min(weights, 1), 0.0);
    weights /= max(weights.x + weights.y, 1);
    return float3(1 - weights.x - weights.y, weights);
}

surface surface_at(surface_tables tables, uint entry, uint triangle, ray sight)
{
    instance_record instance = load_instance(tables.instances, slot_of(entry));
    mesh_record *mesh = tables.meshes + mesh_of(instance.mesh_and_pipeline);
    uint *indices = tables.indices +
                    (tables.levels[mesh->first_level + level_of(entry)].first_index + 3 * triangle);
    uint3 corners = uint3(indices[0], indices[1], indices[2]);

    float3 *positions = tables.positions + mesh->first_vertex;
    float3 first = positions[corners.x];
    float3 edge1 = transform(instance, positions[corners.y] - first, 0);
    float3 edge2 = transform(instance, positions[corners.z] - first, 0);
    float3 corner = transform(instance, first, relative_position(instance, tables.view->camera));
    float3 weights = barycentrics(sight, corner, edge1, edge2);

    float3 normal = 0;
    float4 color = 0;
    for (uint i = 0; i < 3; i++) {
        uint *words =
            tables.attributes + (mesh->first_attribute + corners[i] * mesh->attribute_words);
        if ((mesh->attributes & ATTRIBUTE_NORMAL) != 0) {
            normal += weights[i] * unpack_normal(words[0]);
            words++;
        }
        bool has_color = (mesh->attributes & ATTRIBUTE_COLOR) != 0;
        color += weights[i] *
                 (has_color ? float4(unpack_unorm16(words[0]), unpack_unorm16(words[1])) : 1);
    }

    // Mirroring turns the face's normal and the vertices' alike, so one test puts both right.
    float3 face = direction_of(cross(edge1, edge2), -normalize(sight.direction));
    float side = dot(face, sight.direction) > 0 ? -1 : 1;
    material_record material =
        tables.materials[material_of(tables.details[slot_of(entry)].material_and_birth)];
    return { direction_of(transform_normal(instance, normal), face) * side,
             color * material.base_color };
}
