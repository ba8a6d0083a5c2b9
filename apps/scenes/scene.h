// The scenes that the command, the tests and the benchmarks share: model files and built-in ones.
//
//     scene_open, scene_attach, then for each frame: scene_advance and draw the plan it gives.
#ifndef APPS_SCENE_H
#define APPS_SCENE_H

#include "expectations.h"

#include <culet/culet_camera.h>
#include <culet/culet_import.h>
#include <culet/culet_trajectory.h>

// ---- Frames -------------------------------------------------------------------------------------

enum { SCENE_MAX_VIEWS = 8 };

// Frames are visited in order, from 0, but time may start anywhere.
typedef struct scene_moment {
    uint32_t frame;
    double seconds;
} scene_moment;

// `desc.mode` is the mode asked for, unless the scene switches modes. To compare modes, ask for
// `occlusion`, draw that as it comes (the "culled" view), and force the other modes on copies.
typedef struct scene_view {
    culet_view_desc desc;
    bool cut;    // announce a cut before this frame
    bool asleep; // keep the view, but leave it out of this frame
    bool still;  // nothing has changed since the last frame, so no byte of its pictures may
    expectation_list expectations;
} scene_view;

// What to draw in one frame. An index stands for the same view in every frame, and 0 is the main
// view. Views past `view_count` are destroyed.
typedef struct frame_plan {
    uint32_t view_count;
    scene_view views[SCENE_MAX_VIEWS];
    double edit_ms; // spent in the library's calls that edit the scene, to reach this frame
} frame_plan;

// ---- Using a scene ------------------------------------------------------------------------------

#define BUILTIN_PREFIX "builtin:"

typedef struct loaded_scene loaded_scene;

typedef enum lens_projection {
    PROJECTION_OWN,
    PROJECTION_PINHOLE,
    PROJECTION_EQUIRECT,
    PROJECTION_ORTHO, // without an `ortho_height`, it sees all that is shown
} lens_projection;

// The user's changes to the main view's camera. Zero leaves each as the scene has it.
typedef struct scene_lens {
    bool placed; // whether `pose`, or else `eye` and `target`, replace the scene's camera
    double eye[3], target[3];
    const culet_trajectory_frame *pose; // the scene sets it, for each frame of a desc's `poses`
    double fov_y;                       // radians
    double ortho_height;
    double near_plane, far_plane;
    double from[3]; // the direction from which a framing camera looks, in place of the scene's
    double up[3];
    lens_projection projection;
    culet_intrinsics intrinsics;
    double eye_offset, convergence; // of one eye of a stereo pair: how far right; 0 for infinity
} scene_lens;

typedef enum rule_action { RULE_HIDE, RULE_ONLY, RULE_SELECT, RULE_TINT } rule_action;

// For the objects whose name, or that of an ancestor, matches.
typedef struct object_rule {
    const char *glob;
    rule_action action;
    uint8_t tint[4];
} object_rule;

// A further placement in a file's scene. Its objects are numbered after those before it.
typedef struct scene_addition {
    const char *path;
    culet_model_transform transform;
    double seconds_ahead; // of the scene's animation
} scene_addition;

typedef struct scene_desc {
    const char *name;       // a model's path, or "builtin:NAME"
    const char *file_scene; // an index or a name, among a file's scenes; the one that it shows
    const char *variant;    // an index or a name, among a file's variants of materials; none
    const char *root;       // the folder within which a file may name others; its own
    uint32_t count;         // of a built-in scene's objects; the scene's own default
    uint64_t seed;          // of a built-in scene
    const char *camera;     // an index or a name; the first, else one that frames the scene
    const char *animation;  // an index, a name, "all" or "none"; all
    double start_seconds;   // the moment that a framing camera frames
    bool skip_levels;       // no view will ask for levels of detail, so a file need not make them
    bool skip_images;       // nobody will look at colour
    scene_lens lens;
    const char *poses; // the path of a trajectory, which places the camera frame by frame
    culet_axes axes;   // of its cameras, unless it has its own
    double clip_planes[CULET_MAX_CLIP_PLANES][4]; // a framing camera frames what these keep
    const object_rule *rules;
    const scene_addition *additions;
    uint32_t rule_count, addition_count;
    const char *environment;                           // "sky", "studio" or a file
    float environment_rotation, environment_intensity; // as in culet_environment
    float to_sun[3];                                   // the scene's own
    culet_progress progress;                           // of reading a file
} scene_desc;

// The counts are those of the first frame.
typedef struct scene_contents {
    uint32_t objects, instances, meshes, materials;
    uint64_t triangles;    // of all instances
    double min[3], max[3]; // a box around the objects; all 0 if there are none
} scene_contents;

// What a scene asks of its renderer, as in culet_renderer_desc. Zero asks for nothing.
typedef struct scene_needs {
    culet_device_limits limits;
    uint32_t frames_in_flight;
    bool check_memory;
} scene_needs;

typedef struct scene_info {
    scene_contents contents;
    const char *origin; // a file's generator, or a built-in scene's summary
    uint32_t cameras, animations, variants;
    bool animated;                    // whether a clip of any of its files plays
    uint32_t textures, lights;        // of a file
    uint64_t pages;                   // of its meshes that stream
    uint32_t file_scenes, file_scene; // how many a file has, and the one that is shown
    uint32_t verify_frames;           // how many frames show all that the scene is there to show
    bool acceptance;                  // a built-in scene that exists to check a renderer
    bool scripted;                    // it plays by frame number, so its time cannot be wound back
} scene_info;

