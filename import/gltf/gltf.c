// Meshes, materials and images are read when a shown node first uses them.
#include "gltf/gltf.h"

#include "gltf/animation.h"
#include "gltf/camera.h"
#include "gltf/container.h"
#include "gltf/draco.h"
#include "gltf/light.h"
#include "gltf/limits.h"
#include "gltf/material.h"
#include "gltf/mesh.h"
#include "gltf/node.h"
#include "gltf/scene.h"
#include "gltf/texture.h"
#include "gltf/uri.h"
#include "gltf/variant.h"

static bool read_model(gltf_reader *reader, const culet_model_desc *desc)
{
    gltf_document *doc = reader->doc;
    culet_model *model = reader->model;
    if (!gltf_open(doc))
        return false;
    import_failure failure;
    if (!import_root_init(&doc->file_root, doc->path, desc->root, doc->scratch, &failure))
        return gltf_fail_with(doc, NULL, NULL, &failure);
    model->files = gltf_list_files(doc, &model->file_count);
    model->info.generator = gltf_text(doc, gltf_member(doc->root, "asset"), "generator");
    return gltf_choose_scene(reader, desc->scene) && gltf_choose_variant(reader, desc->variant) &&
           gltf_prepare_meshes(reader) && gltf_prepare_textures(reader) &&
           gltf_choose_nodes(reader) && gltf_check_limits(reader) &&
           gltf_decode_draco_meshes(reader) && gltf_read_nodes(reader) &&
           gltf_read_cameras(reader) && gltf_read_lights(reader) && gltf_read_animations(reader) &&
           gltf_decode_images(reader);
}

culet_result gltf_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch)
{
    gltf_document doc = {.path = desc->path, .kept = &model->memory, .scratch = scratch};
    gltf_reader reader = {.doc = &doc, .model = model, .workers = {desc->threads, desc->progress}};
    bool complete = read_model(&reader, desc);
    json_decref(reader.geometry_places);
    json_decref(reader.image_sources);
    gltf_free_draco_meshes(&reader);
    gltf_close(&doc);
    if (complete)
        return CULET_OK;
    if (desc->error)
        *desc->error = doc.error;
    return doc.error.code;
}
