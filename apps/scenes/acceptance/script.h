// What the acceptance scenes are written with. A scene is two functions: one creates its objects,
// and one plays a frame: it edits objects, aims views and says what it expects to see.
//
// The first failure is kept and ends the scene, so scripts check no results.
#ifndef APPS_SCRIPT_H
#define APPS_SCRIPT_H

#include "common/vec3.h"
#include "scene.h"
#include "shapes.h"
#include "text.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

#define SCRIPT_FOV_Y (50 * PI / 180) // the library's default

// Meshes, each from -0.5 to 0.5. The quad faces +Z. A scene's own are numbered from OWN_MESH.
enum { CUBE, QUAD, OWN_MESH, SCRIPT_MAX_MESHES = 128 };

// Materials. The default is a colour that depends on the object.
typedef enum script_paint { COLORED, WHITE, GREY, TWO_SIDED, GLASS, PLAIN_PAINTS } script_paint;
enum { SCRIPT_COLORS = 7 };

// An object and where it stands.
typedef struct object_desc {
    vec3 at, size;
    vec3 turn;          // radians about X, then Y, then Z
    const float *basis; // replaces `size` and `turn`
    uint32_t mesh;
    script_paint paint;
    culet_material material; // replaces `paint`
} object_desc;

typedef struct script_mesh {
    culet_mesh handle;
    uint32_t triangles;
    float low[3], high[3];
} script_mesh;

// The state of a running scene.
typedef struct script {
    // For scripts to read.
    const struct acceptance_scene *desc;
    culet_renderer *renderer;
    uint32_t count; // as the user asked
    uint32_t frame;
    double seconds;
    scene_view *view;          // that aiming and expectations apply to; at first the main one
    culet_instance *instances; // by object; objects are numbered from 1 as they are added
    uint32_t objects;
    script_mesh meshes[SCRIPT_MAX_MESHES];
    uint32_t mesh_count;

    culet_material materials[PLAIN_PAINTS + SCRIPT_COLORS];
    uint32_t capacity;
    uint64_t random;
    scene_contents contents;
    frame_plan plan;
    culet_error failure;
} script;

// ---- Scenes -------------------------------------------------------------------------------------

typedef struct acceptance_scene {
    builtin_scene scene;
    void (*build)(script *s); // may be NULL
    void (*play)(script *s);
    bool endless; // else its last frame is held once `verify_frames` have been played
} acceptance_scene;

// The `scene` of an acceptance_scene. The rest is its summary, then other fields of builtin_scene.
#define ACCEPTANCE(family_name, scene_name, frames, ...)                                           \
    .scene = {.family = family_name,                                                               \
              .name = scene_name,                                                                  \
              .verify_frames = frames,                                                             \
              .acceptance = true,                                                                  \
              .create = script_create,                                                             \
              .advance = script_advance,                                                           \
              .destroy = script_destroy,                                                           \
              .object_name = script_object_name,                                                   \
              .object_instances = script_object_instances,                                         \
              .summary = __VA_ARGS__}

culet_result script_create(const builtin_setup *setup, void **state, scene_contents *contents,
                           culet_error *error);
culet_result script_advance(void *state, scene_moment moment, frame_plan *plan, culet_error *error);
void script_destroy(void *state);
const char *script_object_name(const void *state, uint32_t object);
uint32_t script_object_instances(const void *state, uint32_t object, culet_instance *instances,
                                 uint32_t capacity);

// ---- Failing ------------------------------------------------------------------------------------

PRINTF_LIKE(3) void script_fail(script *s, culet_result code, const char *format, ...);

// Take the result of a call on the renderer that must succeed, or must fail with a message.
void script_check(script *s, culet_result result);
void script_check_refused(script *s, culet_result result, culet_result expected, const char *what);

// ---- Objects ------------------------------------------------------------------------------------

// From `low` up to `high`, following the seed.
double script_random(script *s, double low, double high);

// Each returns the number of the mesh. The builder is freed.
uint32_t script_add_mesh(script *s, const culet_mesh_desc *desc);
uint32_t script_add_shape(script *s, shape_builder *builder);

culet_transform object_transform(object_desc p);

// Returns the number of the object, which is its id.
uint32_t script_add(script *s, object_desc p);

// The same, but the result is the caller's to judge.
culet_result script_try_add(script *s, object_desc p);

// Changes the transform alone.
void script_move(script *s, uint32_t object, object_desc p);

// Removes objects, and brings one back under its old number.
void script_remove(script *s, uint32_t first, uint32_t count);
void script_restore(script *s, uint32_t object, object_desc p);

// ---- Views and expectations ---------------------------------------------------------------------

// Adds a view to the plan, in the mode of the main one, and makes it the current one.
void script_add_view(script *s);

// Gives the current view its size and a perspective camera, which is returned for changes.
// Shadows are off: they cost time, and have no part in culling.
culet_camera *script_look(script *s, uint32_t width, uint32_t height, vec3 eye, vec3 forward);

// The same with shadows, and looking at a point.
culet_camera *script_look_lit(script *s, uint32_t width, uint32_t height, vec3 eye, vec3 target);

void script_set_sun(script *s, vec3 to_sun);

// The pixel that a point falls in, for a perspective camera that has the default lens and does not
// look straight up or down. It has no width if the point is out of view.
culet_rect script_pixel(const script *s, vec3 point);

void expect_between(script *s, view_measure measure, uint64_t least, uint64_t most);
void expect_exactly(script *s, view_measure measure, uint64_t value);
void expect_at_least(script *s, view_measure measure, uint64_t least);
void expect_at_most(script *s, view_measure measure, uint64_t most);

// The object, or with 0 the background, owns some pixels, so many, or all those of a rectangle.
void expect_shown(script *s, uint32_t object);
void expect_pixels(script *s, uint32_t object, uint64_t count);
void expect_covers(script *s, uint32_t object, culet_rect rect);

// It owns that rectangle and nothing else.
void expect_fills(script *s, uint32_t object, culet_rect rect);

// Both points of the object are seen, and the first is, or is not, in shade beside the second.
void expect_shade(script *s, uint32_t object, vec3 point, vec3 sunlit, bool shaded);

#endif
