#include "base/output.h"

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAFTS = 1000, SUFFIX_SIZE = sizeof ".1000.part" };

static const char *look_at(const char *path, import_file *file)
{
    *file = (import_file){0};
    const char *cause = import_open_regular_file(file, path);
    import_file_close(file);
    return cause;
}

bool import_is_same_file(const char *path, const char *other)
{
    import_file files[2];
    return !look_at(path, &files[0]) && !look_at(other, &files[1]) &&
           strcmp(files[0].identity, files[1].identity) == 0;
}

// Another process may be writing the same file, or have been killed while it did.
static const char *create_draft(import_output *output)
{
    size_t size = strlen(output->path) + SUFFIX_SIZE;
    char *draft = malloc(size);
    output->is_out_of_memory = !draft;
    const char *cause = draft ? import_exists : strerror(ENOMEM);
    for (int i = 1; draft && cause == import_exists && i <= MOST_DRAFTS; i++) {
        if (i == 1)
            snprintf(draft, size, "%s.part", output->path);
        else
            snprintf(draft, size, "%s.%d.part", output->path, i);
        cause = import_create_file(draft, &output->stream);
    }
    if (cause)
        free(draft);
    else
        output->draft = draft;
    return cause;
}

bool import_output_open(import_output *output, const char *path)
{
    *output = (import_output){0};
    const char *cause = look_at(path, &(import_file){0});
    if (cause == import_is_folder || cause == import_is_irregular) {
        output->cause = cause;
        return false;
    }
    if (import_real_path(path, &output->path)) {
        output->path = malloc(strlen(path) + 1);
        if (output->path)
            memcpy(output->path, path, strlen(path) + 1);
    }
    output->is_out_of_memory = !output->path;
    output->cause = output->path ? create_draft(output) : strerror(ENOMEM);
    return !output->cause;
}

bool import_output_write(import_output *output, const void *bytes, size_t size)
{
    if (!output->cause && fwrite(bytes, 1, size, output->stream) != size)
        output->cause = strerror(errno);
    output->size += size;
    return !output->cause;
}

bool import_output_finish(import_output *output, const void *head, size_t size)
{
    if (!output->cause && fseek(output->stream, 0, SEEK_SET) != 0)
        output->cause = strerror(errno);
    if (!import_output_write(output, head, size))
        return false;
    bool is_closed = fclose(output->stream) == 0;
    output->stream = NULL;
    output->cause = is_closed ? import_replace_file(output->path, output->draft) : strerror(errno);
    if (output->cause)
        return false;
    free(output->draft);
    output->draft = NULL;
    return true;
}

void import_output_close(import_output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->draft)
        import_remove_file(output->draft);
    free(output->draft);
    free(output->path);
}
