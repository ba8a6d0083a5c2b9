// Vulkan's rules of synchronization for one buffer, or one mip of one layer of an image. It is
// written from the specification and shares no table with the graph. It is stricter in one way: a
// barrier orders only what it names.
#ifndef TESTS_SYNC_MODEL_H
#define TESTS_SYNC_MODEL_H

#include "graph/use.h"

enum { STAGE_COUNT = 11 };

// What a kind of use does, and to what it may be put.
typedef struct use_rule {
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 reads, writes;
    VkImageLayout layout; // undefined if it is for buffers alone
    bool is_for_buffers;
    bool needs_contents;
} use_rule;

extern const use_rule use_rules[USE_KIND_COUNT];

typedef struct sync_barrier {
    VkPipelineStageFlags2 from_stages, to_stages;
    VkAccessFlags2 from_access, to_access;
    VkImageLayout from_layout, to_layout;
} sync_barrier;

// Accesses in one stage.
typedef struct sync_work {
    bool has_run;
    VkAccessFlags2 unavailable;      // writes that no barrier has made available
    VkPipelineStageFlags2 followers; // the stages that a chain of barriers has put after it
} sync_work;

// Zeroed, it has never been used.
typedef struct sync_state {
    sync_work reads[STAGE_COUNT], writes[STAGE_COUNT]; // the last write, and the reads since
    sync_work transition;                              // if the last write was a change of layout
    VkAccessFlags2 visible[STAGE_COUNT];               // the accesses that can see that write
    VkImageLayout layout;
    bool has_contents;
} sync_state;

// Each returns the rule that is broken, or NULL. `uses` has a bit for each use_kind of one pass.
const char *sync_apply_barrier(sync_state *state, sync_barrier barrier);
const char *sync_apply_uses(sync_state *state, uint32_t uses, bool is_image);

// Whether the uses only read, and could do so as things stand.
bool sync_reads_freely(const sync_state *state, uint32_t uses, bool is_image);

#endif
