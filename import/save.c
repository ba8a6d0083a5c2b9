#include "save.h"

#include "assimp/assimp.h"
#include "base/message.h"
#include "cooked/reader.h"
#include "cooked/writer.h"
#include "gltf/gltf.h"
#include "model/mesh.h"
#include "plan.h"

enum { CHAIN_TRIANGLES = 1 << 22, BATCH_TRIANGLES = 1 << 22 };

typedef struct batch {
    uint32_t first, end; // geometries
    uint64_t work;
    import_arena memory; // of their arrays, and then of what they are cooked to
} batch;

// While one batch is cooked, a thread writes the one before and reads the next.
typedef struct saving {
    culet_model_desc desc;
    import_save_sizes sizes;
    import_workers workers;
    culet_model *model;
    import_arena scratch;
    struct gltf_reader *gltf; // NULL if all arrays have been read
    cooked_writer writer;
    cook_job *jobs;

    batch previous, current, next;
    bool has_passed_on;
    uint64_t work_done, work;
    uint64_t vertices, indices; // that do not stream
    culet_error reading_error, error;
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

// ---- Batches ------------------------------------------------------------------------------------

// About its triangles.
static uint64_t work_of(const saving *s, uint32_t geometry)
{
    return (s->model->geometries[geometry].desc.index_count + UINT64_C(2)) / 3;
}

static batch batch_from(const saving *s, uint32_t first)
{
    uint64_t enough = (uint64_t)s->sizes.batch * import_thread_count(&s->workers);
    batch next = {.first = first, .end = first};
    while (next.end < s->model->geometry_count && next.work < enough)
        next.work += work_of(s, next.end++);
    return next;
}

static void pass_on(void *user)
{
    saving *s = user;
    s->has_passed_on = cooked_write_geometries(&s->writer, s->previous.first, s->previous.end);
    import_arena_free(&s->previous.memory);
    if (s->has_passed_on && s->gltf)
        s->has_passed_on = gltf_read_deferred(s->gltf, s->next.first, s->next.end, &s->next.memory,
                                              &s->reading_error) == CULET_OK;
}

static void report_cooking(void *user, const char *stage, size_t done, size_t total)
{
    const saving *s = user;
    double share = total > 0 ? (double)done / (double)total : 0;
    uint64_t work = s->work_done + (uint64_t)(share * (double)s->current.work);
    s->desc.progress.report(s->desc.progress.user, stage, (size_t)work, (size_t)s->work);
}

// What does not stream must fit in a renderer.
static bool count_resident(saving *s, const culet_mesh_desc *mesh)
{
    s->vertices += mesh->vertex_count;
    s->indices += mesh->index_count;
    return (s->vertices <= CULET_MAX_VERTICES && s->indices <= CULET_MAX_INDICES) ||
           fail(s, CULET_ERROR_LIMIT,
                "the meshes that cannot stream are past CULET_MAX_VERTICES or CULET_MAX_INDICES");
}

static bool cook_batch(saving *s, batch *own)
{
    model_geometry *geometries = s->model->geometries;
    for (uint32_t i = own->first; i < own->end; i++) {
        geometries[i].streamed_triangles = model_count_triangles(&geometries[i]);
        s->jobs[i].drops_arrays = true;
    }
    import_workers workers = {.threads = s->workers.threads};
    if (s->desc.progress.report)
        workers.progress = (culet_progress){report_cooking, s};
    import_arena arrays = own->memory;
    own->memory = (import_arena){0};
    bool is_cooked =
        cook_meshes(s->jobs + own->first, own->end - own->first, &workers, &own->memory);
    import_arena_free(&arrays);
    if (!is_cooked)
        return out_of_memory(s);
    s->work_done += own->work;

    for (uint32_t i = own->first; i < own->end; i++) {
        if (s->jobs[i].hierarchy)
            continue;
        geometries[i].streamed_triangles = 0;
        if (!count_resident(s, &geometries[i].desc))
            return false;
    }
    cooked_pack_geometries(&s->writer, own->first, own->end, workers.threads);
    return true;
}

static bool cook_batches(saving *s)
{
    for (uint32_t i = 0; i < s->model->geometry_count; i++)
        s->work += work_of(s, i);
    do {
        s->previous = s->current;
        s->current = s->next;
        s->next = batch_from(s, s->current.end);
        bool cooks = s->current.first < s->current.end;
        import_thread *thread =
            cooks && import_thread_count(&s->workers) > 1 ? import_thread_start(pass_on, s) : NULL;
        bool is_cooked = !cooks || cook_batch(s, &s->current);
        if (thread)
            import_thread_join(thread);
        else if (is_cooked)
            pass_on(s);
        if (!is_cooked || !s->has_passed_on)
            return false;
    } while (s->current.first < s->model->geometry_count);
    return true;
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
    if (!s->model)
        return out_of_memory(s);
    return cooked_open_writer(&s->writer, s->model, path) && read_source(s) &&
           cooked_begin_model(&s->writer, s->jobs) && cook_batches(s) &&
           cooked_finish_model(&s->writer, &s->workers);
}

culet_result import_save(const culet_model_desc *desc, const char *path, import_save_sizes sizes)
{
    if (!desc || !desc->path || !path || !*path)
        return import_report(desc ? desc->error : NULL, CULET_ERROR_ARGUMENT, "", "",
                             "cooking needs the paths of a source and of the file to write");
    saving s = {.desc = *desc, .sizes = sizes, .workers = {desc->threads, desc->progress}};
    s.desc.error = &s.error;
    s.desc.skip_images = false;
    bool is_saved = save(&s, path);

    cooked_close_writer(&s.writer);
    gltf_end_reading(s.gltf);
    import_arena *arenas[] = {&s.previous.memory, &s.current.memory, &s.next.memory, &s.scratch};
    for (size_t i = 0; i < sizeof arenas / sizeof(import_arena *); i++)
        import_arena_free(arenas[i]);
    culet_model_destroy(s.model);
    if (is_saved)
        return CULET_OK;
    const culet_error *error = s.error.code != CULET_OK           ? &s.error
                               : s.reading_error.code != CULET_OK ? &s.reading_error
                                                                  : &s.writer.error;
    if (desc->error)
        *desc->error = *error;
    return error->code;
}

culet_result culet_model_cook(const culet_model_desc *desc, const char *path)
{
    return import_save(
        desc, path,
        (import_save_sizes){CULET_HIERARCHY_TRIANGLES, CHAIN_TRIANGLES, BATCH_TRIANGLES});
}
