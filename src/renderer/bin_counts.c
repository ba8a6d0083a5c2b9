// Counts by bin, from the draw commands that a frame has brought back.
#include "renderer/renderer.h"

#include <stdlib.h>

typedef struct counted_draw {
    uint32_t key;
    uint32_t instances[PHASE_COUNT];
    uint64_t triangles;
} counted_draw;

typedef ARRAY(counted_draw) counted_draws;

static culet_result count_draw(context *ctx, counted_draws *draws, const draw_command *command,
                               uint32_t phase)
{
    TRY(ARRAY_RESERVE_MORE(ctx, draws, 1));
    uint32_t pipeline = pipeline_of(bin_of_draw(command->key));
    bool has_no_count = is_lines_or_points(pipeline) || is_paged_list(list_of_draw(command->key));
    uint64_t triangles = has_no_count ? 0 : command->index_count / 3;
    counted_draw draw = {.key = command->key, .triangles = triangles * command->instance_count};
    // A blended draw is of one instance, whose two sides may be drawn apart.
    draw.instances[phase] = pipeline >= BIN_PIPELINES ? 1 : command->instance_count;
    ARRAY_NEXT(draws) = draw;
    return CULET_OK;
}

static culet_result count_commands(context *ctx, counted_draws *draws, const gpu_resource *commands,
                                   size_t first, uint32_t count, uint32_t phase)
{
    for (size_t i = first; i < first + count; i++)
        TRY(count_draw(ctx, draws, (const draw_command *)commands->mapped + i, phase));
    return CULET_OK;
}

static culet_result list_draws(context *ctx, const frame_report *report, counted_draws *draws)
{
    if (!report->parts[PART_COUNTERS]) // the view had no pixels
        return CULET_OK;
    const cull_counters *counters = (const cull_counters *)report->parts[PART_COUNTERS]->mapped;
    for (size_t i = 0; i < report->direct_draws.count; i++)
        TRY(count_draw(ctx, draws, &report->direct_draws.items[i], PHASE_MAIN));
    for (uint32_t phase = 0; phase < PHASE_COUNT; phase++)
        for (uint32_t list = 0; list < LIST_COUNT; list++)
            TRY(count_commands(ctx, draws, report->parts[PART_COMMANDS],
                               phase * report->bins.command_count +
                                   report->bins.first_command[list],
                               counters->draws[phase * LIST_COUNT + list], phase));
    return count_commands(ctx, draws, report->parts[PART_BLEND_COMMANDS], 0, counters->blended,
                          PHASE_MAIN);
}

static uint64_t order_of(const counted_draw *draw)
{
    return (uint64_t)mesh_of(draw->key) << 32 | draw->key;
}

static int compare_draws(const void *a, const void *b)
{
    return (order_of(a) > order_of(b)) - (order_of(a) < order_of(b));
}

static culet_bin_counts describe_bin(const scene *s, uint64_t frame_id, uint32_t key)
{
    uint32_t mesh = mesh_of(key);
    uint32_t pipeline = pipeline_of(bin_of_draw(key));
    culet_bin_counts bin = {
        .level = level_of_draw(key),
        .blended = pipeline >= BIN_PIPELINES,
        .masked = is_masked(pipeline),
        .double_sided = pipeline % SIDES_COUNT == SIDES_BOTH && !is_lines_or_points(pipeline),
        .mirrored = pipeline % SIDES_COUNT == SIDES_MIRRORED && !is_lines_or_points(pipeline),
    };
    const mesh_state *state = &s->meshes.states.items[mesh];
    if (state->created <= frame_id) { // else the slot has a new occupant
        memcpy(bin.label, state->label, sizeof bin.label);
        if (slots_live(&s->meshes.slots, mesh))
            bin.mesh = SLOTS_HANDLE(culet_mesh, &s->meshes.slots, mesh);
    }
    return bin;
}

static uint32_t merge_draws(const scene *s, uint64_t frame_id, counted_draws *draws,
                            culet_bin_counts *bins, uint32_t capacity)
{
    uint32_t count = 0;
    if (draws->count > 0)
        qsort(draws->items, draws->count, sizeof *draws->items, compare_draws);
    for (size_t i = 0; i < draws->count; i++) {
        const counted_draw *draw = &draws->items[i];
        bool starts_bin = i == 0 || draw->key != draw[-1].key;
        count += starts_bin;
        if (count > capacity)
            continue;
        culet_bin_counts *bin = &bins[count - 1];
        if (starts_bin)
            *bin = describe_bin(s, frame_id, draw->key);
        bin->main += draw->instances[PHASE_MAIN];
        bin->post += draw->instances[PHASE_POST];
        bin->triangles += draw->triangles;
    }
    return count;
}

culet_result culet_view_bins(culet_renderer *r, culet_view handle, uint64_t frame_id,
                             culet_wait wait, culet_bin_counts *bins, uint32_t capacity,
                             uint32_t *count)
{
    REQUIRE(r, "bins or count", count && (bins || !capacity));
    frame_report *report;
    TRY(reports_find(r, handle, frame_id, wait, &report));
    if (!report || !report->counts_bins)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                    "that frame is not among the view's last %d, or did not count bins",
                    CULET_STATS_KEPT);
    counted_draws draws = {0};
    culet_result result = list_draws(&r->ctx, report, &draws);
    if (result == CULET_OK)
        *count = merge_draws(&r->scene, report->frame, &draws, bins, capacity);
    ARRAY_FREE(&r->ctx, &draws);
    return result;
}
