#include "cook/coverage.h"

#include "cook/connectivity.h"
#include "cook/sort.h"

#include <meshoptimizer.h>
#include <string.h>

enum { FEWEST_LEAVES = 8, MOST_LEAF_TRIANGLES = 64, GROWTH_STEPS = 3 };

#define LEAST_LOSS 0.02F  // of the leaves or their area, that is worth a remedy
#define MOST_GROWTH 0.25F // of the group's size

// A thin part may lose area once that makes it narrower by an eighth of a pixel, or once it takes
// sixteen of its triangles to fill one.
#define NEGLIGIBLE_WIDTH 0.125F
#define NEGLIGIBLE_AREA 0.0625F

typedef struct cook_part {
    cook_box box;
    cook_point facing; // the sum of its triangles' area vectors
    float area, area_left;
    uint32_t triangles;
    float steepest; // of its vertices' gradients
    bool is_locked;
} part;

float cook_area(const culet_level_desc *level, const cook_point *points)
{
    float sum = 0;
    for (uint32_t i = 0; i < level->index_count; i += 3)
        sum += length_of(area_vector(points, level->indices + i));
    return sum;
}

static part *part_of(const cook_coverage *c, uint32_t vertex)
{
    return &c->parts[c->numbers[vertex]];
}

static bool is_leaf(const part *p)
{
    return !p->is_locked && p->triangles > 0 && p->triangles <= MOST_LEAF_TRIANGLES;
}

bool cook_coverage_init(cook_coverage *c, const cook_simplifier *simplifier, const uint8_t *locks,
                        import_arena *memory)
{
    const culet_level_desc *full = &simplifier->full;
    uint32_t count = simplifier->mesh->vertex_count;
    *c = (cook_coverage){.simplifier = simplifier};
    c->roots = cook_find_parts(full->indices, full->index_count, simplifier->welded, count, memory);
    c->numbers = import_arena_alloc(memory, count, sizeof *c->numbers);
    if (!c->roots || !c->numbers)
        return false;
    for (uint32_t i = 0; i < count; i++)
        c->numbers[i] = c->roots[i] == i ? c->part_count++ : c->numbers[c->roots[i]];
    c->parts = import_arena_alloc(memory, c->part_count, sizeof *c->parts);
    if (!c->parts)
        return false;

    for (uint32_t i = 0; i < count; i++) {
        part *p = part_of(c, i);
        cook_point point = simplifier->points[i];
        p->box = c->roots[i] == i ? (cook_box){point, point} : widen(p->box, point);
        p->is_locked |= locks[i] & meshopt_SimplifyVertex_Lock;
    }
    for (const uint32_t *v = full->indices; v < full->indices + full->index_count; v += 3) {
        part *p = part_of(c, v[0]);
        cook_point vector = area_vector(simplifier->points, v);
        p->facing = plus(p->facing, vector);
        p->area += length_of(vector);
        p->triangles++;
    }
    float lead = 0; // of the leaves' area over the rest
    for (const part *p = c->parts; p < c->parts + c->part_count; p++) {
        c->leaf_count += is_leaf(p);
        c->area += p->area;
        lead += is_leaf(p) ? p->area : -p->area;
    }
    c->leaf_count = c->leaf_count >= FEWEST_LEAVES ? c->leaf_count : 0;
    c->is_foliage = c->leaf_count > 0 && lead > 0;
    return true;
}

static void find_areas_left(const cook_coverage *c, const culet_level_desc *level)
{
    for (uint32_t i = 0; i < c->part_count; i++)
        c->parts[i].area_left = c->parts[i].steepest = 0;
    for (const uint32_t *v = level->indices; v < level->indices + level->index_count; v += 3)
        part_of(c, v[0])->area_left += length_of(area_vector(c->simplifier->points, v));
}

// ---- Leaves are thinned -------------------------------------------------------------------------

// Of each few neighbours, the largest stays.
static void choose_leaves(const cook_coverage *c, cook_item *leaves, uint32_t kept, bool *stays)
{
    cook_sort_in_shares(leaves, c->leaf_count, kept, 1);
    for (uint32_t share = 0, i = 0; share < kept; share++) {
        uint32_t largest = leaves[i].number;
        for (; i < cook_share_start(c->leaf_count, kept, share + 1); i++)
            if (c->parts[leaves[i].number].area > c->parts[largest].area)
                largest = leaves[i].number;
        stays[largest] = true;
    }
}

