#include "cooked/nodes.h"

#include "model/camera.h"
#include "model/deformer.h"
#include "model/light.h"
#include "model/mesh.h"
#include "model/node.h"

#include <stdlib.h>

_Static_assert(CAMERA_SLOTS == 8 && LIGHT_SLOTS == 7, "these need a new version");

enum {
    LEAST_MESH_SIZE = 16,
    PRIMITIVE_SIZE = 8,
    LEAST_NODE_SIZE = 117,
    LEAST_CAMERA_SIZE = 13,
    LEAST_LIGHT_SIZE = 9,
    MOST_JOINTS_OF_MESH = 1 << 30,
};

// For memory that costs a file no more than a count.
static bool charge(cooked_tables *t, uint64_t bytes)
{
    return import_charge_decoding(&t->budget, bytes, &(import_failure){0}) ||
           cooked_fail(t->s, CULET_ERROR_LIMIT,
                       "would take memory out of all proportion to the file");
}

static bool within_limit(cooked_stream *s, uint64_t count, uint64_t limit)
{
    return cooked_expect(s, count <= limit, "counts more than Culet's limit");
}

// ---- Meshes -------------------------------------------------------------------------------------

static void mesh(cooked_tables *t, model_mesh *mesh)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_text(s, &mesh->name);
    cooked_json(s, &mesh->extras);
    uint32_t count = mesh->primitive_count;
    COOKED_LIST(s, mesh->primitives, count, UINT32_MAX, PRIMITIVE_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        model_primitive primitive = mesh->primitives[i];
        cooked_index(s, &primitive.geometry, model->geometry_count);
        cooked_index(s, &primitive.material, model->material_count);
        if (cooked_has_read(s) && within_limit(s, mesh->joint_count, MOST_JOINTS_OF_MESH))
            model_add_primitive(model, mesh, primitive);
    }

    // A mesh that nothing deforms has lost its targets, but channels may still drive its weights.
    count = mesh->weights ? mesh->weights->count : 0;
    cooked_u32(s, &count);
    cooked_expect(s, count >= mesh->target_count && count <= CULET_MAX_TARGETS,
                  "has a mesh whose weights do not match its morph targets");
    if (count > 0)
        mesh->weights = cooked_values(t, mesh->weights, count);
}

static void meshes(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_begin(s, "MESH");
    COOKED_LIST(s, model->meshes, model->info.meshes, UINT32_MAX - 1, LEAST_MESH_SIZE);
    for (uint32_t i = 0; i < model->info.meshes && cooked_is_sound(s); i++)
        mesh(t, &model->meshes[i]);
    cooked_end(s);
}

// ---- Nodes --------------------------------------------------------------------------------------

// Depth first, a node's parent is the node before it or one of that one's ancestors.
static bool may_be_parent(const model_node *nodes, uint32_t index, uint32_t parent)
{
    uint32_t at = index - 1;
    while (at > parent && nodes[at].parent != at)
        at = nodes[at].parent;
    return at == parent;
}

static void objects(cooked_tables *t, model_node *node)
{
    cooked_stream *s = t->s;
    cooked_u32(s, &node->object_count);
    bool has_copies = false;
    for (model_property i = 0; i < MODEL_PROPERTY_COUNT; i++) {
        bool is_there = node->copies[i] != NULL;
        cooked_flag(s, &is_there);
        if (is_there)
            node->copies[i] = cooked_shared_floats(t, node->copies[i], node->object_count,
                                                   (uint32_t)model_property_width(i));
        has_copies |= is_there;
    }
    if (cooked_has_read(s) && !has_copies)
        charge(t, (uint64_t)node->object_count * sizeof(culet_transform));
}

static void node(cooked_tables *t, uint32_t index)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    model_node *node = &model->nodes[index];
    cooked_text(s, &node->name);
    cooked_json(s, &node->extras);
    uint32_t in_source = node->file_number ? node->file_number - 1 : index;
    cooked_index(s, &in_source, UINT32_MAX);
    node->file_number = in_source + 1;

    uint32_t parent = node->parent == index ? MODEL_NONE : node->parent;
    cooked_optional_index(s, &parent, index);
    if (cooked_is_sound(s) && parent != MODEL_NONE)
        cooked_expect(s, may_be_parent(model->nodes, index, parent), "is not depth first");
    node->parent = parent == MODEL_NONE ? index : parent;
    cooked_affine(s, &node->local);
    cooked_flag(s, &node->is_invisible);

    uint32_t mesh = node->mesh ? (uint32_t)(node->mesh - model->meshes) : MODEL_NONE;
    cooked_optional_index(s, &mesh, model->info.meshes);
    if (mesh == MODEL_NONE || !cooked_is_sound(s))
        return;
    node->mesh = &model->meshes[mesh];
    objects(t, node);
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// In the order that the nodes had in the source.
static void number_objects(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    uint64_t *keys = import_arena_alloc(t->scratch, model->node_count, sizeof *keys);
    model->object_nodes =
        import_arena_alloc(&model->memory, model->node_count, sizeof *model->object_nodes);
    if (!cooked_expect_memory(s, keys && model->object_nodes))
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].mesh)
            keys[count++] = (uint64_t)model->nodes[i].file_number << 32 | i;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        const model_node *node = &model->nodes[(uint32_t)keys[i]];
        uint64_t objects = node->object_count;
        if (within_limit(s, model->info.objects + objects, CULET_MAX_INSTANCES) &&
            within_limit(s, model->info.instances + objects * node->mesh->primitive_count,
                         CULET_MAX_INSTANCES))
            model_add_objects(model, (uint32_t)keys[i]);
    }
}

