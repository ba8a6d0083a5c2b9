// Every option of the command, and the rules between them.
#include "failure.h"
#include "lens.h"
#include "options.h"
#include "values.h"

#include <string.h>

enum { DEFAULT_WARM_UP = 10 };

static const double least_angle_to_up = 1e-9; // radians

#define TOO_MANY_GLOBS "and the other options with a glob may be given 1024 times in all"

#define STORED_IN(member) .offset = offsetof(command_options, member)

static const option all_options[] = {
    {"--output", "FILE.png", "the picture; as FILE.exr, its linear light",
     STORED_IN(outputs[OUTPUT_COLOR]), .group = GROUP_PICTURE, .short_name = "-o",
     .heading = "Outputs (%d or %04d in a name writes every frame; without it, the last)"},
    {"--depth", "FILE.npy", "float32 distance along the view axis; .exr too, or .png in mm",
     STORED_IN(outputs[OUTPUT_DEPTH]), .group = GROUP_DATA},
    {"--ids", "FILE.npy", "uint32 object numbers; 0 where nothing is",
     STORED_IN(outputs[OUTPUT_IDS]), .group = GROUP_DATA},
    {"--normals", "FILE.npy", "float32 unit normals in the world; 0 where nothing is",
     STORED_IN(outputs[OUTPUT_NORMALS]), .group = GROUP_DATA},
    {"--flow", "FILE.npy", "float32 pixels from each point to where it was a frame before",
     STORED_IN(outputs[OUTPUT_FLOW]), .group = GROUP_DATA},
    {"--base-color", "FILE.png", "the surfaces' own colours, without light",
     STORED_IN(outputs[OUTPUT_BASE_COLOR]), .group = GROUP_DATA},
    {"--linear", "FILE.npy", "float32 RGBA: linear light, before tone mapping",
     STORED_IN(outputs[OUTPUT_LINEAR]), .group = GROUP_DATA},
    {"--objects", "FILE.json", "each object's number, node, name, extras and bounds",
     STORED_IN(outputs[OUTPUT_OBJECTS]), .group = GROUP_OBJECTS},
    {"--coverage", "FILE.json", "the pixels and the rectangle of each object that is seen",
     STORED_IN(outputs[OUTPUT_COVERAGE]), .group = GROUP_DATA},
    {"--annotations", "FILE.json", "COCO: the camera and each object's mask, for all frames",
     STORED_IN(outputs[OUTPUT_ANNOTATIONS]), .group = GROUP_DATA},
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
    {"--samples", "N", "of colour in each pixel [8; 1 for verify and bench]", read_samples,
     "wants a whole number from 1 to 64", .group = GROUP_SCENE},
    {"--taa", "on|off", "anti-alias by earlier frames instead [off; on for view while it moves]",
     read_taa, "wants on or off", .group = GROUP_SCENE},
    {"--render-scale", "F", "draw at this share of the size, and let --taa fill in [1]",
     read_render_scale, "wants a share from 0.25 to 1", .group = GROUP_SCENE},
    {"--memory", "MIB", "of the GPU, for a cooked scene's meshes [a quarter, up to 2048]",
     read_memory, "wants a whole number of MiB from 1 to 1048576", .group = GROUP_SCENE},
    {"--device", "INDEX|NAME", "as 'culet info' lists them [the best]", STORED_IN(device),
     .group = GROUP_ALWAYS},
    {"--raster", "WHICH", "auto, hardware or compute [auto, which 'culet info' names]", read_raster,
     "wants auto, hardware or compute", .group = GROUP_ALWAYS},
    {"--validate", NULL, "Vulkan validation; any message fails the run", STORED_IN(validate),
     .group = GROUP_ALWAYS},

    {"--hide", "GLOB", "hide these; repeatable", read_hide, TOO_MANY_GLOBS, .group = GROUP_SCENE,
     .heading = "Objects, by their name or an ancestor's (*, ? and [a-z]; \\ escapes)"},
    {"--only", "GLOB", "hide all others; repeatable", read_only, TOO_MANY_GLOBS,
     .group = GROUP_SCENE},
    {"--select", "GLOB", "outline these; repeatable", read_select, TOO_MANY_GLOBS,
     .group = GROUP_SCENE},
    {"--tint", "R,G,B[,A]:GLOB", "recolour these, by a share of A [1]; repeatable", read_tint,
     "wants a colour from 0 to 1 and one of up to 1024 globs, such as '1,0,0:Door*'",
     .group = GROUP_SCENE},

    {"--clip", "A,B,C,D", "keep Ax + By + Cz + D >= 0; up to six", read_clip,
     "wants up to six planes A,B,C,D with A, B or C other than 0, such as 0,-1,0,1.2",
     .group = GROUP_SCENE, .heading = "Sections and surfaces"},
    {"--caps", "on|off", "close the solids that --clip cuts [on]", read_caps, "wants on or off",
     .group = GROUP_SCENE},
    {"--two-sided", NULL, "draw back faces too", STORED_IN(view.draw.two_sided),
     .group = GROUP_SCENE},
    {"--edges", NULL, "draw outlines and creases", STORED_IN(view.look.edges),
     .group = GROUP_SCENE},
    {"--glass", "clear|solid", "whether see-through surfaces own depth and IDs [clear: no]",
     read_glass, "wants clear or solid", .group = GROUP_SCENE},
    {"--line-width", "PIXELS", "of a model's lines [1]", read_line_width,
     "wants pixels from 1 to 64", .group = GROUP_SCENE},
    {"--point-size", "PIXELS", "of a model's points [1]", read_point_size,
     "wants pixels from 1 to 64", .group = GROUP_SCENE},

    {"--shadows", "on|off", "of the sun, and of lights that cast them [on]", read_shadows,
     "wants on or off", .group = GROUP_SCENE, .heading = "Light"},
    {"--lamp-shadows", "on|off", "of a file's point and spot lights too [off]", read_lamp_shadows,
     "wants on or off", .group = GROUP_SCENE},
    {"--ao", "on|off", "ambient occlusion [on]", read_ao, "wants on or off", .group = GROUP_SCENE},
    {"--environment", "WHAT",
     "sky, studio, or an .hdr or .exr file [studio for a framed file, else sky]",
     STORED_IN(scene.environment), .group = GROUP_SCENE},
    {"--environment-rotation", "DEGREES", "turn the light all around, and its sun, about +Y [0]",
     read_environment_rotation, "wants degrees, such as 90", .group = GROUP_SCENE},
    {"--environment-intensity", "F", "a factor on the light all around, and its sun [1]",
     read_environment_intensity, "wants a factor from 1e-9 to 1e9", .group = GROUP_SCENE},
    {"--sun", "X,Y,Z", "the direction towards the sun [the scene's own]", read_sun,
     "wants a direction other than 0,0,0, such as 1,2,1", .group = GROUP_SCENE},
    {"--exposure", "F", "a factor on all light [1]", read_exposure,
     "wants a factor from 1e-9 to 1e9, such as 2 for twice the light", .group = GROUP_SCENE},
    {"--auto-exposure", "on|off", "turn down lights in real units to suit the picture [on]",
     read_auto_exposure, "wants on or off", .group = GROUP_SCENE},
    {"--background", "WHAT", "sky, none (transparent) or R,G,B[,A] from 0 to 1 [sky]",
     read_background, "wants sky, none, or R,G,B or R,G,B,A from 0 to 1, such as 1,1,1",
     .group = GROUP_SCENE},

    {"--camera", "INDEX|NAME", "of the scene [its first, else one that frames it]",
     STORED_IN(scene.camera), .group = GROUP_SCENE, .heading = "Camera"},
    {"--eye", "X,Y,Z", "where the camera is", read_eye, "wants three numbers, such as 0,1.6,5",
     .group = GROUP_SCENE},
    {"--target", "X,Y,Z", "a point in the direction that it looks", read_target,
     "wants three numbers, such as 0,1,0", .group = GROUP_SCENE},
    {"--from", "SIDE|X,Y,Z", "frame the scene from top, bottom, front, back, left or right",
     read_from, "wants top, bottom, front, back, left, right or a direction such as 1,1,1",
     .group = GROUP_SCENE},
    {"--poses", "PATH", "a frame for each: TUM, (N, 4, 4) .npy, COLMAP or transforms.json",
     STORED_IN(scene.poses), .group = GROUP_POSES},
    {"--axes", "opencv|opengl", "of the cameras in TUM and .npy files [opencv: y down, z ahead]",
     read_axes, "wants opencv or opengl", .group = GROUP_POSES},
    {"--up", "X,Y,Z", "the direction that is up in the picture [0,1,0]", read_up,
     "wants a direction other than 0,0,0, such as 0,0,1", .group = GROUP_SCENE},
    {"--projection", "KIND", "pinhole, equirect (all around) or ortho (that sees it all)",
     read_projection, "wants pinhole, equirect or ortho", .group = GROUP_SCENE},
    {"--fov", "DEGREES", "vertical field of view [50]", read_fov,
     "wants degrees above 0 and below 180", .group = GROUP_SCENE},
    {"--ortho", "HEIGHT", "an orthographic camera that sees this height", read_ortho,
     "wants a height above 0", .group = GROUP_SCENE},
    {"--intrinsics", "FX,FY,CX,CY", "a pinhole in pixels, as OpenCV has it", read_intrinsics,
     "wants four numbers with FX and FY above 0, such as 500,500,319.5,239.5",
     .group = GROUP_SCENE},
    {"--stereo", "OFFSET[,D]", "an eye so far to the right, converging at depth D [infinity]",
     read_stereo, "wants an offset, and perhaps a depth above 0, such as -0.032,2",
     .group = GROUP_SCENE},
    {"--near", "D", "distance of the near plane [to suit the scene]", read_near, "wants a number",
     .group = GROUP_SCENE},
    {"--far", "D", "distance of the far plane [none, or the camera's own]", read_far,
     "wants a distance above 0", .group = GROUP_SCENE},

    {"--frames", "N", "frame k shows the moment T + k/F [1, or one for each pose]", read_frames,
     "wants a whole number from 1 to 10000000", .group = GROUP_SCENE, .heading = "Time"},
    {"--fps", "F", "frames a second [30]", read_fps, "wants a number of at least 0.001",
     .group = GROUP_SCENE},
    {"--time", "T", "seconds at the first frame [0]", read_time, "wants seconds from -1e9 to 1e9",
     .group = GROUP_SCENE},
    {"--animation", "WHICH", "an index, a name, all or none [all]", STORED_IN(scene.animation),
     .group = GROUP_SCENE},

    {"--scene", "INDEX|NAME", "of a file that has several [the one that it shows]",
     STORED_IN(scene.file_scene), .group = GROUP_FILE, .heading = "Contents"},
    {"--variant", "INDEX|NAME", "of a file's materials [none]", STORED_IN(scene.variant),
     .group = GROUP_FILE},
    {"--add", "FILE", "another model, or the same once more; repeatable", read_add,
     "takes up to 1024 files", .group = GROUP_SCENE},
    {"--at", "X,Y,Z[,DEG[,T]]", "place the last --add, turned about +Y and T seconds ahead",
     read_at,
     "follows an --add, and wants X,Y,Z, then perhaps degrees and seconds, such as 5,0,0,90",
     .group = GROUP_SCENE},
    {"--root", "DIR", "the folder within which a file may name others [its own]",
     STORED_IN(scene.root), .group = GROUP_FILE},
    {"--count", "N", "how many objects a built-in scene has [its own number]", read_count,
     "wants a whole number from 1 to 67108864", .group = GROUP_SCENE},
    {"--seed", "N", "which variation of a built-in scene [0]", read_seed,
     "wants a whole number from 0 to 2^64 - 1", .group = GROUP_SCENE},

    {"--object", "N", "explain: which object, by its number in --ids", read_object,
     "wants an object's number, from 1", .group = GROUP_EXPLAIN, .heading = "For one command"},
    {"--pick", "X,Y[,REACH]", "render: print as JSON what is at, or nearest to, a pixel", read_pick,
     "wants a pixel from the top left, and perhaps a reach of up to 63, such as 640,360",
     .group = GROUP_PICK},
    {"--warm-up", "N", "bench: frames before the first that is timed [10]", read_warm_up,
     "wants a whole number from 3 to 10000000", .group = GROUP_BENCH},
    {"--pace", "N", "bench: start at most so many frames a second, as a display would", read_pace,
     "wants a whole number from 1 to 1000", .group = GROUP_BENCH},
    {"--views", "N", "bench: time batches of so many scattered cameras", read_views,
     "wants a whole number from 1 to 16384", .group = GROUP_BENCH},
    {"--on-gpu", NULL, "bench: leave a batch's pictures on the GPU", STORED_IN(stays_on_gpu),
     .group = GROUP_BENCH},
    {"--json", "FILE.json", "bench, explain: the report as JSON", STORED_IN(outputs[OUTPUT_JSON]),
     .group = GROUP_JSON},
    {"--threads", "N", "cook: on so many threads [one for each core]", read_threads,
     "wants a whole number from 1 to 1024", .group = GROUP_COOK},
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
    .usage_columns = 24,
    .help_hint = "'culet --help' lists them",
    .note_option = note_group,
    .add_operand = add_input,
};

