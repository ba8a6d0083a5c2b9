// Cooks meshes, reads models and places them in renderers. A second library, on top of culet.h,
// whose conventions hold here too. A model, with all its placements, is used by one thread at a
// time. See docs/models.md.
#ifndef CULET_IMPORT_H
#define CULET_IMPORT_H

#include <culet/culet.h>

#ifdef __cplusplus
extern "C" {
#endif

// Tells how far a long call is, on the thread that made the call. Each `stage`, such as "decoding
// images" or "cooking", is a constant of the library, and counts from 0 up to its `total`.
typedef struct culet_progress {
    void (*report)(void *user, const char *stage, size_t done, size_t total);
    void *user;
} culet_progress;

// ---- Cooking ------------------------------------------------------------------------------------

typedef struct culet_cooked culet_cooked;

// A mesh of fewer triangles is drawn faster from a chain of levels than from a hierarchy. So is one
// of up to eight times as many that has 1,024 instances or more.
enum { CULET_HIERARCHY_TRIANGLES = 1 << 17 };

typedef struct culet_cook_desc {
    const culet_mesh_desc *meshes; // any levels that they have are ignored
    size_t mesh_count;
    bool skip_levels;   // for meshes that no view will draw with `lod_pixels`
    bool keep_order;    // of the full meshes' triangles, which shows when they are blended
    bool keep_borders;  // no level moves an open edge, so meshes that meet there never crack
    uint32_t threads;   // one for each core; the result is the same for any number
    culet_error *error; // if not NULL, receives the cause of a failure
    culet_progress progress;
    // A rigid mesh of at least so many triangles gets a culet_hierarchy in the place of a chain;
    // none. Loading a model uses CULET_HIERARCHY_TRIANGLES.
    uint32_t hierarchy_triangles;
} culet_cook_desc;

// Makes meshes fast to draw: gives each a chain of levels with measured errors, merges equal
// vertices, and orders triangles for the vertex cache and vertices for fetching. Meshes with a skin
// or morph targets get no levels, and lines and points are only copied. Needs no GPU. On failure
// `*cooked` is NULL.
CULET_API culet_result culet_cook(const culet_cook_desc *desc, culet_cooked **cooked);

// The meshes in the order given, ready for culet_meshes_create(). Valid as long as `cooked`.
CULET_API const culet_mesh_desc *culet_cooked_meshes(const culet_cooked *cooked);

// NULL is allowed.
CULET_API void culet_cooked_destroy(culet_cooked *cooked);

// ---- Models -------------------------------------------------------------------------------------

typedef struct culet_model culet_model;

typedef struct culet_model_desc {
    const char *path;   // cooked, glTF, OBJ, STL, PLY, FBX, COLLADA, 3MF or IFC; UTF-8
    culet_error *error; // if not NULL, receives a failure's file, place in it and cause
    bool skip_levels;   // loads sooner, for a model that no view will draw with `lod_pixels`
    uint32_t threads;   // one for each core; the result is the same for any number
    const char *scene;  // a scene's name, or else its index in digits; the one that the file shows
    culet_progress progress;
    const char *root; // the folder within which the model may name other files; its own
    // For a model whose colour nobody will look at. Only the images that depth and IDs depend on
    // are read: the base colours of masked and blended materials.
    bool skip_images;
    const char *variant; // of KHR_materials_variants: its name, or else its index in digits; none
} culet_model_desc;

// Reads, checks and cooks all that the shown scene uses; needs no GPU. On failure `*model` is NULL.
// A `scene` or `variant` that the file lacks is CULET_ERROR_ARGUMENT, which lists those it has.
// A file outside `root`, once links are resolved, is CULET_ERROR_OUTSIDE_ROOT, present or not.
CULET_API culet_result culet_model_load(const culet_model_desc *desc, culet_model **model);

// Writes the scene that `desc` would load to a cooked file, which culet_model_load() opens at once
// and whose large meshes stream. The bytes are the same for any number of threads. It ignores
// `skip_levels` and `skip_images`, and its stage "cooking" counts triangles. See docs/cooked.md.
//
// It writes `path` + ".part" (".2.part" if that exists, and so on) and renames that at the end, so
// after a failure a file that was at `path` is as it was. A cooked source, or a `path` that is one
// of the source's files, is CULET_ERROR_ARGUMENT.
CULET_API culet_result culet_model_cook(const culet_model_desc *desc, const char *path);

// Uses no renderer, so what culet_model_attach() has put into one stays there. Placements go on
// working, and the last of them frees the model. NULL is allowed.
CULET_API void culet_model_destroy(culet_model *model);

#define CULET_MODEL_NONE UINT32_MAX // in place of an index

// Counts of the scene that is shown. An object is a node with a mesh, or one of its
// EXT_mesh_gpu_instancing copies; it has an instance for each primitive of the mesh.
typedef struct culet_model_info {
    const char *generator; // "" if the file names none
    uint32_t objects, instances, meshes, materials, cameras, animations;
    uint32_t textures, lights;
    uint32_t scenes, scene; // how many the file has, and the index of the shown one
    uint64_t triangles;     // of all instances
    uint32_t nodes;
    uint32_t variants, variant; // how many the file has, and the chosen one or CULET_MODEL_NONE
} culet_model_info;

// All strings are UTF-8 and valid as long as the model.
CULET_API culet_model_info culet_model_get_info(const culet_model *model);

// Objects are numbered from 1 in the file's order of nodes. In an attached model, the number is
// their instances' id. The name is "" if there is none, and NULL if there is no such object.
CULET_API const char *culet_model_object_name(const culet_model *model, uint32_t object);

// Of one of the file's scenes or variants: "" if it has none, and NULL if there is no such index.
CULET_API const char *culet_model_scene_name(const culet_model *model, uint32_t index);
CULET_API const char *culet_model_variant_name(const culet_model *model, uint32_t index);

// The paths of the model's own file, which comes first, and of every file that it names, read or
// not. NULL past the last.
CULET_API const char *culet_model_file(const culet_model *model, uint32_t index);

// A short printable phrase for each kind of thing in the shown scene that is left out of the
// picture, such as "KHR_materials_transmission". NULL past the last.
CULET_API const char *culet_model_omission(const culet_model *model, uint32_t index);

typedef struct culet_model_animation {
    const char *name;
    double duration; // seconds
} culet_model_animation;

// Each returns false if there is no such index.
CULET_API bool culet_model_get_animation(const culet_model *model, uint32_t index,
                                         culet_model_animation *animation);

typedef struct culet_model_camera {
    const char *name;    // the camera's own, else its node's
    culet_camera camera; // in the current pose
    double aspect;       // width over height; 0 if the file gives none
} culet_model_camera;

// The cameras of the shown scene, in the order of the file's `cameras`.
CULET_API bool culet_model_get_camera(const culet_model *model, uint32_t index,
                                      culet_model_camera *camera);

// A box around the current pose, for which it visits every deformed vertex. It leaves out hidden
// nodes, and returns false if the model draws nothing.
CULET_API bool culet_model_get_bounds(const culet_model *model, double min[3], double max[3]);

enum { CULET_ANIMATION_ALL = -1, CULET_ANIMATION_NONE = -2 };

// Poses the model at a moment of one animation, or of all, where the first to drive a property
// wins. Clips hold their first and last keys. If the model is attached, the instances, meshes,
// materials and lights that changed are updated. `error` may be NULL.
CULET_API culet_result culet_model_pose(culet_model *model, int32_t animation, double seconds,
                                        culet_error *error);

// ---- The tree -----------------------------------------------------------------------------------

// In each of these, a name is "" if there is none. `extras` is what the file's author has added, as
// JSON text of any type, or NULL. A getter returns false if there is no such index.

// Any affine map. Where a call takes one, it must be finite, and a basis of zeros is the identity.
typedef struct culet_model_transform {
    double position[3];
    double basis[9]; // where the X, Y and Z axes point, one after the other
} culet_model_transform;

// Nodes are numbered from 0, depth first. So a node's first child is the next node, and its next
// sibling comes after its descendants.
typedef struct culet_model_node {
    const char *name, *extras;
    uint32_t file_index; // among the file's nodes
    uint32_t parent;     // CULET_MODEL_NONE for a root
    uint32_t descendants;
    culet_model_transform local, world; // in the current pose
    bool hidden;                        // by the file, in the current pose; or an ancestor is
    uint32_t mesh;                      // or CULET_MODEL_NONE
    uint32_t first_object, objects;     // its own, which are numbered in a row
} culet_model_node;

CULET_API bool culet_model_get_node(const culet_model *model, uint32_t index,
                                    culet_model_node *node);

// CULET_MODEL_NONE if there is no such object.
CULET_API uint32_t culet_model_object_node(const culet_model *model, uint32_t object);

// As culet_model_get_bounds(), for one object, and for a node with its descendants. A walk over all
// nodes, in any order, takes time in proportion to the model.
CULET_API bool culet_model_get_object_bounds(const culet_model *model, uint32_t object,
                                             double min[3], double max[3]);
CULET_API bool culet_model_get_node_bounds(const culet_model *model, uint32_t node, double min[3],
                                           double max[3]);

typedef struct culet_model_mesh {
    const char *name, *extras;
    uint32_t primitives; // those that draw something
    uint64_t triangles;
} culet_model_mesh;

CULET_API bool culet_model_get_mesh(const culet_model *model, uint32_t index,
                                    culet_model_mesh *mesh);

typedef struct culet_model_primitive {
    // Cooked, and at rest; valid as long as the model. One that streams from a cooked file has a
    // hierarchy, and neither vertices nor indices.
    const culet_mesh_desc *geometry;
    uint32_t material; // CULET_MODEL_NONE if the file gives it none
} culet_model_primitive;

CULET_API bool culet_model_get_primitive(const culet_model *model, uint32_t mesh, uint32_t index,
                                         culet_model_primitive *primitive);

typedef struct culet_model_material {
    const char *name, *extras;
    culet_material_desc desc;            // in the current pose, with null textures
    const char *images[CULET_MAP_COUNT]; // the name of each map's image; NULL without that map
} culet_model_material;

CULET_API bool culet_model_get_material(const culet_model *model, uint32_t index,
                                        culet_model_material *material);

// ---- Placements ---------------------------------------------------------------------------------

// One use of a model in a renderer, with its own transform, ids and pose. Those in one renderer
// share all meshes, textures and materials that no animation changes.
//
// A placement changes nothing of its instances but their transforms, so they may be tinted, hidden,
// given other materials or destroyed. In all of these calls `error` may be NULL.
typedef struct culet_placement culet_placement;

typedef struct culet_placement_desc {
    culet_model_transform transform; // from the model's space to the world
    uint32_t first_id;  // of object 1, which the others follow; the next above culet_highest_id()
    culet_error *error; // if not NULL, receives the cause of a failure
    uint32_t world;     // of its instances and lights; 0
} culet_placement_desc;

// Creates the model's instances and lights, at rest, and what they need. `desc` may be NULL. Ids
// past 32 bits are CULET_ERROR_LIMIT. On failure `*placement` is NULL.
CULET_API culet_result culet_model_place(culet_model *model, culet_renderer *renderer,
                                         const culet_placement_desc *desc,
                                         culet_placement **placement);

// Destroys its instances and lights, and all that no other placement uses. The renderer must still
// exist. NULL is allowed.
CULET_API void culet_placement_destroy(culet_placement *placement);

// Frees the placement without using the renderer, which may be gone; else all stays in it as it is.
// NULL is allowed.
CULET_API void culet_placement_abandon(culet_placement *placement);

typedef struct culet_placement_info {
    const culet_model *model; // valid as long as the placement, even once it has been destroyed
    culet_model_transform transform;
    uint32_t first_id;
    int32_t animation;
    double seconds;
    uint32_t world;
} culet_placement_info;

CULET_API culet_placement_info culet_placement_get_info(const culet_placement *placement);

CULET_API culet_result culet_placement_move(culet_placement *placement,
                                            const culet_model_transform *transform,
                                            culet_error *error);

// As culet_model_pose(), for this placement alone.
CULET_API culet_result culet_placement_pose(culet_placement *placement, int32_t animation,
                                            double seconds, culet_error *error);

// Gives `count` objects, from `first_object` on, an offset each in place of any that they had, as
// for an exploded view. It applies in the model's space, after the pose and before the placement's
// transform, and lasts through changes of both. NULL `offsets` takes them away.
CULET_API culet_result culet_placement_offset(culet_placement *placement, uint32_t first_object,
                                              uint32_t count, const culet_model_transform *offsets,
                                              culet_error *error);

// The object that an id of the ID picture stands for, and back. Each is 0 if there is none.
CULET_API uint32_t culet_placement_object(const culet_placement *placement, uint32_t id);
CULET_API uint32_t culet_placement_id(const culet_placement *placement, uint32_t object);

// Each writes up to `capacity` instances, and returns how many there are: of the whole placement,
// of a node with its descendants, and of `count` objects from `first_object` on. Those that have
// been destroyed are left out. An object's are in the order of its primitives.
CULET_API uint32_t culet_placement_instances(const culet_placement *placement,
                                             culet_instance *instances, uint32_t capacity);
CULET_API uint32_t culet_placement_node_instances(const culet_placement *placement, uint32_t node,
                                                  culet_instance *instances, uint32_t capacity);
CULET_API uint32_t culet_placement_object_instances(const culet_placement *placement,
                                                    uint32_t first_object, uint32_t count,
                                                    culet_instance *instances, uint32_t capacity);

// What the placement has made of a primitive's `material`, so that an instance can get it back.
// Null if there is no such material. Do not destroy it.
CULET_API culet_material culet_placement_material(const culet_placement *placement,
                                                  uint32_t material);

// As the model's getters, but in the placement's pose and in the world. Bounds follow the offsets.
CULET_API bool culet_placement_get_node(const culet_placement *placement, uint32_t index,
                                        culet_model_node *node);
CULET_API bool culet_placement_get_camera(const culet_placement *placement, uint32_t index,
                                          culet_model_camera *camera);
CULET_API bool culet_placement_get_bounds(const culet_placement *placement, double min[3],
                                          double max[3]);
CULET_API bool culet_placement_get_node_bounds(const culet_placement *placement, uint32_t node,
                                               double min[3], double max[3]);
CULET_API bool culet_placement_get_object_bounds(const culet_placement *placement, uint32_t object,
                                                 double min[3], double max[3]);

// Where one of an object's primitives is drawn: its vertices after morph targets and skin, 3 values
// each, and what takes those to the world. `positions` may be NULL. False if it is not drawn.
CULET_API bool culet_placement_get_vertices(const culet_placement *placement, uint32_t object,
                                            uint32_t primitive, float *positions,
                                            culet_model_transform *world);

// ---- Attaching ----------------------------------------------------------------------------------

// Makes the model's own placement: at the origin, with ids from 1, and always in the model's pose.
// It creates all, or on failure nothing. A model is attached to one renderer at a time. `error` may
// be NULL.
CULET_API culet_result culet_model_attach(culet_model *model, culet_renderer *renderer,
                                          culet_error *error);

// That placement, which ends with the model; NULL unless it is attached.
CULET_API culet_placement *culet_model_attachment(const culet_model *model);

// Destroys what attaching created. The renderer must still exist.
CULET_API void culet_model_detach(culet_model *model);

// Writes up to `capacity` of an attached object's instances, and returns how many it has.
CULET_API uint32_t culet_model_object_instances(const culet_model *model, uint32_t object,
                                                culet_instance *instances, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
