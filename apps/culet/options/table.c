// Every option of the command, and the rules between them.
#include "failure.h"
#include "options.h"
#include "values.h"

enum { DEFAULT_WARM_UP = 10 };

#define STORED_IN(member) .offset = offsetof(command_options, member)

static const option all_options[] = {
    {"--output", "FILE.png", "the picture", STORED_IN(outputs[OUTPUT_COLOR]),
     .group = GROUP_PICTURE, .short_name = "-o",
     .heading = "Outputs (%d or %04d in a name writes every frame; without it, the last)"},
    {"--depth", "FILE.npy", "float32 distance along the view axis; inf where nothing is",
     STORED_IN(outputs[OUTPUT_DEPTH]), .group = GROUP_DATA},
    {"--ids", "FILE.npy", "uint32 object numbers; 0 where nothing is",
     STORED_IN(outputs[OUTPUT_IDS]), .group = GROUP_DATA},
    {"--stats", "FILE.json", "the counts and times of all frames", STORED_IN(outputs[OUTPUT_STATS]),
     .group = GROUP_DATA},
    {"--capture", "PATH", "all that is needed to replay the frame",
     STORED_IN(outputs[OUTPUT_CAPTURE]), .group = GROUP_CAPTURE},
    {"--paint", "WHAT", "shaded, fate, id, depth, level, cluster or hzb[:MIP] [shaded]", read_paint,
     "wants shaded, fate, id, depth, level, cluster, hzb or hzb:MIP", .group = GROUP_PAINT},

    {"--mode", "MODE", "none, direct, frustum or occlusion [occlusion]", read_modes,
     "wants none, direct, frustum or occlusion", .group = GROUP_MODE, .heading = "Drawing"},
    {"--size", "WxH", "pixels [1280x720, or less for the shape of a file's camera]", read_size,
     "wants a width and a height from 1 to 16384, such as 1280x720", .group = GROUP_SCENE},
    {"--lod", "PIXELS", "largest error on screen [0; 1 for verify and bench]", read_lod,
     "wants pixels from 0, for full detail, to 16384", .group = GROUP_SCENE},
    {"--device", "INDEX|NAME", "as 'culet info' lists them [the best]", STORED_IN(device),
     .group = GROUP_ALWAYS},
    {"--raster", "WHICH", "auto, hardware or compute [auto, which 'culet info' names]", read_raster,
     "wants auto, hardware or compute", .group = GROUP_ALWAYS},
    {"--validate", NULL, "Vulkan validation; any message fails the run", STORED_IN(validate),
     .group = GROUP_ALWAYS},

    {"--shadows", "on|off", "of the sun [on]", read_shadows, "wants on or off",
     .group = GROUP_SCENE, .heading = "Light"},
    {"--sun", "X,Y,Z", "the direction towards the sun [the scene's own]", read_sun,
     "wants a direction other than 0,0,0, such as 1,2,1", .group = GROUP_SCENE},
    {"--exposure", "F", "a factor on all light [1]", read_exposure,
     "wants a factor from 1e-9 to 1e9, such as 2 for twice the light", .group = GROUP_SCENE},
    {"--background", "WHAT", "sky, none (transparent) or R,G,B[,A] from 0 to 1 [sky]",
     read_background, "wants sky, none, or R,G,B or R,G,B,A from 0 to 1, such as 1,1,1",
     .group = GROUP_SCENE},

    {"--camera", "INDEX|NAME", "of the scene [its first, else one that frames it]",
     STORED_IN(scene.camera), .group = GROUP_SCENE, .heading = "Camera"},
    {"--eye", "X,Y,Z", "where the camera is; +Y is up", read_eye,
     "wants three numbers, such as 0,1.6,5", .group = GROUP_SCENE},
    {"--target", "X,Y,Z", "a point in the direction that it looks", read_target,
     "wants three numbers, such as 0,1,0", .group = GROUP_SCENE},
    {"--fov", "DEGREES", "vertical field of view [50]", read_fov,
     "wants degrees above 0 and below 180", .group = GROUP_SCENE},
    {"--ortho", "HEIGHT", "an orthographic camera that sees this height", read_ortho,
     "wants a height above 0", .group = GROUP_SCENE},
    {"--near", "D", "distance of the near plane [to suit the scene]", read_near, "wants a number",
     .group = GROUP_SCENE},

    {"--frames", "N", "frame k shows the moment T + k/F [1; more for some commands]", read_frames,
     "wants a whole number from 1 to 10000000", .group = GROUP_SCENE, .heading = "Time"},
    {"--fps", "F", "frames a second [30]", read_fps, "wants a number of at least 0.001",
     .group = GROUP_SCENE},
    {"--time", "T", "seconds at the first frame [0]", read_time, "wants seconds from -1e9 to 1e9",
     .group = GROUP_SCENE},
    {"--animation", "WHICH", "an index, a name, all or none [all]", STORED_IN(scene.animation),
     .group = GROUP_SCENE},

    {"--scene", "INDEX|NAME", "of a file that has several [the one that it shows]",
     STORED_IN(scene.file_scene), .group = GROUP_SCENE, .heading = "Contents"},
    {"--root", "DIR", "the folder within which a file may name others [its own]",
     STORED_IN(scene.root), .group = GROUP_SCENE},
    {"--count", "N", "how many objects a built-in scene has [its own number]", read_count,
     "wants a whole number from 1 to 67108864", .group = GROUP_SCENE},
    {"--seed", "N", "which variation of a built-in scene [0]", read_seed,
     "wants a whole number from 0 to 2^64 - 1", .group = GROUP_SCENE},

    {"--object", "N", "explain: which object, by its number in --ids", read_object,
     "wants an object's number, from 1", .group = GROUP_EXPLAIN, .heading = "For one command"},
    {"--warm-up", "N", "bench: frames before the first that is timed [10]", read_warm_up,
     "wants a whole number from 3 to 10000000", .group = GROUP_BENCH},
    {"--views", "N", "bench: time batches of so many scattered cameras", read_views,
     "wants a whole number from 1 to 16384", .group = GROUP_BENCH},
    {"--on-gpu", NULL, "bench: leave a batch's pictures on the GPU", STORED_IN(stays_on_gpu),
     .group = GROUP_BENCH},
    {"--json", "FILE.json", "bench, explain: the report as JSON", STORED_IN(outputs[OUTPUT_JSON]),
     .group = GROUP_JSON},
    {"--transitions", NULL, "info: list a capture's barriers", STORED_IN(transitions),
     .group = GROUP_INFO},

    {"--help", NULL, "this text", STORED_IN(help), .group = GROUP_ALWAYS, .short_name = "-h",
     .heading = "Help"},
    {0},
};

