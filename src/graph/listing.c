// A planned graph's transitions as text.
#include "graph/graph.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_PIECE = 128 };

typedef struct writer {
    context *ctx;
    byte_array *text;
    culet_result failure;
} writer;

PRINTF_LIKE(2) static void append(writer *out, const char *format, ...)
{
    if (out->failure == CULET_OK)
        out->failure = ARRAY_RESERVE_MORE(out->ctx, out->text, MAX_PIECE);
    if (out->failure != CULET_OK)
        return;
    va_list arguments;
    va_start(arguments, format);
    int length =
        vsnprintf((char *)out->text->items + out->text->count, MAX_PIECE, format, arguments);
    va_end(arguments);
    out->text->count += length < MAX_PIECE ? (size_t)length : MAX_PIECE - 1;
}

static void append_stages(writer *out, VkPipelineStageFlags2 stages)
{
    static const struct {
        VkPipelineStageFlags2 stage;
        const char *name;
    } names[] = {
        {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, "transfer"},
        {VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT, "compute"},
        {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, "draw-indirect"},
        {VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT, "index-input"},
        {VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT, "vertex-input"},
        {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT, "vertex-shader"},
        {VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT, "fragment-tests"},
        {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, "fragment-shader"},
        {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT, "colour-output"},
        {VK_PIPELINE_STAGE_2_HOST_BIT, "host"},
    };
    if (!stages)
        append(out, " nothing");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (stages & names[i].stage)
            append(out, " %s", names[i].name);
}

static const char *layout_name(VkImageLayout layout)
{
    switch (layout) {
    case VK_IMAGE_LAYOUT_UNDEFINED:
        return "undefined";
    case VK_IMAGE_LAYOUT_GENERAL:
        return "general";
    case VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL:
        return "attachment";
    case VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL:
        return "read-only";
    case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
        return "copy-source";
    case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL:
        return "copy-target";
    default:
        return "other";
    }
}

static void append_transition(writer *out, const graph_pass *pass, const graph_transition *t)
{
    append(out, "%s: %s", pass->name, t->resource->name);
    if (t->resource->mips > 1)
        append(out, " mips %u-%u", t->range.first_mip, t->range.first_mip + t->range.mips - 1);
    if (t->resource->layers > 1)
        append(out, " layer %u", t->range.first_layer);
    const char *separator = ": ";
    for (use_kind kind = 0; kind < USE_KIND_COUNT; kind++) {
        if (t->uses >> kind & 1) {
            append(out, "%s%s", separator, use_traits_of(kind)->name);
            separator = ", ";
        }
    }
    append(out, " after");
    append_stages(out, t->from_stages);
    if (t->from_layout != t->to_layout)
        append(out, "; %s -> %s", layout_name(t->from_layout), layout_name(t->to_layout));
    append(out, "\n");
}

culet_result graph_list_transitions(const graph *g, byte_array *text)
{
    writer out = {g->ctx, text, CULET_OK};
    append(&out, "%s", "");
    for (size_t i = 0; i < g->passes.count; i++) {
        const graph_pass *pass = &g->passes.items[i];
        for (size_t k = 0; k < pass->transition_count; k++)
            append_transition(&out, pass, &g->transitions.items[pass->first_transition + k]);
    }
    return out.failure;
}