void options_print_help(FILE *stream)
{
    command_line_print_help(&table, stream);
}

static const char *find_conflict_in_aim(const command_options *options)
{
    const scene_lens *lens = &options->scene.lens;
    if (options->scene.poses && (options->has_eye || options->has_target || options->scene.camera ||
                                 is_direction(lens->from) || is_direction(lens->up)))
        return "--poses places the camera, so it goes with none of --camera, --eye, --target, "
               "--from and --up";
    if (options->has_axes && !options->scene.poses)
        return "--axes needs --poses";
    if (options->has_eye != options->has_target)
        return "--eye and --target go together";
    if (options->has_eye && options->scene.camera)
        return "give either --camera or --eye and --target";
    if (is_direction(lens->from) && (options->has_eye || options->scene.camera))
        return "--from goes with neither --camera nor --eye";
    vec3 back = options->has_eye ? vec3_sub(vec3_from(lens->eye), vec3_from(lens->target))
                                 : vec3_from(lens->from);
    if (options->has_eye && vec3_length(back) == 0)
        return "--eye and --target are the same point";
    vec3 side = vec3_cross(vec3_from(lens->up), vec3_direction(back, (vec3){0}));
    if (is_direction(lens->up) && vec3_length(back) > 0 && vec3_length(side) < least_angle_to_up)
        return "--up lies along the direction in which the camera looks";
    return NULL;
}

