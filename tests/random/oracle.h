// A ray caster in double precision that judges the renderer's pictures, and shares no code with
// it. It finds the faults that all modes have in common.
//
// It works out every outcome that a correct rasterizer may give for a pixel. Nearly always there
// is one. There are more within 1/64 pixel of an edge, where surfaces nearly tie in depth, and at
// the clip planes; such a pixel is called ambiguous, and must still show one of its outcomes.
#ifndef TESTS_ORACLE_H
#define TESTS_ORACLE_H

#include "lens.h"

// As in culet_instance_desc.
typedef struct oracle_traits {
    uint32_t layers, flags;
    uint8_t tint[4];
} oracle_traits;

typedef struct oracle_instance {
    const culet_mesh_desc *mesh;
    const float *joints, *weights; // the mesh's pose; NULL at rest
    culet_transform transform;
    culet_material_desc material;
    bool has_default_material; // whose grey is not known
    uint32_t id;
    oracle_traits traits;

    // In another frame, it is the same instance if both of these are.
    culet_instance handle;
    uint32_t updates;
} oracle_instance;

typedef struct oracle_scene {
    oracle_instance *instances;
    size_t count;
} oracle_scene;

// All that decides one frame of a view. The lens stands for its camera.
typedef struct oracle_frame {
    oracle_scene scene;
    culet_view_desc view; // its viewport must be given
    lens lens;
} oracle_frame;

typedef struct oracle_picture {
    float *raw_depth;
    float *depth;
    uint32_t *ids;
} oracle_picture;

// Any may be NULL.
typedef struct oracle_surfaces {
    float *normals, *motion;
    uint8_t *base_colors;
    const oracle_frame *earlier; // without it, nothing has moved
} oracle_surfaces;

// Pixels that were judged.
typedef struct oracle_verdict {
    uint64_t pixels;
    uint64_t covered; // that show a surface
    uint64_t sure;    // that must
    uint64_t ambiguous;
    uint64_t tied; // of the ambiguous, those where a surface nearly ties with another or a plane
    uint64_t cut;  // where a clip plane has certainly taken a surface away
    uint64_t caps, compound_caps;
    uint64_t glass;
    // Where there was little leeway. `moving` is of a pixel or more, and `bending` of a new pose.
    uint64_t normals, base_colors, moving, bending;
    char fault[320]; // the first one; empty if there is none
} oracle_verdict;

// Whether it can judge the frame: it knows nothing of surfaces that are solid only in parts, of
// lines and points, or of caps in a panorama.
bool oracle_models(const oracle_frame *frame);

// Judges each pixel of a picture drawn at full detail.
oracle_verdict oracle_judge_frame(const oracle_frame *frame, const oracle_picture *picture,
                                  const oracle_surfaces *surfaces);

// The same, for depth and IDs alone, by the view's camera.
oracle_verdict oracle_judge(const oracle_scene *scene, const culet_view_desc *view,
                            const oracle_picture *picture);

#endif
