#include "sync_model.h"

#include <stddef.h>

#define IN(name) VK_PIPELINE_STAGE_2_##name##_BIT
#define BY(name) VK_ACCESS_2_##name##_BIT
#define AS(name) .layout = VK_IMAGE_LAYOUT_##name
#define READS(name) .reads = BY(name), .needs_contents = true
#define BUFFERS .is_for_buffers = true
#define DEPTH_STAGES (IN(EARLY_FRAGMENT_TESTS) | IN(LATE_FRAGMENT_TESTS))

const use_rule use_rules[USE_KIND_COUNT] = {
    [USE_HOST_READ] = {IN(HOST), READS(HOST_READ), BUFFERS},
    [USE_INDIRECT] = {IN(DRAW_INDIRECT), READS(INDIRECT_COMMAND_READ), BUFFERS},
    [USE_INDICES] = {IN(INDEX_INPUT), READS(INDEX_READ), BUFFERS},
    [USE_VERTICES] = {IN(VERTEX_ATTRIBUTE_INPUT), READS(VERTEX_ATTRIBUTE_READ), BUFFERS},
    [USE_VERTEX_READ] = {IN(VERTEX_SHADER), READS(SHADER_STORAGE_READ), AS(GENERAL), BUFFERS},
    [USE_FRAGMENT_READ] = {IN(FRAGMENT_SHADER), READS(SHADER_STORAGE_READ), AS(GENERAL), BUFFERS},
    [USE_FRAGMENT_SAMPLE] = {IN(FRAGMENT_SHADER), READS(SHADER_SAMPLED_READ),
                             AS(READ_ONLY_OPTIMAL)},
    [USE_COMPUTE_READ] = {IN(COMPUTE_SHADER), READS(SHADER_STORAGE_READ), AS(GENERAL), BUFFERS},
    [USE_COMPUTE_SAMPLE] = {IN(COMPUTE_SHADER), READS(SHADER_SAMPLED_READ), AS(READ_ONLY_OPTIMAL)},
    [USE_COMPUTE_WRITE] = {IN(COMPUTE_SHADER), .writes = BY(SHADER_STORAGE_WRITE), AS(GENERAL),
                           BUFFERS},
    [USE_COMPUTE_UPDATE] = {IN(COMPUTE_SHADER), READS(SHADER_STORAGE_READ),
                            .writes = BY(SHADER_STORAGE_WRITE), AS(GENERAL), BUFFERS},
    [USE_COPY_READ] = {IN(ALL_TRANSFER), READS(TRANSFER_READ), AS(TRANSFER_SRC_OPTIMAL), BUFFERS},
    [USE_COPY_WRITE] = {IN(ALL_TRANSFER), .writes = BY(TRANSFER_WRITE), AS(TRANSFER_DST_OPTIMAL),
                        BUFFERS},
    [USE_COLOR_WRITE] = {IN(COLOR_ATTACHMENT_OUTPUT), .writes = BY(COLOR_ATTACHMENT_WRITE),
                         AS(ATTACHMENT_OPTIMAL)},
    [USE_COLOR_UPDATE] = {IN(COLOR_ATTACHMENT_OUTPUT), READS(COLOR_ATTACHMENT_READ),
                          .writes = BY(COLOR_ATTACHMENT_WRITE), AS(ATTACHMENT_OPTIMAL)},
    [USE_DEPTH_TEST] = {DEPTH_STAGES, READS(DEPTH_STENCIL_ATTACHMENT_READ), AS(READ_ONLY_OPTIMAL)},
    // It clears, and then tests against what it has drawn.
    [USE_DEPTH_WRITE] = {DEPTH_STAGES, .reads = BY(DEPTH_STENCIL_ATTACHMENT_READ),
                         .writes = BY(DEPTH_STENCIL_ATTACHMENT_WRITE), AS(ATTACHMENT_OPTIMAL)},
    [USE_DEPTH_UPDATE] = {DEPTH_STAGES, READS(DEPTH_STENCIL_ATTACHMENT_READ),
                          .writes = BY(DEPTH_STENCIL_ATTACHMENT_WRITE), AS(ATTACHMENT_OPTIMAL)},
};

// The graphics pipeline in its logical order, then the stages that are outside it.
enum { GRAPHICS_STAGES = 8 };
static const VkPipelineStageFlags2 stages[STAGE_COUNT] = {
    IN(DRAW_INDIRECT),
    IN(INDEX_INPUT),
    IN(VERTEX_ATTRIBUTE_INPUT),
    IN(VERTEX_SHADER),
    IN(EARLY_FRAGMENT_TESTS),
    IN(FRAGMENT_SHADER),
    IN(LATE_FRAGMENT_TESTS),
    IN(COLOR_ATTACHMENT_OUTPUT),
    IN(COMPUTE_SHADER),
    IN(ALL_TRANSFER),
    IN(HOST),
};

