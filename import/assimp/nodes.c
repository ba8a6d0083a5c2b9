#include "assimp/nodes.h"

#include "assimp/extras.h"
#include "assimp/files.h"

#include <string.h>

enum { MAX_DEPTH = 2048 };

typedef struct tree_walk {
    assimp_reader *reader;
    json_t *animated, *cameras; // sets of names
} tree_walk;

// What a node takes from above.
typedef struct node_context {
    uint32_t parent;
    model_affine pending;         // the transforms of nodes that were left out
    const struct aiNode *product; // of IFC: the nearest above
} node_context;

static const model_affine identity = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static bool has_name(const json_t *set, const struct aiNode *node)
{
    return assimp_find(set, node->mName.data, node->mName.length) != MODEL_NONE;
}

static bool is_mapped_item(const assimp_reader *reader, const struct aiNode *node)
{
    return reader->format == ASSIMP_IFC && strcmp(node->mName.data, "IfcMappedItem") == 0;
}

static bool is_made_up(const assimp_reader *reader, const struct aiNode *node)
{
    if (reader->format == ASSIMP_IFC)
        return node->mName.data[0] == '$';
    return node == reader->scene->mRootNode || strstr(node->mName.data, "_$AssimpFbx$_");
}

// An animation replaces the whole transform of a node, so that can take in no other.
static bool can_fold(const tree_walk *walk, const struct aiNode *node)
{
    const assimp_reader *reader = walk->reader;
    if (node->mNumMeshes > 0 || has_name(walk->animated, node))
        return false;
    for (uint32_t i = 0; i < node->mNumChildren; i++)
        if (has_name(walk->animated, node->mChildren[i]))
            return false;
    return is_made_up(reader, node) ||
           (node->mNumChildren == 1 && is_mapped_item(reader, node->mChildren[0]));
}

// An object without a name takes that of its mesh, or else of the file.
static const char *name_of(assimp_reader *reader, const struct aiNode *node)
{
    const char *name = node->mName.data;
    const char *given = json_string_value(json_object_get(reader->object_names, name));
    if (given)
        name = given;
    else if (is_made_up(reader, node) || reader->format == ASSIMP_3MF ||
             strstr(name, "$ColladaAutoName$") || strcmp(name, "defaultobject") == 0 ||
             strcmp(name, "<STL_ASCII>") == 0)
        name = "";
    if (!*name && node->mNumMeshes > 0 && reader->format == ASSIMP_COLLADA)
        name = reader->scene->mMeshes[node->mMeshes[0]]->mName.data;
    if (!*name && node->mNumMeshes > 0)
        name = assimp_own_stem(reader);
    return assimp_keep_text(reader, name ? name : "");
}

static uint32_t add_node(assimp_reader *reader, uint32_t parent, model_affine local)
{
    uint32_t place = reader->model->node_count++;
    reader->model->nodes[place] =
        (model_node){.name = "", .parent = parent == MODEL_NONE ? place : parent, .local = local};
    return place;
}

static uint32_t keep_node(tree_walk *walk, const struct aiNode *node, const node_context *context)
{
    static const model_affine along_x = {.axes = {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}}};
    assimp_reader *reader = walk->reader;
    uint32_t place = add_node(reader, context->parent, context->pending);
    model_node *kept = &reader->model->nodes[place];
    kept->name = name_of(reader, context->product);
    kept->extras = assimp_read_extras(reader, context->product);
    const float *visibility = assimp_metadata(node->mMetaData, "Visibility", AI_FLOAT);
    kept->is_invisible = visibility && *visibility == 0;
    reader->nodes[place] = node;
    assimp_intern(reader, reader->node_places, node->mName.data, node->mName.length, place);
    if (reader->format == ASSIMP_FBX && has_name(walk->cameras, node))
        add_node(reader, place, along_x);
    return place;
}

