#include "claims.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct reading {
    const char *name;
    uint64_t value;
} reading;

static uint32_t brightness(const claim_evidence *evidence, uint32_t x, uint32_t y)
{
    const uint8_t *rgba = (const uint8_t *)&evidence->colors[(size_t)y * evidence->width + x];
    return (uint32_t)rgba[0] + rgba[1] + rgba[2];
}

static bool pixel_counts(const scene_claim *claim, const claim_evidence *evidence, uint32_t x,
                         uint32_t y)
{
    if (evidence->ids[(size_t)y * evidence->width + x] != claim->id)
        return false;
    return claim->measure == CLAIM_PIXELS ||
           5 * brightness(evidence, x, y) <
               4 * brightness(evidence, claim->sunlit[0], claim->sunlit[1]);
}

static uint64_t count_pixels(const scene_claim *claim, const claim_evidence *evidence)
{
    culet_rect region = claim->region;
    if (region.width == 0)
        region = (culet_rect){0, 0, evidence->width, evidence->height};
    uint64_t count = 0;
    for (uint32_t y = region.y; y < region.y + region.height && y < evidence->height; y++)
        for (uint32_t x = region.x; x < region.x + region.width && x < evidence->width; x++)
            count += pixel_counts(claim, evidence, x, y);
    return count;
}

static reading measure(const scene_claim *claim, const claim_evidence *evidence)
{
    if (claim->measure == CLAIM_PIXELS)
        return (reading){"the pixel count", count_pixels(claim, evidence)};
    if (claim->measure == CLAIM_SHADED)
        return (reading){"the count of shaded pixels", count_pixels(claim, evidence)};
    const culet_stats *stats = evidence->stats;
    const culet_counts *counts = &stats->counts;
    const reading readings[] = {
        [CLAIM_CANDIDATES] = {"candidates", counts->candidates},
        [CLAIM_OUTSIDE_FRUSTUM] = {"outside_frustum", counts->outside_frustum},
        [CLAIM_SUB_PIXEL] = {"sub_pixel", counts->sub_pixel},
        [CLAIM_MAIN] = {"main", counts->main},
        [CLAIM_DEFERRED] = {"deferred", counts->deferred},
        [CLAIM_POST_VISIBLE] = {"post_visible", counts->post_visible},
        [CLAIM_POST_OCCLUDED] = {"post_occluded", counts->post_occluded},
        [CLAIM_HISTORY_INVALID] = {"history_invalid", counts->history_invalid},
        [CLAIM_DRAWN] = {"main + post_visible", counts->main + counts->post_visible},
        [CLAIM_TRIANGLES] = {"triangles", stats->triangles},
        [CLAIM_HISTORY_RESET] = {"the number of history resets", stats->history_reset != NULL},
    };
    return readings[claim->measure];
}

static void word_failure(const scene_claim *claim, reading found, claim_verdict *verdict)
{
    char object[24] = "", place[56] = "";
    const culet_rect *region = &claim->region;
    if (claim->measure <= CLAIM_SHADED)
        snprintf(object, sizeof object, " of id %u", claim->id);
    if (region->width > 0)
        snprintf(place, sizeof place, " in %ux%u at %u,%u", region->width, region->height,
                 region->x, region->y);
    bool too_few = found.value < claim->least;
    const char *bound = too_few ? "at least " : "at most ";
    snprintf(verdict->text, sizeof verdict->text, "%s%s%s is %" PRIu64 ", but must be %s%" PRIu64,
             found.name, object, place, found.value, claim->least == claim->most ? "" : bound,
             too_few ? claim->least : claim->most);
}

bool claims_hold(const scene_claims *claims, const claim_evidence *evidence, claim_verdict *verdict)
{
    for (uint32_t i = 0; i < claims->count; i++) {
        const scene_claim *claim = &claims->list[i];
        if (claim->measure > CLAIM_CANDIDATES && !evidence->culled)
            continue;
        reading found = measure(claim, evidence);
        if (found.value < claim->least || found.value > claim->most) {
            word_failure(claim, found, verdict);
            return false;
        }
    }
    return true;
}
