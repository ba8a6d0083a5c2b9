#include "picture_file.h"

#include <errno.h>
#include <openexr.h>
#include <stdlib.h>
#include <string.h>

// OpenEXR goes back to fill in a table, which a pipe does not allow.
typedef struct file_in_memory {
    char *bytes;
    size_t size, capacity;
} file_in_memory;

static int64_t write_at(exr_const_context_t context, void *user, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    file_in_memory *file = user;
    size_t end = offset + size;
    if (end > file->capacity) {
        char *grown = realloc(file->bytes, 2 * end);
        if (!grown)
            return -1;
        *file = (file_in_memory){grown, file->size, 2 * end};
    }
    memcpy(file->bytes + offset, bytes, size);
    file->size = end > file->size ? end : file->size;
    return (int64_t)size;
}

// It would print.
static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code, (void)message;
}

// A letter for each, in the order of a pixel's values. OpenCV reads a lone Z as all zeros.
static const char *channel_names(const picture *image)
{
    return image->kind == CULET_LINEAR ? "RGBA" : "Y";
}

// Each of OpenEXR's calls gives 0 if it succeeds. Light has no more precision than half floats.
static bool write_header(exr_context_t context, const picture *image)
{
    int part;
    if (exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part) ||
        exr_initialize_required_attr_simple(context, part, (int32_t)image->width,
                                            (int32_t)image->height, EXR_COMPRESSION_ZIP))
        return false;
    exr_pixel_type_t type = image->kind == CULET_LINEAR ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
    for (const char *name = channel_names(image); *name; name++)
        if (exr_add_channel(context, part, (char[]){*name, '\0'}, type,
                            EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1))
            return false;
    return !exr_write_header(context);
}

static void point_at_row(exr_encode_pipeline_t *encoder, const picture *image, uint32_t y)
{
    const char *names = channel_names(image);
    for (int i = 0; i < encoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &encoder->channels[i];
        const uint32_t *first =
            picture_at(image, 0, y) + (strchr(names, *channel->channel_name) - names);
        channel->encode_from_ptr = (const uint8_t *)first;
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = (int32_t)(sizeof(float) * strlen(names));
        channel->user_line_stride = channel->user_pixel_stride * (int32_t)image->width;
    }
}

static bool write_rows(exr_context_t context, exr_encode_pipeline_t *encoder, const picture *image)
{
    exr_chunk_info_t chunk;
    for (uint32_t y = 0; y < image->height; y += (uint32_t)chunk.height) {
        if (exr_write_scanline_chunk_info(context, 0, (int)y, &chunk) ||
            (y == 0 ? exr_encoding_initialize : exr_encoding_update)(context, 0, &chunk, encoder))
            return false;
        point_at_row(encoder, image, y);
        if (exr_encoding_choose_default_routines(context, 0, encoder) ||
            exr_encoding_run(context, 0, encoder))
            return false;
    }
    return true;
}

static bool encode(const picture *image, file_in_memory *file)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_error;
    setup.write_fn = write_at;
    setup.user_data = file;
    exr_context_t context;
    if (exr_start_write(&context, "memory", EXR_WRITE_FILE_DIRECTLY, &setup))
        return false;
    exr_encode_pipeline_t encoder = {.pipe_size = sizeof encoder};
    bool written = write_header(context, image) && write_rows(context, &encoder, image);
    exr_encoding_destroy(context, &encoder);
    return !exr_finish(&context) && written;
}

bool write_exr(FILE *stream, const void *content)
{
    file_in_memory file = {0};
    bool is_encoded = encode(content, &file);
    bool written = is_encoded && fwrite(file.bytes, 1, file.size, stream) == file.size;
    int cause = is_encoded ? errno : ENOMEM;
    free(file.bytes);
    errno = cause;
    return written;
}