static void read_subtree(tree_walk *walk, const struct aiNode *node, node_context context)
{
    // An opening has been cut from its wall, and is nothing in itself.
    if (walk->reader->format == ASSIMP_IFC && strcmp(node->mName.data, "$RelVoidsElement") == 0)
        return;
    model_affine own = assimp_affine(&node->mTransformation);
    context.pending = model_affine_multiply(&context.pending, &own);
    if (!is_mapped_item(walk->reader, node))
        context.product = node;
    if (!can_fold(walk, node)) {
        context.parent = keep_node(walk, node, &context);
        context.pending = identity;
    }
    for (uint32_t i = 0; i < node->mNumChildren && !assimp_failed(walk->reader); i++)
        read_subtree(walk, node->mChildren[i], context);
}

// Also checks them.
static uint64_t count_nodes(tree_walk *walk, const struct aiNode *node, uint32_t depth)
{
    assimp_reader *reader = walk->reader;
    uint64_t count = 1 + has_name(walk->cameras, node);
    assimp_within_limit(reader, depth, MAX_DEPTH, "levels of nodes");
    for (uint32_t i = 0; i < node->mNumMeshes; i++)
        if (node->mMeshes[i] >= reader->scene->mNumMeshes)
            assimp_fail(reader, CULET_ERROR_FORMAT, "the mesh of the node \"%.80s\" is missing",
                        node->mName.data);
    for (uint32_t i = 0; i < node->mNumChildren && !assimp_failed(reader); i++)
        count += count_nodes(walk, node->mChildren[i], depth + 1);
    return count;
}

static void list_names(tree_walk *walk)
{
    const struct aiScene *scene = walk->reader->scene;
    for (uint32_t i = 0; i < scene->mNumAnimations; i++)
        for (uint32_t k = 0; k < scene->mAnimations[i]->mNumChannels; k++) {
            const struct aiString *name = &scene->mAnimations[i]->mChannels[k]->mNodeName;
            assimp_intern(walk->reader, walk->animated, name->data, name->length, 0);
        }
    for (uint32_t i = 0; i < scene->mNumCameras; i++) {
        const struct aiString *name = &scene->mCameras[i]->mName;
        assimp_intern(walk->reader, walk->cameras, name->data, name->length, 0);
    }
}

// FBX says which of its axes point right, up and to the front, and how many centimetres a unit is.
static void read_fbx_axes(assimp_reader *reader)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *settings = reader->scene->mMetaData;
    const float *unit = assimp_metadata(settings, "UnitScaleFactor", AI_FLOAT);
    double scale = (unit && *unit > 0 ? *unit : 1) / 100.0;
    model_affine given = {0}, plain = {0};
    unsigned seen = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t *axis = assimp_metadata(settings, keys[i][0], AI_INT32);
        const int32_t *sign = assimp_metadata(settings, keys[i][1], AI_INT32);
        plain.axes[i][i] = scale;
        if (axis && sign && *axis >= 0 && *axis < 3) {
            given.axes[*axis][i] = *sign < 0 ? -scale : scale;
            seen |= 1U << *axis;
        }
    }
    reader->to_world = seen == 7 ? given : plain;
}

bool assimp_read_nodes(assimp_reader *reader)
{
    culet_model *model = reader->model;
    const struct aiNode *root = reader->scene->mRootNode;
    if (reader->format == ASSIMP_FBX)
        read_fbx_axes(reader);
    tree_walk walk = {reader, json_object(), json_object()};
    list_names(&walk);
    uint64_t count = count_nodes(&walk, root, 1);
    assimp_within_limit(reader, count, CULET_MAX_INSTANCES, "nodes");
    model->nodes = assimp_keep(reader, count, sizeof *model->nodes);
    reader->nodes = (const struct aiNode **)assimp_scratch(reader, count, sizeof(struct aiNode *));
    if (!assimp_failed(reader))
        read_subtree(&walk, root, (node_context){MODEL_NONE, reader->to_world, root});
    json_decref(walk.animated);
    json_decref(walk.cameras);
    return !assimp_failed(reader);
}

uint32_t assimp_find_node(const assimp_reader *reader, const struct aiString *name)
{
    return assimp_find(reader->node_places, name->data, name->length);
}
