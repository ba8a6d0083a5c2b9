#include "options.h"

#include "failure.h"

static const float default_lod_pixels = 1;

const char *mode_name(culet_mode mode)
{
    static const char *const names[MODE_COUNT] = {
        [CULET_MODE_OCCLUSION] = "occlusion",
        [CULET_MODE_FRUSTUM] = "frustum",
        [CULET_MODE_DIRECT] = "direct",
        [CULET_MODE_NONE] = "none",
    };
    return names[mode];
}

const char *paint_name(culet_paint paint)
{
    static const char *const names[PAINT_COUNT] = {
        [CULET_PAINT_SHADED] = "shaded", [CULET_PAINT_FATE] = "fate",
        [CULET_PAINT_ID] = "id",         [CULET_PAINT_DEPTH] = "depth",
        [CULET_PAINT_LEVEL] = "level",   [CULET_PAINT_CLUSTER] = "cluster",
        [CULET_PAINT_HZB] = "hzb",
    };
    return names[paint];
}

culet_output picture_source(const command_options *options, output_kind kind)
{
    const char *name = options->outputs[kind];
    if (kind == OUTPUT_COLOR && name && has_ending(name, ".exr"))
        return CULET_LINEAR;
    static const culet_output sources[PICTURE_KINDS] = {
        [OUTPUT_COLOR] = CULET_RGBA8,   [OUTPUT_DEPTH] = CULET_DEPTH,
        [OUTPUT_IDS] = CULET_IDS,       [OUTPUT_NORMALS] = CULET_NORMALS,
        [OUTPUT_FLOW] = CULET_MOTION,   [OUTPUT_BASE_COLOR] = CULET_BASE_COLOR,
        [OUTPUT_LINEAR] = CULET_LINEAR,
    };
    return sources[kind];
}

bool options_name_an_output(const command_options *options)
{
    for (int kind = 0; kind < OUTPUT_KINDS; kind++)
        if (options->outputs[kind])
            return true;
    return false;
}

bool options_measure(const command_options *options)
{
    const char *const *named = options->outputs;
    return named[OUTPUT_DEPTH] || named[OUTPUT_IDS] || named[OUTPUT_NORMALS] ||
           named[OUTPUT_FLOW] || named[OUTPUT_COVERAGE] || named[OUTPUT_ANNOTATIONS];
}

void options_default_to_levels(command_options *options)
{
    if (!options->has_lod && !options_measure(options))
        options->view.lod_pixels = default_lod_pixels;
}

void options_default_to_samples(command_options *options)
{
    enum { STILL_SAMPLES = 8 };
    culet_look *look = &options->view.look;
    if (look->samples == 0)
        look->samples = STILL_SAMPLES;
}

void options_skip_unseen_color(command_options *options)
{
    const char *const *named = options->outputs;
    if (options->paint != CULET_PAINT_SHADED && !named[OUTPUT_LINEAR]) // which covers the samples
        options->view.look.samples = 1;
    if (named[OUTPUT_COLOR] || named[OUTPUT_LINEAR] || named[OUTPUT_CAPTURE])
        return;
    options->view.look.no_shadows = options->view.look.no_ambient_occlusion = true;
    options->view.look.samples = 1;
    options->view.look.temporal = false;
    options->scene.skip_images =
        !(options->view.outputs & (1u << CULET_NORMALS | 1u << CULET_BASE_COLOR));
}

culet_result options_allow(const command_options *options, unsigned groups, const char *command,
                           culet_error *error)
{
    for (int group = GROUP_ALWAYS + 1; group < GROUP_COUNT; group++)
        if (options->given[group] && !(groups >> group & 1))
            return fail_with(error, CULET_ERROR_ARGUMENT, "%s does not take %s", command,
                             options->given[group]);
    bool lists_several_modes = options->modes & (options->modes - 1);
    if (lists_several_modes && !(groups >> GROUP_BENCH & 1))
        return fail_with(error, CULET_ERROR_ARGUMENT, "%s takes one --mode, not a list", command);
    return CULET_OK;
}
