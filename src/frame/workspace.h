// The buffers that passes work in. Sets of jobs take turns with them, and none outlasts a frame.
// Each has room for the worst that the sealed scene could ask of it, so no count can exceed its
// capacity. The lists of pages, clusters, triangles and spans alone are bounded, and what outgrows
// them is drawn in a slower way that needs none.
#ifndef CULET_FRAME_WORKSPACE_H
#define CULET_FRAME_WORKSPACE_H

#include "base/maths.h"
#include "scene/scene.h"

#include "shared/compute.h"

typedef enum work_buffer {
    WORK_SAVED_TRANSFORMS,
    WORK_ASKED_PAGES,
    WORK_COUNTERS, // from here on, each set starts afresh
    WORK_OPENED,
    WORK_DEFERRED,
    WORK_BITS,
    WORK_RANKS,
    WORK_IDS,
    WORK_COMMANDS,
    WORK_PASSED_ITEMS,
    WORK_DEFERRED_ITEMS,
    WORK_ITEM_SUMS,
    WORK_RETURNING,
    WORK_KEPT_CLUSTERS,
    WORK_SURVIVORS,
    WORK_TRIANGLE_SUMS,
    WORK_GENERATED,
    WORK_ORIGINS,
    WORK_BLENDED,
    WORK_BLEND_KEYS,
    WORK_BLEND_SPARE_KEYS,
    WORK_BLEND_IDS,
    WORK_BLEND_COMMANDS,
    WORK_BLEND_ITEMS,
    WORK_BLEND_RUNS,
    WORK_CAP_RECTANGLES,
    WORK_WALKS,
    WORK_OPEN_PAGES,
    WORK_LISTED_CLUSTERS,
    WORK_SPARE_CLUSTERS,
    WORK_RUNS, // the rest are the compute rasterizer's
    WORK_SPLIT,
    WORK_DEFERRED_UNITS,
    WORK_LARGE,
    WORK_STROKES,
    WORK_FACE_KEYS,
    WORK_FACE_HINTS,
    WORK_LINE_KEYS,
    WORK_LINE_HINTS,
    WORK_COUNT,
} work_buffer;

typedef struct workspace {
    gpu_resource *buffers[WORK_COUNT];
    bin_layout bins;
    compute_layout compute;
    uint32_t page_room, listed_room;
    bool may_overflow;       // whether the scene could fill the lists of runs,
    bool pages_may_overflow; // or those of pages and their clusters
} workspace;

// The most that any set of a frame's jobs asks for.
typedef struct work_demand {
    uint32_t jobs, pictures;
    bool fills_bins, caps;
    uint64_t clustered_pixels; // of a job that culls clusters for the hardware
    uint64_t drawn_pixels;     // by the compute rasterizer, shadow maps included
    uint64_t keyed_pixels;     // and without those
    bool lists_runs_on_cpu;
    bool lists_clusters; // of hierarchies, for the hardware
} work_demand;

culet_result workspace_fit(workspace *work, const scene *s, const work_demand *demand);
void workspace_retire(workspace *work, gpu_device *gpu);

static inline uint64_t workspace_bits_offset(const workspace *work, uint32_t phase)
{
    return (uint64_t)phase * work->bins.chunk_count * (CHUNK_BITS / 8);
}

static inline uint64_t workspace_commands_offset(const workspace *work, uint32_t phase)
{
    return (uint64_t)phase * work->bins.command_count * sizeof(draw_command);
}

// What the lists of a job of this size are limited to. It is no more than the workspace has.
cluster_limits workspace_cluster_room(const scene *s, uint64_t pixels);

// Whether the compute rasterizer's keys come with a buffer of this kind.
bool workspace_has_keys(const workspace *work, const scene *s, work_buffer which);

// Of one phase's bits.
static inline uint64_t workspace_item_bytes(cluster_limits room)
{
    return round_up(room.items, SECTION_SIZE) / 8;
}

// Where a phase's part of the counters lies.
static inline size_t opened_list_offset(uint32_t phase)
{
    return offsetof(cull_counters, opened) + phase * sizeof(list_head);
}

// Of the dispatch of a span_head, or of one of an array of them.
#define SPAN_DISPATCH(head, index)                                                                 \
    (offsetof(cull_counters, head) + (index) * sizeof(span_head) + offsetof(span_head, dispatch))

static inline size_t cluster_counters_offset(uint32_t phase)
{
    return offsetof(cull_counters, clusters) + phase * sizeof(cluster_counters);
}

static inline size_t page_counters_offset(uint32_t phase)
{
    return offsetof(cull_counters, pages) + phase * sizeof(page_counters);
}

// A count, and a bit for each page.
static inline uint64_t workspace_asked_bytes(const scene *s)
{
    return (1 + divide_up(s->tables[TABLE_PAGES].count, 32)) * sizeof(uint32_t);
}

static inline uint64_t workspace_blend_command_bytes(const scene *s)
{
    return (uint64_t)blended_list_count(&s->bins) * s->bins.blended * sizeof(draw_command);
}

#endif
