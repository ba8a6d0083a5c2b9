#include "shade/lamps.h"

#include "shade/shade.h"

lamps_record lamps_describe(const scene *s, const view_settings *settings)
{
    return (lamps_record){worlds_span(s, WORLD_LIGHTS, settings->camera.world)};
}

uint32_t lamps_flags(const scene *s, const view_settings *settings)
{
    (void)settings;
    return slots_in_use(&s->lights.slots) > 0 ? LIT_BY_LAMPS : 0;
}

culet_result lamps_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                           lighting_record *lightings)
{
    (void)s, (void)settings, (void)targets, (void)lightings;
    return CULET_OK;
}

void add_lamp_lists(frame *f, const view_settings *settings, const view_targets *targets,
                    pictures_args pictures)
{
    (void)f, (void)settings, (void)targets, (void)pictures;
}

void use_lamps(frame *f, shader_call *call, const view_targets *targets, use_kind read,
               use_kind sample)
{
    if (targets->shadows && targets->shadows->image)
        bind_image(f, call, SHADOW_BINDING, targets->shadows, sample);
    else if (targets->shadows)
        graph_use_all(&f->graph, targets->shadows, read);
}
