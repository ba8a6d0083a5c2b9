#include "scene.h"

#include "failure.h"
#include "framing.h"
#include "lighting.h"
#include "model_set.h"
#include "object_rules.h"
#include "platform.h"

#include <stdlib.h>
#include <string.h>

// A still file needs a frame without history, one with it, and more than there are in flight.
enum { STILL_VERIFY_FRAMES = 4, ANIMATED_VERIFY_FRAMES = 30 };

enum { MAX_LISTED_NAMES = 12 };

struct loaded_scene {
    scene_desc desc;
    scene_info info;
    uint32_t camera;
    int32_t animation;
    culet_renderer *renderer;
    scene_contents shown;  // the box of what is neither hidden nor cut away in the first frame
    scene_outline outline; // of that, if a framing camera looks at it
    const object_rule **hidden_by; // by object; NULL if there are no rules
    culet_trajectory *trajectory;  // or NULL

    // One of:
    model_set models;
    const builtin_scene *builtin;
    void *builtin_state;
};

void frame_plan_begin_edits(frame_plan *plan)
{
    plan->edit_ms -= platform_clock_ms();
}

void frame_plan_end_edits(frame_plan *plan)
{
    plan->edit_ms += platform_clock_ms();
}

// ---- Choosing by index or name ------------------------------------------------------------------

typedef const char *name_at_index(const loaded_scene *scene, uint32_t index);

static culet_result fail_with_choices(const loaded_scene *scene, name_at_index *name_at,
                                      const char *kind, const char *wanted, culet_error *error)
{
    fail_with(error, CULET_ERROR_ARGUMENT, "%s: no %s '%s'; the scene has%s", scene->desc.name,
              kind, wanted, name_at(scene, 0) ? "" : " none");
    const char *name;
    for (uint32_t i = 0; (name = name_at(scene, i)); i++) {
        if (i == MAX_LISTED_NAMES) {
            failure_append(error, " and more");
            break;
        }
        failure_append(error, "%s %u", i > 0 ? "," : "", i);
        if (*name)
            failure_append(error, " '%s'", name);
    }
    return error->code;
}

static culet_result choose(const loaded_scene *scene, name_at_index *name_at, const char *kind,
                           const char *wanted, uint32_t *chosen, culet_error *error)
{
    uint64_t index;
    if (parse_whole_numbers(wanted, 0, 1, &index) && index <= UINT32_MAX &&
        name_at(scene, (uint32_t)index)) {
        *chosen = (uint32_t)index;
        return CULET_OK;
    }
    const char *name;
    for (*chosen = 0; (name = name_at(scene, *chosen)); ++*chosen)
        if (strcmp(name, wanted) == 0)
            return CULET_OK;
    return fail_with_choices(scene, name_at, kind, wanted, error);
}

static culet_result choose_animation(loaded_scene *scene, culet_error *error)
{
    const char *wanted = scene->desc.animation;
    if (!wanted || strcmp(wanted, "all") == 0) {
        scene->animation = CULET_ANIMATION_ALL;
    } else if (strcmp(wanted, "none") == 0) {
        scene->animation = CULET_ANIMATION_NONE;
    } else {
        uint32_t index;
        RETURN_IF_FAILED(choose(scene, scene_animation_name, "animation", wanted, &index, error));
        scene->animation = (int32_t)index;
    }
    return CULET_OK;
}

// ---- Files --------------------------------------------------------------------------------------

static culet_result pose_at_start(loaded_scene *scene, culet_error *error)
{
    RETURN_IF_FAILED(
        model_set_pose(&scene->models, scene->animation, scene->desc.start_seconds, error));
    model_set_measure(&scene->models, &scene->info.contents);
    return CULET_OK;
}

static culet_result open_file(loaded_scene *scene, culet_error *error)
{
    const scene_desc *desc = &scene->desc;
    if (desc->count != 0 || desc->seed != 0)
        return fail_with(error, CULET_ERROR_ARGUMENT,
                         "%s: only built-in scenes take a count or a seed", desc->name);
    RETURN_IF_FAILED(model_set_load(&scene->models, desc, &scene->info, error));
    RETURN_IF_FAILED(choose_animation(scene, error));
    scene->info.animated &= scene->animation != CULET_ANIMATION_NONE;
    scene->info.verify_frames = scene->info.animated ? ANIMATED_VERIFY_FRAMES : STILL_VERIFY_FRAMES;
    return pose_at_start(scene, error);
}

