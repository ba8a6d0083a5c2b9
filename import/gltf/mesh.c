#include "gltf/mesh.h"

#include "gltf/deformer.h"
#include "gltf/extension.h"
#include "gltf/extras.h"
#include "gltf/geometry.h"
#include "gltf/material.h"
#include "model/mesh.h"

#include <inttypes.h>
#include <stdio.h>

bool gltf_prepare_meshes(gltf_reader *reader)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    uint32_t mesh_count = gltf_count(doc, "meshes");
    size_t primitive_count = 0;
    for (uint32_t i = 0; i < mesh_count; i++)
        primitive_count +=
            json_array_size(gltf_array(doc, gltf_item(doc, "meshes", i), "primitives"));
    size_t material_count = (size_t)gltf_count(doc, "materials") + 1;

    reader->mesh_places = gltf_scratch(doc, mesh_count, sizeof *reader->mesh_places);
    model->meshes = gltf_keep(doc, mesh_count, sizeof *model->meshes);
    reader->skins = gltf_keep(doc, gltf_count(doc, "skins"), sizeof *reader->skins);
    reader->material_places = gltf_scratch(doc, material_count, sizeof *reader->material_places);
    model->materials = gltf_keep(doc, material_count, sizeof *model->materials);
    model->geometries = gltf_keep(doc, primitive_count, sizeof *model->geometries);
    size_t deferred = reader->defers ? primitive_count : 0;
    reader->deferred_primitives = (json_t **)gltf_scratch(doc, deferred, sizeof(json_t *));
    reader->deferred_materials =
        (const model_material **)gltf_scratch(doc, deferred, sizeof(model_material *));
    reader->geometry_places = json_object();
    return reader->geometry_places ? !doc->failed : gltf_out_of_memory(doc);
}

static void add_primitive(gltf_reader *reader, model_mesh *mesh, json_t *json)
{
    uint32_t place = gltf_read_material(reader, json);
    const model_material *material = &reader->model->materials[place];
    uint32_t index = gltf_read_geometry(reader, json, material);
    gltf_omit_extensions(reader, json, AFFECTS_SHAPE);
    if (index != MODEL_NONE)
        model_add_primitive(reader->model, mesh, (model_primitive){index, place});
}

// A geometry that meshes share keeps the label of the first.
static void label_geometries(gltf_reader *reader, const model_mesh *mesh, uint32_t index)
{
    char place[24];
    snprintf(place, sizeof place, "meshes[%" PRIu32 "]", index);
    const char *label = *mesh->name ? mesh->name : gltf_keep_string(reader->doc, place);
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        culet_mesh_desc *desc = &reader->model->geometries[mesh->primitives[i].geometry].desc;
        if (!desc->label)
            desc->label = label;
    }
}

const model_mesh *gltf_read_mesh(gltf_reader *reader, json_t *node)
{
    gltf_document *doc = reader->doc;
    uint32_t index = gltf_link(doc, node, "mesh", "meshes");
    if (index == GLTF_NONE)
        return NULL;
    culet_model *model = reader->model;
    if (reader->mesh_places[index] > 0)
        return &model->meshes[reader->mesh_places[index] - 1];
    model_mesh *mesh = &model->meshes[model->info.meshes];
    reader->mesh_places[index] = ++model->info.meshes;
    json_t *json = gltf_item(doc, "meshes", index);
    mesh->name = gltf_text(doc, json, "name");
    mesh->extras = gltf_read_extras(doc, json);
    json_t *primitives = gltf_array(doc, json, "primitives");
    mesh->primitives = gltf_keep(doc, json_array_size(primitives), sizeof *mesh->primitives);
    for (size_t i = 0; i < json_array_size(primitives) && !doc->failed; i++)
        add_primitive(reader, mesh, gltf_element(doc, primitives, i));
    mesh->weights = gltf_read_mesh_weights(reader, json, mesh->target_count);
    gltf_omit_extensions(reader, json, AFFECTS_SHAPE);
    label_geometries(reader, mesh, index);
    return mesh;
}
