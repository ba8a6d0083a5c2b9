#include "cooked/reader.h"

#include "base/file.h"
#include "base/workers.h"
#include "cooked/geometry.h"
#include "cooked/image.h"
#include "cooked/tables.h"
#include "model/choice.h"
#include "model/mesh.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// What a thread has made of a block.
typedef struct block_job {
    import_arena memory;
    culet_result failure;
    const char *cause;
} block_job;

typedef struct reader {
    culet_model *model;
    const culet_model_desc *desc;
    import_arena *scratch;
    cooked_file *file;
    cooked_header header;
    cooked_contents contents;
    block_job *jobs; // by block
    cooked_band *bands;
    char place[48];
    import_failure failure;
} reader;

bool cooked_is_file(const char *path)
{
    import_file file;
    bool is_cooked =
        !import_file_open(&file, path) && memcmp(file.head, COOKED_MAGIC, COOKED_MAGIC_SIZE) == 0;
    import_file_close(&file);
    return is_cooked;
}

static bool out_of_memory(reader *r)
{
    return import_fail(&r->failure, CULET_ERROR_MEMORY, "out of memory");
}

static bool check_stream(reader *r, const cooked_stream *s, const char *place)
{
    if (cooked_is_sound(s))
        return true;
    if (s->tag)
        snprintf(r->place, sizeof r->place, "the section %s", s->tag);
    else
        snprintf(r->place, sizeof r->place, "%s", place);
    return import_fail(&r->failure, s->failure, "%s", s->cause);
}

// ---- The header ---------------------------------------------------------------------------------

// Every version has its number and its checksum in the same places.
static bool read_header(reader *r)
{
    import_file *file = &r->file->file;
    const char *cause = import_file_open(file, r->desc->path);
    if (cause)
        return import_fail(&r->failure, CULET_ERROR_FILE, "%s", cause);
    if (file->size < COOKED_HEADER_SIZE)
        return import_fail(&r->failure, CULET_ERROR_FORMAT, "is cut off within its header");
    if (!cooked_ends_in_checksum(file->head, COOKED_HEADER_SIZE))
        return import_fail(&r->failure, CULET_ERROR_FORMAT, "the header: %s", cooked_is_corrupt);

    cooked_header *header = &r->header;
    cooked_stream s = {.memory = r->scratch, .bytes = file->head, .end = COOKED_HEADER_SIZE};
    cooked_header_fields(&s, header);
    if (header->version != COOKED_VERSION)
        return import_fail(
            &r->failure, CULET_ERROR_FORMAT,
            "is a cooked file of version %" PRIu32
            ", and this Culet reads version %d; update Culet, or cook its source again",
            header->version, COOKED_VERSION);
    if (header->file_size != file->size)
        return import_fail(
            &r->failure, CULET_ERROR_FORMAT, "is %s: it has %" PRIu64 " of %" PRIu64 " bytes",
            file->size < header->file_size ? "cut off" : "too long", file->size, header->file_size);
    cooked_expect(&s,
                  header->tables.page_bytes == 0 &&
                      header->tables.stored <= file->size - COOKED_HEADER_SIZE,
                  "has tables that do not fit in the file");
    header->tables.offset = file->size - header->tables.stored;
    return check_stream(r, &s, "the header");
}

// ---- What the user has asked for ----------------------------------------------------------------

static bool check_choice(reader *r, const char *kind, const char *const *names, uint32_t count,
                         const char *wanted, uint32_t held)
{
    uint32_t index = held;
    if (!model_choose(kind, names, count, wanted, &index, &r->failure))
        return false;
    return index == held ||
           import_fail(&r->failure, CULET_ERROR_ARGUMENT,
                       "was cooked without the %s \"%.80s\"; cook its source again with that one",
                       kind, wanted);
}

static bool check_choices(reader *r)
{
    const culet_model *model = r->model;
    const culet_model_info *info = &model->info;
    return check_choice(r, "scene", model->scene_names, info->scenes, r->desc->scene,
                        info->scene) &&
           check_choice(r, "variant", model->variant_names, info->variants, r->desc->variant,
                        info->variant);
}