static culet_result attach_file(loaded_scene *scene, culet_error *error)
{
    RETURN_IF_FAILED(model_set_attach(&scene->models, scene->renderer, error));
    return scene->desc.addition_count > 0 ? pose_at_start(scene, error) : CULET_OK;
}

// The user's lens may leave the file's camera unused.
static bool get_file_camera(const loaded_scene *scene, culet_model_camera *own)
{
    const scene_lens *lens = &scene->desc.lens;
    return !scene->builtin && !lens->placed && !is_direction(lens->from) &&
           culet_model_get_camera(scene_model(scene, 0), scene->camera, own);
}

// `box` comes in as that of the first frame.
static culet_result advance_file(loaded_scene *scene, scene_moment moment, frame_plan *plan,
                                 scene_contents *box, culet_error *error)
{
    plan->views[0].still = moment.frame > 0 && !scene->info.animated && !scene->trajectory;
    if (!scene->info.animated)
        return CULET_OK;
    frame_plan_begin_edits(plan);
    RETURN_IF_FAILED(model_set_pose(&scene->models, scene->animation, moment.seconds, error));
    frame_plan_end_edits(plan);

    // The far plane of an orthographic lens has to follow what moves.
    if (lens_is_orthographic(&scene->desc.lens))
        model_set_measure(&scene->models, box);
    return CULET_OK;
}

// ---- Built-in scenes ----------------------------------------------------------------------------

static culet_result open_builtin(loaded_scene *scene, const char *name, culet_error *error)
{
    for (const builtin_scene *const *each = builtin_scenes; *each; each++)
        if (strcmp((*each)->name, name) == 0)
            scene->builtin = *each;
    if (!scene->builtin) {
        fail_with(error, CULET_ERROR_ARGUMENT, "no built-in scene '%s'; there are:", name);
        for (const builtin_scene *const *each = builtin_scenes; *each; each++)
            failure_append(error, " %s", (*each)->name);
        return error->code;
    }
    if (scene->desc.file_scene)
        return fail_with(error, CULET_ERROR_ARGUMENT, "%s: only files have scenes to choose from",
                         scene->desc.name);
    if (scene->desc.variant || scene->desc.addition_count > 0)
        return fail_with(error, CULET_ERROR_ARGUMENT, "%s: only files take %s", scene->desc.name,
                         scene->desc.variant ? "--variant" : "--add");
    scene->info.origin = scene->builtin->summary;
    scene->info.verify_frames = scene->builtin->verify_frames;
    scene->info.acceptance = scene->builtin->acceptance;
    // The open family doubles as a benchmark, and so follows the clock.
    const char *family = scene->builtin->family;
    scene->info.scripted = family && strcmp(family, "open") != 0;
    while (scene->builtin->cameras && scene->builtin->cameras[scene->info.cameras])
        scene->info.cameras++;
    return choose_animation(scene, error);
}

static culet_result builtin_result(const loaded_scene *scene, culet_result result,
                                   const culet_error *own, culet_error *error)
{
    if (result == CULET_OK)
        return CULET_OK;
    const culet_error *cause = own->code != CULET_OK ? own : culet_last_error(scene->renderer);
    return fail_with(error, result, "%s: %s", scene->desc.name,
                     cause->code == result ? cause->message : culet_result_name(result));
}

static culet_result attach_builtin(loaded_scene *scene, culet_error *error)
{
    builtin_setup setup = {
        .scene = scene->builtin,
        .renderer = scene->renderer,
        .count = scene->desc.count ? scene->desc.count : scene->builtin->default_count,
        .seed = scene->desc.seed,
        .camera = scene->camera,
    };
    culet_error own = {0};
    culet_result result =
        scene->builtin->create(&setup, &scene->builtin_state, &scene->info.contents, &own);
    return builtin_result(scene, result, &own, error);
}

