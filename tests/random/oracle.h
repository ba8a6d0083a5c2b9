// A ray caster in double precision that judges the renderer's pictures, and shares no code with
// it. It finds the faults that all modes have in common.
//
// It works out every outcome that a correct rasterizer may give for a pixel. Nearly always there
// is one. There are more within 1/64 pixel of an edge, where surfaces nearly tie in depth, and at
// the clip planes; such a pixel is called ambiguous, and must still show one of its outcomes.
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include <culet/culet.h>

typedef struct oracle_instance {
    const culet_mesh_desc *mesh;
    culet_transform transform;
    culet_material_desc material;
    uint32_t id;
} oracle_instance;

typedef struct oracle_scene {
    oracle_instance *instances;
    size_t count;
} oracle_scene;

typedef struct oracle_picture {
    float *raw_depth;
    float *depth;
    uint32_t *ids;
} oracle_picture;

typedef struct oracle_verdict {
    uint64_t pixels;    // that were judged
    uint64_t covered;   // of those, how many show a surface
    uint64_t ambiguous; // of those that were judged
    uint64_t tied;      // of the ambiguous, how many are so because instances nearly tie in depth
    char fault[256];    // the first one; empty if there is none
} oracle_verdict;

// Whether it can judge the scene: it knows nothing of masks, lines, points and poses.
bool oracle_models(const oracle_scene *scene);

// Judges each pixel of a picture drawn at full detail. The camera's `forward`, `up` and, in
// perspective, `fov_y` and `near_plane` must be given, and so must the viewport.
oracle_verdict oracle_judge(const oracle_scene *scene, const culet_view_desc *view,
                            const oracle_picture *picture);

#endif
