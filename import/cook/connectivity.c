#include "cook/connectivity.h"

#include <string.h>

// ---- Fans ---------------------------------------------------------------------------------------

enum { MOST_MEETINGS = 1024 }; // of a corner with others, on average

bool cook_is_mostly_fans(const uint32_t *indices, uint32_t index_count, const uint32_t *welded,
                         uint32_t *corners)
{
    uint64_t meetings = 0;
    for (uint32_t i = 0; i < index_count; i++)
        meetings += 2 * (uint64_t)corners[welded[indices[i]]]++;
    return meetings > (uint64_t)MOST_MEETINGS * index_count;
}

// ---- Parts --------------------------------------------------------------------------------------

static uint32_t find_root(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex) {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    return vertex;
}

static void join(uint32_t *parents, uint32_t one, uint32_t other)
{
    if (parents[one] == parents[other])
        return;
    uint32_t a = find_root(parents, one), b = find_root(parents, other);
    parents[a > b ? a : b] = a > b ? b : a;
}

uint32_t *cook_find_parts(const uint32_t *indices, uint32_t index_count, const uint32_t *welded,
                          uint32_t point_count, import_arena *memory)
{
    uint32_t *parents = import_arena_alloc(memory, point_count, sizeof *parents);
    if (!parents)
        return NULL;
    for (uint32_t i = 0; i < point_count; i++)
        parents[i] = welded ? welded[i] : i;
    for (const uint32_t *v = indices; v < indices + index_count; v += 3) {
        join(parents, v[0], v[1]);
        join(parents, v[0], v[2]);
    }
    for (uint32_t i = 0; i < point_count; i++)
        parents[i] = parents[parents[i]];
    return parents;
}

uint32_t cook_count_parts(const uint32_t *indices, uint32_t index_count, const uint32_t *welded,
                          uint32_t point_count, import_arena *memory)
{
    const uint32_t *roots = cook_find_parts(indices, index_count, welded, point_count, memory);
    bool *is_counted = import_arena_alloc(memory, point_count, sizeof *is_counted);
    if (!roots || !is_counted)
        return 0;
    uint32_t parts = 0;
    for (uint32_t i = 0; i < index_count; i += 3) {
        parts += !is_counted[roots[indices[i]]];
        is_counted[roots[indices[i]]] = true;
    }
    return parts;
}

// ---- Borders ------------------------------------------------------------------------------------

// So that the sums of different neighbours do not agree, as they would on a grid.
static uint64_t scramble(uint64_t place)
{
    place = (place + 1) * 0x9E3779B97F4A7C15;
    return (place ^ place >> 32) * 0xD6E8FEB86659FD93;
}

