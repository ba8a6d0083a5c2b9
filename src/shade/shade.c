// Shades each pixel of the visibility buffer once.
#include "shade/shade.h"

#include "scene/transform.h"

lighting_record describe_lighting(const scene *s, const view_settings *settings)
{
    const culet_environment *e = &s->lights.environment;
    const culet_look *look = &settings->look;
    const float *background = look->background;
    float alpha = MIN(background[3], 1); // colours are premultiplied until they are handed over
    return (lighting_record){
        .to_sun = narrow(lights_to_sun(s)),
        .sun = {e->sun[0], e->sun[1], e->sun[2]},
        .zenith = {e->zenith[0], e->zenith[1], e->zenith[2]},
        .horizon = {e->horizon[0], e->horizon[1], e->horizon[2]},
        .ground = {e->ground[0], e->ground[1], e->ground[2]},
        .background = {background[0] * alpha, background[1] * alpha, background[2] * alpha, alpha},
        .has_plain_background = look->plain_background || settings->no_scene,
        .exposure = look->exposure != 0 ? look->exposure : 1,
        .lod_pixels = settings->lod_pixels,
        .lights = worlds_span(s, WORLD_LIGHTS, settings->camera.world),
    };
}

void use_visibility(frame *f, shader_call *call, const view_targets *targets)
{
    bind_image(f, call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_SAMPLE);
    bind_image(f, call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
}

void use_shadow_maps(frame *f, shader_call *call, const view_targets *targets)
{
    if (targets->shadows && targets->shadows->image)
        bind_image(f, call, SHADOW_BINDING, targets->shadows, USE_COMPUTE_SAMPLE);
    else if (targets->shadows)
        graph_use_all(&f->graph, targets->shadows, USE_COMPUTE_READ);
}

void bind_shaded_images(frame *f, shader_call *call, const view_targets *targets, use_kind use)
{
    bind_image(f, call, UNLIT_BINDING, targets->unlit_share, use);
    for (culet_output output = 0; output_desc_of(output); output++)
        if (output_desc_of(output)->writer == BY_SHADE)
            bind_image(f, call, output_desc_of(output)->binding, targets->outputs[output], use);
}

void add_shade(frame *f, const view_targets *targets, pictures_args args)
{
    shader_call call = CALL(f, specialized(f, KERNEL(shade, shade_pixels)), args);
    use_visibility(f, &call, targets);
    use_shadow_maps(f, &call, targets);
    bind_shaded_images(f, &call, targets, USE_COMPUTE_WRITE);
    add_dispatch(f, "shade", call, grid_tiles(targets->grid));
}
