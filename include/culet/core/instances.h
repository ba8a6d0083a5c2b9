// Instances: a mesh and a material in one place. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_INSTANCES_H
#define CULET_CORE_INSTANCES_H

#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

// Any affine map: mirrored, sheared and flat ones too. One that is not finite draws nothing.
typedef struct culet_transform {
    double position[3];
    float basis[9]; // where the mesh's X, Y and Z axes point, one after the other
} culet_transform;

enum {
    CULET_HIDDEN = 1,   // it is not drawn, and neither occludes nor casts a shadow
    CULET_SELECTED = 2, // what shows of it has an outline
};

typedef struct culet_instance_desc {
    culet_mesh mesh;
    culet_material material; // light grey
    double position[3];
    const float *basis; // 9 values, as in culet_transform; NULL is the identity
    uint32_t id;        // its value in the ID picture, which instances may share; its slot + 1
    uint8_t tint[4];    // an sRGB colour that replaces the base colour, by a share of tint[3] / 255
    uint32_t layers;    // a bit for each that it is in; the first alone
    uint32_t flags;     // CULET_HIDDEN and CULET_SELECTED
    uint32_t world;     // whose cameras alone see it and its shadow; 0, which all cameras see
} culet_instance_desc;

// Its mesh, and its material if it names one, must be alive.
CULET_API culet_instance culet_instance_create(culet_renderer *renderer,
                                               const culet_instance_desc *desc);

// Creates all of the instances, or none. `instances` may be NULL if the handles are not wanted.
CULET_API culet_result culet_instances_create(culet_renderer *renderer,
                                              const culet_instance_desc *descs, size_t count,
                                              culet_instance *instances);

// The highest id that any instance has had, or 0. Those above it are free.
CULET_API uint32_t culet_highest_id(const culet_renderer *renderer);

// Replaces all that the desc describes. To change the transform alone, moving is cheaper.
CULET_API culet_result culet_instance_update(culet_renderer *renderer, culet_instance instance,
                                             const culet_instance_desc *desc);
CULET_API culet_result culet_instances_update(culet_renderer *renderer,
                                              const culet_instance *instances,
                                              const culet_instance_desc *descs, size_t count);

// Unlike all other calls, it takes a dead handle for no failure.
CULET_API bool culet_instance_exists(const culet_renderer *renderer, culet_instance instance);

// What an instance is now. A mesh or a material whose handle has died is null.
typedef struct culet_instance_info {
    culet_mesh mesh;
    culet_material material;
    culet_transform transform; // its position is NaN if it was not finite
    uint32_t id;
    uint8_t tint[4];
    uint32_t layers, flags, world;
} culet_instance_info;

CULET_API culet_result culet_instances_get(culet_renderer *renderer,
                                           const culet_instance *instances, size_t count,
                                           culet_instance_info *infos);

// These five change one thing of all of the instances, or of none. Unlike an update, they regroup
// nothing and upload a few bytes for each.
CULET_API culet_result culet_instances_hide(culet_renderer *renderer,
                                            const culet_instance *instances, size_t count,
                                            bool hidden);
CULET_API culet_result culet_instances_select(culet_renderer *renderer,
                                              const culet_instance *instances, size_t count,
                                              bool selected);
CULET_API culet_result culet_instances_set_layers(culet_renderer *renderer,
                                                  const culet_instance *instances, size_t count,
                                                  uint32_t layers);

// There is one tint of 4 bytes, or one material, for all of them or for each.
CULET_API culet_result culet_instances_set_tints(culet_renderer *renderer,
                                                 const culet_instance *instances, size_t count,
                                                 const uint8_t *tints, size_t tint_count);
CULET_API culet_result culet_instances_set_materials(culet_renderer *renderer,
                                                     const culet_instance *instances, size_t count,
                                                     const culet_material *materials,
                                                     size_t material_count);

// Changes the transform alone. One that is not finite draws nothing, and hides nothing.
CULET_API culet_result culet_instance_move(culet_renderer *renderer, culet_instance instance,
                                           const culet_transform *transform);

// Moves all, or none. If the same thousands move in each frame, a move set is quicker.
CULET_API culet_result culet_instances_move(culet_renderer *renderer,
                                            const culet_instance *instances,
                                            const culet_transform *transforms, size_t count);

// Instances that are moved together, frame after frame. An instance is in at most one set. It may
// still be moved, updated and destroyed by itself, at no cost to the others.
CULET_API culet_move_set culet_move_set_create(culet_renderer *renderer,
                                               const culet_instance *instances, size_t count);

// Moves all, or none. It takes a transform for each instance that the set was made of, in that
// order, and skips those that have been destroyed.
CULET_API culet_result culet_move_set_apply(culet_renderer *renderer, culet_move_set set,
                                            const culet_transform *transforms, size_t count);

// Its instances stay where they are.
CULET_API culet_result culet_move_set_destroy(culet_renderer *renderer, culet_move_set set);

// In all bulk calls that destroy, a handle may be listed more than once.
CULET_API culet_result culet_instance_destroy(culet_renderer *renderer, culet_instance instance);
CULET_API culet_result culet_instances_destroy(culet_renderer *renderer,
                                               const culet_instance *instances, size_t count);

#ifdef __cplusplus
}
#endif

#endif
