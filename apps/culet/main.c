#include "bundled_vulkan.h"
#include "commands.h"
#include "failure.h"

#include <string.h>

typedef struct command {
    const char *name, *inputs, *summary;
    culet_result (*execute)(command_run *run);
    unsigned groups;   // of the options that it takes
    const char *needs; // completes "name needs ..."; NULL if it can do without an input
    bool takes_two;
} command;

static const char a_scene[] = "a scene: a model's file or builtin:NAME";

static const command commands[] = {
    {"render", "SCENE", "draw the scene, and write pictures and statistics", render_command,
     DRAWING_GROUPS | 1 << GROUP_PICK, .needs = a_scene},
    {"view", "[SCENE]", "open a window on the scene, its tree and its culling", view_command,
     SCENE_GROUPS | 1 << GROUP_PAINT, .needs = NULL},
    {"verify", "SCENE", "compare every mode with 'none', frame by frame", verify_command,
     DRAWING_GROUPS, .needs = a_scene},
    {"bench", "SCENE", "time every mode, or those of --mode A,B", bench_command,
     SCENE_GROUPS | 1 << GROUP_BENCH | 1 << GROUP_JSON, .needs = a_scene},
    {"explain", "SCENE --object N", "say why an object is or is not drawn", explain_command,
     DRAWING_GROUPS | 1 << GROUP_EXPLAIN | 1 << GROUP_JSON, .needs = a_scene},
    {"replay", "CAPTURE", "draw a captured frame again", replay_command,
     OUTPUT_GROUPS | 1 << GROUP_MODE, .needs = "a capture, as --capture writes it"},
    {"diff", "CAPTURE CAPTURE", "compare two captures; -o draws the difference", diff_command,
     1 << GROUP_PICTURE, .needs = "two captures, as --capture writes them", .takes_two = true},
    {"cook", "SCENE -o F.culet", "write a file that opens at once, and streams", cook_command,
     1 << GROUP_FILE | 1 << GROUP_PICTURE | 1 << GROUP_COOK, .needs = "a model's file"},
    {"info", "[SCENE|CAPTURE]", "list the devices, or what is in a scene or a capture",
     info_command, SCENE_GROUPS | 1 << GROUP_OBJECTS | 1 << GROUP_INFO, .needs = NULL},
};
static const command *const commands_end = commands + sizeof commands / sizeof *commands;

static culet_result print_help(void)
{
    puts("Usage:");
    for (const command *each = commands; each < commands_end; each++)
        printf("  culet %-7s %-17s %s\n", each->name, each->inputs, each->summary);
    puts("  culet --version\n\nSCENE is a glTF, OBJ, STL, PLY, FBX, COLLADA, 3MF, IFC or "
         "cooked file, or one of:");
    for (const builtin_scene *const *each = builtin_scenes; *each; each++)
        printf("  builtin:%-15s %s\n", (*each)->name, (*each)->summary);
    puts("  builtin:all             for verify: every scene that tests the driver");
    options_print_help(stdout);
    puts("\nExit status: 0 done; 1 verify or diff found a difference; 2 bad usage or input;\n"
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
    const char *first = run->options.scene.name, *second = run->options.second_input;
    if (chosen->needs && !(chosen->takes_two ? second : first))
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "%s needs %s", chosen->name,
                         chosen->needs);
    if (second && !chosen->takes_two)
        return fail_with(&run->error, CULET_ERROR_ARGUMENT, "unexpected '%s' after '%s'%s", second,
                         first,
                         chosen->groups & 1 << GROUP_SCENE ? "; --add takes further models" : "");
    RETURN_IF_FAILED(options_allow(&run->options, chosen->groups, chosen->name, &run->error));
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
