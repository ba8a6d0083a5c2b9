#include "picture_job.h"

#include "failure.h"
#include "picture_file.h"

#include <string.h>

typedef struct picture_job {
    picture_order order;
    culet_renderer *renderer;
    culet_readback readback;
    const culet_picture *source;
    picture image;
    bool loses_depth;
    uint32_t pixels[]; // and then the path
} picture_job;

static culet_result stage_picture(void *user, culet_error *error)
{
    picture_job *job = user;
    RETURN_IF_FAILED(
        culet_picture_read(job->source, job->pixels, picture_bytes(&job->image), error));
    job->loses_depth = job->image.kind == CULET_DEPTH && job->order.write == write_png &&
                       depth_exceeds_png(&job->image);
    return staged_files_add(job->order.path, job->order.write, &job->image, error);
}

static culet_result tell_of_loss(void *user, culet_error *error)
{
    (void)error;
    const picture_job *job = user;
    if (!job->loses_depth || *job->order.has_lost_depth)
        return CULET_OK;
    *job->order.has_lost_depth = true;
    fputs("culet: ", stderr);
    print_escaped(stderr, job->order.path);
    fputs(": depths past 65.535 are written as 0; a .npy or an .exr holds any\n", stderr);
    return CULET_OK;
}

static void end_readback(void *user)
{
    const picture_job *job = user;
    (void)culet_readback_take(job->renderer, job->readback, CULET_POLL, NULL, 0);
}

culet_result submit_picture(job_queue *queue, pending_picture *pending, culet_renderer *renderer,
                            picture_order order, culet_error *error)
{
    static const job_steps steps = {stage_picture, tell_of_loss, end_readback};
    size_t bytes = picture_bytes(&pending->picture), path_size = strlen(order.path) + 1;
    void *memory;
    RETURN_IF_FAILED(
        job_queue_reserve(queue, sizeof(picture_job) + bytes + path_size, &memory, error));
    picture_job *job = memory;
    job->order = order;
    job->order.path = memcpy((char *)job->pixels + bytes, order.path, path_size);
    job->image = pending->picture;
    job->image.pixels = job->pixels;
    if (culet_readback_open(renderer, pending->readback, CULET_WAIT, &job->source) != CULET_OK)
        return fail_in_renderer(error, renderer);
    job->renderer = renderer;
    job->readback = pending->readback;
    pending->readback = (culet_readback){0};
    job_queue_submit(queue, &steps);
    return is_written_at_once(order.path) ? job_queue_drain(queue, error) : CULET_OK;
}
