// The first part of an OpenEXR file, in scan lines or tiles, and of those the finest level.
#include "hdr/job.h"

#include <openexr.h>
#include <string.h>

static int64_t read_at(exr_const_context_t context, void *user, void *bytes, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    const hdr_job *job = user;
    if (offset >= job->length)
        return 0;
    size = size < job->length - offset ? size : job->length - offset;
    memcpy(bytes, job->bytes + offset, size);
    return (int64_t)size;
}

static int64_t measure(exr_const_context_t context, void *user)
{
    (void)context;
    return (int64_t)((const hdr_job *)user)->length;
}

// Else OpenEXR prints it.
static void ignore_error(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code, (void)message;
}

static bool succeeds(hdr_job *job, exr_result_t result)
{
    return result == EXR_ERR_SUCCESS ||
           import_fail(&job->failure,
                       result == EXR_ERR_OUT_OF_MEMORY ? CULET_ERROR_MEMORY : CULET_ERROR_FORMAT,
                       "is broken or cut off: %s", exr_get_default_error_message(result));
}

typedef struct exr_reader {
    hdr_job *job;
    exr_context_t context;
    exr_decode_pipeline_t decoder;
    const char *names[3]; // of the channels for red, green and blue
} exr_reader;

static bool has_channel(const exr_attr_chlist_t *channels, const char *name)
{
    for (int i = 0; i < channels->num_channels; i++) {
        const exr_attr_chlist_entry_t *each = &channels->entries[i];
        if (strcmp(each->name.str, name) == 0)
            return each->x_sampling == 1 && each->y_sampling == 1;
    }
    return false;
}

static bool choose_channels(exr_reader *r)
{
    const exr_attr_chlist_t *channels;
    if (!succeeds(r->job, exr_get_channels(r->context, 0, &channels)))
        return false;
    if (has_channel(channels, "R") && has_channel(channels, "G") && has_channel(channels, "B"))
        memcpy(r->names, (const char *[]){"R", "G", "B"}, sizeof r->names);
    else if (has_channel(channels, "Y") && channels->num_channels <= 2)
        r->names[0] = "Y";
    else
        return import_fail(&r->job->failure, CULET_ERROR_FORMAT,
                           "has neither the channels R, G and B nor Y alone");
    return true;
}

static bool decode_chunk(exr_reader *r, const exr_chunk_info_t *chunk, size_t x, size_t y)
{
    hdr_job *job = r->job;
    exr_decode_pipeline_t *decoder = &r->decoder;
    if (!succeeds(job, decoder->channels ? exr_decoding_update(r->context, 0, chunk, decoder)
                                         : exr_decoding_initialize(r->context, 0, chunk, decoder)))
        return false;
    for (int i = 0; i < decoder->channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder->channels[i];
        channel->decode_to_ptr = NULL;
        for (int k = 0; k < 3 && r->names[k]; k++)
            if (strcmp(channel->channel_name, r->names[k]) == 0)
                channel->decode_to_ptr = (uint8_t *)(job->pixels + 3 * (y * job->width + x) + k);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = 3 * sizeof(float);
        channel->user_line_stride = channel->user_pixel_stride * (int32_t)job->width;
    }
    return succeeds(job, exr_decoding_choose_default_routines(r->context, 0, decoder)) &&
           succeeds(job, exr_decoding_run(r->context, 0, decoder));
}

static bool read_lines(exr_reader *r, int top)
{
    exr_chunk_info_t chunk;
    for (int y = 0; y < (int)r->job->height; y += chunk.height)
        if (!succeeds(r->job, exr_read_scanline_chunk_info(r->context, 0, top + y, &chunk)) ||
            !decode_chunk(r, &chunk, 0, (size_t)y))
            return false;
    return true;
}

static bool read_tiles(exr_reader *r)
{
    int32_t width, height;
    if (!succeeds(r->job, exr_get_tile_sizes(r->context, 0, 0, 0, &width, &height)))
        return false;
    exr_chunk_info_t chunk;
    for (int y = 0; y < (int)r->job->height; y += height)
        for (int x = 0; x < (int)r->job->width; x += width)
            if (!succeeds(r->job, exr_read_tile_chunk_info(r->context, 0, x / width, y / height, 0,
                                                           0, &chunk)) ||
                !decode_chunk(r, &chunk, (size_t)x, (size_t)y))
                return false;
    return true;
}

static bool read_part(exr_reader *r)
{
    hdr_job *job = r->job;
    exr_storage_t storage;
    exr_attr_box2i_t box;
    if (!succeeds(job, exr_get_storage(r->context, 0, &storage)) ||
        !succeeds(job, exr_get_data_window(r->context, 0, &box)))
        return false;
    if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
        return import_fail(&job->failure, CULET_ERROR_FORMAT, "is a deep image");
    exr_envmap_t layout;
    if (!exr_attr_get_envmap(r->context, 0, "envmap", &layout) && layout == EXR_ENVMAP_CUBE)
        return import_fail(&job->failure, CULET_ERROR_FORMAT,
                           "is a cube map, and not equirectangular");
    if (!choose_channels(r) ||
        !hdr_allocate(job, (int64_t)box.max.x - box.min.x + 1,
                      (int64_t)box.max.y - box.min.y + 1) ||
        !(storage == EXR_STORAGE_TILED ? read_tiles(r) : read_lines(r, box.min.y)))
        return false;
    for (size_t i = 0; !r->names[1] && i < (size_t)job->width * job->height; i++)
        job->pixels[3 * i + 1] = job->pixels[3 * i + 2] = job->pixels[3 * i];
    return true;
}

bool hdr_read_exr(hdr_job *job)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = job;
    setup.read_fn = read_at;
    setup.size_fn = measure;
    setup.error_handler_fn = ignore_error;
    setup.flags = EXR_CONTEXT_FLAG_SILENT_HEADER_PARSE;
    exr_reader r = {.job = job, .decoder = EXR_DECODE_PIPELINE_INITIALIZER};
    bool is_read = succeeds(job, exr_start_read(&r.context, "picture", &setup)) && read_part(&r);
    if (r.decoder.channels)
        exr_decoding_destroy(r.context, &r.decoder);
    exr_finish(&r.context);
    return is_read;
}
