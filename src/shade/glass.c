#include "shade/glass.h"

#include "shade/shade.h"

culet_result glass_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                           lighting_record *lightings)
{
    (void)s, (void)settings, (void)targets, (void)lightings;
    return CULET_OK;
}

uint32_t add_glass(frame *f, const view_settings *settings, const view_targets *targets,
                   pictures_args pictures, const job_record *job)
{
    (void)settings;
    return job->lists_runs ? add_blend_tiles(f, targets, pictures)
                           : add_blend(f, targets, pictures.first, job);
}
