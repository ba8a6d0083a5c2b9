// By the divergence theorem, n sums to nothing over a closed surface, and x[i] n[j] to the volume
// where i = j and else to nothing. Unlike matching edges, that test forgives T-junctions, unwelded
// vertices and the gaps that quantizing leaves.
#include "scene/solids.h"

#include "base/checksum.h"
#include "base/sort.h"
#include "scene/scene.h"

#define MOST_GAP 1e-3  // of the area
#define MOST_LEAK 1e-2 // of the volume

enum { MOST_PARTS = 4096 }; // one thread visits them all

typedef enum closure { OPEN, CLOSED, INSIDE_OUT } closure;

static void add_triangle(surface_moments *sum, vec3 a, vec3 b, vec3 c)
{
    vec3 n = vec3_scale(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), 0.5);
    vec3 x = vec3_scale(vec3_add(vec3_add(a, b), c), 1.0 / 3);
    const double normal[] = {n.x, n.y, n.z}, center[] = {x.x, x.y, x.z};
    double area = vec3_fast_length(n);
    sum->area += area;
    for (int i = 0; i < 3; i++) {
        sum->normal[i] += normal[i];
        sum->spread[i] += center[i] * area;
        for (int j = 0; j < 3; j++)
            sum->flux[i][j] += center[i] * normal[j];
    }
}

static void add_moments(surface_moments *sum, const surface_moments *part)
{
    sum->area += part->area;
    for (int i = 0; i < 3; i++) {
        sum->normal[i] += part->normal[i];
        sum->spread[i] += part->spread[i];
        for (int j = 0; j < 3; j++)
            sum->flux[i][j] += part->flux[i][j];
    }
}

// Of the instance's full mesh at rest or, if it streams, of the finest level that is always there.
static const surface_moments *moments_of(scene *s, uint32_t slot)
{
    uint32_t index = mesh_of(scene_instance(s, slot)->mesh_and_pipeline);
    surface_moments *moments = &s->solids.moments.items[index];
    if (moments->area >= 0)
        return moments;
    *moments = (surface_moments){0};
    const mesh_record *mesh = scene_mesh(s, index);
    const level_record *level = scene_level(s, mesh->first_level);
    while (mesh->has_hierarchy && level->index_count == 0)
        level++;
    for (uint32_t i = 0; mesh->corners == 3 && i < level->index_count; i += 3) {
        const uint32_t *at = TABLE_ROW(uint32_t, &s->tables[TABLE_INDICES], level->first_index + i);
        const float3 *positions =
            TABLE_ROW(float3, &s->tables[TABLE_POSITIONS], mesh->first_vertex);
        add_triangle(moments, widen(positions[at[0]]), widen(positions[at[1]]),
                     widen(positions[at[2]]));
    }
    return moments;
}

static closure closure_of(const surface_moments *m)
{
    if (!(vec3_fast_length(vec3_from(m->normal)) < MOST_GAP * m->area))
        return OPEN;
    double flux[3][3]; // about the centroid, so that a gap counts the same wherever the mesh lies
    for (int i = 0; i < 9; i++)
        flux[i / 3][i % 3] = m->flux[i / 3][i % 3] - m->spread[i / 3] / m->area * m->normal[i % 3];
    double volume = (flux[0][0] + flux[1][1] + flux[2][2]) / 3;
    for (int i = 0; i < 9; i++)
        if (!(fabs(flux[i / 3][i % 3] - (i % 4 == 0 ? volume : 0)) < MOST_LEAK * fabs(volume)))
            return OPEN;
    return volume > 0 ? CLOSED : INSIDE_OUT;
}

// The rows that stay as they were are not uploaded again.
static culet_result set_row(scene *s, table_kind kind, uint32_t row, const void *record)
{
    table *t = &s->tables[kind];
    bool is_new = row >= t->count;
    TRY(table_extend(s->gpu, t, (size_t)row + 1));
    void *place = (char *)t->rows + (size_t)row * t->stride;
    if (is_new || memcmp(place, record, t->stride) != 0) {
        memcpy(place, record, t->stride);
        table_mark(t, row);
    }
    return CULET_OK;
}

// Each key ends with a slot.
static culet_result add_solid(scene *s, const uint64_t *keys, size_t count, closure kind,
                              uint32_t *parts)
{
    const solid_record solid = {*parts, (uint32_t)count, kind == INSIDE_OUT};
    for (size_t i = 0; i < count; i++)
        TRY(set_row(s, TABLE_SOLID_PARTS, (*parts)++, &(uint32_t){slot_of((uint32_t)keys[i])}));
    return set_row(s, TABLE_SOLIDS, s->solids.count++, &solid);
}

