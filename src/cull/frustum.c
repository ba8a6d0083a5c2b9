#include "cull/frustum.h"

frustum frustum_of_job(const job_record *job, double margin)
{
    const options_record *options = &job->options;
    frustum bounds = projection_frustum(&job->camera, margin);
    for (uint32_t i = 0; i < options->plane_count; i++) {
        float4 p = options->planes[i];
        bounds.planes[bounds.count++] = (plane){{p.x, p.y, p.z}, p.w, .rounding = 1.0 / (1 << 18)};
    }
    return bounds;
}
