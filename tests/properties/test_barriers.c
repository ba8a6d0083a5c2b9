// Random graphs, recorded for a pretended device that judges each command by sync_model.h.
#include "dice.h"
#include "sync_model.h"

#include "graph/graph.h"

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 400, GRAPHS = 8, MOST_PASSES = 12, MOST_USES = 5 };
enum { RESOURCES = 5, MOST_MIPS = 5, MOST_LAYERS = 4, PARTS = MOST_MIPS * MOST_LAYERS };

// A part is a buffer, or one mip of one layer of an image.
typedef struct pass_plan {
    uint32_t uses[RESOURCES][PARTS]; // a bit for each use_kind
    bool discards[RESOURCES];
} pass_plan;

typedef struct trial {
    uint32_t seed;
    dice dice;
    context ctx;
    graph graph;
    gpu_resource *resources[RESOURCES];
    sync_state states[RESOURCES][PARTS]; // after the commands so far

    bool holds[RESOURCES][PARTS]; // whether a part has contents after the passes declared so far
    pass_plan passes[MOST_PASSES];
    uint32_t next_pass;               // to be recorded
    bool is_fenced[RESOURCES][PARTS]; // by a barrier before that pass
    uint32_t barriers, free_reads, refusals;
} trial;

static bool is_image(const trial *t, uint32_t resource)
{
    return t->resources[resource]->aspect != 0;
}

static void obey(const trial *t, uint32_t resource, uint32_t part, const char *broken_rule)
{
    if (broken_rule)
        fail_msg("seed %u, pass %u, resource %u, mip %u, layer %u: %s", t->seed, t->next_pass,
                 resource, part % MOST_MIPS, part / MOST_MIPS, broken_rule);
}

// ---- The pretended device. Its command buffer is the trial, and a handle is a gpu_resource. -----

// A discard comes before its pass's barriers.
static sync_state *state_before_pass(trial *t, uint32_t resource, uint32_t part)
{
    sync_state *state = &t->states[resource][part];
    state->has_contents &= !t->passes[t->next_pass].discards[resource];
    return state;
}

static void judge_barrier(trial *t, const void *handle, VkImageSubresourceRange range,
                          sync_barrier barrier)
{
    uint32_t resource = 0;
    while (t->resources[resource] != handle)
        assert_true(++resource < RESOURCES);
    assert_int_equal(range.aspectMask, t->resources[resource]->aspect);
    assert_true(range.baseMipLevel + range.levelCount <= t->resources[resource]->mips);
    assert_true(range.baseArrayLayer + range.layerCount <= t->resources[resource]->layers);
    for (uint32_t i = 0; i < range.levelCount * range.layerCount; i++) {
        uint32_t part = (range.baseArrayLayer + i / range.levelCount) * MOST_MIPS +
                        range.baseMipLevel + i % range.levelCount;
        sync_state *state = state_before_pass(t, resource, part);
        uint32_t uses = t->passes[t->next_pass].uses[resource][part];
        if (t->is_fenced[resource][part])
            obey(t, resource, part, "two barriers at once");
        if (sync_reads_freely(state, uses, is_image(t, resource)))
            obey(t, resource, part, "a barrier that nothing needs");
        obey(t, resource, part, sync_apply_barrier(state, barrier));
        t->is_fenced[resource][part] = true;
        t->barriers++;
    }
}

static VKAPI_ATTR void VKAPI_CALL judge_barriers(VkCommandBuffer commands,
                                                 const VkDependencyInfo *info)
{
    trial *t = (trial *)commands;
    assert_int_equal(info->memoryBarrierCount, 0);
    for (uint32_t i = 0; i < info->bufferMemoryBarrierCount; i++) {
        const VkBufferMemoryBarrier2 *b = &info->pBufferMemoryBarriers[i];
        assert_true(b->offset == 0 && b->size == VK_WHOLE_SIZE);
        judge_barrier(t, b->buffer, (VkImageSubresourceRange){.levelCount = 1, .layerCount = 1},
                      (sync_barrier){b->srcStageMask, b->dstStageMask, b->srcAccessMask,
                                     .to_access = b->dstAccessMask});
    }
    for (uint32_t i = 0; i < info->imageMemoryBarrierCount; i++) {
        const VkImageMemoryBarrier2 *b = &info->pImageMemoryBarriers[i];
        judge_barrier(t, b->image, b->subresourceRange,
                      (sync_barrier){b->srcStageMask, b->dstStageMask, b->srcAccessMask,
                                     b->dstAccessMask, b->oldLayout, b->newLayout});
    }
}

