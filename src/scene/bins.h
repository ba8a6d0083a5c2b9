// Bins: one for each mesh and pipeline, with a number for each of its members. Materials are
// applied when pixels are shaded, so they split no bin.
#ifndef CULET_SCENE_BINS_H
#define CULET_SCENE_BINS_H

#include "base/array.h"
#include "gpu/ranges.h"

#include "shared/scene.h"

typedef struct scene scene;

typedef struct bin_state {
    uint32_t members;
    uint32_t member_end;    // no member's number is this high
    uint32_t first_vacancy; // an index into bin_set::vacancies plus 1, or 0
    range bits;
    uint32_t draws, lists; // its share of bin_set::draw_room, in each list that has its bit
    uint32_t large_members, clusters; // if it has any: of each, at most
} bin_state;

// A link in a list of member numbers that a bin can give out again.
typedef struct vacancy {
    uint32_t member, next;
} vacancy;

typedef struct bin_set {
    range_pool bits;
    index_array stale_meshes; // whose bins may need another range of bits
    ARRAY(vacancy) vacancies;
    uint32_t first_spare, spares;     // links that are in no bin's list
    uint32_t draw_room[LIST_COUNT];   // the most draws that one phase can have
    uint64_t large_instances, items;  // and the most of these
    uint32_t blended;                 // instances that any job might list as such
    uint32_t blended_lines;           // those of them that are of lines or points,
    uint32_t translucent, refracting; // and that have these traits
} bin_set;

static inline bool has_masks(const bin_set *bins)
{
    uint32_t draws = 0;
    for (uint32_t sides = 0; sides < SIDES_COUNT; sides++)
        draws |= bins->draw_room[list_for(PIPELINE_MASKED + sides, MESH_PLAIN)] |
                 bins->draw_room[list_for(PIPELINE_MASKED + sides, MESH_PAGED)];
    return draws > 0;
}

// In these two, points count as lines.
static inline bool has_solid_lines(const bin_set *bins)
{
    return bins->draw_room[list_for(PIPELINE_LINES, MESH_PLAIN)] ||
           bins->draw_room[list_for(PIPELINE_POINTS, MESH_PLAIN)];
}

static inline bool has_any_lines(const bin_set *bins)
{
    return has_solid_lines(bins) || bins->blended_lines > 0;
}

// Blended instances are drawn from a list for each culet_topology, or for triangles alone.
static inline uint32_t blended_list_count(const bin_set *bins)
{
    return bins->blended_lines > 0 ? CULET_POINTS + 1 : 1;
}

culet_result bins_init(scene *s);
void bins_free(scene *s);

// Lets `count` instances leave their bins.
culet_result bins_reserve_leaving(scene *s, size_t count);

// Puts an instance in the bin of a mesh and pipeline, or takes it out of its own. It keeps its
// traits.
void bins_join(scene *s, uint32_t slot, uint32_t mesh, uint32_t pipeline);
void bins_leave(scene *s, uint32_t slot);

// Has a mesh's bins laid out again at the next seal.
void bins_touch(scene *s, uint32_t mesh);

// Gives each bin that has changed room for all of its members.
culet_result bins_seal(scene *s);

#endif
