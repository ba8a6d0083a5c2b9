// A file is inspected before assimp parses it: for what would make assimp crash or take memory out
// of proportion, and for what assimp does not pass on, such as units.
#include "assimp/assimp.h"

#include "assimp/animations.h"
#include "assimp/cameras.h"
#include "assimp/collada.h"
#include "assimp/extras.h"
#include "assimp/fbx.h"
#include "assimp/files.h"
#include "assimp/geometry.h"
#include "assimp/ifc.h"
#include "assimp/materials.h"
#include "assimp/meshes.h"
#include "assimp/nodes.h"
#include "assimp/obj.h"
#include "assimp/ply.h"
#include "assimp/stl.h"
#include "assimp/three_mf.h"
#include "model/choice.h"

#include <assimp/commonMetaData.h>
#include <string.h>

typedef struct file_kind {
    const char *extension, *name;
    assimp_format format;
    bool (*inspect)(assimp_reader *reader);
} file_kind;

static const file_kind kinds[] = {
    {".obj", "OBJ", ASSIMP_OBJ, assimp_inspect_obj},
    {".stl", "STL", ASSIMP_STL, assimp_inspect_stl},
    {".ply", "PLY", ASSIMP_PLY, assimp_inspect_ply},
    {".fbx", "FBX", ASSIMP_FBX, assimp_inspect_fbx},
    {".dae", "COLLADA", ASSIMP_COLLADA, assimp_inspect_collada},
    {".zae", "COLLADA", ASSIMP_COLLADA, assimp_inspect_zipped_collada},
    {".3mf", "3MF", ASSIMP_3MF, assimp_inspect_3mf},
    {".ifc", "IFC", ASSIMP_IFC, assimp_inspect_ifc},
};

static const file_kind *kind_of(const char *path)
{
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (assimp_ends_with(path, kinds[i].extension))
            return &kinds[i];
    return NULL;
}

bool assimp_reads(const char *path)
{
    return kind_of(path) != NULL;
}

// These files have one scene, without a name, and no variants.
static bool choose_scene(assimp_reader *reader)
{
    culet_model *model = reader->model;
    model->scene_names = (const char **)assimp_keep(reader, 1, sizeof *model->scene_names);
    if (!model->scene_names)
        return false;
    model->scene_names[model->info.scenes++] = "";
    return model_choose("scene", model->scene_names, 1, reader->desc->scene, &model->info.scene,
                        &reader->failure) &&
           model_choose("variant", NULL, 0, reader->desc->variant, &model->info.variant,
                        &reader->failure);
}

// Assimp reads XML in any encoding, and the header of a binary STL may hold anything.
static bool check_start(assimp_reader *reader)
{
    assimp_bytes *bytes = &reader->source.bytes;
    const char *text = (const char *)bytes->data;
    if (reader->format == ASSIMP_COLLADA || reader->format == ASSIMP_STL)
        return true;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        *bytes = (assimp_bytes){bytes->data + 3, bytes->size - 3};
    return (strncmp(text, "\xFF\xFE", 2) != 0 && strncmp(text, "\xFE\xFF", 2) != 0) ||
           assimp_fail(reader, CULET_ERROR_FORMAT, "is UTF-16 text; save it as UTF-8");
}

static void report_parsing(const assimp_reader *reader, size_t done)
{
    const culet_progress *progress = &reader->desc->progress;
    if (progress->report)
        progress->report(progress->user, "parsing", done, 1);
}

static bool has_content(const struct aiScene *scene)
{
    bool has_any = scene->mNumCameras + scene->mNumLights + scene->mNumAnimations > 0;
    for (uint32_t i = 0; i < scene->mNumMeshes; i++)
        has_any |= scene->mMeshes[i] && scene->mMeshes[i]->mNumVertices > 0;
    return has_any && scene->mRootNode;
}

static bool parse(assimp_reader *reader, const file_kind *kind, assimp_parser **parser)
{
    import_failure failure;
    report_parsing(reader, 0);
    reader->scene = assimp_parse(&reader->source, parser, &failure);
    if (!reader->scene && failure.code == CULET_ERROR_MEMORY)
        return assimp_out_of_memory(reader);
    if (!reader->scene)
        return assimp_fail(reader, failure.code, "cannot be read as %s: %.400s", kind->name,
                           failure.cause);
    // Text of any other kind is an OBJ of unknown statements, and so on.
    if (!has_content(reader->scene))
        return assimp_fail(reader, CULET_ERROR_FORMAT, "has nothing to draw when read as %s",
                           kind->name);
    if (assimp_failed(reader) || !assimp_check_meshes(reader) ||
        !assimp_triangulate(*parser, &reader->failure))
        return false;
    report_parsing(reader, 1);
    return true;
}

static bool describe(assimp_reader *reader)
{
    const struct aiString *generator =
        assimp_metadata(reader->scene->mMetaData, AI_METADATA_SOURCE_GENERATOR, AI_AISTRING);
    reader->model->info.generator = assimp_keep_text(reader, generator ? generator->data : "");
    if (reader->missing_library)
        assimp_omit(reader, AFFECTS_SHAPE, "the materials of \"%.120s\", which is missing",
                    reader->missing_library);
    if (reader->scene->mNumLights > 0)
        assimp_omit(reader, AFFECTS_COLOR, "lights");
    return !assimp_failed(reader);
}

static bool read_model(assimp_reader *reader, const file_kind *kind, assimp_parser **parser)
{
    return assimp_read_own_file(reader) && choose_scene(reader) && check_start(reader) &&
           kind->inspect(reader) && parse(reader, kind, parser) && describe(reader) &&
           assimp_read_nodes(reader) && assimp_prepare_materials(reader) &&
           assimp_read_meshes(reader) && assimp_read_cameras(reader) &&
           assimp_read_animations(reader);
}

culet_result assimp_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch)
{
    const file_kind *kind = kind_of(desc->path);
    assimp_reader reader = {
        .model = model,
        .desc = desc,
        .scratch = scratch,
        .format = kind->format,
        .source = {.extension = kind->extension + 1, .open = assimp_open_library, .user = &reader},
        .to_world.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .library_folder = "",
    };
    json_t **tables[] = {&reader.files,       &reader.listed_files, &reader.object_names,
                         &reader.node_places, &reader.mesh_places,  &reader.image_sources,
                         &reader.texture_keys};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        *tables[i] = json_object();
        if (!*tables[i])
            assimp_out_of_memory(&reader);
    }
    assimp_parser *parser = NULL;
    bool complete = !assimp_failed(&reader) && read_model(&reader, kind, &parser);
    assimp_close(parser);
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        json_decref(*tables[i]);
    return complete ? CULET_OK
                    : import_report(desc->error, reader.failure.code, desc->path, "",
                                    reader.failure.cause);
}
