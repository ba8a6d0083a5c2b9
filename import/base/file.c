#include "base/file.h"

#include <string.h>

const char import_is_empty[] = "is empty";

const char *import_file_open(import_file *file, const char *path)
{
    static const char lfs_pointer[] = "version https://git-lfs";
    *file = (import_file){0};
    const char *cause = import_open_regular_file(file, path);
    if (cause)
        return cause;
    if (file->size == 0)
        return import_is_empty;

    size_t head_size = file->size < sizeof file->head ? (size_t)file->size : sizeof file->head;
    cause = import_file_read(file, 0, file->head, head_size);
    if (!cause && memcmp(file->head, lfs_pointer, strlen(lfs_pointer)) == 0)
        return "is a Git LFS pointer, not the file itself; run `git lfs pull`";
    return cause;
}

const char *import_file_read(const import_file *file, uint64_t offset, void *bytes, size_t count)
{
    for (size_t done = 0, step; done < count; done += step) {
        step = count - done;
        const char *cause = import_read_at(file, offset + done, (uint8_t *)bytes + done, &step);
        if (cause || step == 0)
            return cause ? cause : "became shorter while it was read";
    }
    return NULL;
}

void import_file_close(import_file *file)
{
    if (file->stream)
        fclose(file->stream);
}

size_t import_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr(import_path_separators, path[length - 1]))
        length--;
    return length;
}
