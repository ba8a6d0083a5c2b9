#include "annotation_job.h"

#include "failure.h"
#include "frame_name.h"
#include "staged_files.h"

#include <stdlib.h>

typedef struct annotation_job {
    coco_file *file;
    coco_image image;
    picture ids;
    rle_mask masks[]; // and then the image's other arrays, and the pixels
} annotation_job;

static culet_result encode(void *user, culet_error *error)
{
    annotation_job *job = user;
    return encode_masks(&job->ids, job->masks, job->image.count) ? CULET_OK
                                                                 : fail_out_of_memory(error);
}

static culet_result add_to_file(void *user, culet_error *error)
{
    const annotation_job *job = user;
    RETURN_IF_FAILED(coco_file_add(job->file, &job->image, error));
    bool is_alone = frame_name_is_numbered(job->file->pattern);
    return is_alone ? coco_file_close(job->file, job->image.frame, error) : CULET_OK;
}

static void release(void *user)
{
    const annotation_job *job = user;
    for (size_t i = 0; i < job->image.count; i++)
        free(job->masks[i].text);
    json_decref(job->image.file_name);
}

static culet_result reserve_job(job_queue *queue, annotation_order order, size_t count,
                                annotation_job **reserved, culet_error *error)
{
    picture ids = {CULET_IDS, order.desc->width, order.desc->height, NULL};
    size_t per_object = sizeof(rle_mask) + sizeof(culet_coverage) + sizeof(uint32_t);
    void *memory;
    RETURN_IF_FAILED(job_queue_reserve(
        queue, sizeof(annotation_job) + count * per_object + picture_bytes(&ids), &memory, error));
    annotation_job *job = *reserved = memory;
    coco_image image = {.frame = order.frame, .view = *order.desc, .count = count};
    image.masks = job->masks;
    image.objects = (void *)(image.masks + count);
    image.alone_pixels = (void *)(image.objects + count);
    ids.pixels = image.alone_pixels + count;
    *job = (annotation_job){order.file, image, ids};
    return CULET_OK;
}

static culet_result drain_for_stream(job_queue *queue, annotation_order order, culet_error *error)
{
    char *path = frame_name(order.file->pattern, order.frame);
    if (!path)
        return fail_out_of_memory(error);
    bool is_stream = is_written_at_once(path);
    free(path);
    return is_stream ? job_queue_drain(queue, error) : CULET_OK;
}

culet_result submit_annotations(job_queue *queue, culet_renderer *renderer, annotation_order order,
                                culet_error *error)
{
    static const job_steps steps = {encode, add_to_file, release};
    pending_picture ids = {0};
    RETURN_IF_FAILED(
        pending_picture_request(&ids, renderer, order.view, order.desc, CULET_IDS, error));
    culet_coverage_list seen;
    const uint32_t *alone_pixels;
    if (culet_view_coverage_alone(renderer, order.view, &seen, &alone_pixels) != CULET_OK)
        return fail_in_renderer(error, renderer);

    annotation_job *job;
    RETURN_IF_FAILED(reserve_job(queue, order, seen.count, &job, error));
    for (size_t i = 0; i < seen.count; i++) {
        job->masks[i] = (rle_mask){.id = seen.objects[i].id};
        job->image.objects[i] = seen.objects[i];
        job->image.alone_pixels[i] = alone_pixels[i];
    }
    RETURN_IF_FAILED(pending_picture_take(&ids, renderer, job->ids.pixels, error));
    job->image.file_name = json_string(order.picture_name);
    if (!job->image.file_name)
        return fail_with(error, CULET_ERROR_ARGUMENT, "%s: --annotations needs a name in UTF-8",
                         order.picture_name);
    job_queue_submit(queue, &steps);
    return drain_for_stream(queue, order, error);
}