static void nodes(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_begin(s, "NODE");
    COOKED_LIST(s, model->nodes, model->node_count, UINT32_MAX - 1, LEAST_NODE_SIZE);
    for (uint32_t i = 0; i < model->node_count && cooked_is_sound(s); i++)
        node(t, i);
    if (cooked_has_read(s))
        number_objects(t);
    cooked_end(s);
}

// ---- Deformers ----------------------------------------------------------------------------------

static bool can_deform(cooked_tables *t, const model_node *node)
{
    cooked_stream *s = t->s;
    const model_mesh *mesh = node->mesh;
    if (!cooked_expect(s, mesh && !node->deformer, "has a node twice, or one without a mesh") ||
        !within_limit(s, (uint64_t)t->model->posed_mesh_count + mesh->primitive_count,
                      CULET_MAX_MESHES))
        return false;
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        cooked_expect(s, !model_geometry_of(t->model, mesh, i)->desc.hierarchy,
                      "deforms a mesh that streams");
    uint64_t floats = 5 * (uint64_t)mesh->target_count + 12 * (uint64_t)mesh->joint_count;
    return cooked_is_sound(s) && charge(t, floats * sizeof(float));
}

static void skin(cooked_tables *t, model_deformer *deformer)
{
    cooked_stream *s = t->s;
    uint32_t count = deformer->skin ? deformer->skin->joint_count : 0;
    cooked_u32(s, &count);
    if (count == 0)
        return;
    const model_mesh *mesh = deformer->node->mesh;
    cooked_expect(s, mesh->joint_count > 0 && !mesh->has_rigid_part && mesh->last_joint < count,
                  "has a skin that does not fit its mesh");
    model_joint *joints = cooked_joints(t, deformer->skin ? deformer->skin->joints : NULL, count);
    if (!cooked_has_read(s))
        return;
    model_skin *own = import_arena_alloc(s->memory, 1, sizeof *own);
    if (cooked_expect_memory(s, own && model_add_skin(t->model, deformer, own)))
        *own = (model_skin){joints, count};
}

// `index` is the node's, if it writes.
static void deformer(cooked_tables *t, uint32_t index)
{
    cooked_stream *s = t->s;
    cooked_index(s, &index, t->model->node_count);
    if (!cooked_is_sound(s))
        return;
    model_node *node = &t->model->nodes[index];
    if (cooked_reads(s) && !can_deform(t, node))
        return;
    double *weights = node->deformer ? (double *)node->deformer->own_weights : NULL;
    uint32_t count = node->mesh->target_count;
    bool has_weights = weights != NULL;
    cooked_flag(s, &has_weights);
    if (has_weights)
        weights = cooked_room(s, weights, count, sizeof *weights, sizeof *weights);
    if (weights)
        cooked_f64(s, weights, count);
    if (cooked_has_read(s))
        cooked_expect_memory(s, model_add_deformer(t->model, node, weights));
    if (cooked_is_sound(s) && node->deformer)
        skin(t, node->deformer);
}

static void deformers(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_begin(s, "DEFO");
    uint32_t count = model->deformer_count;
    uint32_t *nodes = import_arena_alloc(t->scratch, count, sizeof *nodes);
    for (const model_deformer *d = model->last_deformer; nodes && d; d = d->previous)
        nodes[d->index] = (uint32_t)(d->node - model->nodes);
    cooked_expect_memory(s, nodes != NULL);
    cooked_u32(s, &count);
    for (uint32_t i = 0; nodes && i < count && cooked_is_sound(s); i++)
        deformer(t, cooked_reads(s) ? 0 : nodes[i]);

    if (cooked_has_read(s)) {
        model_finish_nodes(model);
        for (uint32_t i = 0; i < model->node_count; i++)
            cooked_expect(s, model_affine_fits_floats(&model->nodes[i].world),
                          "has a transform that is too large for floats");
    }
    cooked_end(s);
}

// ---- Cameras and lights -------------------------------------------------------------------------

static void cameras(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_begin(s, "CAME");
    COOKED_LIST(s, model->cameras, model->info.cameras, UINT32_MAX - 1, LEAST_CAMERA_SIZE);
    for (uint32_t i = 0; i < model->info.cameras && cooked_is_sound(s); i++) {
        model_camera *camera = &model->cameras[i];
        cooked_text(s, &camera->name);
        cooked_index(s, &camera->node, model->node_count);
        cooked_flag(s, &camera->is_orthographic);
        camera->values = cooked_values(t, camera->values, CAMERA_SLOTS);
        if (!cooked_is_sound(s))
            break;
        culet_camera lens =
            model_describe_lens(camera->is_orthographic, camera->values->rest).camera;
        cooked_expect(s, model_check_lens(camera->is_orthographic, &lens) == LENS_VALID,
                      "has a lens that is not valid");
    }
    cooked_end(s);
}

static void lights(cooked_tables *t)
{
    cooked_stream *s = t->s;
    culet_model *model = t->model;
    cooked_begin(s, "LIGH");
    COOKED_LIST(s, model->lights, model->info.lights, CULET_MAX_LIGHTS, LEAST_LIGHT_SIZE);
    for (uint32_t i = 0; i < model->info.lights; i++) {
        model_light *light = &model->lights[i];
        cooked_index(s, &light->node, model->node_count);
        COOKED_ENUM(s, light->kind, CULET_LIGHT_DIRECTIONAL);
        light->values = cooked_values(t, light->values, LIGHT_SLOTS);
    }
    cooked_end(s);
}

void cooked_nodes(cooked_tables *t)
{
    meshes(t);
    nodes(t);
    deformers(t);
    cameras(t);
    lights(t);
}
