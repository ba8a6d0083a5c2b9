// Meshes, materials and images are read when a shown node first uses them.
#include "gltf/gltf.h"

#include "gltf/animation.h"
#include "gltf/camera.h"
#include "gltf/container.h"
#include "gltf/draco.h"
#include "gltf/geometry.h"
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
           gltf_choose_nodes(reader) && gltf_check_limits(reader) && gltf_prepare_draco(reader) &&
           gltf_read_nodes(reader) && gltf_read_cameras(reader) && gltf_read_lights(reader) &&
           gltf_read_animations(reader) && gltf_decode_images(reader);
}

static culet_result result_of(const gltf_document *doc, culet_error *error)
{
    if (doc->failed && error)
        *error = doc->error;
    return doc->error.code;
}

static culet_result begin_reading(culet_model *model, const culet_model_desc *desc,
                                  import_arena *scratch, bool defers, gltf_reader **reader)
{
    gltf_document *doc = import_arena_alloc(scratch, 1, sizeof *doc);
    *reader = doc ? import_arena_alloc(scratch, 1, sizeof **reader) : NULL;
    if (!*reader)
        return import_report(desc->error, CULET_ERROR_MEMORY, desc->path, "", "out of memory");
    *doc = (gltf_document){.path = desc->path,
                           .kept = &model->memory,
                           .scratch = scratch,
                           .budget.reads_parts = defers};
    **reader = (gltf_reader){
        .doc = doc, .model = model, .workers = {desc->threads, desc->progress}, .defers = defers};
    read_model(*reader, desc);
    return result_of(doc, desc->error);
}

culet_result gltf_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch)
{
    gltf_reader *reader;
    culet_result result = begin_reading(model, desc, scratch, false, &reader);
    gltf_end_reading(reader);
    return result;
}

culet_result gltf_read_deferring(culet_model *model, const culet_model_desc *desc,
                                 import_arena *scratch, gltf_reader **reader)
{
    return begin_reading(model, desc, scratch, true, reader);
}

culet_result gltf_read_deferred(gltf_reader *reader, uint32_t end, uint32_t horizon,
                                import_arena *memory, culet_error *error)
{
    gltf_document *doc = reader->doc;
    uint32_t first = reader->completed;
    reader->workers.progress = (culet_progress){0};
    doc->scratch = doc->file_root.memory = memory;
    if (reader->horizon != horizon)
        gltf_decode_draco(reader, reader->deferred_primitives + first, horizon - first);
    gltf_complete_geometries(reader, first, end);
    reader->completed = end;
    reader->horizon = horizon;
    if (end == horizon) {
        gltf_free_draco_meshes(reader);
        gltf_forget_parts(doc);
        reader->vertex_room = 0;
    }
    return result_of(doc, error);
}

void gltf_end_reading(gltf_reader *reader)
{
    if (!reader)
        return;
    json_decref(reader->geometry_places);
    json_decref(reader->image_sources);
    gltf_free_draco_meshes(reader);
    gltf_close(reader->doc);
}
