#include "cooked/writer.h"

#include "base/message.h"
#include "cooked/geometry.h"

#include <stdlib.h>

static bool fail(cooked_writer *w, culet_result code, const char *path, const char *place,
                 const char *cause)
{
    import_report(&w->error, code, path, place, cause);
    return false;
}

static bool check_output(cooked_writer *w)
{
    culet_result code = w->output.is_out_of_memory ? CULET_ERROR_MEMORY : CULET_ERROR_FILE;
    return !w->output.cause || fail(w, code, w->path, "cannot be written", w->output.cause);
}

static bool check_stream(cooked_writer *w, const cooked_stream *s)
{
    const char *place = s->failure == CULET_ERROR_MEMORY ? "" : "cannot be cooked";
    return cooked_is_sound(s) || fail(w, s->failure, w->model->path, place, s->cause);
}

static bool is_apart_from(cooked_writer *w, const char *source)
{
    return !import_is_same_file(w->path, source) ||
           fail(w, CULET_ERROR_ARGUMENT, w->path, "",
                "is one of the source's own files; write the cooked file elsewhere");
}

bool cooked_open_writer(cooked_writer *w, culet_model *model, const char *path)
{
    *w = (cooked_writer){.model = model, .path = path};
    if (!is_apart_from(w, model->path))
        return false;
    // Until its header is written, it does not look like a cooked file.
    if (import_output_open(&w->output, path))
        import_output_write(&w->output, (uint8_t[COOKED_HEADER_SIZE]){0}, COOKED_HEADER_SIZE);
    return check_output(w);
}

bool cooked_begin_model(cooked_writer *w, const cook_job *jobs)
{
    const culet_model *model = w->model;
    for (uint32_t i = 0; i < model->file_count; i++)
        if (!is_apart_from(w, model->files[i]))
            return false;
    uint32_t band_count = cooked_list_bands(model, NULL),
             count = model->geometry_count + band_count;
    w->jobs = jobs;
    w->bands = import_arena_alloc(&w->memory, band_count, sizeof *w->bands);
    w->packed = import_arena_alloc(&w->memory, count, sizeof *w->packed);
    w->contents.blocks = import_arena_alloc(&w->memory, count, sizeof *w->contents.blocks);
    if (!w->bands || !w->packed || !w->contents.blocks)
        return fail(w, CULET_ERROR_MEMORY, model->path, "", "out of memory");
    w->contents.count = count;
    cooked_list_bands(model, w->bands);
    return true;
}

static bool write_block(cooked_writer *w, cooked_stream *s)
{
    if (cooked_is_sound(s))
        import_output_write(&w->output, s->bytes, s->at);
    cooked_close(s);
    return check_stream(w, s) && check_output(w);
}

// ---- Geometries ---------------------------------------------------------------------------------

typedef struct geometry_run {
    cooked_writer *w;
    uint32_t first;
} geometry_run;

static void pack_directory(cooked_stream *s, model_geometry *geometry, const cook_hierarchy *from,
                           cooked_block *block)
{
    uint32_t count = from->desc.page_count;
    cooked_hierarchy hierarchy = {.desc = from->desc, .pages = calloc(count, sizeof(cooked_page))};
    if (count > CULET_MAX_PAGES)
        cooked_fail(s, CULET_ERROR_LIMIT, "has a mesh of more than CULET_MAX_PAGES; split it");
    if (cooked_expect_memory(s, hierarchy.pages != NULL)) {
        for (uint32_t i = 0; i < count; i++) {
            const cook_encoded_page *page = &from->pages[i];
            hierarchy.pages[i] = (cooked_page){
                .size = page->size, .checksum = cooked_checksum(page->bytes, page->size)};
        }
        cooked_geometry(s, geometry, &hierarchy);
    }
    block->page_bytes = hierarchy.page_bytes;
    free(hierarchy.pages);
}

static bool pack_geometry(void *user, size_t offset)
{
    const geometry_run *run = user;
    cooked_writer *w = run->w;
    size_t index = run->first + offset;
    const cook_hierarchy *hierarchy = w->jobs[index].hierarchy;
    cooked_stream *s = &w->packed[index];
    if (hierarchy)
        pack_directory(s, &w->model->geometries[index], hierarchy, &w->contents.blocks[index]);
    else
        cooked_geometry(s, &w->model->geometries[index], NULL);
    cooked_deflate(s, !hierarchy, &w->contents.blocks[index]);
    return cooked_is_sound(s);
}

void cooked_pack_geometries(cooked_writer *w, uint32_t first, uint32_t end, uint32_t threads)
{
    import_run_jobs(&(import_workers){.threads = threads}, "", pack_geometry,
                    &(geometry_run){w, first}, end - first);
}

bool cooked_write_geometries(cooked_writer *w, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        const cook_hierarchy *hierarchy = w->jobs[i].hierarchy;
        for (uint32_t k = 0; hierarchy && k < hierarchy->desc.page_count; k++)
            import_output_write(&w->output, hierarchy->pages[k].bytes, hierarchy->pages[k].size);
        if (!write_block(w, &w->packed[i]))
            return false;
    }
    return true;
}

// ---- The rest -----------------------------------------------------------------------------------

static bool pack_band(void *user, size_t index)
{
    cooked_writer *w = user;
    size_t block = w->model->geometry_count + index;
    cooked_stream *s = &w->packed[block];
    cooked_pixels(s, &w->model->images[w->bands[index].image], w->bands[index]);
    cooked_deflate(s, true, &w->contents.blocks[block]);
    return cooked_is_sound(s);
}

static bool write_tables(cooked_writer *w, cooked_block *block)
{
    cooked_stream s = {0};
    cooked_tables t = {.s = &s, .model = w->model, .scratch = &w->memory};
    cooked_head_tables(&t, &w->contents);
    cooked_scene_tables(&t);
    cooked_deflate(&s, true, block);
    return write_block(w, &s);
}

bool cooked_finish_model(cooked_writer *w, const import_workers *workers)
{
    uint32_t first = w->model->geometry_count;
    import_run_jobs(workers, "writing images", pack_band, w, w->contents.count - first);
    for (uint32_t i = first; i < w->contents.count; i++)
        if (!write_block(w, &w->packed[i]))
            return false;
    cooked_header header = {.version = COOKED_VERSION};
    if (!write_tables(w, &header.tables))
        return false;

    header.file_size = w->output.size;
    cooked_stream s = {0};
    cooked_header_fields(&s, &header);
    if (cooked_is_sound(&s))
        import_output_finish(&w->output, s.bytes, s.at);
    cooked_close(&s);
    return check_stream(w, &s) && check_output(w);
}

void cooked_close_writer(cooked_writer *w)
{
    for (uint32_t i = 0; i < w->contents.count; i++)
        cooked_close(&w->packed[i]);
    import_arena_free(&w->memory);
    import_output_close(&w->output);
}