// Keeps the textures that depth and IDs depend on.
static bool skip_textures(reader *r)
{
    culet_model *model = r->model;
    uint32_t *numbers = import_arena_alloc(r->scratch, model->info.textures, sizeof *numbers);
    model_texture *kept = import_arena_alloc(&model->memory, model->info.textures, sizeof *kept);
    if (!numbers || !kept)
        return out_of_memory(r);
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->material_count; i++)
        for (int kind = 0; kind < CULET_MAP_COUNT; kind++) {
            uint32_t *texture = &model->materials[i].textures[kind];
            if (kind != CULET_MAP_BASE_COLOR ||
                model->materials[i].desc.alpha_mode == CULET_ALPHA_OPAQUE)
                *texture = MODEL_NONE;
            if (*texture == MODEL_NONE)
                continue;
            if (numbers[*texture] == 0) {
                kept[count] = model->textures[*texture];
                numbers[*texture] = ++count;
            }
            *texture = numbers[*texture] - 1;
        }
    model->textures = kept;
    model->info.textures = count;
    return true;
}

// ---- Blocks -------------------------------------------------------------------------------------

// They fill the file, so each byte belongs to one.
static bool place_blocks(reader *r)
{
    uint64_t at = COOKED_HEADER_SIZE, end = r->header.tables.offset;
    uint32_t count = 0;
    for (; count < r->contents.count; count++) {
        cooked_block *block = &r->contents.blocks[count];
        if (block->page_bytes > end - at || block->stored > end - at - block->page_bytes)
            break;
        block->offset = at;
        at += block->page_bytes + block->stored;
    }
    if (count < r->contents.count || at != end)
        return import_fail(&r->failure, CULET_ERROR_FORMAT, "its blocks do not fill the file");
    r->jobs = import_arena_alloc(r->scratch, count, sizeof *r->jobs);
    return r->jobs || out_of_memory(r);
}

static bool finish_job(block_job *job, cooked_stream *s)
{
    cooked_close(s);
    job->failure = s->failure;
    job->cause = s->cause;
    return cooked_is_sound(s);
}

static bool check_job(reader *r, const block_job *job, const char *kind, uint32_t index)
{
    if (job->failure == CULET_OK)
        return true;
    snprintf(r->place, sizeof r->place, "%s %" PRIu32, kind, index);
    return import_fail(&r->failure, job->failure, "%s", job->cause);
}

static bool read_geometry(void *user, size_t index)
{
    reader *r = user;
    const cooked_block *block = &r->contents.blocks[index];
    model_geometry *geometry = &r->model->geometries[index];
    cooked_stream s = cooked_inflate(&r->file->file, block, &r->jobs[index].memory);
    cooked_hierarchy *hierarchy = cooked_geometry(&s, geometry, NULL);
    cooked_expect(&s, block->page_bytes == (hierarchy ? hierarchy->page_bytes : 0),
                  "its pages do not fill their place in the file");
    if (hierarchy) {
        cooked_stream_pages(hierarchy, r->file, block->offset, geometry->desc.label);
        geometry->desc.hierarchy = &hierarchy->desc;
    }
    if (r->desc->skip_levels)
        geometry->desc.level_count = 0;
    return finish_job(&r->jobs[index], &s);
}

static bool read_geometries(reader *r)
{
    culet_model *model = r->model;
    uint32_t count = model->geometry_count;
    model->geometries = import_arena_alloc(&model->memory, count, sizeof *model->geometries);
    if (!model->geometries)
        return out_of_memory(r);
    import_workers workers = {r->desc->threads, r->desc->progress};
    import_run_jobs(&workers, "reading meshes", read_geometry, r, count);
    bool is_sound = true;
    for (uint32_t i = 0; i < count; i++) {
        bool streams = model->geometries[i].desc.hierarchy != NULL;
        import_arena_adopt(streams ? &r->file->memory : &model->memory, &r->jobs[i].memory);
        is_sound = is_sound && check_job(r, &r->jobs[i], "geometry", i);
    }
    return is_sound;
}

