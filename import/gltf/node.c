#include "gltf/node.h"

#include "gltf/accessor.h"
#include "gltf/deformer.h"
#include "gltf/extension.h"
#include "gltf/extras.h"
#include "gltf/mesh.h"
#include "model/node.h"

#include <inttypes.h>
#include <math.h>

static bool read_matrix(gltf_document *doc, json_t *json, model_affine *affine)
{
    double m[16];
    if (!gltf_numbers(doc, json, "matrix", m, 16))
        return false;
    if (fabs(m[3]) + fabs(m[7]) + fabs(m[11]) + fabs(m[15] - 1) > 1e-3)
        gltf_fail(doc, json, "matrix",
                  "its last row is not 0, 0, 0, 1; glTF lists a matrix column by column");
    *affine = (model_affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                             {m[12], m[13], m[14]}};
    return true;
}

model_trs gltf_read_trs(gltf_document *doc, json_t *node)
{
    model_affine matrix;
    if (read_matrix(doc, node, &matrix))
        return model_affine_to_trs(&matrix);
    model_trs trs = MODEL_TRS_IDENTITY;
    gltf_numbers(doc, node, "translation", trs.values[MODEL_TRANSLATION], 3);
    gltf_numbers(doc, node, "rotation", trs.values[MODEL_ROTATION], 4);
    gltf_numbers(doc, node, "scale", trs.values[MODEL_SCALE], 3);
    return trs;
}

// Any attribute gives the number of copies, also one that only the file's author understands.
static uint32_t count_copies(gltf_document *doc, json_t *attributes)
{
    const gltf_accessor *first = NULL;
    const char *name;
    json_t *value;
    json_object_foreach(attributes, name, value)
    {
        const gltf_accessor *accessor = gltf_read_accessor(doc, attributes, name, GLTF_ANY_TYPE);
        if (!first)
            first = accessor;
        if (accessor && accessor->count != first->count)
            gltf_fail(doc, attributes, name,
                      "has %" PRIu32 " elements, but the attribute before it has %" PRIu32,
                      accessor->count, first->count);
        if (accessor && !accessor->data)
            gltf_charge(doc, attributes, name, (uint64_t)accessor->count * sizeof(culet_transform));
    }
    return first ? first->count : 1;
}

static void read_copies(gltf_reader *reader, json_t *json, model_node *node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gltf_document *doc = reader->doc;
    json_t *instancing = gltf_extension(doc, json, "EXT_mesh_gpu_instancing");
    json_t *attributes = gltf_object(doc, instancing, "attributes");
    node->object_count = count_copies(doc, attributes);
    if (gltf_member(attributes, "_COLOR_0"))
        gltf_omit(reader, AFFECTS_COLOR, "colours of instances");
    for (int i = 0; i < MODEL_PROPERTY_COUNT; i++) {
        uint32_t type = i == MODEL_ROTATION ? GLTF_VEC4 : GLTF_VEC3;
        gltf_accessor *accessor = gltf_read_accessor(doc, attributes, names[i], type);
        node->copies[i] = gltf_accessor_floats(doc, attributes, names[i], accessor);
    }
}

// Nodes are read in the file's order, which is the order of their objects.
static void read_node(gltf_reader *reader, uint32_t index)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    json_t *json = gltf_item(doc, "nodes", index);
    uint32_t place = reader->node_places[index], parent = reader->node_parents[index];
    model_node *node = &model->nodes[place];
    node->name = gltf_text(doc, json, "name");
    node->extras = gltf_read_extras(doc, json);
    node->file_number = index + 1;
    node->parent = parent == GLTF_NONE ? place : reader->node_places[parent];
    if (!read_matrix(doc, json, &node->local)) {
        model_trs trs = gltf_read_trs(doc, json);
        node->local = model_affine_from_trs(&trs);
    }
    json_t *visibility = gltf_extension(doc, json, "KHR_node_visibility");
    node->is_invisible =
        gltf_member(visibility, "visible") && !gltf_flag(doc, visibility, "visible");

    json_t *shown = gltf_shown_node(reader, index);
    gltf_omit_extensions(reader, shown, AFFECTS_SHAPE);
    node->mesh = gltf_read_mesh(reader, shown);
    if (!node->mesh)
        return;
    gltf_read_deformer(reader, json, node);
    read_copies(reader, json, node);
    model_add_objects(model, place);
}

bool gltf_read_nodes(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    uint32_t count = gltf_count(doc, "nodes");
    const uint32_t *places = reader->node_places;
    model->nodes = gltf_keep(doc, model->node_count, sizeof *model->nodes);
    model->object_nodes = gltf_keep(doc, model->node_count, sizeof *model->object_nodes);
    for (uint32_t i = 0; i < count && !doc->failed; i++)
        if (places[i] != GLTF_NONE)
            read_node(reader, i);
    if (doc->failed)
        return false;

    model_finish_nodes(model);
    for (uint32_t i = 0; i < count; i++)
        if (places[i] != GLTF_NONE && !model_affine_fits_floats(&model->nodes[places[i]].world))
            return gltf_fail(doc, gltf_item(doc, "nodes", i), NULL,
                             "its transform, with its parents', is too large for floats");
    return true;
}
