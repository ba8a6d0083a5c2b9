// Meshes: lists of a geometry with a material.
#include "loader.h"

bool gltf_prepare_meshes(gltf_loader *loader)
{
    gltf_document *doc = loader->doc;
    culet_model *model = loader->model;
    uint32_t mesh_count = gltf_count(doc, "meshes");
    size_t primitive_count = 0;
    for (uint32_t i = 0; i < mesh_count; i++)
        primitive_count +=
            json_array_size(gltf_array(doc, gltf_item(doc, "meshes", i), "primitives"));
    size_t material_count = (size_t)gltf_count(doc, "materials") + 1;

    loader->meshes = gltf_keep(doc, mesh_count, sizeof *loader->meshes);
    loader->material_places = gltf_scratch(doc, material_count, sizeof *loader->material_places);
    model->materials = gltf_keep(doc, material_count, sizeof *model->materials);
    model->geometries = gltf_keep(doc, primitive_count, sizeof *model->geometries);
    loader->geometry_places = json_object();
    return loader->geometry_places ? !doc->failed : gltf_out_of_memory(doc);
}

static json_t *mesh_of(gltf_document *doc, json_t *node)
{
    return gltf_item(doc, "meshes", gltf_link(doc, node, "mesh", "meshes"));
}

void gltf_refuse_morphing(gltf_document *doc, json_t *node, json_t *json, const char *key)
{
    // All primitives of a mesh have the same number of targets.
    json_t *first = json_array_get(gltf_member(mesh_of(doc, node), "primitives"), 0);
    if (json_array_size(gltf_member(first, "targets")) > 0)
        gltf_fail(doc, json, key,
                  "Culet does not draw morph targets; apply or remove the shape keys and export "
                  "the model again");
}

// Morph targets whose weights are all 0 change nothing.
static void check_weights(gltf_document *doc, json_t *node, json_t *owner)
{
    json_t *weights = gltf_array(doc, owner, "weights");
    for (size_t i = 0; i < json_array_size(weights); i++)
        if (json_real_value(json_array_get(weights, i)) != 0)
            gltf_refuse_morphing(doc, node, owner, "weights");
}

static void add_primitive(gltf_loader *loader, gltf_mesh *mesh, json_t *json)
{
    uint32_t material = gltf_read_material(loader, json);
    uint32_t index = material == GLTF_NONE ? GLTF_NONE : gltf_read_geometry(loader, json);
    if (index == GLTF_NONE)
        return;
    gltf_geometry *geometry = &loader->model->geometries[index];
    geometry->is_blended |= loader->model->materials[material].blended;
    if (mesh->primitive_count == 0)
        mesh->box = geometry->box;
    gltf_grow_box(&mesh->box, geometry->box.min);
    gltf_grow_box(&mesh->box, geometry->box.max);
    mesh->triangles += geometry->desc.index_count / 3;
    mesh->primitives[mesh->primitive_count++] = (gltf_primitive){index, material};
}

const gltf_mesh *gltf_read_mesh(gltf_loader *loader, json_t *node)
{
    gltf_document *doc = loader->doc;
    uint32_t index = gltf_link(doc, node, "mesh", "meshes");
    if (index == GLTF_NONE)
        return NULL;
    if (gltf_member(node, "skin"))
        gltf_fail(doc, node, "skin",
                  "Culet does not draw skins; apply the armature and export the model again");
    check_weights(doc, node, node);

    gltf_mesh *mesh = &loader->meshes[index];
    if (mesh->primitives)
        return mesh;
    json_t *json = gltf_item(doc, "meshes", index);
    json_t *primitives = gltf_array(doc, json, "primitives");
    check_weights(doc, node, json);
    mesh->primitives = gltf_keep(doc, json_array_size(primitives), sizeof *mesh->primitives);
    for (size_t i = 0; i < json_array_size(primitives) && !doc->failed; i++)
        add_primitive(loader, mesh, gltf_element(doc, primitives, i));
    for (uint32_t i = 0; i < mesh->primitive_count && mesh->primitive_count > 1; i++)
        loader->model->geometries[mesh->primitives[i].geometry].has_neighbors = true;
    loader->model->info.meshes++;
    return mesh;
}
