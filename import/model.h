// A loaded model: the shown scene of a glTF file, with nothing left of the file's layout.
#ifndef CULET_IMPORT_MODEL_H
#define CULET_IMPORT_MODEL_H

#include "affine.h"
#include "arena.h"

#include <culet/culet_import.h>

typedef struct gltf_box {
    float min[3], max[3];
} gltf_box;

// The triangles of a primitive, with only the vertices that they use. Primitives with the same
// accessors share one, and it becomes one mesh of the renderer.
typedef struct gltf_geometry {
    culet_mesh_desc desc;
    gltf_box box;
    bool is_blended, has_neighbors; // as some primitive of some mesh
} gltf_geometry;

typedef struct gltf_material {
    float base_color[4];
    bool blended, double_sided;
    bool cut_away; // masked, and nowhere solid
} gltf_material;

typedef struct gltf_primitive {
    uint32_t geometry, material;
} gltf_primitive;

typedef struct gltf_mesh {
    gltf_primitive *primitives; // those that draw something
    uint32_t primitive_count;
    uint64_t triangles;
    gltf_box box;
} gltf_mesh;

typedef struct gltf_node {
    const char *name;
    uint32_t parent; // its own index if it has none
    uint32_t end;    // its descendants follow it up to this index
    gltf_affine local, world;

    const gltf_mesh *mesh;
    uint32_t object_count;
    const float *copies[GLTF_PROPERTY_COUNT]; // EXT_mesh_gpu_instancing; each may be NULL
    uint32_t first_object;
    uint32_t first_instance; // objects one after the other, each with all its primitives
} gltf_node;

typedef struct gltf_camera {
    const char *name;
    uint32_t node;
    culet_camera lens; // all but the pose
} gltf_camera;

// A node that some animation drives.
typedef struct gltf_mover {
    uint32_t node;
    gltf_trs rest, pose;
    gltf_trs next; // where channels write; the same as `rest` between calls
} gltf_mover;

typedef enum gltf_interpolation { GLTF_LINEAR, GLTF_STEP, GLTF_CUBIC_SPLINE } gltf_interpolation;

typedef struct gltf_channel {
    uint32_t mover;
    gltf_property property;
    gltf_interpolation interpolation;
    uint32_t key_count; // at least 1
    const float *times;
    const float *values; // for a spline, each between its incoming and its outgoing tangent
} gltf_channel;

typedef struct gltf_animation {
    culet_model_animation info;
    gltf_channel *channels;
    uint32_t channel_count;
} gltf_animation;

// What a model has put into a renderer.
typedef struct gltf_attachment {
    culet_renderer *renderer;
    gltf_arena memory;
    culet_mesh *meshes;
    culet_material *materials;
    culet_instance *instances;
    uint32_t mesh_count, material_count, instance_count;

    // Room for every instance that an animation can move.
    culet_instance *moving;
    culet_transform *transforms;
} gltf_attachment;

struct culet_model {
    gltf_arena memory;
    const char *path;
    culet_model_info info;
    const char **scene_names;

    gltf_geometry *geometries;
    gltf_material *materials;
    gltf_node *nodes;   // depth first
    uint32_t *carriers; // the nodes that have objects, in the objects' order
    gltf_camera *cameras;
    gltf_animation *animations;
    gltf_mover *movers; // in the nodes' order
    uint32_t geometry_count, material_count, node_count, carrier_count, mover_count;

    int32_t posed_animation;
    double posed_seconds;
    uint32_t *moved; // the roots of the subtrees that the latest pose changed
    uint32_t moved_count;

    gltf_attachment attachment;
};

// Derives a node's world transform from its parent's.
void gltf_place_node(culet_model *model, uint32_t index);

// The world transform of one of a node's objects.
gltf_affine gltf_object_transform(const gltf_node *node, uint32_t copy);

// The node that has the object, or NULL.
const gltf_node *gltf_find_object(const culet_model *model, uint32_t object);

// Moves the instances under the `moved` nodes: all, or on failure none.
culet_result gltf_move_instances(culet_model *model, culet_error *error);

#endif