// Around a place with no open edge, each neighbour comes as often before it as after it.
static void find_open_places(const culet_mesh_desc *mesh, const uint32_t *welded, uint64_t *sums,
                             uint8_t *borders)
{
    for (const uint32_t *v = mesh->indices; v < mesh->indices + mesh->index_count; v += 3) {
        uint32_t a = welded[v[0]], b = welded[v[1]], c = welded[v[2]];
        sums[a] += scramble(b) - scramble(c);
        sums[b] += scramble(c) - scramble(a);
        sums[c] += scramble(a) - scramble(b);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        borders[i] = sums[welded[i]] != 0 ? COOK_SHORT_BORDER : 0;
}

bool cook_find_borders(const culet_mesh_desc *mesh, const uint32_t *welded, uint32_t length,
                       uint8_t *borders)
{
    import_arena scratch = {0};
    uint32_t count = mesh->vertex_count;
    uint64_t *sums = import_arena_alloc(&scratch, count, sizeof *sums);
    uint32_t *loops = import_arena_alloc(&scratch, count, sizeof *loops);
    uint32_t *lengths = import_arena_alloc(&scratch, count, sizeof *lengths);
    bool has_room = sums && loops && lengths;
    if (has_room) {
        find_open_places(mesh, welded, sums, borders);
        memcpy(loops, welded, count * sizeof *loops);
        for (const uint32_t *v = mesh->indices; v < mesh->indices + mesh->index_count; v += 3)
            for (int k = 0; k < 3; k++)
                if (borders[v[k]] && borders[v[(k + 1) % 3]])
                    join(loops, v[k], v[(k + 1) % 3]);
        for (uint32_t i = 0; i < count; i++)
            if (borders[i] && welded[i] == i)
                lengths[find_root(loops, i)]++;
        for (uint32_t i = 0; i < count; i++)
            if (borders[i] && lengths[find_root(loops, i)] >= length)
                borders[i] = COOK_LONG_BORDER;
    }
    import_arena_free(&scratch);
    return has_room;
}

// ---- Thin parts ---------------------------------------------------------------------------------

// In edges. The square of a round or square part's length is a few times its number of vertices.
enum { LENGTH = 32, LEAST_LENGTH = 512, SQUARED_LENGTH_A_VERTEX = 16 };

typedef struct walk {
    const uint32_t *indices, *welded;
    uint32_t *first_corner, *next_corner; // for each place, a list of its corners, each plus 1
    uint32_t *steps;                      // from the start of its part, plus 1
    uint32_t *queue;
} walk;

// Visits a part breadth first, and returns how many vertices it has put into the queue.
static uint32_t walk_part(const walk *w, uint32_t start)
{
    uint32_t count = 0;
    w->queue[count++] = start;
    w->steps[start] = 1;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t at = w->first_corner[w->queue[i]]; at > 0; at = w->next_corner[at - 1])
            for (uint32_t k = 0; k < 3; k++) {
                uint32_t neighbor = w->welded[w->indices[(at - 1) / 3 * 3 + k]];
                if (w->steps[neighbor] > 0)
                    continue;
                w->steps[neighbor] = w->steps[w->queue[i]] + 1;
                w->queue[count++] = neighbor;
            }
    return count;
}

static bool cut_parts(const walk *w, uint32_t vertex_count, bool **is_cut, import_arena *memory)
{
    for (uint32_t start = 0; start < vertex_count; start++) {
        if (w->first_corner[start] == 0 || w->steps[start] > 0)
            continue;
        uint32_t count = walk_part(w, start);
        uint64_t length = w->steps[w->queue[count - 1]];
        if (length < LEAST_LENGTH || length * length < (uint64_t)SQUARED_LENGTH_A_VERTEX * count)
            continue;
        if (!*is_cut)
            *is_cut = import_arena_alloc(memory, vertex_count, sizeof **is_cut);
        if (!*is_cut)
            return false;
        for (uint32_t i = 0; i < count; i++)
            (*is_cut)[w->queue[i]] = w->steps[w->queue[i]] % LENGTH == 0;
    }
    return true;
}

bool cook_cut_thin_parts(const culet_level_desc *level, const uint32_t *welded,
                         uint32_t vertex_count, bool **is_cut, import_arena *memory)
{
    *is_cut = NULL;
    import_arena scratch = {0};
    walk w = {
        .indices = level->indices,
        .welded = welded,
        .first_corner = import_arena_alloc(&scratch, vertex_count, sizeof *w.first_corner),
        .next_corner = import_arena_alloc(&scratch, level->index_count, sizeof *w.next_corner),
        .steps = import_arena_alloc(&scratch, vertex_count, sizeof *w.steps),
        .queue = import_arena_alloc(&scratch, vertex_count, sizeof *w.queue),
    };
    bool has_room = w.first_corner && w.next_corner && w.steps && w.queue;
    for (uint32_t i = 0; has_room && i < level->index_count; i++) {
        uint32_t *first = &w.first_corner[welded[level->indices[i]]];
        w.next_corner[i] = *first;
        *first = i + 1;
    }
    has_room = has_room && cut_parts(&w, vertex_count, is_cut, memory);
    import_arena_free(&scratch);
    return has_room;
}