static const char *find_conflict_in_lens(const command_options *options)
{
    const scene_lens *lens = &options->scene.lens;
    bool has_intrinsics = lens->intrinsics.fx > 0, is_ortho = lens_is_orthographic(lens);
    if (lens->fov_y > 0 && lens->ortho_height > 0)
        return "give either --fov or --ortho";
    if (lens->fov_y > 0 && has_intrinsics)
        return "give either --fov or --intrinsics";
    if (lens->ortho_height > 0 && lens->projection && lens->projection != PROJECTION_ORTHO)
        return "--ortho goes with no --projection but ortho";
    if ((is_ortho || lens->projection == PROJECTION_EQUIRECT) &&
        (lens->fov_y > 0 || has_intrinsics || lens->eye_offset != 0))
        return "--fov, --intrinsics and --stereo are for a pinhole, not for --ortho or another "
               "--projection";
    if (options->has_near && lens->near_plane <= 0 && !is_ortho)
        return "--near must be above 0, except with --ortho";
    return NULL;
}

static const char *find_conflict(const command_options *options)
{
    if (options->stays_on_gpu && !options->views)
        return "--on-gpu needs --views";
    if (options->view.look.render_scale > 0 && !options->view.look.temporal)
        return "--render-scale does not go with --taa off";
    if (options->views && options->view.look.temporal)
        return "--views draws pictures with no earlier frames, so it goes with neither --taa on "
               "nor --render-scale";
    if (options->paint != CULET_PAINT_SHADED &&
        picture_source(options, OUTPUT_COLOR) == CULET_LINEAR)
        return "--paint draws a .png file, and an .exr holds light";
    const char *in_aim = find_conflict_in_aim(options);
    return in_aim ? in_aim : find_conflict_in_lens(options);
}

