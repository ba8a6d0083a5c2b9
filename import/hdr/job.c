#include "hdr/job.h"

#include <inttypes.h>
#include <stdlib.h>

bool hdr_allocate(hdr_job *job, int64_t width, int64_t height)
{
    if (width < 1 || height < 1)
        return import_fail(&job->failure, CULET_ERROR_FORMAT, "has no pixels");
    if (width > CULET_MAX_ENVIRONMENT_WIDTH || height > CULET_MAX_ENVIRONMENT_HEIGHT)
        return import_fail(&job->failure, CULET_ERROR_LIMIT,
                           "has %" PRId64 " by %" PRId64 " pixels; the limit is %d by %d", width,
                           height, CULET_MAX_ENVIRONMENT_WIDTH, CULET_MAX_ENVIRONMENT_HEIGHT);
    job->width = (uint32_t)width;
    job->height = (uint32_t)height;
    job->pixels = calloc((size_t)job->width * job->height, 3 * sizeof(float));
    return job->pixels || import_fail(&job->failure, CULET_ERROR_MEMORY, "out of memory");
}
