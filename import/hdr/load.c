#include <culet/culet_hdr.h>

#include "base/file.h"
#include "hdr/job.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t MOST_FILE_BYTES = (uint64_t)4 << 30;

static bool read_file(hdr_job *job, import_file *file, const char *path)
{
    const char *cause = import_file_open(file, path);
    if (cause)
        return import_fail(&job->failure,
                           cause == import_is_empty ? CULET_ERROR_FORMAT : CULET_ERROR_FILE, "%s",
                           cause);
    bool is_exr = memcmp(file->head, "v/1\x01", 4) == 0;
    if (!is_exr && memcmp(file->head, "#?", 2) != 0)
        return import_fail(&job->failure, CULET_ERROR_FORMAT,
                           "is neither a Radiance .hdr nor an OpenEXR file");
    if (file->size >= MOST_FILE_BYTES)
        return import_fail(&job->failure, CULET_ERROR_LIMIT, "is past the limit of 4 GiB");
    uint8_t *bytes = malloc(file->size);
    if (!bytes)
        return import_fail(&job->failure, CULET_ERROR_MEMORY, "out of memory");
    job->bytes = bytes;
    job->length = file->size;
    cause = import_file_read(file, 0, bytes, job->length);
    bool is_read = cause    ? import_fail(&job->failure, CULET_ERROR_FILE, "%s", cause)
                   : is_exr ? hdr_read_exr(job)
                            : hdr_read_radiance(job);
    free(bytes);
    return is_read;
}

culet_result culet_hdr_load(const char *path, culet_environment_image *image, culet_error *error)
{
    if (image)
        *image = (culet_environment_image){0};
    if (!path || !image)
        return import_report(error, CULET_ERROR_ARGUMENT, "", "", "path or image is NULL");
    hdr_job job = {0};
    import_file file;
    bool is_read = read_file(&job, &file, path);
    import_file_close(&file);
    if (!is_read) {
        free(job.pixels);
        return import_report(error, job.failure.code, path, "", job.failure.cause);
    }
    *image =
        (culet_environment_image){.pixels = job.pixels, .width = job.width, .height = job.height};
    return CULET_OK;
}

void culet_hdr_free(culet_environment_image *image)
{
    if (!image)
        return;
    free((void *)image->pixels);
    *image = (culet_environment_image){0};
}
