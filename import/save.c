#include "save.h"

#include "assimp/assimp.h"
#include "base/batches.h"
#include "base/message.h"
#include "cooked/reader.h"
#include "cooked/writer.h"
#include "gltf/gltf.h"
#include "model/mesh.h"
#include "plan.h"

enum { CHAIN_TRIANGLES = 1 << 22, TRIANGLES_AT_ONCE = 1 << 22 };

typedef struct saving {
    culet_model_desc desc;
    import_save_sizes sizes;
    culet_model *model;
    import_arena scratch;
    gltf_reader *gltf; // NULL if all arrays have been read
    cooked_writer writer;
    cook_job *jobs;
    uint64_t vertices, indices; // that do not stream
    culet_error error;          // unless the writer has failed
} saving;

static bool fail(saving *s, culet_result code, const char *cause)
{
    import_report(&s->error, code, s->desc.path, "", cause);
    return false;
}

static bool out_of_memory(saving *s)
{
    return fail(s, CULET_ERROR_MEMORY, "out of memory");
}

// ---- The steps of a batch -----------------------------------------------------------------------

// About its triangles.
static uint64_t weigh(void *user, uint32_t geometry)
{
    const saving *s = user;
    return (s->model->geometries[geometry].desc.index_count + UINT64_C(2)) / 3;
}

static bool read_batch(void *user, import_batch *batch)
{
    saving *s = user;
    return !s->gltf || gltf_read_deferred(s->gltf, batch->end, batch->horizon, &batch->memory,
                                          &s->error) == CULET_OK;
}

static bool cook_batch(void *user, import_batch *batch, const import_workers *workers)
{
    saving *s = user;
    model_geometry *geometries = s->model->geometries;
    for (uint32_t i = batch->first; i < batch->end; i++) {
        geometries[i].streamed_triangles = model_count_triangles(&geometries[i]);
        s->jobs[i].drops_arrays = true;
    }
    import_arena arrays = batch->memory;
    batch->memory = (import_arena){0};
    bool is_cooked =
        cook_meshes(s->jobs + batch->first, batch->end - batch->first, workers, &batch->memory);
    import_arena_free(&arrays);
    for (uint32_t i = batch->first; i < batch->end; i++)
        if (!s->jobs[i].hierarchy)
            geometries[i].streamed_triangles = 0;
    if (is_cooked)
        cooked_pack_geometries(&s->writer, batch->first, batch->end, workers->threads);
    return is_cooked;
}

// What does not stream must fit in a renderer.
static bool write_batch(void *user, import_batch *batch)
{
    saving *s = user;
    for (uint32_t i = batch->first; i < batch->end; i++)
        if (!s->jobs[i].hierarchy) {
            s->vertices += s->model->geometries[i].desc.vertex_count;
            s->indices += s->model->geometries[i].desc.index_count;
        }
    if (s->vertices > CULET_MAX_VERTICES || s->indices > CULET_MAX_INDICES)
        return fail(
            s, CULET_ERROR_LIMIT,
            "the meshes that cannot stream are past CULET_MAX_VERTICES or CULET_MAX_INDICES");
    return cooked_write_geometries(&s->writer, batch->first, batch->end);
}

// ---- The whole ----------------------------------------------------------------------------------

static bool read_source(saving *s)
{
    culet_result result = assimp_reads(s->desc.path)
                              ? assimp_read(s->model, &s->desc, &s->scratch)
                              : gltf_read_deferring(s->model, &s->desc, &s->scratch, &s->gltf);
    if (result != CULET_OK)
        return false;
    s->jobs = import_plan_cooking(s->model, s->sizes.hierarchy, &s->scratch);
    return (s->jobs && import_limit_chains(s->model, s->jobs, s->sizes.chains, &s->scratch)) ||
           out_of_memory(s);
}

static bool save(saving *s, const char *path)
{
    if (cooked_is_file(s->desc.path))
        return fail(s, CULET_ERROR_ARGUMENT, "is cooked already; cook its source instead");
    s->model = model_create(&s->desc);
    if (!s->model || !cooked_open_writer(&s->writer, s->model, path) || !read_source(s) ||
        !cooked_begin_model(&s->writer, s->jobs))
        return false;
    import_workers workers = {s->desc.threads, s->desc.progress};
    import_batch_steps steps = {weigh, read_batch, cook_batch, write_batch, s};
    return import_run_batches(&workers, "cooking", &steps, s->model->geometry_count,
                              s->sizes.at_once) &&
           cooked_finish_model(&s->writer, &workers);
}

culet_result import_save(const culet_model_desc *desc, const char *path, import_save_sizes sizes)
{
    if (!desc || !desc->path || !path || !*path)
        return import_report(desc ? desc->error : NULL, CULET_ERROR_ARGUMENT, "", "",
                             "cooking needs the paths of a source and of the file to write");
    saving s = {.desc = *desc, .sizes = sizes};
    s.desc.error = &s.error;
    s.desc.skip_images = false;
    bool is_saved = save(&s, path);
    cooked_close_writer(&s.writer);
    gltf_end_reading(s.gltf);
    import_arena_free(&s.scratch);
    culet_model_destroy(s.model);
    if (is_saved)
        return CULET_OK;

    if (s.writer.error.code != CULET_OK)
        s.error = s.writer.error;
    if (s.error.code == CULET_OK) // no other failure is without a cause
        out_of_memory(&s);
    if (desc->error)
        *desc->error = s.error;
    return s.error.code;
}

culet_result culet_model_cook(const culet_model_desc *desc, const char *path)
{
    return import_save(
        desc, path,
        (import_save_sizes){CULET_HIERARCHY_TRIANGLES, CHAIN_TRIANGLES, TRIANGLES_AT_ONCE});
}