// Reads and checks the scene, without a GPU. What the desc points to must outlive the scene.
culet_result scene_open(const scene_desc *desc, loaded_scene **opened, culet_error *error);

// Writes what the scene asks of its renderer into `desc`, and leaves the rest alone.
void scene_prepare_renderer(const loaded_scene *scene, culet_renderer_desc *desc);

// Puts the scene into a renderer, once, and hides, selects and tints what the desc asks for. What
// it creates there goes with the renderer.
culet_result scene_attach(loaded_scene *scene, culet_renderer *renderer, culet_error *error);

// Brings an attached scene to a moment. The plan starts as one view, a copy of `asked`, which holds
// the size, mode, level of detail, look and draw options that the user wants; the desc's lens is
// applied to its camera. Acceptance scenes choose their own.
culet_result scene_advance(loaded_scene *scene, scene_moment moment, const culet_view_desc *asked,
                           frame_plan *plan, culet_error *error);

// NULL is allowed.
void scene_close(loaded_scene *scene);

// If so, its contents are unknown until it is attached, as are the bounds of additions.
bool scene_is_builtin(const loaded_scene *scene);

scene_info scene_get_info(const loaded_scene *scene);

// The model of a scene's file and of each addition, and its placement once the scene is attached.
// NULL past the last, and so for a built-in scene.
const culet_model *scene_model(const loaded_scene *scene, uint32_t index);
culet_placement *scene_placement(const loaded_scene *scene, uint32_t index);

// The paths of a scene's file and of those that it names; NULL past the last.
const char *scene_file(const loaded_scene *scene, uint32_t index);

// That of the desc's `poses`, and its pose for a frame. NULL if there is none.
const culet_trajectory *scene_trajectory(const loaded_scene *scene);
const culet_trajectory_frame *scene_pose(const loaded_scene *scene, uint32_t frame);

// As culet_model_omission().
const char *scene_omission(const loaded_scene *scene, uint32_t index);

// Width over height of the file's camera, if that is in use and has a shape; else 0.
double scene_camera_aspect(const loaded_scene *scene);

// Each gives "" for what has no name and NULL for what does not exist. Objects count from 1.
const char *scene_file_scene_name(const loaded_scene *scene, uint32_t index);
const char *scene_camera_name(const loaded_scene *scene, uint32_t index);
const char *scene_animation_name(const loaded_scene *scene, uint32_t index);
const char *scene_variant_name(const loaded_scene *scene, uint32_t index);
const char *scene_object_name(const loaded_scene *scene, uint32_t object);

typedef struct scene_object {
    uint32_t placement;    // as for scene_placement()
    culet_model_node node; // in the model's space
    bool has_bounds;       // else it draws nothing
    scene_contents box;    // in the world, as it is posed now
} scene_object;

// False for a built-in scene, which has no nodes. Additions must have been attached.
bool scene_get_object(const loaded_scene *scene, uint32_t object, scene_object *found);

// The rule that hides an object of an attached scene: one that it matches, or else a RULE_ONLY, of
// which it matches none. NULL if there is no such rule.
const object_rule *scene_hiding_rule(const loaded_scene *scene, uint32_t object);

// A box around what the clip planes keep of an object that has been `found`. False if none shows.
bool scene_get_shown_box(const loaded_scene *scene, uint32_t object, const scene_object *found,
                         scene_contents *box);

// Writes up to `capacity` of an object's instances, and returns how many it has.
uint32_t scene_object_instances(const loaded_scene *scene, uint32_t object,
                                culet_instance *instances, uint32_t capacity);

// ---- Writing a built-in scene -------------------------------------------------------------------

typedef struct builtin_setup {
    const struct builtin_scene *scene;
    culet_renderer *renderer;
    uint32_t count; // from 1 to CULET_MAX_INSTANCES
    uint64_t seed;
    uint32_t camera; // an index into `cameras`
} builtin_setup;

// When a function fails and leaves `error` alone, the cause is taken from culet_last_error(), or
// else from the result.
typedef struct builtin_scene {
    const char *name;
    const char *summary;        // one short line
    const char *const *cameras; // names, ended by NULL; the first is the default
    uint32_t default_count;
    uint32_t verify_frames;
    bool acceptance;
    const char *family; // of an acceptance scene
    scene_needs needs;
    const culet_environment *environment; // the library's default

    // Creates the objects. Whatever it stores in `*state` goes to `destroy`, after a failure too.
    culet_result (*create)(const builtin_setup *setup, void **state, scene_contents *contents,
                           culet_error *error);

    // Edits the objects, sets the main view's camera and changes whatever else it likes in `plan`.
    culet_result (*advance)(void *state, scene_moment moment, frame_plan *plan, culet_error *error);

    // Frees host memory only: the renderer may be gone.
    void (*destroy)(void *state);

    // As scene_object_name() and scene_object_instances(), for an object from 1 to
    // `contents.objects`. An object's number is the id of its instances.
    const char *(*object_name)(const void *state, uint32_t object);
    uint32_t (*object_instances)(const void *state, uint32_t object, culet_instance *instances,
                                 uint32_t capacity);
} builtin_scene;

// Put these around calls that edit objects, so that `bench` can tell the library's time from the
// scene's own:
//     frame_plan_begin_edits(plan);
//     culet_result result = culet_instances_move(...);
//     frame_plan_end_edits(plan);
void frame_plan_begin_edits(frame_plan *plan);
void frame_plan_end_edits(frame_plan *plan);

extern const builtin_scene city_scene;

// All built-in scenes, ended by NULL.
extern const builtin_scene *const builtin_scenes[];

#endif
