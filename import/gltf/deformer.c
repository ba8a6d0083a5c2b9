#include "gltf/deformer.h"

#include "gltf/accessor.h"
#include "gltf/fields.h"
#include "model/deformer.h"
#include "model/values.h"

#include <float.h>
#include <inttypes.h>

static void read_inverse_binds(gltf_document *doc, json_t *json, model_skin *skin)
{
    static const char key[] = "inverseBindMatrices";
    const gltf_accessor *matrices = gltf_read_accessor(doc, json, key, GLTF_MAT4);
    if (matrices && matrices->count < skin->joint_count)
        gltf_fail(doc, json, key, "has %" PRIu32 " elements, but there are %" PRIu32 " joints",
                  matrices->count, skin->joint_count);
    for (uint32_t i = 0; i < skin->joint_count && !doc->failed; i++) {
        float m[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
        if (matrices)
            gltf_accessor_get_finite(doc, json, key, matrices, i, m);
        skin->joints[i].inverse_bind = (model_affine){
            {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
    }
}

static const model_skin *read_skin(gltf_reader *reader, uint32_t index)
{
    gltf_document *doc = reader->doc;
    model_skin *skin = &reader->skins[index];
    if (skin->joints)
        return skin;
    json_t *json = gltf_item(doc, "skins", index);
    gltf_require(doc, json, "joints");
    json_t *joints = gltf_array(doc, json, "joints");
    skin->joint_count = (uint32_t)json_array_size(joints);
    skin->joints = gltf_keep(doc, skin->joint_count, sizeof *skin->joints);
    for (uint32_t i = 0; i < skin->joint_count && !doc->failed; i++) {
        uint32_t node = gltf_link_at(doc, joints, i, "nodes");
        if (node != GLTF_NONE)
            skin->joints[i].node = reader->node_places[node];
    }
    read_inverse_binds(doc, json, skin);
    return skin;
}

// A mesh without joints is placed by its node even if that names a skin, as other viewers do.
static const model_skin *skin_of(gltf_reader *reader, json_t *json, const model_mesh *mesh)
{
    gltf_document *doc = reader->doc;
    uint32_t index = gltf_link(doc, json, "skin", "skins");
    if (index == GLTF_NONE || mesh->joint_count == 0)
        return NULL;
    const model_skin *skin = read_skin(reader, index);
    if (skin->joint_count <= mesh->last_joint)
        gltf_fail(doc, json, "skin", "has %" PRIu32 " joints, but the mesh uses joint %" PRIu32,
                  skin->joint_count, mesh->last_joint);
    if (mesh->has_rigid_part)
        gltf_fail(doc, json, "skin", "some primitives of the mesh lack JOINTS_0 or WEIGHTS_0");
    return skin;
}

// A weight that the list lacks is 0.
static float weight_at(gltf_document *doc, json_t *weights, uint32_t index)
{
    json_t *weight = json_array_get(weights, index);
    if (weight && !json_is_number(weight))
        gltf_fail(doc, weights, NULL, "must be an array of numbers");
    return model_clamp(json_number_value(weight), -FLT_MAX, FLT_MAX);
}

model_values *gltf_read_mesh_weights(gltf_reader *reader, json_t *json, uint32_t count)
{
    gltf_document *doc = reader->doc;
    json_t *given = gltf_array(doc, json, "weights");
    model_values *values = count > 0 ? gltf_make_values(reader, count) : NULL;
    for (uint32_t i = 0; values && i < count; i++)
        values->rest[i] = weight_at(doc, given, i);
    return values;
}

model_deformer *gltf_make_deformer(gltf_reader *reader, json_t *json, model_node *node)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    if (node->deformer)
        return node->deformer;
    const model_mesh *mesh = node->mesh;
    gltf_charge(doc, json, "mesh",
                (5 * (uint64_t)mesh->target_count + 12 * (uint64_t)mesh->joint_count) *
                        sizeof(float) +
                    mesh->primitive_count * sizeof(culet_mesh_desc));
    gltf_within_limit(doc, json, model->posed_mesh_count + mesh->primitive_count, CULET_MAX_MESHES,
                      "deformed primitives");
    json_t *own = gltf_array(doc, json, "weights");
    double *weights = own ? gltf_keep(doc, mesh->target_count, sizeof *weights) : NULL;
    for (uint32_t i = 0; weights && i < mesh->target_count; i++)
        weights[i] = weight_at(doc, own, i);
    if (!doc->failed && !model_add_deformer(model, node, weights))
        gltf_out_of_memory(doc);
    return node->deformer;
}

void gltf_read_deformer(gltf_reader *reader, json_t *json, model_node *node)
{
    gltf_document *doc = reader->doc;
    const model_skin *skin = skin_of(reader, json, node->mesh);
    json_t *own = gltf_array(doc, json, "weights");
    bool is_deformed = skin != NULL;
    for (uint32_t i = 0; i < node->mesh->target_count && !is_deformed && !doc->failed; i++)
        is_deformed = (own ? weight_at(doc, own, i) : node->mesh->weights->rest[i]) != 0;
    if (is_deformed && gltf_make_deformer(reader, json, node) && skin &&
        !model_add_skin(reader->model, node->deformer, skin))
        gltf_out_of_memory(doc);
}
