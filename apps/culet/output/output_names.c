#include "output_names.h"

#include "failure.h"
#include "file_clashes.h"
#include "frame_name.h"
#include "lighting.h"
#include "picture_file.h"

#include <stdlib.h>
#include <string.h>

// Those that an output can have, of which the first is the default. NULL past the last.
static const char *ending_of(output_kind kind, int index)
{
    static const char *const endings[OUTPUT_KINDS][4] = {
        [OUTPUT_COLOR] = {".png", ".exr"}, [OUTPUT_DEPTH] = {".npy", ".png", ".exr"},
        [OUTPUT_IDS] = {".npy"},           [OUTPUT_NORMALS] = {".npy"},
        [OUTPUT_FLOW] = {".npy"},          [OUTPUT_BASE_COLOR] = {".png"},
        [OUTPUT_LINEAR] = {".npy"},        [OUTPUT_STATS] = {".json"},
        [OUTPUT_COVERAGE] = {".json"},     [OUTPUT_ANNOTATIONS] = {".json"},
        [OUTPUT_OBJECTS] = {".json"},      [OUTPUT_CAPTURE] = {".capture"},
        [OUTPUT_JSON] = {".json"},
    };
    return endings[kind][index];
}

static const char *format_of(const char *name, output_kind kind)
{
    for (int i = 1; ending_of(kind, i); i++)
        if (has_ending(name, ending_of(kind, i)))
            return ending_of(kind, i);
    return ending_of(kind, 0);
}

file_writer *picture_writer(const command_options *options, output_kind kind)
{
    const char *format = format_of(options->outputs[kind], kind);
    if (strcmp(format, ".exr") == 0)
        return write_exr;
    return strcmp(format, ".png") == 0 ? write_png : write_npy;
}

static culet_result fail_with_endings(const char *name, output_kind kind, const char *given,
                                      culet_error *error)
{
    fail_with(error, CULET_ERROR_ARGUMENT, "%s: this output is a %s", name, ending_of(kind, 0));
    for (int i = 1; ending_of(kind, i); i++)
        failure_append(error, "%s%s", ending_of(kind, i + 1) ? ", " : " or ", ending_of(kind, i));
    failure_append(error, " file, not %s", given);
    return error->code;
}

// An ending that means nothing to us is the user's own business.
static culet_result check_ending(const char *name, output_kind kind, culet_error *error)
{
    static const char *const formats[] = {".png",  ".npy",  ".json", ".npz",  ".jpg",
                                          ".jpeg", ".webp", ".bmp",  ".gif",  ".tif",
                                          ".tiff", ".exr",  ".csv",  ".gltf", ".glb"};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (has_ending(name, formats[i]) && strcmp(formats[i], format_of(name, kind)) != 0)
            return fail_with_endings(name, kind, formats[i], error);
    return CULET_OK;
}

static culet_result check_name(const char *pattern, output_kind kind, uint32_t frame,
                               culet_error *error)
{
    char *name = frame_name(pattern, frame);
    culet_result result = name ? check_ending(name, kind, error) : fail_out_of_memory(error);
    if (result == CULET_OK)
        result = staged_files_check(name, error);
    free(name);
    return result;
}

culet_result check_output_names(const command_options *options, culet_error *error)
{
    RETURN_IF_FAILED(check_output_clashes(options, NULL, 0, error));
    for (output_kind kind = 0; kind <= OUTPUT_JSON; kind++) {
        const char *pattern = options->outputs[kind];
        if (pattern)
            RETURN_IF_FAILED(check_name(pattern, kind, 0, error));
        if (pattern && options->frames > 1)
            RETURN_IF_FAILED(check_name(pattern, kind, options->frames - 1, error));
    }
    return CULET_OK;
}

static culet_result list_output(file_list *list, const char *pattern, output_kind kind,
                                uint32_t frame_count, culet_error *error)
{
    if (!pattern || !frame_name_is_numbered(pattern))
        return file_list_add(list, pattern, FILE_OUTPUT, error);
    uint32_t first = kind == OUTPUT_JSON ? frame_count - 1 : 0; // a report is of the last frame
    for (uint32_t frame = first; frame < frame_count; frame++) {
        char *name = frame_name(pattern, frame);
        culet_result result =
            name ? file_list_add(list, name, FILE_OUTPUT, error) : fail_out_of_memory(error);
        free(name);
        RETURN_IF_FAILED(result);
    }
    return CULET_OK;
}

static culet_result list_files(file_list *list, const command_options *options,
                               const loaded_scene *scene, uint32_t frame_count, culet_error *error)
{
    RETURN_IF_FAILED(file_list_add(list, options->scene.name, FILE_INPUT, error));
    RETURN_IF_FAILED(file_list_add(list, options->second_input, FILE_INPUT, error));
    RETURN_IF_FAILED(file_list_add(list, environment_file(&options->scene), FILE_INPUT, error));
    for (uint32_t i = 0; scene && scene_file(scene, i); i++)
        RETURN_IF_FAILED(file_list_add(list, scene_file(scene, i), FILE_INPUT, error));
    const culet_trajectory *poses = scene ? scene_trajectory(scene) : NULL;
    for (uint32_t i = 0; poses && culet_trajectory_file(poses, i); i++)
        RETURN_IF_FAILED(file_list_add(list, culet_trajectory_file(poses, i), FILE_INPUT, error));
    for (output_kind kind = 0; kind <= OUTPUT_JSON; kind++)
        RETURN_IF_FAILED(list_output(list, options->outputs[kind], kind, frame_count, error));
    return CULET_OK;
}

culet_result check_output_clashes(const command_options *options, const loaded_scene *scene,
                                  uint32_t frame_count, culet_error *error)
{
    file_list list = {0};
    culet_result result = list_files(&list, options, scene, frame_count, error);
    if (result == CULET_OK)
        result = file_list_check(&list, error);
    file_list_free(&list);
    return result;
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