// What the parts of one solid have in common.
typedef struct placing {
    float4 rows[3];
    float3 position_low;
    uint32_t id, world;
} placing;

static placing placing_of(const scene *s, uint64_t key)
{
    const instance_record *own = scene_instance(s, slot_of((uint32_t)key));
    return (placing){{own->rows[0], own->rows[1], own->rows[2]},
                     own->position_low,
                     scene_detail(s, slot_of((uint32_t)key))->id,
                     world_of(s, slot_of((uint32_t)key))};
}

static bool are_placed_alike(const scene *s, uint64_t key, uint64_t other)
{
    const placing both[] = {placing_of(s, key), placing_of(s, other)};
    return memcmp((const unsigned char *)both, (const unsigned char *)(both + 1), sizeof *both) ==
           0;
}

// Keeps those that share their id, and gives them keys by their placing in the place of that.
static void keep_possible_parts(scene *s, key_array *open)
{
    solid_set *set = &s->solids;
    move_sets_sync(s);
    set->has_moving_parts = false;
    size_t count = 0;
    bool shares_with_previous = false;
    for (size_t i = 0; i < open->count; i++) {
        uint32_t slot = (uint32_t)open->items[i];
        bool shares_with_next =
            i + 1 < open->count && open->items[i + 1] >> 32 == open->items[i] >> 32;
        if (shares_with_previous || shares_with_next) {
            const placing own = placing_of(s, slot);
            open->items[count++] = checksum(&own, sizeof own) >> SLOT_BITS << SLOT_BITS | slot;
            set->has_moving_parts |= !groups_hold(s, slot) || groups_hold_as_moving(s, slot);
        }
        shares_with_previous = shares_with_next;
    }
    open->count = count;
    set->has_parts = count > 0;
}

// Exporters make a mesh of each of a solid's materials.
static culet_result add_compound_solids(scene *s, key_array *open, uint32_t *parts)
{
    TRY(sort_keys(s->ctx, open, 32));
    keep_possible_parts(s, open);
    TRY(sort_keys(s->ctx, open, SLOT_BITS));
    for (size_t first = 0, end = 0; first < open->count; first = end) {
        surface_moments sum = {0};
        for (; end < open->count && are_placed_alike(s, open->items[first], open->items[end]);
             end++)
            add_moments(&sum, moments_of(s, slot_of((uint32_t)open->items[end])));
        closure kind = end - first <= MOST_PARTS ? closure_of(&sum) : OPEN;
        if (kind != OPEN)
            TRY(add_solid(s, open->items + first, end - first, kind, parts));
    }
    return CULET_OK;
}

static culet_result add_solids(scene *s, key_array *open)
{
    uint32_t parts = 0;
    s->solids.count = 0;
    TRY(ARRAY_RESERVE(s->ctx, open, slots_in_use(&s->instances.slots)));
    for (uint32_t slot = 0; slot < slots_end(&s->instances.slots); slot++) {
        if (!slots_live(&s->instances.slots, slot) || moments_of(s, slot)->area == 0)
            continue;
        uint64_t key = (uint64_t)scene_detail(s, slot)->id << 32 | slot;
        closure kind = closure_of(moments_of(s, slot));
        if (kind == OPEN)
            ARRAY_NEXT(open) = key;
        else
            TRY(add_solid(s, &key, 1, kind, &parts));
    }
    return add_compound_solids(s, open, &parts);
}

void solids_forget_mesh(scene *s, uint32_t mesh)
{
    s->solids.are_listed = false;
    if (mesh < s->solids.moments.count)
        s->solids.moments.items[mesh].area = -1;
}

culet_result solids_list(scene *s)
{
    solid_set *set = &s->solids;
    // An instance's first move is a change to those that are still.
    bool may_have_moved = (set->has_parts && s->still_changed >= set->frame) ||
                          (set->has_moving_parts && s->moving_changed >= set->frame);
    if (set->are_listed && !may_have_moved)
        return CULET_OK;
    set->frame = s->frame;
    TRY(ARRAY_RESERVE(s->ctx, &set->moments, slots_end(&s->meshes.slots)));
    while (set->moments.count < slots_end(&s->meshes.slots))
        ARRAY_NEXT(&set->moments).area = -1;
    key_array open = {0};
    culet_result result = add_solids(s, &open);
    ARRAY_FREE(s->ctx, &open);
    set->are_listed = result == CULET_OK;
    return result;
}
