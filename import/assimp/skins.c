#include "assimp/skins.h"

#include "assimp/nodes.h"

uint64_t assimp_count_bones(const assimp_reader *reader, const struct aiNode *node)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        count += reader->scene->mMeshes[node->mMeshes[i]]->mNumBones;
    return count;
}

const model_skin *assimp_read_skin(assimp_reader *reader, uint32_t node)
{
    const struct aiNode *from = reader->nodes[node];
    uint64_t count = 1 + assimp_count_bones(reader, from);
    assimp_within_limit(reader, count, CULET_MAX_JOINTS, "joints in a skin");
    model_skin *skin = assimp_keep(reader, 1, sizeof *skin);
    model_joint *joints = assimp_keep(reader, count, sizeof *joints);
    if (!skin || !joints)
        return NULL;
    *skin = (model_skin){joints, (uint32_t)count};
    const model_joint own = {node, {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
    *joints++ = own;
    for (uint32_t i = 0; i < from->mNumMeshes; i++) {
        const struct aiMesh *mesh = reader->scene->mMeshes[from->mMeshes[i]];
        for (uint32_t k = 0; k < mesh->mNumBones; k++) {
            const struct aiBone *bone = mesh->mBones[k];
            model_joint joint = {assimp_find_node(reader, &bone->mName),
                                 assimp_affine(&bone->mOffsetMatrix)};
            bool is_valid = joint.node != MODEL_NONE && fabsf(bone->mOffsetMatrix.d4 - 1) < 1e-3F &&
                            model_affine_fits_floats(&joint.inverse_bind);
            if (!is_valid)
                assimp_omit(reader, AFFECTS_SHAPE, "joints without a node or a bind pose");
            *joints++ = is_valid ? joint : own;
        }
    }
    return skin;
}

static bool counts(const struct aiMesh *mesh, const struct aiVertexWeight *weight)
{
    return weight->mVertexId < mesh->mNumVertices && weight->mWeight > 0 &&
           isfinite(weight->mWeight);
}

// The most that any vertex has, and at least 1.
static uint32_t count_influences(assimp_reader *reader, const struct aiMesh *mesh)
{
    uint32_t most = 1, *tallies = assimp_scratch(reader, mesh->mNumVertices, sizeof *tallies);
    for (uint32_t i = 0; tallies && i < mesh->mNumBones; i++)
        for (uint32_t k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight *weight = &mesh->mBones[i]->mWeights[k];
            if (counts(mesh, weight) && ++tallies[weight->mVertexId] > most)
                most++;
        }
    if (most <= CULET_MAX_INFLUENCES)
        return most;
    assimp_omit(reader, AFFECTS_SHAPE, "joints past the 16 heaviest of a vertex");
    return CULET_MAX_INFLUENCES;
}

// It takes the place of the lightest, if it is heavier.
static void add_influence(uint16_t *joints, float *weights, uint32_t count, uint16_t joint,
                          float weight)
{
    uint32_t lightest = 0;
    for (uint32_t i = 1; i < count; i++)
        lightest = weights[i] < weights[lightest] ? i : lightest;
    if (weights[lightest] < weight) {
        joints[lightest] = joint;
        weights[lightest] = weight;
    }
}

// A vertex without any weight stays with its node, which is joint 0.
static void normalize_weights(float *weights, uint32_t count)
{
    double sum = 0;
    weights[0] = weights[0] > 0 ? weights[0] : 1;
    for (uint32_t i = 0; i < count; i++)
        sum += weights[i];
    for (uint32_t i = 0; i < count; i++)
        weights[i] = (float)(weights[i] / sum);
}

bool assimp_read_influences(assimp_reader *reader, const struct aiMesh *mesh,
                            const uint32_t *origins, uint32_t first_joint, model_geometry *geometry)
{
    culet_mesh_desc *desc = &geometry->desc;
    size_t width = desc->influences = count_influences(reader, mesh);
    desc->joint_count = 1 + mesh->mNumBones;
    uint32_t *numbers = assimp_scratch(reader, mesh->mNumVertices, sizeof *numbers);
    uint16_t *joints = assimp_scratch(reader, desc->vertex_count, width * sizeof *joints);
    float *weights = assimp_scratch(reader, desc->vertex_count, width * sizeof *weights);
    geometry->skin_joints = assimp_keep(reader, desc->joint_count, sizeof *geometry->skin_joints);
    if (!numbers || !joints || !weights || !geometry->skin_joints)
        return false;

    for (uint32_t i = 0; i < desc->vertex_count; i++)
        numbers[origins[i]] = i + 1;
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        geometry->skin_joints[1 + i] = (uint16_t)(first_joint + i);
        for (uint32_t k = 0; k < mesh->mBones[i]->mNumWeights; k++) {
            const struct aiVertexWeight *weight = &mesh->mBones[i]->mWeights[k];
            if (!counts(mesh, weight) || numbers[weight->mVertexId] == 0)
                continue;
            size_t first = (numbers[weight->mVertexId] - 1) * width;
            add_influence(joints + first, weights + first, desc->influences, (uint16_t)(1 + i),
                          weight->mWeight);
        }
    }
    for (size_t i = 0; i < desc->vertex_count; i++)
        normalize_weights(weights + i * width, desc->influences);
    desc->joints = joints;
    desc->weights = weights;
    return true;
}