static bool read_band(void *user, size_t index)
{
    reader *r = user;
    const model_image *image = &r->model->images[r->bands[index].image];
    if (!image->pixels)
        return true;
    size_t block = r->model->geometry_count + index;
    cooked_stream s =
        cooked_inflate(&r->file->file, &r->contents.blocks[block], &r->jobs[block].memory);
    cooked_pixels(&s, image, r->bands[index]);
    return finish_job(&r->jobs[block], &s);
}

static bool list_bands(reader *r)
{
    const culet_model *model = r->model;
    const cooked_block *blocks = r->contents.blocks + model->geometry_count;
    uint32_t count = cooked_list_bands(model, NULL);
    bool do_match = count == r->contents.count - model->geometry_count;
    r->bands = import_arena_alloc(r->scratch, do_match ? count : 0, sizeof *r->bands);
    if (!r->bands)
        return out_of_memory(r);
    if (do_match)
        cooked_list_bands(model, r->bands);
    for (uint32_t i = 0; do_match && i < count; i++)
        do_match = blocks[i].page_bytes == 0 &&
                   blocks[i].size ==
                       4 * (uint64_t)model->images[r->bands[i].image].width * r->bands[i].row_count;
    return do_match ||
           import_fail(&r->failure, CULET_ERROR_FORMAT, "its blocks do not match its images");
}

// Only those that textures use.
static bool read_images(reader *r, import_budget *budget)
{
    culet_model *model = r->model;
    for (uint32_t i = 0; i < model->info.textures; i++) {
        model_image *image = &model->images[model->textures[i].image];
        size_t count = (size_t)image->width * image->height;
        if (image->pixels)
            continue;
        if (!import_charge_image(budget, 4 * (uint64_t)count, &r->failure))
            return false;
        image->pixels = import_arena_alloc(&model->memory, count, 4);
        if (!image->pixels)
            return out_of_memory(r);
    }
    uint32_t count = model->info.textures > 0 ? r->contents.count - model->geometry_count : 0;
    import_workers workers = {r->desc->threads, r->desc->progress};
    import_run_jobs(&workers, "decoding images", read_band, r, count);
    for (uint32_t i = 0; i < count; i++)
        if (!check_job(r, &r->jobs[model->geometry_count + i], "image", r->bands[i].image))
            return false;
    return true;
}

// ---- The whole ----------------------------------------------------------------------------------

static bool read_tables(reader *r, cooked_tables *t)
{
    cooked_head_tables(t, &r->contents);
    if (!check_stream(r, t->s, "the tables") || !check_choices(r) || !place_blocks(r) ||
        !read_geometries(r))
        return false;
    cooked_scene_tables(t);
    cooked_close(t->s);
    return check_stream(r, t->s, "the tables");
}

static bool read_model(reader *r)
{
    culet_model *model = r->model;
    model->file = r->file = cooked_create_file(r->desc->path);
    model->release_file = cooked_release_file;
    if (!r->file)
        return out_of_memory(r);
    model->files = &model->path;
    model->file_count = 1;
    if (!read_header(r))
        return false;

    cooked_stream s = cooked_inflate(&r->file->file, &r->header.tables, &model->memory);
    cooked_tables t = {.s = &s,
                       .model = model,
                       .scratch = r->scratch,
                       .budget.bytes_read = r->header.file_size + s.end};
    bool has_tables = read_tables(r, &t);
    cooked_close(&s);
    return has_tables && (model_classify_geometries(model) || out_of_memory(r)) && list_bands(r) &&
           (!model->skips_images || skip_textures(r)) && read_images(r, &t.budget);
}

culet_result cooked_read(culet_model *model, const culet_model_desc *desc, import_arena *scratch)
{
    reader r = {.model = model, .desc = desc, .scratch = scratch};
    return read_model(&r)
               ? CULET_OK
               : import_report(desc->error, r.failure.code, desc->path, r.place, r.failure.cause);
}
