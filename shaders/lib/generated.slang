// The vertex that a generated index stands for.
import lib.projection;
import lib.records;

struct generated_varyings {
    float4 position : SV_Position;
    nointerpolation uint entry : ENTRY;
}

generated_varyings place_generated(generated_tables tables, camera_record camera, uint index)
{
    uint4 cluster = loadAligned<16>((uint4 *)(tables.kept + (index >> CORNER_BITS)));
    float3 position =
        tables.positions[cluster.z + tables.indices[cluster.y + index % (1U << CORNER_BITS)]];
    return { project_vertex(camera, load_instance(tables.instances, slot_of(cluster.x)), position),
             cluster.x };
}

// The number within its level of one of the draw's triangles.
uint origin_of(generated_tables tables, uint triangle)
{
    return tables.draw->origins[triangle];
}
