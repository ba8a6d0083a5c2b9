#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64

#include "file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const char *gltf_file_open(gltf_file *file, const char *path)
{
    static const char lfs_pointer[] = "version https://git-lfs";
    *file = (gltf_file){0};

    // Merely opening a pipe or a device can block, so look first.
    struct stat status;
    if (stat(path, &status) != 0)
        return strerror(errno);
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? "is a folder, not a file" : "is not a regular file";
    if (status.st_size == 0)
        return "is empty";
    file->size = (uint64_t)status.st_size;
    snprintf(file->identity, sizeof file->identity, "%jx:%jx", (uintmax_t)status.st_dev,
             (uintmax_t)status.st_ino);

    file->stream = fopen(path, "rb");
    if (!file->stream)
        return strerror(errno);
    size_t head_size = file->size < sizeof file->head ? (size_t)file->size : sizeof file->head;
    const char *cause = gltf_file_read(file, file->head, head_size);
    if (!cause && memcmp(file->head, lfs_pointer, strlen(lfs_pointer)) == 0)
        return "is a Git LFS pointer, not the file itself; run `git lfs pull`";
    return cause;
}

const char *gltf_file_read(gltf_file *file, void *bytes, size_t count)
{
    if (fseek(file->stream, 0, SEEK_SET) != 0)
        return strerror(errno);
    if (fread(bytes, 1, count, file->stream) == count)
        return NULL;
    return ferror(file->stream) ? strerror(errno) : "became shorter while it was read";
}

void gltf_file_close(gltf_file *file)
{
    if (file->stream)
        fclose(file->stream);
}

size_t gltf_folder_length(const char *path)
{
    const char *separator = strrchr(path, '/');
    return separator ? (size_t)(separator - path) + 1 : 0;
}