static VkPipelineStageFlags2 with_later_stages(VkPipelineStageFlags2 mask)
{
    if (mask & IN(DRAW_INDIRECT))
        mask |= IN(COMPUTE_SHADER);
    for (int i = 1; i < GRAPHICS_STAGES; i++)
        if (mask & stages[i - 1])
            mask |= stages[i];
    return mask;
}

// `stage` is 0 for a change of layout, which only a chain can reach. Returns whether the work is
// in the barrier's first scope.
static bool wait_for(sync_work *work, VkPipelineStageFlags2 stage, const sync_barrier *barrier)
{
    if (!work->has_run)
        return true;
    if (!((with_later_stages(stage) | work->followers) & barrier->from_stages))
        return false;
    work->followers |= with_later_stages(barrier->to_stages);
    // Unlike a scope of execution, a scope of access has only the stages that are named.
    if (stage & barrier->from_stages)
        work->unavailable &= ~barrier->from_access;
    return true;
}

const char *sync_apply_barrier(sync_state *state, sync_barrier barrier)
{
    bool follows_reads = true;
    bool has_write = wait_for(&state->transition, 0, &barrier);
    for (int i = 0; i < STAGE_COUNT; i++) {
        // A rule of NVIDIA's driver, and not of Vulkan.
        bool is_pending =
            state->reads[i].has_run && (barrier.to_stages & ~state->reads[i].followers);
        if (is_pending && barrier.to_access & VK_ACCESS_2_TRANSFER_WRITE_BIT &&
            !(barrier.from_access & VK_ACCESS_2_MEMORY_READ_BIT))
            return "a copy may overtake a read that its barrier does not name";
        follows_reads &= wait_for(&state->reads[i], stages[i], &barrier);
        has_write &= wait_for(&state->writes[i], stages[i], &barrier);
        has_write &= !state->writes[i].unavailable;
    }
    if (barrier.from_layout != barrier.to_layout) {
        if (!follows_reads)
            return "a change of layout may overtake a read";
        if (!has_write)
            return "a change of layout may overtake a write";
        if (barrier.from_layout == VK_IMAGE_LAYOUT_UNDEFINED && state->has_contents)
            return "a change of layout throws the contents away";
    }
    if (barrier.from_layout != VK_IMAGE_LAYOUT_UNDEFINED && barrier.from_layout != state->layout)
        return "a barrier starts from a layout that the image is not in";

    // A change of layout is a write that makes itself available.
    if (barrier.from_layout != barrier.to_layout)
        *state = (sync_state){
            .transition = {.has_run = true, .followers = with_later_stages(barrier.to_stages)},
            .layout = barrier.to_layout,
            .has_contents = state->has_contents,
        };
    for (int i = 0; has_write && i < STAGE_COUNT; i++)
        if (stages[i] & barrier.to_stages)
            state->visible[i] |= barrier.to_access;
    return NULL;
}

static const char *hazard_of(const sync_state *state, const use_rule *use, bool is_image)
{
    if (is_image && state->layout != use->layout)
        return "the image is in another layout";
    bool is_written = state->transition.has_run;
    for (int i = 0; i < STAGE_COUNT; i++)
        is_written |= state->writes[i].has_run;
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (use->writes && state->reads[i].has_run && (use->stages & ~state->reads[i].followers))
            return "write after read";
        if (!is_written || !(use->stages & stages[i]))
            continue;
        if (use->reads & ~state->visible[i])
            return "read after write";
        if (use->writes & ~state->visible[i])
            return "write after write";
    }
    return NULL;
}

static const char *first_hazard(const sync_state *state, uint32_t uses, bool is_image)
{
    const char *hazard = NULL;
    for (use_kind kind = 0; kind < USE_KIND_COUNT && !hazard; kind++)
        if (uses >> kind & 1)
            hazard = hazard_of(state, &use_rules[kind], is_image);
    return hazard;
}

static bool any_writes(uint32_t uses)
{
    for (use_kind kind = 0; kind < USE_KIND_COUNT; kind++)
        if ((uses >> kind & 1) && use_rules[kind].writes)
            return true;
    return false;
}

static void note_use(sync_state *state, const use_rule *use)
{
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (!(use->stages & stages[i]))
            continue;
        if (use->reads)
            state->reads[i] = (sync_work){.has_run = true};
        if (use->writes) {
            state->writes[i].has_run = true;
            state->writes[i].unavailable |= use->writes;
        }
    }
}

const char *sync_apply_uses(sync_state *state, uint32_t uses, bool is_image)
{
    const char *hazard = first_hazard(state, uses, is_image);
    // All that went before is ordered before this write, so to follow it is to follow them.
    if (any_writes(uses))
        *state = (sync_state){.layout = state->layout, .has_contents = true};
    for (use_kind kind = 0; kind < USE_KIND_COUNT; kind++)
        if (uses >> kind & 1)
            note_use(state, &use_rules[kind]);
    return hazard;
}

bool sync_reads_freely(const sync_state *state, uint32_t uses, bool is_image)
{
    return !any_writes(uses) && !first_hazard(state, uses, is_image);
}