bool cook_thin_leaves(const cook_coverage *c, const culet_level_desc *level,
                      culet_level_desc *thinned, import_arena *memory)
{
    *thinned = (culet_level_desc){0};
    if (c->leaf_count == 0)
        return true;
    const culet_level_desc *full = &c->simplifier->full;
    cook_item *leaves = import_arena_alloc(memory, c->leaf_count, sizeof *leaves);
    bool *stays = import_arena_alloc(memory, c->part_count, sizeof *stays);
    uint32_t *indices = import_arena_alloc(memory, full->index_count, sizeof *indices);
    if (!leaves || !stays || !indices)
        return false;
    find_areas_left(c, level);
    uint32_t kept = 0;
    for (uint32_t i = 0, leaf = 0; i < c->part_count; i++) {
        const part *p = &c->parts[i];
        stays[i] = !is_leaf(p);
        kept += is_leaf(p) && p->area_left > 0;
        if (is_leaf(p))
            leaves[leaf++] = (cook_item){between(p->box.min, p->box.max, 0.5F), i};
    }
    if (kept == 0 || (float)kept > (1 - LEAST_LOSS) * (float)c->leaf_count)
        return true;
    choose_leaves(c, leaves, kept, stays);
    thinned->indices = indices;
    for (uint32_t i = 0; i < full->index_count; i++)
        if (stays[c->numbers[full->indices[i]]])
            indices[thinned->index_count++] = full->indices[i];
    return true;
}

// ---- Leaves grow --------------------------------------------------------------------------------

// Sets for each place of a leaf the way in which it adds area fastest, and returns the leaves'
// area. That is outwards, and for a blade or a twig mostly sideways.
static float find_gradients(const cook_coverage *c, const culet_level_desc *level,
                            const cook_point *points, cook_point *gradients)
{
    float sum = 0;
    memset(gradients, 0, c->simplifier->mesh->vertex_count * sizeof *gradients);
    for (const uint32_t *v = level->indices; v < level->indices + level->index_count; v += 3) {
        cook_point vector = area_vector(points, v);
        float area = length_of(vector);
        if (!is_leaf(part_of(c, v[0])) || area == 0)
            continue;
        sum += area;
        for (int k = 0; k < 3; k++) {
            cook_point *gradient = &gradients[c->simplifier->welded[v[k]]];
            cook_point edge = minus(points[v[(k + 2) % 3]], points[v[(k + 1) % 3]]);
            *gradient = plus(*gradient, cross(times(vector, 0.5F / area), edge));
        }
    }
    return sum;
}

// All leaves grow by the same distance, so that large ones among small ones move no further. It is
// found by Newton's method.
static void grow_leaves(const cook_coverage *c, const culet_level_desc *level, float wanted,
                        cook_point *points, cook_point *ways, cook_point *gradients)
{
    const cook_simplifier *s = c->simplifier;
    uint32_t count = s->mesh->vertex_count;
    find_gradients(c, level, points, ways);
    for (uint32_t i = 0; i < count; i++)
        part_of(c, i)->steepest = greater(part_of(c, i)->steepest, length_of(ways[i]));
    for (uint32_t i = 0; i < count; i++)
        ways[i] = times(ways[i], 1 / greater(part_of(c, i)->steepest, FLT_MIN));

    float distance = 0;
    for (int step = 0; step < GROWTH_STEPS; step++) {
        float area = find_gradients(c, level, points, gradients), slope = FLT_MIN;
        for (uint32_t i = 0; i < count; i++)
            slope += dot(gradients[i], ways[i]);
        distance = lesser(greater(distance + (wanted - area) / slope, 0), MOST_GROWTH);
        for (uint32_t i = 0; i < count; i++)
            points[i] = plus(s->points[i], times(ways[s->welded[i]], distance));
    }
}

// ---- Other thin parts are charged ---------------------------------------------------------------

static float charge_for(const part *p)
{
    // A piece of a sheet faces one way, and covers as much when it is smooth.
    float lost = p->area * (1 - COOK_SMOOTHING) - p->area_left;
    if (lost <= 0 || 2 * length_of(p->facing) > p->area)
        return 0;
    lost /= 4; // the share of a surface that shows, on average
    float width = lost / length_of(minus(p->box.max, p->box.min));
    return lesser(width / NEGLIGIBLE_WIDTH, sqrtf(lost / (float)p->triangles / NEGLIGIBLE_AREA));
}

const cook_point *cook_keep_coverage(const cook_coverage *c, culet_level_desc *level,
                                     import_arena *memory)
{
    const cook_simplifier *s = c->simplifier;
    find_areas_left(c, level);
    float wanted = 0, left = 0;
    for (const part *p = c->parts; p < c->parts + c->part_count; p++) {
        if (c->leaf_count > 0 && is_leaf(p)) {
            wanted += p->area;
            left += p->area_left;
        } else {
            level->error = greater(level->error, charge_for(p));
        }
    }
    if (left == 0 || left >= wanted * (1 - LEAST_LOSS))
        return s->points;

    size_t count = s->mesh->vertex_count;
    cook_point *points = import_arena_alloc(memory, 3 * count, sizeof *points);
    if (!points)
        return NULL;
    memcpy(points, s->points, count * sizeof *points);
    grow_leaves(c, level, wanted, points, points + count, points + 2 * count);
    return points;
}