// Fills in what follows from the options that were given.
static void complete(command_options *options)
{
    scene_desc *scene = &options->scene;
    culet_view_desc *view = &options->view;
    scene->lens.placed = options->has_eye || scene->poses;
    if (options->views && !scene->environment) // their cameras frame nothing
        scene->environment = "sky";
    scene->rules = options->rules;
    scene->additions = options->additions;
    memcpy(scene->clip_planes, view->draw.clip_planes, sizeof scene->clip_planes);
    if (scene->lens.projection == PROJECTION_EQUIRECT && !options->has_size)
        view->width = 2 * view->height;
    for (output_kind kind = 0; kind < (output_kind)PICTURE_KINDS; kind++)
        if (options->outputs[kind] && picture_source(options, kind) >= CULET_NORMALS)
            view->outputs |= 1u << picture_source(options, kind);
    if (options->pick.width > 0)
        view->outputs |= 1u << CULET_NORMALS;
    view->look.temporal |= view->look.render_scale > 0 && !options->has_taa;
    if (view->look.temporal && options_measure(options))
        view->outputs |= 1u << CULET_IDS;
}

culet_result options_parse(int count, const char *const *arguments, command_options *parsed,
                           culet_error *error)
{
    *parsed = (command_options){.view = {.label = "main", .width = 1280, .height = 720},
                                .warm_up = DEFAULT_WARM_UP,
                                .fps = 30};
    RETURN_IF_FAILED(command_line_parse(&table, count, arguments, parsed, error));
    complete(parsed);
    const char *conflict = find_conflict(parsed);
    return conflict ? fail_with(error, CULET_ERROR_ARGUMENT, "%s", conflict) : CULET_OK;
}