static void note_group(void *parsed, const option *given)
{
    command_options *options = parsed;
    options->given[given->group] = given->name;
}

static culet_result add_input(void *parsed, const char *text, culet_error *error)
{
    command_options *options = parsed;
    if (!options->scene.name)
        options->scene.name = text;
    else if (!options->second_input)
        options->second_input = text;
    else
        return fail_with(error, CULET_ERROR_ARGUMENT, "unexpected '%s' after '%s' and '%s'", text,
                         options->scene.name, options->second_input);
    return CULET_OK;
}

static const option_table table = {
    .options = all_options,
    .usage_columns = 23,
    .help_hint = "'culet --help' lists them",
    .note_option = note_group,
    .add_operand = add_input,
};

void options_print_help(FILE *stream)
{
    command_line_print_help(&table, stream);
}

static const char *find_conflict(const command_options *options)
{
    const scene_desc *scene = &options->scene;
    const scene_lens *lens = &scene->lens;
    if (options->has_eye != options->has_target)
        return "--eye and --target go together";
    if (options->has_eye && scene->camera)
        return "give either --camera or --eye and --target";
    if (options->has_eye && lens->eye[0] == lens->target[0] && lens->eye[1] == lens->target[1] &&
        lens->eye[2] == lens->target[2])
        return "--eye and --target are the same point";
    if (lens->fov_y > 0 && lens->ortho_height > 0)
        return "give either --fov or --ortho";
    if (options->has_near && lens->near_plane <= 0 && lens->ortho_height == 0)
        return "--near must be above 0, except with --ortho";
    if (options->stays_on_gpu && !options->views)
        return "--on-gpu needs --views";
    return NULL;
}

culet_result options_parse(int count, const char *const *arguments, command_options *parsed,
                           culet_error *error)
{
    *parsed = (command_options){.view = {.label = "main", .width = 1280, .height = 720},
                                .warm_up = DEFAULT_WARM_UP,
                                .fps = 30};
    RETURN_IF_FAILED(command_line_parse(&table, count, arguments, parsed, error));
    parsed->scene.lens.placed = parsed->has_eye;
    const char *conflict = find_conflict(parsed);
    return conflict ? fail_with(error, CULET_ERROR_ARGUMENT, "%s", conflict) : CULET_OK;
}
