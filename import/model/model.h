// A model: one scene, with nothing left of the layout or the format of its file.
//
// A reader fills these tables in the model's `memory`. The headers beside this one derive what
// follows from them, such as counts and world transforms, and say when they must be called.
// They then stay as they are: what animations change is in a model_pose, of which there are many.
// All text is UTF-8. The `extras` of a thing are JSON text, and they and its `name` may be NULL.
#ifndef CULET_IMPORT_MODEL_MODEL_H
#define CULET_IMPORT_MODEL_MODEL_H

#include "base/arena.h"
#include "model/affine.h"

#include <culet/culet_import.h>
#include <math.h>

#define MODEL_NONE CULET_MODEL_NONE

enum { MODEL_MAX_OMISSIONS = 32 };

typedef struct model_box {
    float min[3], max[3];
} model_box;

#define MODEL_EMPTY_BOX                                                                            \
    ((model_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// Numbers that animations may drive: those of a material, a light or a camera, or a mesh's weights.
typedef struct model_values {
    uint32_t count;
    double *rest;
    double *next;     // where channels write; NaN between calls
    bool is_animated; // and so on the model's list
    uint32_t index;   // on that list
    struct model_values *previous;
} model_values;

// The shape of a primitive, with only the vertices that it uses. Primitives may share one. It
// becomes one mesh of the renderer for each node that deforms it, and one for the rest.
typedef struct model_geometry {
    culet_mesh_desc desc;
    model_box box;
    uint32_t streamed_triangles;    // if it streams, and so has no arrays
    uint16_t *skin_joints;          // for each of its joints, which of a skin's that is
    bool is_blended, has_neighbors; // as some primitive of some mesh
    bool is_deformed, is_rigid;     // on some node
    bool morphs_colors, morphs_uvs; // which is not drawn
} model_geometry;

typedef struct model_image {
    uint32_t width, height;
    uint8_t *pixels;
    const char *name;
} model_image;

// An image as colour, or as data.
typedef struct model_texture {
    uint32_t image;
    bool linear;
} model_texture;

// A texture or a set of UVs that it lacks is MODEL_NONE.
typedef struct model_material {
    const char *name, *extras;
    culet_material_desc desc; // all but the handles of its textures
    uint32_t textures[CULET_MAP_COUNT];
    uint32_t uv_sets[2]; // which of the file's sets each of its own is
    bool needs_tangents;
    bool is_glossy;          // of the specular-glossiness model
    model_values *values;    // NULL unless it is animated
    uint32_t animated_index; // among those that are
    struct model_material *previous_animated;
} model_material;

typedef struct model_primitive {
    uint32_t geometry, material;
} model_primitive;

typedef struct model_mesh {
    const char *name, *extras;
    model_primitive *primitives; // those that draw something
    uint32_t primitive_count;
    uint64_t triangles;
    model_box box;
    uint32_t joint_count;  // of all primitives together
    uint32_t last_joint;   // the highest of a skin's that they use
    uint32_t target_count; // the most that a primitive has
    bool has_rigid_part;   // a primitive without joints
    model_values *weights; // of nodes that have none of their own; NULL without targets
} model_mesh;

typedef struct model_joint {
    uint32_t node;
    model_affine inverse_bind;
} model_joint;

typedef struct model_skin {
    model_joint *joints;
    uint32_t joint_count;
} model_skin;

// The shape that a pose gives to a node's mesh.
typedef struct model_deformation {
    model_affine frame; // with a skin, this places the mesh, and its node does not
    float *joints; // within the frame, as culet_mesh_pose() takes them, for each primitive in turn
    float *weights;
    bool has_new_joints, has_new_weights; // since the pose before
} model_deformation;

// What deforms the mesh of a node that has a skin, or morph targets that are ever in use.
typedef struct model_deformer {
    const struct model_node *node;
    uint32_t index;
    bool is_animated;
    uint32_t first_mesh; // among those of the animated, or of the others; one for each primitive

    const model_skin *skin;    // may be NULL
    const double *own_weights; // NULL if it follows those of its mesh
    double *next;              // where channels write weights; NaN between calls
    model_deformation rest;
    struct model_deformer *previous;
} model_deformer;

typedef struct model_node {
    const char *name, *extras;
    uint32_t file_number;      // its index in the file plus 1; 0 if that is its index here
    uint32_t parent;           // its own index if it has none
    uint32_t end;              // its descendants follow it up to this index
    model_affine local, world; // at rest, as are the next two
    bool is_invisible;         // in its own right
    bool is_hidden;            // by that, or an ancestor's
    // Its index plus 1, or else 0: among the animated nodes, and among those and their descendants.
    uint32_t animated, movable;

    const model_mesh *mesh;   // one of the model's `meshes`, or NULL
    model_deformer *deformer; // may be NULL
    uint32_t object_count;
    const float *copies[MODEL_PROPERTY_COUNT]; // each object's place in it; any may be NULL
    uint32_t first_object;
    uint32_t first_instance; // objects one after the other, each with all its primitives
} model_node;

typedef struct model_camera {
    const char *name;
    uint32_t node;
    bool is_orthographic;
    const model_values *values;
} model_camera;

typedef struct model_light {
    uint32_t node;
    culet_light_kind kind;
    const model_values *values;
    float exposed_for; // as in culet_light_desc
} model_light;

// A node that some animation drives.
typedef struct model_animated_node {
    uint32_t node;
    model_trs rest;
    model_trs next;                    // where channels write; the same as `rest` between calls
    double rest_visible, next_visible; // likewise; 0 hides the node
} model_animated_node;

// What a channel drives, besides a node's model_property.
enum { MODEL_VISIBILITY = MODEL_PROPERTY_COUNT, MODEL_WEIGHTS, MODEL_NUMBERS };

typedef enum model_interpolation {
    MODEL_LINEAR,
    MODEL_STEP,
    MODEL_CUBIC_SPLINE
} model_interpolation;

typedef struct model_channel {
    // Where it writes. For a transform or visibility, NULL until model_bind_node_channels().
    double *target;
    uint32_t property;     // a model_property, or one of the above
    uint32_t node;         // whose that is,
    model_values *numbers; // or these, for MODEL_NUMBERS
    uint32_t width;        // numbers in a value
    uint32_t stride;       // from one value to the next
    model_interpolation interpolation;
    uint32_t key_count; // at least 1
    const float *times;
    const float *values; // for a spline, each between its incoming and its outgoing tangent
} model_channel;

typedef struct model_animation {
    culet_model_animation info;
    model_channel *channels;
    uint32_t channel_count;
} model_animation;

typedef struct model_posed_local {
    model_trs trs;
    model_affine local;
    bool is_invisible;
} model_posed_local;

typedef struct model_posed_node {
    model_affine world;
    bool is_hidden;
    uint64_t moved_in; // the latest pose that changed either
} model_posed_node;

typedef struct model_posed_values {
    double *numbers;
    bool is_new; // changed by the latest pose
} model_posed_values;

// A moment of a model. It holds only what animations can change, and nothing until it is first
// posed; the model's tables have the rest.
typedef struct model_pose {
    culet_model *model;
    import_arena memory;
    int32_t animation;
    double seconds;
    uint64_t count; // of the poses taken; while it is 0, there are none of the arrays below

    model_posed_local *locals; // of the animated nodes
    model_posed_node *nodes;   // the movable ones
    model_posed_values *values;
    model_deformation *deformations;
    uint32_t *moved; // the roots of the subtrees that the latest pose changed
    uint32_t moved_count;
} model_pose;

// Boxes that have been asked for. They fill as a model is read, so they lie behind a pointer.
typedef struct model_box_cache {
    import_arena memory;
    struct model_node_box *nodes;
    struct model_deformed_box *deformers;
} model_box_cache;

// Where all of a model stands: a pose, then the objects' offsets, then a transform.
typedef struct model_layout {
    model_pose *pose;
    model_affine *offsets; // by object, from 0; may be NULL, and axes of zeros stand for none
    bool has_transform;
    model_affine transform;
    uint64_t edit_count; // of the offsets and the transform
    model_box_cache *boxes;
} model_layout;

struct culet_model {
    import_arena memory;
    const char *path;
    culet_model_info info;
    const char **scene_names, **variant_names, **files; // see choice.h for the first two
    const char *omissions[MODEL_MAX_OMISSIONS];
    bool omits_shape[MODEL_MAX_OMISSIONS]; // and not only colour
    uint32_t file_count, omission_count;
    bool skips_images; // so nobody will look at its colour

    model_geometry *geometries;
    model_image *images;
    model_texture *textures;
    model_material *materials;
    // The place plus 1 of a material that stands in where the file gives none, if there is one.
    // `material_count` includes it, and `info.materials` does not.
    uint32_t default_material;
    model_mesh *meshes;     // `info.meshes` of them
    model_node *nodes;      // depth first
    uint32_t *object_nodes; // the nodes that have objects, in the objects' order
    model_camera *cameras;
    model_light *lights;
    model_deformer *last_deformer;
    model_values *last_animated_values; // those that some channel drives
    model_material *last_animated_material;
    model_animation *animations;
    model_animated_node *animated_nodes; // in the nodes' order
    uint32_t geometry_count, material_count, node_count, object_node_count, animated_node_count;
    uint32_t image_count, movable_node_count, movable_instance_count;
    uint32_t deformer_count, animated_values_count, animated_material_count;
    uint32_t posed_mesh_count, animated_mesh_count; // of all deformers, and of the animated ones

    model_pose pose;
    model_box_cache boxes;
    model_layout layout;               // of those two
    culet_placement *attachment;       // may be NULL
    struct model_resources *resources; // a list, with one for each renderer that has a placement
    bool is_destroyed;                 // and kept only for those

    // The file that its meshes stream from, if any, and what lets go of it.
    void *file;
    void (*release_file)(void *file);
};

// An empty model, at rest. NULL for want of memory.
culet_model *model_create(const culet_model_desc *desc);

// A copy that lives as long as the model. NULL for want of memory.
const char *model_keep_string(culet_model *model, const char *text);

// Frees the model if it has been destroyed and has no placements.
void model_free_if_unused(culet_model *model);

// NULL for a node that is as it is at rest.
static inline model_posed_node *model_posed(const model_pose *pose, const model_node *node)
{
    return pose->count > 0 && node->movable ? &pose->nodes[node->movable - 1] : NULL;
}

static inline const model_affine *model_world(const model_pose *pose, const model_node *node)
{
    const model_posed_node *posed = model_posed(pose, node);
    return posed ? &posed->world : &node->world;
}

static inline bool model_is_hidden(const model_pose *pose, const model_node *node)
{
    const model_posed_node *posed = model_posed(pose, node);
    return posed ? posed->is_hidden : node->is_hidden;
}

// Whether the latest pose changed a node's world transform, or whether it is hidden.
static inline bool model_has_moved(const model_pose *pose, const model_node *node)
{
    const model_posed_node *posed = model_posed(pose, node);
    return posed && posed->moved_in == pose->count;
}

static inline const model_geometry *model_geometry_of(const culet_model *model,
                                                      const model_mesh *mesh, uint32_t primitive)
{
    return &model->geometries[mesh->primitives[primitive].geometry];
}

static inline bool model_is_skinned(const model_node *node)
{
    return node->deformer && node->deformer->skin;
}

#endif
