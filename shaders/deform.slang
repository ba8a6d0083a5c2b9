// Poses meshes: from their vertices at rest, by morph targets and then a skin, into the tables that
// every other pass reads.
import lib.portable;
import lib.records;
import lib.vertices;

[[vk::push_constant]]
deform_args args;

float3 vector_at(uint word)
{
    uint *words = args.deformations + word;
    return asfloat(uint3(words[0], words[1], words[2]));
}

struct posed_vertex {
    float3 position, normal, tangent;
}

void morph(inout posed_vertex posed, deformation_layout layout, uint index)
{
    uint *block = args.deformations + (layout.blocks + index / MORPH_BLOCK);
    morph_patch *patches = (morph_patch *)(args.deformations + layout.patches);
    uint bit = 1U << index % MORPH_BLOCK;
    for (uint i = block[0], end = block[1]; i < end; i++) {
        morph_patch patch = patches[i];
        float weight = asfloat(args.deformations[layout.weights + patch.target]);
        if (weight == 0 || (patch.vertices & bit) == 0)
            continue;
        uint rank = countbits(patch.vertices & (bit - 1));
        uint delta = layout.deltas + (patch.first_delta + rank) * layout.delta_words;
        posed.position += weight * vector_at(delta);
        if (layout.delta_words > 3)
            posed.normal += weight * vector_at(delta + 3);
        if (layout.delta_words > 6)
            posed.tangent += weight * vector_at(delta + 6);
    }
}

void skin(inout posed_vertex posed, deformation_layout layout, uint index)
{
    float3 x = 0, y = 0, z = 0, translation = 0;
    for (uint i = 0; i < layout.influence_count; i++) {
        uint *influence =
            args.deformations +
            (layout.influences + (index * layout.influence_count + i) * INFLUENCE_WORDS);
        uint joint = layout.joints + influence[0] * JOINT_WORDS;
        float weight = asfloat(influence[1]);
        x += weight * vector_at(joint);
        y += weight * vector_at(joint + 3);
        z += weight * vector_at(joint + 6);
        translation += weight * vector_at(joint + 9);
    }
    float3x3 axes = float3x3(x, y, z);
    // The compute rasterizer's depths must not depend on the device, as mul() does.
    float3 rest = posed.position;
    float3 turned = USES_COMPUTE ? x * rest.x + y * rest.y + z * rest.z : mul(rest, axes);
    posed.position = turned + translation;
    posed.tangent = mul(posed.tangent, axes);
    posed.normal = mul(posed.normal, float3x3(cross(y, z), cross(z, x), cross(x, y)));
}

void deform_vertex(deform_task task, uint index)
{
    uint rest = task.layout.rest + index * REST_WORDS;
    uint tangent = args.deformations[rest + 4];
    posed_vertex posed = { vector_at(rest), unpack_direction(args.deformations[rest + 3]),
                           unpack_direction(tangent) };
    if (task.layout.target_count > 0)
        morph(posed, task.layout, index);
    if (task.layout.influence_count > 0)
        skin(posed, task.layout, index);

    mesh_record *mesh = args.meshes + task.mesh;
    args.positions[mesh->first_vertex + index] = posed.position;
    vertex own = vertex(args.attributes, mesh, mesh->first_attribute, index);
    if (own.has(ATTRIBUTE_NORMAL))
        *own.find(ATTRIBUTE_NORMAL) = pack_direction(posed.normal);
    if (own.has(ATTRIBUTE_TANGENT))
        *own.find(ATTRIBUTE_TANGENT) = pack_direction(posed.tangent) & ~1U | tangent & 1;
}

[shader("compute")]
[numthreads(WIDE_GROUP, 1, 1)]
void deform_vertices(uint3 first: SV_GroupID, uint thread: SV_GroupIndex)
{
    round_to_nearest();
    for (uint i = first.x; i < args.task_count; i += work_groups()) {
        deform_task task = args.tasks[within(i, args.task_count)];
        uint end = min(task.first_vertex + DEFORM_TASK_VERTICES, task.layout.vertex_count);
        for (uint index = task.first_vertex + thread; index < end; index += WIDE_GROUP)
            deform_vertex(task, index);
    }
}
