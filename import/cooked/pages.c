#include "cooked/pages.h"

#include "base/file.h"
#include "base/message.h"
#include "cook/page.h"
#include "cooked/block.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

cooked_file *cooked_create_file(const char *path)
{
    size_t size = strlen(path) + 1;
    cooked_file *file = calloc(1, sizeof *file + size);
    if (file) {
        atomic_init(&file->holders, 1);
        memcpy(file->path, path, size);
    }
    return file;
}

void cooked_release_file(void *user)
{
    cooked_file *file = user;
    if (--file->holders > 0)
        return;
    import_file_close(&file->file);
    import_arena_free(&file->memory);
    free(file);
}

static void retain(void *hierarchy)
{
    ((cooked_hierarchy *)hierarchy)->file->holders++;
}

static void release(void *hierarchy)
{
    cooked_release_file(((cooked_hierarchy *)hierarchy)->file);
}

static culet_result fail(const cooked_hierarchy *from, uint32_t index, culet_result code,
                         const char *cause, culet_error *error)
{
    char place[160];
    snprintf(place, sizeof place, "mesh \"%.100s\", page %" PRIu32, from->label, index);
    return import_report(error, code, from->file->path, place,
                         code == CULET_ERROR_MEMORY ? "out of memory" : cause);
}

static culet_result read_into(const cooked_hierarchy *from, uint32_t index, uint8_t *bytes,
                              culet_page *contents, culet_error *error)
{
    const cooked_page *page = &from->pages[index];
    const char *cause =
        import_file_read(&from->file->file, from->offset + page->offset, bytes, page->size);
    if (cause)
        return fail(from, index, CULET_ERROR_FILE, cause, error);
    if (cooked_checksum(bytes, page->size) != page->checksum)
        return fail(from, index, CULET_ERROR_FORMAT, cooked_is_corrupt, error);
    culet_result result = cook_decode_page(&from->desc.pages[index],
                                           (cook_encoded_page){bytes, page->size}, contents);
    return result == CULET_OK ? result : fail(from, index, result, "cannot be decoded", error);
}

static culet_result read_page(void *user, uint32_t index, culet_page *contents, culet_error *error)
{
    const cooked_hierarchy *from = user;
    if (index >= from->desc.page_count)
        return fail(from, index, CULET_ERROR_ARGUMENT, "there is no such page", error);
    uint8_t *bytes = malloc(from->pages[index].size);
    culet_result result = bytes ? read_into(from, index, bytes, contents, error)
                                : fail(from, index, CULET_ERROR_MEMORY, "", error);
    free(bytes);
    return result;
}

void cooked_stream_pages(cooked_hierarchy *hierarchy, cooked_file *file, uint64_t offset,
                         const char *label)
{
    hierarchy->file = file;
    hierarchy->offset = offset;
    hierarchy->label = label;
    culet_hierarchy *desc = &hierarchy->desc;
    desc->streams = true;
    desc->read = read_page;
    desc->retain = retain;
    desc->release = release;
    desc->user = hierarchy;
}
