// One instance's fate, from what a frame has brought back.
#include "renderer/renderer.h"

#include "base/sort.h"

#include "shared/diagnostics.h"

const char *culet_fate_name(culet_fate fate)
{
    static const char *const names[] = {
        [CULET_FATE_OUTSIDE_FRUSTUM] = "outside-frustum",
        [CULET_FATE_SUB_PIXEL] = "sub-pixel",
        [CULET_FATE_HISTORY_INVALID] = "history-invalid",
        [CULET_FATE_MAIN_VISIBLE] = "main-visible",
        [CULET_FATE_POST_VISIBLE] = "post-visible",
        [CULET_FATE_OCCLUDED] = "occluded",
        [CULET_FATE_HIDDEN] = "hidden",
        [CULET_FATE_CLIPPED] = "clipped",
    };
    return (unsigned)fate < COUNT_OF(names) ? names[fate] : "unknown";
}

static const culet_fate public_fates[FATE_COUNT] = {
    [FATE_SUB_PIXEL] = CULET_FATE_SUB_PIXEL,
    [FATE_HISTORY_INVALID] = CULET_FATE_HISTORY_INVALID,
    [FATE_MAIN_VISIBLE] = CULET_FATE_MAIN_VISIBLE,
    [FATE_POST_VISIBLE] = CULET_FATE_POST_VISIBLE,
    [FATE_POST_OCCLUDED] = CULET_FATE_OCCLUDED,
};

static culet_depth_test describe_test(const depth_test *test, const camera_record *projection)
{
    if (!test->made)
        return (culet_depth_test){.hidden = test->hidden};
    return (culet_depth_test){
        .made = true,
        .hidden = test->hidden,
        .mip = test->mip,
        .nearest = distance_of_depth(projection->depth, test->nearest),
        .furthest = distance_of_depth(projection->depth, test->furthest),
    };
}

static void rank_hider(culet_explanation *out, culet_hider hider)
{
    uint32_t at = out->hider_count;
    if (at < CULET_MAX_HIDERS)
        out->hider_count++;
    for (; at > 0 && out->hiders[at - 1].pixels < hider.pixels; at--)
        if (at < CULET_MAX_HIDERS)
            out->hiders[at] = out->hiders[at - 1];
    if (at < CULET_MAX_HIDERS)
        out->hiders[at] = hider;
}

static culet_result survey_rectangle(context *ctx, const frame_report *report,
                                     const explanation *record, key_array *in_front,
                                     culet_explanation *out)
{
    const uint32_t *ids = (const uint32_t *)report->parts[PART_IDS]->mapped;
    const float *depths = (const float *)report->parts[PART_DEPTH]->mapped;
    TRY(ARRAY_RESERVE(ctx, in_front, (size_t)record->size.x * record->size.y));
    for (size_t y = record->first.y; y < record->first.y + record->size.y; y++) {
        for (size_t x = record->first.x; x < record->first.x + record->size.x; x++) {
            size_t at = y * report->drawn.settings.viewport.width + x;
            if (ids[at] == record->id)
                out->pixels++;
            else if (ids[at] != 0 && depths[at] > record->nearest)
                ARRAY_NEXT(in_front) = ids[at];
        }
    }
    TRY(sort_keys(ctx, in_front, 0));
    for (size_t first = 0, end = 0; first < in_front->count; first = end) {
        while (end < in_front->count && in_front->items[end] == in_front->items[first])
            end++;
        rank_hider(out, (culet_hider){(uint32_t)in_front->items[first], (uint32_t)(end - first)});
    }
    return CULET_OK;
}

static const explanation *find_explanation(const frame_report *report, culet_instance instance)
{
    const gpu_resource *part = report ? report->parts[PART_EXPLANATIONS] : NULL;
    for (size_t i = 0; part && i < part->bytes / sizeof(explanation); i++) {
        const explanation *record = (const explanation *)part->mapped + i;
        if (record->slot == instance.slot && record->generation == instance.generation)
            return record;
    }
    return NULL;
}

static culet_result explain(culet_renderer *r, const frame_report *report, culet_instance instance,
                            culet_explanation *out)
{
    const explanation *record = find_explanation(report, instance);
    if (!record)
        return FAIL(&r->ctx, CULET_ERROR_ARGUMENT,
                    "that frame is not among the view's last %d, had no pixels, or did not watch "
                    "the instance in slot %u",
                    CULET_STATS_KEPT, instance.slot);

    const culet_rect *viewport = &report->drawn.settings.viewport;
    culet_explanation made = {
        .frame = report->frame,
        .id = record->id,
        .fate = record->fate == FATE_OUTSIDE_FRUSTUM ? (culet_fate)record->fate_if_outside
                                                     : public_fates[record->fate],
        .is_blended = record->is_blended,
        .clusters = record->clusters,
        .clusters_drawn = record->clusters_drawn,
        .previous = describe_test(&record->previous, &report->before.projection),
        .current = describe_test(&record->current, &report->drawn.projection),
    };
    if (record->size.x > 0)
        made.rectangle = (culet_rect){viewport->x + record->first.x, viewport->y + record->first.y,
                                      record->size.x, record->size.y};
    key_array in_front = {0};
    culet_result result = survey_rectangle(&r->ctx, report, record, &in_front, &made);
    ARRAY_FREE(&r->ctx, &in_front);
    if (result == CULET_OK)
        *out = made;
    return result;
}

// What a face says counts for more the more it shows of the instance, and the further that got.
static uint64_t weight_of(const culet_explanation *face)
{
    bool is_outside = face->fate == CULET_FATE_OUTSIDE_FRUSTUM;
    bool is_drawn =
        face->fate >= CULET_FATE_HISTORY_INVALID && face->fate <= CULET_FATE_POST_VISIBLE;
    return 4 * (uint64_t)face->pixels + (is_drawn                            ? 3
                                         : face->fate == CULET_FATE_OCCLUDED ? 2
                                                                             : !is_outside);
}

static culet_result explain_panorama(culet_renderer *r, view_reports *faces,
                                     const frame_report *report, culet_instance instance,
                                     culet_explanation *out)
{
    culet_explanation best = {0};
    for (size_t i = 0; i < PANORAMA_FACES; i++) {
        culet_explanation face;
        TRY(explain(r, reports_of_frame(&faces[i], report->frame), instance, &face));
        best = i == 0 || weight_of(&face) > weight_of(&best) ? face : best;
    }
    const culet_rect *viewport = &report->drawn.settings.viewport;
    const uint32_t *ids = (const uint32_t *)report->parts[PART_IDS]->mapped;
    best.rectangle = best.rectangle.width > 0 ? *viewport : (culet_rect){0};
    best.pixels = 0;
    for (size_t i = 0; i < (size_t)best.rectangle.width * best.rectangle.height; i++)
        best.pixels += ids[i] == best.id;
    *out = best;
    return CULET_OK;
}

culet_result culet_view_explain(culet_renderer *r, culet_view handle, uint64_t frame_id,
                                culet_instance instance, culet_wait wait, culet_explanation *out)
{
    REQUIRE(r, "explanation", out);
    frame_report *report;
    TRY(reports_find(r, handle, frame_id, wait, &report));
    if (report && report->drawn.settings.camera.is_panorama && report->parts[PART_IDS])
        return explain_panorama(r, r->reports.items[handle.slot].faces, report, instance, out);
    return explain(r, report, instance, out);
}
