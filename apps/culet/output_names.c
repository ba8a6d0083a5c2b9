#include "output_names.h"

#include "failure.h"
#include "frame_name.h"
#include "platform.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool has_ending(const char *name, const char *ending)
{
    const char *dot = strrchr(name, '.');
    if (!dot || strlen(dot) != strlen(ending))
        return false;
    for (size_t i = 0; dot[i]; i++)
        if (tolower((unsigned char)dot[i]) != ending[i])
            return false;
    return true;
}

// An ending that means nothing to us is the user's own business.
static culet_result check_ending(const char *name, output_kind kind, culet_error *error)
{
    static const char *const own[OUTPUT_KINDS] = {".png",  ".npy",     ".npy",
                                                  ".json", ".capture", ".json"};
    static const char *const formats[] = {".png",  ".npy",  ".json", ".npz",  ".jpg",
                                          ".jpeg", ".webp", ".bmp",  ".gif",  ".tif",
                                          ".tiff", ".exr",  ".csv",  ".gltf", ".glb"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (has_ending(name, formats[i]) && strcmp(formats[i], own[kind]) != 0)
            return fail_with(error, CULET_ERROR_ARGUMENT, "%s: this output is a %s file, not %s",
                             name, own[kind], formats[i]);
    return CULET_OK;
}

static bool same_file(const char *one, const char *other)
{
    if (!other || platform_path_kind(one) == PATH_OTHER)
        return false;
    char *a = platform_resolve_path(one), *b = platform_resolve_path(other);
    bool same = a && b && strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}

// Fills in names[kind], and compares it with the names before it.
static culet_result check_name(const command_options *options, uint32_t frame, int kind,
                               char **names, culet_error *error)
{
    const char *name = names[kind] = frame_name(options->outputs[kind], frame);
    if (!name)
        return fail_out_of_memory(error);
    if (same_file(name, options->scene.name) || same_file(name, options->second_input))
        return fail_with(error, CULET_ERROR_ARGUMENT, "%s is an input, and cannot be an output",
                         name);
    for (int earlier = 0; earlier < kind; earlier++)
        if (same_file(name, names[earlier]))
            return fail_with(error, CULET_ERROR_ARGUMENT, "%s is named for two outputs", name);
    RETURN_IF_FAILED(check_ending(name, (output_kind)kind, error));
    return staged_files_check(name, error);
}

static culet_result check_frame(const command_options *options, uint32_t frame, culet_error *error)
{
    char *names[OUTPUT_KINDS] = {0};
    culet_result result = CULET_OK;
    for (int kind = 0; kind < OUTPUT_KINDS && result == CULET_OK; kind++)
        if (options->outputs[kind])
            result = check_name(options, frame, kind, names, error);
    for (int kind = 0; kind < OUTPUT_KINDS; kind++)
        free(names[kind]);
    return result;
}

culet_result check_output_names(const command_options *options, culet_error *error)
{
    RETURN_IF_FAILED(check_frame(options, 0, error));
    return options->frames > 1 ? check_frame(options, options->frames - 1, error) : CULET_OK;
}

culet_result stage_output(const command_options *options, output_kind kind, uint32_t frame,
                          file_writer *write, const void *content, culet_error *error)
{
    char *name = frame_name(options->outputs[kind], frame);
    culet_result result =
        name ? staged_files_add(name, write, content, error) : fail_out_of_memory(error);
    free(name);
    return result;
}