static culet_result judge_pass(gpu_batch *batch, const void *index)
{
    trial *t = (trial *)batch->commands;
    assert_int_equal(*(const uint32_t *)index, t->next_pass);
    for (uint32_t resource = 0; resource < RESOURCES; resource++) {
        for (uint32_t part = 0; part < PARTS; part++) {
            sync_state *state = state_before_pass(t, resource, part);
            uint32_t uses = t->passes[t->next_pass].uses[resource][part];
            if (!uses)
                continue;
            obey(t, resource, part, sync_apply_uses(state, uses, is_image(t, resource)));
            t->free_reads += !t->is_fenced[resource][part];
        }
    }
    memset(t->is_fenced, 0, sizeof t->is_fenced);
    t->next_pass++;
    return CULET_OK;
}

static VKAPI_ATTR VkResult VKAPI_CALL reset_nothing(VkDevice device, VkDescriptorPool pool,
                                                    VkDescriptorPoolResetFlags flags)
{
    (void)device, (void)pool, (void)flags;
    return VK_SUCCESS;
}

static void record(trial *t)
{
    gpu_device gpu = {
        .ctx = &t->ctx,
        .vk = {.CmdPipelineBarrier2 = judge_barriers, .ResetDescriptorPool = reset_nothing},
    };
    gpu_batch batch = {
        .gpu = &gpu,
        .commands = (VkCommandBuffer)t,
        .descriptor_pool = (VkDescriptorPool)t,
        .descriptor_sets = MOST_PASSES,
    };
    t->next_pass = 0;
    assert_int_equal(graph_record(&t->graph, &batch, VK_NULL_HANDLE), CULET_OK);
    assert_int_equal(t->next_pass, t->graph.passes.count);
}

// ---- Random graphs ------------------------------------------------------------------------------

static gpu_resource *roll_resource(dice *d)
{
    gpu_resource *made = calloc(1, sizeof *made + PARTS * sizeof(gpu_state));
    assert_non_null(made);
    made->name = "a resource";
    made->mips = made->layers = 1;
    if (one_in(d, 2)) {
        made->buffer = (VkBuffer)made;
        made->states[0].has_contents = one_in(d, 4); // filled by the host
        return made;
    }
    made->image = (VkImage)made;
    made->aspect = one_in(d, 2) ? VK_IMAGE_ASPECT_COLOR_BIT : VK_IMAGE_ASPECT_DEPTH_BIT;
    made->mips += below(d, MOST_MIPS);
    made->layers += below(d, MOST_LAYERS);
    return made;
}

static use_kind roll_kind(dice *d, bool for_image)
{
    for (;;) {
        use_kind kind = (use_kind)below(d, USE_KIND_COUNT);
        const use_rule *rule = &use_rules[kind];
        if (for_image ? rule->layout != VK_IMAGE_LAYOUT_UNDEFINED : rule->is_for_buffers)
            return kind;
    }
}

static subresources roll_range(dice *d, const gpu_resource *resource)
{
    subresources range = {.mips = resource->mips, .layers = resource->layers};
    if (one_in(d, 2)) {
        range.first_mip = below(d, range.mips);
        range.mips = 1 + below(d, range.mips - range.first_mip);
        range.first_layer = below(d, range.layers);
        range.layers = 1 + below(d, range.layers - range.first_layer);
    }
    return range;
}

static uint32_t part_of(subresources range, uint32_t index)
{
    return (range.first_layer + index / range.mips) * MOST_MIPS + range.first_mip +
           index % range.mips;
}

