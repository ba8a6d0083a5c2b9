#include "gltf/limits.h"

#include "gltf/primitive.h"

typedef struct totals {
    uint64_t objects, instances, vertices, indices;
    bool *has_mesh, *has_positions; // by mesh and by accessor
    json_t *shapes;                 // a set of positions, indices and mode
    bool limits_each_alone;         // as the primitives may stream
} totals;

static uint64_t count_objects(gltf_document *doc, json_t *node)
{
    json_t *attributes =
        gltf_object(doc, gltf_extension(doc, node, "EXT_mesh_gpu_instancing"), "attributes");
    const char *name;
    json_t *value;
    json_object_foreach(attributes, name, value)
    {
        if (!json_is_null(value))
            return gltf_declared_count(doc, gltf_link(doc, attributes, name, "accessors"));
    }
    return 1;
}

static void count_primitive(gltf_document *doc, json_t *json, totals *sum)
{
    json_t *targets = gltf_array(doc, json, "targets");
    gltf_within_limit(doc, targets, json_array_size(targets), CULET_MAX_TARGETS,
                      "morph targets in a mesh");
    uint32_t positions =
        gltf_link(doc, gltf_object(doc, json, "attributes"), "POSITION", "accessors");
    uint32_t indices = gltf_link(doc, json, "indices", "accessors");
    const uint32_t key[] = {positions, indices, gltf_read_mode(doc, json)};
    uint32_t next = (uint32_t)json_object_size(sum->shapes);
    if (positions == GLTF_NONE || gltf_intern(doc, sum->shapes, key, sizeof key, next) != next)
        return;
    if (indices == GLTF_NONE || !sum->has_positions[positions])
        sum->vertices += gltf_declared_count(doc, positions);
    sum->has_positions[positions] = true;
    sum->indices += gltf_count_corners(
        key[2], gltf_declared_count(doc, indices == GLTF_NONE ? positions : indices));
    gltf_within_limit(doc, json, sum->vertices, CULET_MAX_VERTICES, "vertices");
    gltf_within_limit(doc, json, sum->indices, CULET_MAX_INDICES, "indices");
    gltf_within_limit(doc, json, next + 1, CULET_MAX_MESHES, "different primitives");
    if (sum->limits_each_alone)
        sum->vertices = sum->indices = 0;
}

static void count_node(gltf_document *doc, json_t *json, totals *sum)
{
    uint32_t mesh = gltf_link(doc, json, "mesh", "meshes");
    if (mesh == GLTF_NONE)
        return;
    json_t *primitives = gltf_array(doc, gltf_item(doc, "meshes", mesh), "primitives");
    uint64_t objects = count_objects(doc, json);
    sum->objects += objects;
    sum->instances += objects * json_array_size(primitives);
    gltf_within_limit(doc, json, sum->objects, CULET_MAX_INSTANCES, "instances");
    gltf_within_limit(doc, json, sum->instances, CULET_MAX_INSTANCES, "instances");
    for (size_t i = 0; !sum->has_mesh[mesh] && i < json_array_size(primitives) && !doc->failed; i++)
        count_primitive(doc, gltf_element(doc, primitives, i), sum);
    sum->has_mesh[mesh] = true;
}

bool gltf_check_limits(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    totals sum = {.has_mesh = gltf_scratch(doc, gltf_count(doc, "meshes"), sizeof(bool)),
                  .has_positions = gltf_scratch(doc, gltf_count(doc, "accessors"), sizeof(bool)),
                  .shapes = json_object(),
                  .limits_each_alone = reader->defers};
    uint32_t count = gltf_count(doc, "nodes");
    for (uint32_t i = 0; i < count && !doc->failed; i++)
        count_node(doc, gltf_shown_node(reader, i), &sum);
    json_decref(sum.shapes);
    return !doc->failed;
}
