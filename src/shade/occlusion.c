#include "shade/occlusion.h"

uint32_t occlusion_flags(const scene *s, const view_settings *settings)
{
    (void)s, (void)settings;
    return 0;
}

culet_result occlusion_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                               lighting_record *lightings)
{
    (void)s, (void)settings, (void)targets, (void)lightings;
    return CULET_OK;
}

void add_occlusion(frame *f, const view_settings *settings, const view_targets *targets,
                   pictures_args pictures)
{
    (void)f, (void)settings, (void)targets, (void)pictures;
}

void use_occlusion(frame *f, shader_call *call, const view_targets *targets)
{
    (void)f, (void)call, (void)targets;
}
