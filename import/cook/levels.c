// meshoptimizer makes each level, and distance.c measures it. docs/lod.md has the reasons.
#include "cook/levels.h"

#include "cook/connectivity.h"
#include "cook/distance.h"
#include "cook/simplifier.h"

#include <float.h>
#include <math.h>
#include <meshoptimizer.h>

// A ceiling on each step's error keeps the simplifier from ruining a level to reach its count.
#define FIRST_CEILING 0.01F
#define CEILING_STEP 3.0F

// Errors are in units of the mesh's extent until all levels are made.
typedef struct builder {
    cook_simplifier simplifier;
    import_arena *scratch;
    cook_bvh surface;

    const uint8_t *seams; // NULL once they may be crossed
    unsigned options;
    bool locks_part_borders, may_have_thin_parts;
    float least_error;
    float ceiling; // of the next level's estimated error

    culet_level_desc levels[CULET_MAX_LEVELS]; // the full mesh first
    uint32_t count;
} builder;

static bool build_full_bvh(builder *b)
{
    const cook_simplifier *s = &b->simplifier;
    return cook_bvh_build(&b->surface, s->points, s->full.indices, s->full.index_count,
                          b->scratch) &&
           cook_bvh_list_corners(&b->surface, s->welded, s->mesh->vertex_count, b->scratch);
}

static bool find_part_borders(builder *b)
{
    const cook_simplifier *s = &b->simplifier;
    uint32_t parts = cook_count_parts(s->full.indices, s->full.index_count, s->welded,
                                      s->mesh->vertex_count, b->scratch);
    b->locks_part_borders = parts > 1;
    return parts > 0;
}

// Steps are short at the coarse end, where most instances are and a level costs little memory, and
// long enough elsewhere to reach that end with the levels that are left.
static uint32_t next_triangles(const builder *b)
{
    uint32_t triangles = b->levels[b->count - 1].index_count / 3;
    double even =
        pow((double)COOK_FEWEST_TRIANGLES / triangles, 1.0 / (CULET_MAX_LEVELS - b->count));
    double step = triangles > 2048 ? fmin(even * 0.75, 0.5) : fmin(even, 0.7);
    return (uint32_t)fmax(triangles * step, COOK_FEWEST_TRIANGLES);
}

// What the simplifier may do with each vertex of `source`; NULL if anything.
static bool find_locks(builder *b, const culet_level_desc *source, const uint8_t **locks)
{
    uint32_t count = b->simplifier.mesh->vertex_count;
    bool *is_cut = NULL;
    if (b->may_have_thin_parts &&
        !cook_cut_thin_parts(source, b->simplifier.welded, count, &is_cut, b->scratch))
        return false;
    b->may_have_thin_parts = is_cut != NULL;
    *locks = b->seams;
    if (!is_cut)
        return true;
    uint8_t *both = import_arena_alloc(b->scratch, count, sizeof *both);
    for (uint32_t i = 0; both && i < count; i++)
        both[i] = (uint8_t)((b->seams ? b->seams[i] : 0) |
                            (is_cut[b->simplifier.welded[i]] ? meshopt_SimplifyVertex_Lock : 0));
    *locks = both;
    return both != NULL;
}

// The error is the simplifier's estimate, which alone accounts for normals, colours and UVs.
static bool simplify(builder *b, culet_level_desc *level)
{
    uint32_t triangles = next_triangles(b);
    const culet_level_desc *source = &b->levels[b->count - 1];
    uint32_t *indices = import_arena_alloc(b->scratch, source->index_count, sizeof *indices);
    const uint8_t *locks;
    if (!indices || !find_locks(b, source, &locks))
        return false;
    unsigned options = b->options | (b->locks_part_borders ? meshopt_SimplifyLockBorder : 0);
    float ceiling = b->locks_part_borders ? fminf(b->ceiling, COOK_BORDER_ERROR) : b->ceiling;
    *level = cook_simplify(&b->simplifier, source, indices, triangles, locks, ceiling, options);
    return true;
}

static bool add_level(builder *b, culet_level_desc level)
{
    cook_bvh surface;
    if (!cook_bvh_build(&surface, b->simplifier.points, level.indices, level.index_count,
                        b->scratch))
        return false;
    float last = b->levels[b->count - 1].error;
    b->ceiling = fmaxf(b->ceiling, level.error * CEILING_STEP);
    level.error = cook_surface_distance(&b->surface, &surface,
                                        fmaxf(fmaxf(last, level.error), b->least_error));
    // A level that is no better than a coarser one would never be chosen.
    if (b->count > 1 && level.error <= last * 1.01F)
        b->count--;
    b->levels[b->count++] = level;
    return true;
}

// Gives a simplifier that is stuck more freedom: a higher error, and at last leave to cross seams
// and to drop small parts. Returns false if it has had all.
static bool loosen(builder *b)
{
    if (b->locks_part_borders && b->ceiling >= COOK_BORDER_ERROR) {
        b->locks_part_borders = false;
        b->least_error = COOK_BORDER_ERROR;
        return true;
    }
    if (b->ceiling < 1) {
        b->ceiling *= CEILING_STEP;
        return true;
    }
    unsigned options = b->options;
    if (!(options & meshopt_SimplifyLockBorder))
        b->options |= meshopt_SimplifyPrune;
    bool is_freer = b->seams || b->options != options;
    b->seams = NULL;
    b->ceiling = fmaxf(b->levels[b->count - 1].error, FIRST_CEILING);
    return is_freer;
}

static bool add_levels(builder *b)
{
    while (b->count < CULET_MAX_LEVELS) {
        uint32_t worthwhile = b->levels[b->count - 1].index_count / 5 * 4;
        if (worthwhile < 3 * COOK_FEWEST_TRIANGLES)
            break;
        culet_level_desc level;
        if (!simplify(b, &level))
            return false;
        if (level.index_count > 0 && level.index_count <= worthwhile) {
            if (!add_level(b, level))
                return false;
        } else if (!loosen(b)) {
            break;
        }
    }
    return true;
}

bool cook_levels(culet_mesh_desc *mesh, bool keep_borders, import_arena *scratch)
{
    builder b = {
        .scratch = scratch,
        .options = keep_borders ? meshopt_SimplifyLockBorder : 0,
        .may_have_thin_parts = true,
        .ceiling = FIRST_CEILING,
        .least_error = 1e-6F, // what floats can tell
    };
    const cook_simplifier *s = &b.simplifier;
    if (!cook_simplifier_init(&b.simplifier, mesh, scratch))
        return false;
    if (s->full.index_count <= 3 * COOK_FEWEST_TRIANGLES || s->is_mostly_fans)
        return true;
    b.levels[b.count++] = s->full;
    b.seams = s->seams;
    culet_level_desc *levels = import_arena_alloc(scratch, CULET_MAX_LEVELS, sizeof *levels);
    if (!levels || !build_full_bvh(&b) || !find_part_borders(&b) || !add_levels(&b))
        return false;
    mesh->levels = levels;
    mesh->level_count = b.count - 1;
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        levels[i] = b.levels[i + 1];
        levels[i].error = (float)fmin(levels[i].error * s->cube.side, FLT_MAX);
    }
    return true;
}
