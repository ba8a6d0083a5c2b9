// Meshes. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_MESHES_H
#define CULET_CORE_MESHES_H

#include <culet/core/hierarchies.h>
#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

// A coarser version of a mesh, made of the same vertices.
typedef struct culet_level_desc {
    const uint32_t *indices;
    uint32_t index_count;
    float error; // how far it strays from the full mesh, in mesh units; no less than the last one's
} culet_level_desc;

// Lines and points are as wide as the view says, and show over a face that they lie in. They cast
// no shadow and occlude nothing. Without normals they show their base colour plus their emission.
typedef enum culet_topology { CULET_TRIANGLES, CULET_LINES, CULET_POINTS } culet_topology;

// What a morph target adds to each vertex at weight 1: 3 finite values a vertex, or NULL for none.
typedef struct culet_morph_target {
    const float *positions, *normals, *tangents;
    // If not NULL, the target is sparse: it moves only these vertices, listed in rising order, and
    // the arrays above have 3 values for each of them. Memory and time then follow their number.
    const uint32_t *vertices;
    uint32_t vertex_count;
} culet_morph_target;

typedef struct culet_mesh_desc {
    const char *label;
    const float *positions; // 3 a vertex, finite
    const float *normals;   // 3 a vertex; NULL shades triangles flat
    const float *colors;    // 4 a vertex, linear RGBA in 0..1, multiplying the material's; white
    const float *tangents;  // 4 a vertex, as in glTF; NULL derives them from the normal map's UVs
    const float *uvs[2];    // 2 a vertex, (0, 0) at a texture's top left; 0
    uint32_t vertex_count;
    const uint32_t *indices; // 3 a triangle, 2 a line, 1 a point; NULL takes the vertices in order
    uint32_t index_count;
    culet_topology topology;
    const culet_level_desc *levels; // finest first, the full mesh not among them
    uint32_t level_count;

    // A skin: `influences` joints and weights for each vertex. Weights are scaled to add up to 1.
    const uint16_t *joints; // each below `joint_count`
    const float *weights;
    uint32_t influences, joint_count;

    const culet_morph_target *targets;
    uint32_t target_count;

    // In `occlusion`, an opaque mesh that has clusters is culled by those, and then by triangles. A
    // cluster is a run of up to CULET_CLUSTER_TRIANGLES, and should be a compact patch. These are
    // the lengths of the runs that make up the full mesh, and then each level. Without them, a
    // CULET_LARGE_MESH that does not deform is cut into full runs, and any other has none.
    const uint8_t *clusters;
    uint32_t cluster_count;

    // If not NULL, the mesh is made of this, and of the rest only the label counts.
    const culet_hierarchy *hierarchy;
} culet_mesh_desc;

// Its bounds come from its vertices. An index past the vertices is an error.
CULET_API culet_mesh culet_mesh_create(culet_renderer *renderer, const culet_mesh_desc *desc);

// Creates all of the meshes, or none.
CULET_API culet_result culet_meshes_create(culet_renderer *renderer, const culet_mesh_desc *descs,
                                           size_t count, culet_mesh *meshes);

// Gives the mesh, and so each of its instances, new geometry of the same topology.
CULET_API culet_result culet_mesh_update(culet_renderer *renderer, culet_mesh mesh,
                                         const culet_mesh_desc *desc);

// Deforms the mesh, and so each of its instances, on the GPU: first its morph targets, then its
// skin. All values are finite. NULL leaves that part of the pose as it is; at first it is at rest.
// `joints`: 12 values each, a basis as in culet_transform and a translation, within the mesh's
// space. `weights`: one for each morph target. A mesh with neither cannot be posed.
CULET_API culet_result culet_mesh_pose(culet_renderer *renderer, culet_mesh mesh,
                                       const float *joints, const float *weights);

// The handle dies at once. Instances that use the mesh keep it until the last of them goes.
CULET_API culet_result culet_mesh_destroy(culet_renderer *renderer, culet_mesh mesh);
CULET_API culet_result culet_meshes_destroy(culet_renderer *renderer, const culet_mesh *meshes,
                                            size_t count);

#ifdef __cplusplus
}
#endif

#endif