static bool draws_as_by_default(const culet_draw_options *draw)
{
    return !has_clip_plane(draw->clip_planes) && !draw->layers && !draw->no_caps &&
           !draw->two_sided && !draw->solid_glass && draw->line_width == 0 && draw->point_size == 0;
}

// An acceptance scene writes its views from scratch, and its expectations are about those alone.
static void overrule_builtin(const loaded_scene *scene, const culet_view_desc *asked,
                             frame_plan *plan)
{
    scene_view *main_view = &plan->views[0];
    bool draws_otherwise = !draws_as_by_default(&asked->draw);
    if (draws_otherwise)
        main_view->desc.draw = asked->draw;
    main_view->desc.look.edges |= asked->look.edges;
    main_view->desc.look.no_ambient_occlusion |= asked->look.no_ambient_occlusion;
    main_view->desc.look.samples = asked->look.samples;
    main_view->desc.look.temporal = asked->look.temporal;
    main_view->desc.look.render_scale = asked->look.render_scale;
    main_view->still &= !asked->look.temporal; // its colours go on converging
    main_view->desc.outputs |= asked->outputs;
    if (draws_otherwise || asked->look.edges || lens_is_changed(&scene->desc.lens))
        main_view->expectations.count = 0;
    for (uint32_t i = 0; i < plan->view_count && scene->desc.rule_count > 0; i++)
        plan->views[i].expectations.count = 0;
}

static culet_result advance_builtin(loaded_scene *scene, scene_moment moment,
                                    const culet_view_desc *asked, frame_plan *plan,
                                    culet_error *error)
{
    if (scene->animation == CULET_ANIMATION_NONE)
        moment.seconds = scene->desc.start_seconds;
    if (scene->info.scripted)
        plan->views[0].desc.lod_pixels = 0;
    culet_error own = {0};
    culet_result result = scene->builtin->advance(scene->builtin_state, moment, plan, &own);
    overrule_builtin(scene, asked, plan);
    return builtin_result(scene, result, &own, error);
}

// ---- Either kind --------------------------------------------------------------------------------

static culet_result open_parts(loaded_scene *scene, culet_error *error)
{
    const scene_desc *desc = &scene->desc;
    const culet_trajectory_desc poses = {.path = desc->poses, .axes = desc->axes, .error = error};
    if (desc->poses)
        RETURN_IF_FAILED(culet_trajectory_load(&poses, &scene->trajectory));
    size_t prefix = strlen(BUILTIN_PREFIX);
    RETURN_IF_FAILED(strncmp(desc->name, BUILTIN_PREFIX, prefix) == 0
                         ? open_builtin(scene, desc->name + prefix, error)
                         : open_file(scene, error));
    if (!desc->camera)
        return CULET_OK;
    return choose(scene, scene_camera_name, "camera", desc->camera, &scene->camera, error);
}

culet_result scene_open(const scene_desc *desc, loaded_scene **opened, culet_error *error)
{
    *opened = NULL;
    loaded_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return fail_out_of_memory(error);
    scene->desc = *desc;
    culet_result result = open_parts(scene, error);
    if (result == CULET_OK)
        *opened = scene;
    else
        scene_close(scene);
    return result;
}

void scene_prepare_renderer(const loaded_scene *scene, culet_renderer_desc *desc)
{
    if (!scene->builtin)
        return;
    const scene_needs *needs = &scene->builtin->needs;
    desc->limits = needs->limits;
    desc->check_memory |= needs->check_memory;
    if (needs->frames_in_flight > 0)
        desc->frames_in_flight = needs->frames_in_flight;
}

// Leaves the whole scene's box if nothing is shown.
static void measure_shown(loaded_scene *scene)
{
    const scene_desc *desc = &scene->desc;
    scene->shown = scene->info.contents;
    if (desc->rule_count == 0 && !has_clip_plane(desc->clip_planes))
        return;
    box_clip(&scene->shown, desc->clip_planes);
    bool is_first = true;
    scene_object each;
    for (uint32_t object = 1; scene_get_object(scene, object, &each); object++) {
        scene_contents kept;
        if (scene_get_shown_box(scene, object, &each, &kept)) {
            box_grow(&scene->shown, &kept, is_first);
            is_first = false;
        }
    }
}

