// The steps from a document to a model. Meshes, geometries and materials are read when the shown
// scene first uses them.
#ifndef CULET_IMPORT_LOADER_H
#define CULET_IMPORT_LOADER_H

#include "document.h"
#include "model.h"

typedef struct gltf_loader {
    gltf_document *doc;
    culet_model *model;
    json_t *scene; // the shown one; NULL if the file has none

    // By index in the file.
    uint32_t *node_places;     // in the model's nodes; GLTF_NONE if it is not shown
    uint32_t *material_places; // in the model's materials, plus 1; the last is the default material
    gltf_mesh *meshes;

    json_t *geometry_places; // by a key made of a primitive's accessors and mode
    uint64_t vertex_count, index_count;

    // For renumbering the vertices of one primitive. All of `new_vertex` is 0 between primitives.
    uint32_t *new_vertex, *old_vertex;
    uint32_t vertex_room;
} gltf_loader;

// In the order of their use.
bool gltf_choose_scene(gltf_loader *loader, const char *wanted);
bool gltf_prepare_meshes(gltf_loader *loader);
bool gltf_read_nodes(gltf_loader *loader);
bool gltf_read_cameras(gltf_loader *loader);
bool gltf_read_animations(gltf_loader *loader);

// The mesh of a node; NULL if it has none.
const gltf_mesh *gltf_read_mesh(gltf_loader *loader, json_t *node);

// Each gives a primitive's index into the model's list; GLTF_NONE if there is nothing to draw.
uint32_t gltf_read_geometry(gltf_loader *loader, json_t *primitive);
uint32_t gltf_read_material(gltf_loader *loader, json_t *primitive);

// A node's own transform, as the properties that an animation drives.
gltf_trs gltf_read_trs(gltf_document *doc, json_t *node);

// Fails, blaming member `key` of `json`, if the node's mesh has morph targets.
void gltf_refuse_morphing(gltf_document *doc, json_t *node, json_t *json, const char *key);

void gltf_grow_box(gltf_box *box, const float point[3]);

#endif
