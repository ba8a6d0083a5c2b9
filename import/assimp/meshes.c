#include "assimp/meshes.h"

#include "assimp/geometry.h"
#include "assimp/materials.h"
#include "assimp/skins.h"
#include "model/deformer.h"
#include "model/mesh.h"
#include "model/node.h"

static const culet_topology topologies[] = {CULET_TRIANGLES, CULET_LINES, CULET_POINTS};

enum { TOPOLOGY_COUNT = sizeof topologies / sizeof *topologies };

// What one of assimp's meshes gives, however many nodes have it.
typedef struct assimp_part {
    bool is_surveyed, has[TOPOLOGY_COUNT];
    uint32_t count;                      // of those that it has
    uint32_t geometries[TOPOLOGY_COUNT]; // rigid ones; places in the model's, plus 1
    uint64_t facings;
} assimp_part;

static assimp_part *survey(assimp_reader *reader, uint32_t index)
{
    assimp_part *part = &reader->parts[index];
    const struct aiMesh *mesh = reader->scene->mMeshes[index];
    if (part->is_surveyed)
        return part;
    for (int i = 0; i < TOPOLOGY_COUNT; i++) {
        part->has[i] = assimp_has_topology(mesh, topologies[i]);
        part->count += part->has[i];
    }
    part->facings = assimp_sum_facings(mesh);
    part->is_surveyed = true;
    if (mesh->mNumAnimMeshes > 0)
        assimp_omit(reader, AFFECTS_SHAPE, "morph targets");
    return part;
}

static uint32_t count_primitives(assimp_reader *reader, const struct aiNode *node)
{
    uint32_t count = 0;
    for (uint32_t i = 0; node && i < node->mNumMeshes; i++)
        count += survey(reader, node->mMeshes[i])->count;
    return count;
}

// A skinned node has geometries of its own, since its skin decides the numbers of their joints.
static bool charge_copies(assimp_reader *reader, const struct aiNode *node)
{
    enum { BYTES_PER_VERTEX = 64 };
    uint64_t bytes = sizeof(model_joint) * assimp_count_bones(reader, node);
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        bytes +=
            (uint64_t)BYTES_PER_VERTEX * reader->scene->mMeshes[node->mMeshes[i]]->mNumVertices;
    return import_charge_unpacking(&reader->budget, bytes, &reader->failure);
}

static bool make_room(assimp_reader *reader)
{
    culet_model *model = reader->model;
    uint64_t instances = 0, geometries = 0;
    uint32_t meshes = 0, skinned = 0;
    reader->parts = assimp_scratch(reader, reader->scene->mNumMeshes, sizeof *reader->parts);
    for (uint32_t i = 0; i < model->node_count && !assimp_failed(reader); i++) {
        const struct aiNode *node = reader->nodes[i];
        uint32_t count = count_primitives(reader, node);
        instances += count;
        if (count == 0)
            continue;
        if (assimp_count_bones(reader, node) == 0) {
            size_t size = node->mNumMeshes * sizeof *node->mMeshes;
            meshes +=
                assimp_intern(reader, reader->mesh_places, node->mMeshes, size, meshes) == meshes;
        } else if (charge_copies(reader, node)) {
            geometries += count;
            skinned++;
        }
    }
    for (uint32_t i = 0; reader->parts && i < reader->scene->mNumMeshes; i++)
        geometries += reader->parts[i].count;
    assimp_within_limit(reader, instances, CULET_MAX_INSTANCES, "instances");
    assimp_within_limit(reader, geometries, CULET_MAX_MESHES, "different primitives");
    model->info.meshes = meshes;
    model->meshes = assimp_keep(reader, (size_t)meshes + skinned, sizeof(model_mesh));
    model->geometries = assimp_keep(reader, geometries, sizeof *model->geometries);
    model->object_nodes = assimp_keep(reader, model->node_count, sizeof *model->object_nodes);
    return !assimp_failed(reader);
}

