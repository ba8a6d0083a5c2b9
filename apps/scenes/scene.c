#include "scene.h"

#include "failure.h"
#include "framing.h"
#include "platform.h"

#include <stdlib.h>
#include <string.h>

#define BUILTIN_PREFIX "builtin:"

// A still file needs a frame without history, one with it, and more than there are in flight.
enum { STILL_VERIFY_FRAMES = 4, ANIMATED_VERIFY_FRAMES = 30 };

enum { MAX_LISTED_NAMES = 12 };

struct loaded_scene {
    scene_desc desc;
    scene_info info;
    uint32_t camera;
    int32_t animation;
    culet_renderer *renderer;

    // One of:
    culet_model *model;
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

static bool file_is_animated(const loaded_scene *scene)
{
    return scene->info.animations > 0 && scene->animation != CULET_ANIMATION_NONE;
}

static void measure_file(const loaded_scene *scene, scene_contents *box)
{
    if (!culet_model_get_bounds(scene->model, box->min, box->max))
        for (int i = 0; i < 3; i++)
            box->min[i] = box->max[i] = 0;
}

static culet_result load_model(loaded_scene *scene, culet_error *error)
{
    const scene_desc *desc = &scene->desc;
    if (desc->count != 0 || desc->seed != 0)
        return fail_with(error, CULET_ERROR_ARGUMENT,
                         "%s: only built-in scenes take a count or a seed", desc->name);
    culet_model_desc wanted = {
        .path = desc->name,
        .root = desc->root,
        .scene = desc->file_scene,
        .error = error,
        .skip_levels = desc->skip_levels,
        .skip_images = desc->skip_images,
        .progress = desc->progress,
    };
    culet_result result = culet_model_load(&wanted, &scene->model);
    if (result == CULET_ERROR_OUTSIDE_ROOT)
        failure_append(error, "; to allow it, give --root a folder that holds it");
    // With no device involved yet, a limit is the input's fault.
    return result == CULET_ERROR_LIMIT ? CULET_ERROR_FORMAT : result;
}

static culet_result open_file(loaded_scene *scene, culet_error *error)
{
    const scene_desc *desc = &scene->desc;
    RETURN_IF_FAILED(load_model(scene, error));
    culet_model_info file = culet_model_get_info(scene->model);
    scene->info = (scene_info){
        .contents = {.objects = file.objects,
                     .instances = file.instances,
                     .meshes = file.meshes,
                     .materials = file.materials,
                     .triangles = file.triangles},
        .origin = file.generator,
        .cameras = file.cameras,
        .animations = file.animations,
        .textures = file.textures,
        .lights = file.lights,
        .file_scenes = file.scenes,
        .file_scene = file.scene,
    };
    RETURN_IF_FAILED(choose_animation(scene, error));
    RETURN_IF_FAILED(culet_model_pose(scene->model, scene->animation, desc->start_seconds, error));
    measure_file(scene, &scene->info.contents);
    scene->info.verify_frames =
        file_is_animated(scene) ? ANIMATED_VERIFY_FRAMES : STILL_VERIFY_FRAMES;
    return CULET_OK;
}

// `box` comes in as that of the first frame.
static culet_result advance_file(loaded_scene *scene, double seconds, frame_plan *plan,
                                 scene_contents *box, culet_error *error)
{
    if (file_is_animated(scene)) {
        frame_plan_begin_edits(plan);
        RETURN_IF_FAILED(culet_model_pose(scene->model, scene->animation, seconds, error));
        frame_plan_end_edits(plan);
    }

    culet_view_desc *view = &plan->views[0].desc;
    double aspect = (double)view->width / view->height;
    culet_model_camera own;
    if (culet_model_get_camera(scene->model, scene->camera, &own))
        view->camera = uncropped_camera(&own, aspect);
    else
        view->camera = framing_camera(box, &scene->desc.lens, aspect);

    // The far plane of an orthographic lens has to follow what moves.
    if (file_is_animated(scene) && scene->desc.lens.ortho_height > 0)
        measure_file(scene, box);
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

static culet_result advance_builtin(loaded_scene *scene, scene_moment moment, frame_plan *plan,
                                    culet_error *error)
{
    if (scene->animation == CULET_ANIMATION_NONE)
        moment.seconds = scene->desc.start_seconds;
    if (scene->info.scripted)
        plan->views[0].desc.lod_pixels = 0;
    culet_error own = {0};
    culet_result result = scene->builtin->advance(scene->builtin_state, moment, plan, &own);
    return builtin_result(scene, result, &own, error);
}

// ---- Either kind --------------------------------------------------------------------------------

culet_result scene_open(const scene_desc *desc, loaded_scene **opened, culet_error *error)
{
    *opened = NULL;
    loaded_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return fail_out_of_memory(error);
    scene->desc = *desc;

    size_t prefix = strlen(BUILTIN_PREFIX);
    culet_result result = strncmp(desc->name, BUILTIN_PREFIX, prefix) == 0
                              ? open_builtin(scene, desc->name + prefix, error)
                              : open_file(scene, error);
    if (result == CULET_OK && desc->camera)
        result = choose(scene, scene_camera_name, "camera", desc->camera, &scene->camera, error);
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

static culet_result set_environment(const loaded_scene *scene, culet_error *error)
{
    const culet_environment *own = scene->builtin ? scene->builtin->environment : NULL;
    culet_environment environment = own ? *own : culet_environment_defaults();
    const float *to_sun = scene->desc.to_sun;
    if (to_sun[0] != 0 || to_sun[1] != 0 || to_sun[2] != 0)
        memcpy(environment.to_sun, to_sun, sizeof environment.to_sun);
    return renderer_result(culet_set_environment(scene->renderer, &environment), scene->renderer,
                           error);
}

culet_result scene_attach(loaded_scene *scene, culet_renderer *renderer, culet_error *error)
{
    scene->renderer = renderer;
    RETURN_IF_FAILED(set_environment(scene, error));
    return scene->builtin ? attach_builtin(scene, error)
                          : culet_model_attach(scene->model, renderer, error);
}

static bool lens_is_changed(const scene_lens *lens)
{
    return lens->placed || lens->fov_y > 0 || lens->ortho_height > 0 || lens->near_plane != 0;
}

culet_result scene_advance(loaded_scene *scene, scene_moment moment, const culet_view_desc *asked,
                           frame_plan *plan, culet_error *error)
{
    *plan = (frame_plan){.view_count = 1, .views[0].desc = *asked};
    culet_view_desc *main_view = &plan->views[0].desc;
    scene_contents box = scene->info.contents;
    RETURN_IF_FAILED(scene->builtin ? advance_builtin(scene, moment, plan, error)
                                    : advance_file(scene, moment.seconds, plan, &box, error));
    if (!scene->builtin)
        plan->views[0].still = moment.frame > 0 && !file_is_animated(scene);
    apply_lens(&main_view->camera, &scene->desc.lens, &box);
    if (lens_is_changed(&scene->desc.lens)) // the expectations are about the scene's own camera
        plan->views[0].expectations.count = 0;
    return CULET_OK;
}

void scene_close(loaded_scene *scene)
{
    if (!scene)
        return;
    if (scene->builtin_state)
        scene->builtin->destroy(scene->builtin_state);
    culet_model_destroy(scene->model);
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
    return index == 0 ? scene->model : NULL;
}

culet_placement *scene_placement(const loaded_scene *scene, uint32_t index)
{
    return index == 0 && scene->model ? culet_model_attachment(scene->model) : NULL;
}

const char *scene_file(const loaded_scene *scene, uint32_t index)
{
    return scene->model ? culet_model_file(scene->model, index) : NULL;
}

const char *scene_omission(const loaded_scene *scene, uint32_t index)
{
    return scene->model ? culet_model_omission(scene->model, index) : NULL;
}

double scene_camera_aspect(const loaded_scene *scene)
{
    culet_model_camera own;
    bool is_in_use = scene->model && !scene->desc.lens.placed &&
                     culet_model_get_camera(scene->model, scene->camera, &own);
    return is_in_use ? own.aspect : 0;
}

const char *scene_file_scene_name(const loaded_scene *scene, uint32_t index)
{
    return scene->model ? culet_model_scene_name(scene->model, index) : NULL;
}

const char *scene_camera_name(const loaded_scene *scene, uint32_t index)
{
    if (scene->builtin)
        return index < scene->info.cameras ? scene->builtin->cameras[index] : NULL;
    culet_model_camera camera;
    return culet_model_get_camera(scene->model, index, &camera) ? camera.name : NULL;
}

const char *scene_animation_name(const loaded_scene *scene, uint32_t index)
{
    culet_model_animation animation;
    bool exists = scene->model && culet_model_get_animation(scene->model, index, &animation);
    return exists ? animation.name : NULL;
}

static bool has_object(const loaded_scene *scene, uint32_t object)
{
    return object >= 1 && object <= scene->info.contents.objects;
}

const char *scene_object_name(const loaded_scene *scene, uint32_t object)
{
    if (!has_object(scene, object))
        return NULL;
    return scene->builtin ? scene->builtin->object_name(scene->builtin_state, object)
                          : culet_model_object_name(scene->model, object);
}

uint32_t scene_object_instances(const loaded_scene *scene, uint32_t object,
                                culet_instance *instances, uint32_t capacity)
{
    if (!has_object(scene, object))
        return 0;
    if (scene->builtin)
        return scene->builtin->object_instances(scene->builtin_state, object, instances, capacity);
    return culet_model_object_instances(scene->model, object, instances, capacity);
}
