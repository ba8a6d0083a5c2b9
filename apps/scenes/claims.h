// What a scene knows about a frame without drawing it. Comparing modes misses a fault that all of
// them share, and passes when nothing is culled; claims do neither.
#ifndef APPS_CLAIMS_H
#define APPS_CLAIMS_H

#include <culet/culet.h>

typedef enum claim_measure {
    // Of every mode.
    CLAIM_PIXELS, // that show `id` within `region`
    CLAIM_SHADED, // those of them that are clearly darker than the pixel at `sunlit`
    CLAIM_CANDIDATES,

    // Of the culled view alone.
    CLAIM_OUTSIDE_FRUSTUM,
    CLAIM_SUB_PIXEL,
    CLAIM_MAIN,
    CLAIM_DEFERRED,
    CLAIM_POST_VISIBLE,
    CLAIM_POST_OCCLUDED,
    CLAIM_HISTORY_INVALID,
    CLAIM_DRAWN, // main + post_visible
    CLAIM_TRIANGLES,
    CLAIM_HISTORY_RESET, // 1 if the view had no history, else 0
} claim_measure;

#define CLAIM_NO_LIMIT UINT64_MAX

// A measure lies from `least` to `most`.
typedef struct scene_claim {
    claim_measure measure;
    uint64_t least, most;
    uint32_t id;       // 0 is the background
    culet_rect region; // inside the pictures; without width, all of them
    uint32_t sunlit[2];
} scene_claim;

enum { SCENE_MAX_CLAIMS = 24 };

typedef struct scene_claims {
    uint32_t count;
    scene_claim list[SCENE_MAX_CLAIMS];
} scene_claims;

// One view of one frame, as it was drawn.
typedef struct claim_evidence {
    const culet_stats *stats;
    const uint32_t *ids, *colors;
    uint32_t width, height;
    bool culled; // whether it was drawn as the scene gave it when asked for `occlusion`
} claim_evidence;

typedef struct claim_verdict {
    char text[200];
} claim_verdict;

// Whether all claims hold. If not, `verdict` words the first that does not, as in
// "post_occluded is 0, but must be at least 900".
bool claims_hold(const scene_claims *claims, const claim_evidence *evidence,
                 claim_verdict *verdict);

#endif