static bool has_framing_camera(const loaded_scene *scene)
{
    const scene_lens *lens = &scene->desc.lens;
    return !lens->placed && (scene->builtin ? is_direction(lens->from)
                                            : !get_file_camera(scene, &(culet_model_camera){0}));
}

static culet_result trace_shown(loaded_scene *scene, culet_error *error)
{
    const scene_desc *desc = &scene->desc;
    scene_outline *outline = &scene->outline;
    framing_start(outline, &scene->shown, &desc->lens, desc->clip_planes);
    RETURN_IF_FAILED(outline_add_objects(outline, scene, desc->clip_planes, error));
    if (isinf(outline_reach(outline, AXIS_BACK, 0, 1))) // it is built in, or shows nothing
        outline_add_box(outline, &scene->shown);
    return CULET_OK;
}

static culet_result apply_rules(loaded_scene *scene, culet_error *error)
{
    const scene_desc *desc = &scene->desc;
    if (desc->rule_count == 0)
        return CULET_OK;
    scene->hidden_by = (const object_rule **)calloc((size_t)scene->info.contents.objects + 1,
                                                    sizeof *scene->hidden_by);
    if (!scene->hidden_by)
        return fail_out_of_memory(error);
    return apply_object_rules(scene, scene->renderer, desc->rules, desc->rule_count,
                              scene->hidden_by, error);
}

culet_result scene_attach(loaded_scene *scene, culet_renderer *renderer, culet_error *error)
{
    scene->renderer = renderer;
    bool is_framed = !scene->builtin && has_framing_camera(scene);
    RETURN_IF_FAILED(light_scene(renderer, &scene->desc, scene->builtin, is_framed, error));
    RETURN_IF_FAILED(scene->builtin ? attach_builtin(scene, error) : attach_file(scene, error));
    RETURN_IF_FAILED(apply_rules(scene, error));
    measure_shown(scene);
    return has_framing_camera(scene) ? trace_shown(scene, error) : CULET_OK;
}

static culet_result aim_main_view(const loaded_scene *scene, const scene_contents *box,
                                  culet_view_desc *view, culet_error *error)
{
    scene_lens lens = scene->desc.lens;
    const culet_rect *part = &view->viewport;
    uint32_t width = part->width ? part->width : view->width;
    uint32_t height = part->height ? part->height : view->height;
    if (width == 0 || height == 0) // it is not drawn
        return CULET_OK;
    culet_model_camera own;
    if (get_file_camera(scene, &own))
        view->camera = uncropped_camera(&own, (double)width / height);
    else if (has_framing_camera(scene))
        view->camera = framing_camera(&scene->outline, &lens, width, height);
    return apply_whole_lens(&view->camera, &lens, box, &scene->shown, width, height, error);
}

culet_result scene_advance(loaded_scene *scene, scene_moment moment, const culet_view_desc *asked,
                           frame_plan *plan, culet_error *error)
{
    *plan = (frame_plan){.view_count = 1, .views[0].desc = *asked};
    scene->desc.lens.pose = scene_pose(scene, moment.frame);
    scene_contents box = scene->info.contents;
    RETURN_IF_FAILED(scene->builtin ? advance_builtin(scene, moment, asked, plan, error)
                                    : advance_file(scene, moment, plan, &box, error));
    return aim_main_view(scene, &box, &plan->views[0].desc, error);
}

void scene_close(loaded_scene *scene)
{
    if (!scene)
        return;
    if (scene->builtin_state)
        scene->builtin->destroy(scene->builtin_state);
    model_set_free(&scene->models);
    culet_trajectory_destroy(scene->trajectory);
    free((void *)scene->hidden_by);
    free(scene);
}

bool scene_is_builtin(const loaded_scene *scene)
{
    return scene->builtin != NULL;
}

scene_info scene_get_info(const loaded_scene *scene)
{
    return scene->info;
}

const culet_model *scene_model(const loaded_scene *scene, uint32_t index)
{
    return index < scene->models.count ? scene->models.each[index].model : NULL;
}