// Whether a use reads what nothing has written, or wants another layout than the rest of its pass.
static bool is_impossible(const trial *t, const pass_plan *pass, uint32_t resource, use_kind kind,
                          subresources range)
{
    for (uint32_t i = 0; i < range.mips * range.layers; i++) {
        uint32_t part = part_of(range, i);
        if (use_rules[kind].needs_contents && !t->holds[resource][part])
            return true;
        for (use_kind other = 0; is_image(t, resource) && other < USE_KIND_COUNT; other++)
            if ((pass->uses[resource][part] >> other & 1) &&
                use_rules[other].layout != use_rules[kind].layout)
                return true;
    }
    return false;
}

// Returns whether the graph must refuse the use. Most such uses are left out, so that graphs last.
static bool declare_use(trial *t, pass_plan *pass)
{
    uint32_t resource = below(&t->dice, RESOURCES);
    use_kind kind = roll_kind(&t->dice, is_image(t, resource));
    subresources range = roll_range(&t->dice, t->resources[resource]);
    bool impossible = is_impossible(t, pass, resource, kind, range);
    if (impossible && !one_in(&t->dice, 40))
        return false;
    graph_use_range(&t->graph, t->resources[resource], kind, range);
    for (uint32_t i = 0; i < range.mips * range.layers; i++)
        pass->uses[resource][part_of(range, i)] |= 1U << kind;
    return impossible;
}

static bool declare_pass(trial *t, uint32_t index)
{
    pass_plan *pass = &t->passes[index];
    memset(pass, 0, sizeof *pass);
    if (one_in(&t->dice, 6)) {
        uint32_t resource = below(&t->dice, RESOURCES);
        graph_discard(&t->graph, t->resources[resource]);
        pass->discards[resource] = true;
        memset(t->holds[resource], 0, sizeof t->holds[resource]);
    }
    bool must_fail = false;
    for (uint32_t uses = below(&t->dice, MOST_USES + 1); uses > 0; uses--)
        must_fail |= declare_use(t, pass);
    graph_add_pass(&t->graph, "a pass", judge_pass, &index, sizeof index);
    for (uint32_t resource = 0; resource < RESOURCES; resource++)
        for (uint32_t part = 0; part < PARTS; part++)
            t->holds[resource][part] |= pass->uses[resource][part] != 0;
    return must_fail;
}

static void try_graph(trial *t)
{
    graph_reset(&t->graph, &t->ctx);
    for (uint32_t resource = 0; resource < RESOURCES; resource++)
        for (uint32_t part = 0; part < PARTS; part++)
            t->holds[resource][part] = t->states[resource][part].has_contents;
    bool must_fail = false;
    uint32_t passes = 1 + below(&t->dice, MOST_PASSES);
    for (uint32_t i = 0; i < passes; i++)
        must_fail |= declare_pass(t, i);

    if (graph_plan(&t->graph) != (must_fail ? CULET_ERROR_ARGUMENT : CULET_OK))
        fail_msg("seed %u: %s", t->seed,
                 must_fail ? "an impossible graph is accepted" : t->ctx.error.message);
    t->refusals += must_fail;
    // A graph that is never submitted must leave no trace.
    if (must_fail || one_in(&t->dice, 8))
        return;
    record(t);
    graph_commit(&t->graph);
}

static void every_hazard_has_a_barrier_and_nothing_else_has(void **state)
{
    (void)state;
    static trial t;
    t.ctx = context_make((culet_allocator){0}, (culet_logger){0});
    for (t.seed = 0; t.seed < SEEDS; t.seed++) {
        t.dice = (dice){t.seed};
        memset(t.states, 0, sizeof t.states);
        for (uint32_t i = 0; i < RESOURCES; i++) {
            t.resources[i] = roll_resource(&t.dice);
            t.states[i][0].has_contents = t.resources[i]->states[0].has_contents;
        }
        for (uint32_t i = 0; i < GRAPHS; i++)
            try_graph(&t);
        for (uint32_t i = 0; i < RESOURCES; i++)
            free(t.resources[i]);
    }
    graph_free(&t.graph);
    print_message("%u barriers, %u uses without one, %u graphs refused\n", t.barriers, t.free_reads,
                  t.refusals);
    assert_true(t.barriers > 10 * SEEDS && t.free_reads > SEEDS && t.refusals > SEEDS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_hazard_has_a_barrier_and_nothing_else_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
