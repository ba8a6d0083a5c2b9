#include "bundled_vulkan.h"
#include "commands.h"
#include "failure.h"

#include <string.h>

typedef struct command {
    const char *name, *summary;
    culet_result (*execute)(command_run *run);
    bool needs_scene, takes_outputs;
} command;

static const command commands[] = {
    {"render", "draw the scene, and write pictures and statistics", render_command,
     .needs_scene = true, .takes_outputs = true},
    {"verify", "compare every mode with 'none', frame by frame", verify_command,
     .needs_scene = true, .takes_outputs = true},
    {"info", "list the devices, or what is in the scene", info_command, .needs_scene = false},
};
static const command *const commands_end = commands + sizeof commands / sizeof *commands;

static culet_result print_help(void)
{
    puts("Usage:");
    for (const command *each = commands; each < commands_end; each++)
        printf("  culet %-6s %-10s %s\n", each->name, each->needs_scene ? "SCENE" : "[SCENE]",
               each->summary);
    puts("  culet --version\n\nSCENE is a .gltf or .glb file, or one of:");
    for (const builtin_scene *const *each = builtin_scenes; *each; each++)
        printf("  builtin:%-15s %s\n", (*each)->name, (*each)->summary);
    options_print_help(stdout);
    puts("\nExit status: 0 done; 1 verify found a difference; 2 bad usage or input;\n"
         "3 the device failed or lacks something.");
    return CULET_OK;
}

static culet_result fail_with_commands(const char *given, culet_error *error)
{
    if (given)
        fail_with(error, CULET_ERROR_ARGUMENT, "unknown command '%s'; try", given);
    else
        fail_with(error, CULET_ERROR_ARGUMENT, "no command; try");
    for (const command *each = commands; each < commands_end; each++)
        failure_append(error, "%s %s", each == commands ? "" : ",", each->name);
    failure_append(error, " or --help");
    return error->code;
}

static culet_result execute(command_run *run, const command *chosen, int count,
                            const char *const *arguments)
{
    RETURN_IF_FAILED(options_parse(count, arguments, &run->options, &run->error));
    if (run->options.help)
        return print_help();
    if (chosen->needs_scene && !run->options.scene.name)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT,
                         "%s needs a scene: a .gltf, a .glb or builtin:NAME", chosen->name);
    if (!chosen->takes_outputs && options_name_an_output(&run->options))
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "%s writes no files", chosen->name);
    return chosen->execute(run);
}

static culet_result dispatch(command_run *run, int count, const char *const *arguments)
{
    if (count < 1)
        return fail_with_commands(NULL, &run->error);
    const char *name = arguments[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        return print_help();
    if (strcmp(name, "--version") == 0) {
        printf("culet %s\n", culet_version());
        return CULET_OK;
    }
    for (const command *each = commands; each < commands_end; each++)
        if (strcmp(name, each->name) == 0)
            return execute(run, each, count - 1, arguments + 1);
    return fail_with_commands(name, &run->error);
}

int main(int argc, char **argv)
{
    use_bundled_vulkan();
    command_run run = {0};
    culet_result result = dispatch(&run, argc - 1, (const char *const *)argv + 1);
    return (int)run_finish(&run, result);
}