// `first_joint` is 0 for a rigid one.
static uint32_t read_geometry(assimp_reader *reader, const assimp_shape *shape,
                              uint32_t first_joint, const char *label)
{
    uint32_t place = reader->model->geometry_count++;
    model_geometry *geometry = &reader->model->geometries[place];
    geometry->desc.label = label;
    const uint32_t *origins = assimp_read_geometry(reader, shape, geometry);
    if (origins && first_joint > 0)
        assimp_read_influences(reader, shape->mesh, origins, first_joint, geometry);
    return place;
}

// These formats promise no winding, so both sides are drawn. But some exporters give each side a
// triangle and a material of its own, and then only the one that faces the eye may show.
static bool is_double_sided(const assimp_reader *reader, const struct aiNode *node)
{
    uint64_t facings = 0;
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        facings += reader->parts[node->mMeshes[i]].facings;
    return facings != 0;
}

static void read_mesh(assimp_reader *reader, uint32_t place, bool is_skinned, model_mesh *mesh)
{
    const struct aiNode *node = reader->nodes[place];
    const char *name = reader->scene->mMeshes[node->mMeshes[0]]->mName.data;
    bool has_own_name = *name && (reader->format == ASSIMP_FBX || reader->format == ASSIMP_COLLADA);
    mesh->name = has_own_name ? assimp_keep_text(reader, name) : reader->model->nodes[place].name;
    mesh->primitives = assimp_keep(reader, count_primitives(reader, node), sizeof(model_primitive));
    bool double_sided = is_double_sided(reader, node);
    uint32_t first_joint = is_skinned;
    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *from = reader->scene->mMeshes[node->mMeshes[i]];
        assimp_part *part = &reader->parts[node->mMeshes[i]];
        for (int k = 0; k < TOPOLOGY_COUNT && !assimp_failed(reader); k++) {
            if (!part->has[k])
                continue;
            uint32_t material = assimp_read_material(reader, from, double_sided);
            assimp_shape shape = {from, topologies[k], reader->model->materials[material].uv_sets};
            uint32_t own = 0, *known = is_skinned ? &own : &part->geometries[k];
            if (*known == 0)
                *known = 1 + read_geometry(reader, &shape, first_joint, mesh->name);
            if (!assimp_failed(reader))
                model_add_primitive(reader->model, mesh, (model_primitive){*known - 1, material});
        }
        first_joint += from->mNumBones;
    }
}

static void read_object(assimp_reader *reader, uint32_t place)
{
    culet_model *model = reader->model;
    const struct aiNode *from = reader->nodes[place];
    model_node *node = &model->nodes[place];
    bool is_skinned = assimp_count_bones(reader, from) > 0;
    const model_skin *skin = is_skinned ? assimp_read_skin(reader, place) : NULL;
    size_t key_size = from->mNumMeshes * sizeof *from->mMeshes;
    model_mesh *mesh =
        &model->meshes[is_skinned ? model->info.meshes++
                                  : assimp_find(reader->mesh_places, from->mMeshes, key_size)];
    if (!mesh->primitives)
        read_mesh(reader, place, is_skinned, mesh);
    if (assimp_failed(reader))
        return;
    node->mesh = mesh;
    node->object_count = 1;
    if (skin &&
        !(model_add_deformer(model, node, NULL) && model_add_skin(model, node->deformer, skin)))
        assimp_out_of_memory(reader);
    model_add_objects(model, place);
}

bool assimp_read_meshes(assimp_reader *reader)
{
    culet_model *model = reader->model;
    if (!make_room(reader))
        return false;
    for (uint32_t i = 0; i < model->node_count && !assimp_failed(reader); i++)
        if (count_primitives(reader, reader->nodes[i]) > 0)
            read_object(reader, i);
    if (assimp_failed(reader))
        return false;
    model_finish_nodes(model);
    for (uint32_t i = 0; i < model->node_count; i++)
        if (!model_affine_fits_floats(&model->nodes[i].world))
            return assimp_fail(reader, CULET_ERROR_FORMAT,
                               "the transform of the node \"%.80s\" is not finite in floats",
                               model->nodes[i].name);
    return true;
}
