// What the steps from a document to a model share. gltf.c has their order.
#ifndef CULET_IMPORT_GLTF_READER_H
#define CULET_IMPORT_GLTF_READER_H

#include "base/workers.h"
#include "gltf/document.h"
#include "model/omission.h"

typedef struct gltf_reader {
    gltf_document *doc;
    culet_model *model;
    import_workers workers;
    json_t *scene; // the shown one; NULL if the file has none, and then all nodes are shown

    // By index in the file.
    uint32_t *node_places;     // in the model's nodes; GLTF_NONE if it is not needed
    uint32_t shown_count;      // of those; the others only hold joints
    uint32_t *node_parents;    // in the file; GLTF_NONE for a root of the scene
    uint32_t *material_places; // in the model's materials, plus 1; the last is the default material
    uint32_t *mesh_places;     // in the model's meshes, plus 1
    uint32_t *image_places;    // in the model's images, plus 1
    model_skin *skins;
    struct gltf_draco_mesh **draco_meshes;        // by buffer view
    model_values **camera_values, **light_values; // NULL for those that are not shown
    uint32_t light_count;

    uint32_t *node_indices; // in the file, by place in the model's nodes

    json_t *image_sources;                   // places in the model's images, by URI or buffer view
    struct gltf_packed_image *packed_images; // by place in the model's images

    json_t *geometry_places; // by a key made of a primitive's accessors and mode
    uint64_t vertex_count, index_count;
    bool defers;                  // the arrays of geometries that cannot deform
    json_t **deferred_primitives; // by place in the model's geometries; NULL for the others
    const model_material **deferred_materials;
    uint32_t completed, horizon; // see gltf_read_deferred()

    // For renumbering the vertices of one primitive. All of `new_vertex` is 0 between primitives.
    uint32_t *new_vertex, *old_vertex;
    uint32_t vertex_room;
    uint32_t *new_joint; // likewise, for its joints
} gltf_reader;

// NULL if the scene does not show the file's node of that index.
json_t *gltf_shown_node(gltf_reader *reader, uint32_t index);

// Whether a primitive's arrays are left for later.
bool gltf_is_deferred(gltf_reader *reader, json_t *primitive);

// Notes a kind of thing that is left out of the picture.
void gltf_omit(gltf_reader *reader, model_effect effect, const char *format, ...) IMPORT_PRINTF(3);

#endif
