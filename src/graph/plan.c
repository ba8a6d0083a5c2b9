// From declared uses to barriers.
#include "graph/graph.h"

// All that one pass does to one subresource.
typedef struct demand {
    uint32_t uses; // a bit for each use_kind
    VkPipelineStageFlags2 stages;
    VkAccessFlags2 reads, writes;
    VkImageLayout layout;
    bool needs_contents, discards, layouts_clash;
} demand;

static bool covers(const subresources *range, uint32_t mip, uint32_t layer)
{
    return mip - range->first_mip < range->mips && layer - range->first_layer < range->layers;
}

static demand gather_demand(const graph *g, const graph_pass *pass, uint32_t import, uint32_t mip,
                            uint32_t layer)
{
    bool is_image = g->imports.items[import].resource->aspect != 0;
    demand sum = {0};
    for (size_t i = 0; i < pass->use_count; i++) {
        const graph_use *use = &g->uses.items[pass->first_use + i];
        if (use->import != import || !covers(&use->range, mip, layer))
            continue;
        if (use->discards) {
            sum.discards = true;
            continue;
        }
        if (use->hands_over_in)
            return (demand){.uses = 1U << USE_KIND_COUNT,
                            .stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                            .reads = VK_ACCESS_2_MEMORY_READ_BIT,
                            .writes = VK_ACCESS_2_MEMORY_WRITE_BIT,
                            .layout = use->hands_over_in};
        const use_traits *traits = use_traits_of(use->kind);
        if (is_image) {
            sum.layouts_clash |= sum.uses && sum.layout != traits->layout;
            sum.layout = traits->layout;
        }
        sum.uses |= 1U << use->kind;
        sum.stages |= traits->stages;
        sum.reads |= traits->reads;
        sum.writes |= traits->writes;
        sum.needs_contents |= traits->needs_contents;
    }
    return sum;
}

// Moves a state past a demand. Returns whether that takes a barrier, which it then describes.
static bool advance(gpu_state *state, const demand *need, graph_transition *barrier)
{
    *barrier = (graph_transition){
        .uses = need->uses,
        .from_stages = state->write_stages,
        .from_access = state->write_access,
        .to_stages = need->stages,
        .to_access = need->reads | need->writes,
        .from_layout = state->has_contents ? state->layout : VK_IMAGE_LAYOUT_UNDEFINED,
        .to_layout = need->layout,
    };
    bool changes_layout = barrier->from_layout != need->layout;
    if (!need->writes && !changes_layout) {
        bool must_wait = state->write_stages && (need->uses & ~state->visible_to);
        state->read_stages |= need->stages;
        state->visible_to |= need->uses;
        return must_wait;
    }

    // A change of layout is a write, which later uses wait for by way of this pass's stages.
    barrier->from_stages |= state->read_stages;
    // Vulkan asks for no more, but NVIDIA's driver lets a copy overtake reads that are not named.
    if (barrier->from_stages && need->writes & VK_ACCESS_2_TRANSFER_WRITE_BIT)
        barrier->from_access |= VK_ACCESS_2_MEMORY_READ_BIT;
    *state = (gpu_state){
        .write_stages = need->stages,
        .write_access = need->writes,
        .visible_to = need->writes ? 0 : need->uses,
        .layout = need->layout,
        .has_contents = true,
    };
    return changes_layout || barrier->from_stages;
}

static bool continues(const graph_transition *last, const graph_transition *next)
{
    return last->resource == next->resource && last->uses == next->uses &&
           last->range.first_layer == next->range.first_layer &&
           last->range.first_mip + last->range.mips == next->range.first_mip &&
           last->from_stages == next->from_stages && last->from_access == next->from_access &&
           last->from_layout == next->from_layout;
}

static culet_result add_transition(graph *g, graph_pass *pass, const graph_transition *barrier)
{
    if (pass->transition_count > 0) {
        graph_transition *last = &g->transitions.items[g->transitions.count - 1];
        if (continues(last, barrier)) {
            last->range.mips++;
            return CULET_OK;
        }
    }
    TRY(ARRAY_RESERVE_MORE(g->ctx, &g->transitions, 1));
    ARRAY_NEXT(&g->transitions) = *barrier;
    pass->transition_count++;
    return CULET_OK;
}

static culet_result plan_subresource(graph *g, graph_pass *pass, uint32_t import, uint32_t mip,
                                     uint32_t layer)
{
    const graph_import *entry = &g->imports.items[import];
    const gpu_resource *resource = entry->resource;
    gpu_state *state = &g->states.items[entry->first_state + (size_t)layer * resource->mips + mip];
    demand need = gather_demand(g, pass, import, mip, layer);
    if (need.discards)
        state->has_contents = false;
    if (!need.uses)
        return CULET_OK;
    if (need.needs_contents && !state->has_contents)
        return FAIL(g->ctx, CULET_ERROR_ARGUMENT,
                    "pass %s reads %s (mip %u, layer %u) before anything has written it",
                    pass->name, resource->name, mip, layer);
    if (need.layouts_clash)
        return FAIL(g->ctx, CULET_ERROR_ARGUMENT,
                    "pass %s needs %s (mip %u, layer %u) in two layouts at once", pass->name,
                    resource->name, mip, layer);

    graph_transition barrier;
    if (!advance(state, &need, &barrier))
        return CULET_OK;
    barrier.resource = resource;
    barrier.range = (subresources){mip, 1, layer, 1};
    return add_transition(g, pass, &barrier);
}

static bool is_first_mention(const graph_use *uses, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (uses[i].import == uses[index].import)
            return false;
    return true;
}

static culet_result plan_pass(graph *g, graph_pass *pass)
{
    pass->first_transition = g->transitions.count;
    for (size_t i = 0; i < pass->use_count; i++) {
        const graph_use *uses = g->uses.items + pass->first_use;
        if (!is_first_mention(uses, i))
            continue;
        const gpu_resource *resource = g->imports.items[uses[i].import].resource;
        for (uint32_t layer = 0; layer < resource->layers; layer++)
            for (uint32_t mip = 0; mip < resource->mips; mip++)
                TRY(plan_subresource(g, pass, uses[i].import, mip, layer));
    }
    return CULET_OK;
}

culet_result graph_plan(graph *g)
{
    TRY(g->failure);
    for (size_t i = 0; i < g->passes.count; i++)
        TRY(plan_pass(g, &g->passes.items[i]));
    return CULET_OK;
}
