#include "commands.h"
#include "failure.h"
#include "model_set.h"
#include "output/output_names.h"
#include "output/staged_files.h"
#include "platform.h"

#include <stdlib.h>
#include <string.h>

static culet_result check_names(const char *source, const char *target, culet_error *error)
{
    if (strncmp(source, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) == 0)
        return fail_with(error, CULET_ERROR_ARGUMENT,
                         "%s is made as it runs, and only a model's file can be cooked", source);
    // The ending also keeps it off the files that the model names, which are yet unknown.
    if (!target || !has_ending(target, ".culet"))
        return fail_with(error, CULET_ERROR_ARGUMENT, "cook needs -o FILE.culet");
    return CULET_OK;
}

// The file is opened as a user would, which also tells what it holds.
static culet_result print_summary(command_run *run, const char *path, double seconds)
{
    culet_model *model;
    RETURN_IF_FAILED(
        culet_model_load(&(culet_model_desc){.path = path, .error = &run->error}, &model));
    uint64_t triangles = 0, bytes = platform_file_size(path);
    culet_model_mesh mesh;
    for (uint32_t i = 0; culet_model_get_mesh(model, i, &mesh); i++)
        triangles += mesh.triangles;
    print_model_omissions(model, run->options.scene.name);
    culet_model_destroy(model);

    printf("Cooked %s triangle%s in %.2f s, to %s bytes", grouped(triangles).text,
           plural(triangles), seconds, grouped(bytes).text);
    if (triangles > 0)
        printf(": %.2f a triangle", (double)bytes / (double)triangles);
    puts(".");
    return CULET_OK;
}

static culet_result cook_to(command_run *run, const char *path)
{
    const scene_desc *scene = &run->options.scene;
    const culet_model_desc desc = {
        .path = scene->name,
        .root = scene->root,
        .scene = scene->file_scene,
        .variant = scene->variant,
        .threads = run->options.threads,
        .progress = run_progress(run),
        .error = &run->error,
    };
    double began = platform_clock_ms();
    culet_result result = culet_model_cook(&desc, path);
    run_hide_progress(run);
    RETURN_IF_FAILED(model_result(result, &run->error));
    return print_summary(run, path, (platform_clock_ms() - began) / 1000);
}

// The user knows the file by its final name.
static void rename_in_message(culet_error *error, const char *temporary, const char *target)
{
    culet_error given = *error;
    const char *at = strstr(given.message, temporary);
    if (at)
        fail_with(error, given.code, "%.*s%s%s", (int)(at - given.message), given.message, target,
                  at + strlen(temporary));
}

culet_result cook_command(command_run *run)
{
    const char *target = run->options.outputs[OUTPUT_COLOR];
    RETURN_IF_FAILED(check_names(run->options.scene.name, target, &run->error));
    RETURN_IF_FAILED(check_output_clashes(&run->options, NULL, 0, &run->error));
    char *temporary;
    RETURN_IF_FAILED(staged_files_reserve(target, &temporary, &run->error));
    culet_result result = cook_to(run, temporary);
    rename_in_message(&run->error, temporary, target);
    free(temporary);
    return result;
}
