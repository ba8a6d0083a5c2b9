// Brings together all that lights a picture.
#include "shade/shade.h"

#include "shade/environment.h"
#include "shade/glass.h"
#include "shade/lamps.h"
#include "shade/occlusion.h"

lighting_record describe_lighting(const scene *s, const view_settings *settings)
{
    const culet_look *look = &settings->look;
    const float *background = look->background;
    float alpha = MIN(background[3], 1); // colours are premultiplied until they are handed over
    return (lighting_record){
        .environment = environment_describe(s, settings),
        .shadows.lod_pixels = settings->lod_pixels,
        .lamps = lamps_describe(s, settings),
        .background = {background[0] * alpha, background[1] * alpha, background[2] * alpha, alpha},
        .has_plain_background = look->plain_background || settings->no_scene,
        .exposure = exposure_of(settings),
    };
}

culet_result prepare_lighting(const scene *s, const view_settings *settings, view_targets *targets,
                              lighting_record *lightings)
{
    TRY(lamps_prepare(s, settings, targets, lightings));
    TRY(occlusion_prepare(s, settings, targets, lightings));
    return glass_prepare(s, settings, targets);
}

static uint32_t lighting_flags(const scene *s, const view_settings *settings)
{
    return environment_flags(s) | lamps_flags(s, settings) | occlusion_flags(settings) |
           material_flags(s);
}

uint32_t add_light(frame *f, const view_settings *settings, const view_targets *targets,
                   pictures_args pictures)
{
    f->lighting = lighting_flags(f->scene, settings);
    add_lamp_lists(f, settings, targets, pictures);
    add_occlusion(f, settings, targets, pictures);
    add_shade(f, targets, pictures);
    if (settings->look.edges)
        add_edges(f, targets, pictures);
    return f->scene->bins.blended > 0 && !settings->no_scene ? add_glass(f, targets, pictures) : 0;
}