culet_placement *scene_placement(const loaded_scene *scene, uint32_t index)
{
    return index < scene->models.count ? scene->models.each[index].placement : NULL;
}

const char *scene_file(const loaded_scene *scene, uint32_t index)
{
    return model_set_text(&scene->models, culet_model_file, index);
}

const culet_trajectory *scene_trajectory(const loaded_scene *scene)
{
    return scene->trajectory;
}

const culet_trajectory_frame *scene_pose(const loaded_scene *scene, uint32_t frame)
{
    if (!scene->trajectory)
        return NULL;
    size_t count;
    const culet_trajectory_frame *frames = culet_trajectory_frames(scene->trajectory, &count);
    return frame < count ? &frames[frame] : NULL;
}

const char *scene_omission(const loaded_scene *scene, uint32_t index)
{
    return model_set_text(&scene->models, culet_model_omission, index);
}

double scene_camera_aspect(const loaded_scene *scene)
{
    culet_model_camera own;
    return get_file_camera(scene, &own) ? own.aspect : 0;
}

const char *scene_file_scene_name(const loaded_scene *scene, uint32_t index)
{
    return scene->builtin ? NULL : culet_model_scene_name(scene_model(scene, 0), index);
}

const char *scene_camera_name(const loaded_scene *scene, uint32_t index)
{
    if (scene->builtin)
        return index < scene->info.cameras ? scene->builtin->cameras[index] : NULL;
    culet_model_camera camera;
    return culet_model_get_camera(scene_model(scene, 0), index, &camera) ? camera.name : NULL;
}

const char *scene_animation_name(const loaded_scene *scene, uint32_t index)
{
    culet_model_animation animation;
    bool exists =
        !scene->builtin && culet_model_get_animation(scene_model(scene, 0), index, &animation);
    return exists ? animation.name : NULL;
}

const char *scene_variant_name(const loaded_scene *scene, uint32_t index)
{
    return scene->builtin ? NULL : culet_model_variant_name(scene_model(scene, 0), index);
}

static bool has_object(const loaded_scene *scene, uint32_t object)
{
    return object >= 1 && object <= scene->info.contents.objects;
}

const char *scene_object_name(const loaded_scene *scene, uint32_t object)
{
    if (!has_object(scene, object))
        return NULL;
    if (scene->builtin)
        return scene->builtin->object_name(scene->builtin_state, object);
    const placed_model *placed = model_set_find(&scene->models, object);
    return culet_model_object_name(placed->model, object - placed->first_id + 1);
}

bool scene_get_object(const loaded_scene *scene, uint32_t object, scene_object *found)
{
    if (scene->builtin || !has_object(scene, object))
        return false;
    const placed_model *placed = model_set_find(&scene->models, object);
    uint32_t own = object - placed->first_id + 1;
    *found = (scene_object){.placement = (uint32_t)(placed - scene->models.each)};
    found->has_bounds =
        placed->placement
            ? culet_placement_get_object_bounds(placed->placement, own, found->box.min,
                                                found->box.max)
            : culet_model_get_object_bounds(placed->model, own, found->box.min, found->box.max);
    return culet_model_get_node(placed->model, culet_model_object_node(placed->model, own),
                                &found->node);
}

const object_rule *scene_hiding_rule(const loaded_scene *scene, uint32_t object)
{
    return scene->hidden_by && has_object(scene, object) ? scene->hidden_by[object] : NULL;
}

bool scene_get_shown_box(const loaded_scene *scene, uint32_t object, const scene_object *found,
                         scene_contents *box)
{
    *box = found->box;
    return found->has_bounds && !scene_hiding_rule(scene, object) &&
           box_clip(box, scene->desc.clip_planes);
}

uint32_t scene_object_instances(const loaded_scene *scene, uint32_t object,
                                culet_instance *instances, uint32_t capacity)
{
    if (!has_object(scene, object))
        return 0;
    if (scene->builtin)
        return scene->builtin->object_instances(scene->builtin_state, object, instances, capacity);
    const placed_model *placed = model_set_find(&scene->models, object);
    return culet_placement_object_instances(placed->placement, object - placed->first_id + 1, 1,
                                            instances, capacity);
}
