#include "scene/groups.h"

#include "base/maths.h"
#include "base/sort.h"
#include "scene/scene.h"

#include <float.h>

// A place is 0 for a slot that is in no group and no list. Otherwise it has these flags, and if
// grouped its row in the table of lanes.
enum {
    PLACE_WAITING = 1 << 28,
    PLACE_GROUPED = 1 << 29,
    PLACE_MOVES = 1 << 30,
    PLACE_ROW = PLACE_WAITING - 1,
};

enum {
    CELL_BITS = 12,             // of each coordinate in a sorting key
    MOVES_BIT = 63,             // of a sorting key
    SPARSE_GROUPS_IGNORED = 64, // so few are never worth regrouping
};

static void set_lanes(scene *s, uint32_t index, uint64_t lanes)
{
    scene_group(s, index)->lanes = (uint2){(uint32_t)lanes, (uint32_t)(lanes >> 32)};
    table_mark(&s->tables[TABLE_GROUPS], index);
    *(scene_group(s, index)->moves ? &s->moving_changed : &s->still_changed) = s->frame;
}

static uint32_t *filling_of(const scene *s, uint32_t world)
{
    return s->worlds.states.items[world].filling;
}

void groups_free(scene *s)
{
    ARRAY_FREE(s->ctx, &s->groups.places);
    ARRAY_FREE(s->ctx, &s->groups.waiting);
    ARRAY_FREE(s->ctx, &s->groups.empty);
    ARRAY_FREE(s->ctx, &s->groups.moving);
    ARRAY_FREE(s->ctx, &s->groups.changed);
    ARRAY_FREE(s->ctx, &s->groups.moved);
}

culet_result groups_reserve(scene *s, size_t count, size_t slot_end)
{
    TRY(ARRAY_EXTEND(s->ctx, &s->groups.places, slot_end));
    return ARRAY_RESERVE_MORE(s->ctx, &s->groups.waiting, count);
}

static void wait_for_group(group_set *set, uint32_t slot, uint32_t moves)
{
    if (!(set->places.items[slot] & PLACE_WAITING))
        ARRAY_NEXT(&set->waiting) = slot;
    set->places.items[slot] = PLACE_WAITING | moves;
}

void groups_add(scene *s, uint32_t slot, bool moves)
{
    wait_for_group(&s->groups, slot, moves ? PLACE_MOVES : 0);
}

// A slot that is waiting stays listed, and sealing skips it unless it has a new occupant.
void groups_remove(scene *s, uint32_t slot)
{
    group_set *set = &s->groups;
    uint32_t place = set->places.items[slot];
    if (!(place & PLACE_GROUPED))
        return;
    set->places.items[slot] = 0;
    s->extent.departures++;
    uint32_t index = (place & PLACE_ROW) / GROUP_SIZE;
    uint64_t lanes = group_lanes(scene_group(s, index)) & ~((uint64_t)1 << place % GROUP_SIZE);
    set_lanes(s, index, lanes);
    if (lanes)
        return;
    ARRAY_NEXT(&set->empty) = index;
    worlds_note_group(s, world_of(s, slot), false);
    uint32_t *filling = &filling_of(s, world_of(s, slot))[(place & PLACE_MOVES) != 0];
    if (*filling == index + 1)
        *filling = 0;
}

void groups_make_moving(scene *s, uint32_t slot)
{
    if (groups_hold_as_moving(s, slot))
        return;
    groups_remove(s, slot);
    groups_add(s, slot, true);
}

static void note_moved_group(scene *s, uint32_t group)
{
    s->moving_changed = s->frame;
    scene_group(s, group)->moved = (uint32_t)s->frame;
    table_mark(&s->tables[TABLE_GROUPS], group);
}

void groups_note_move(scene *s, uint32_t slot)
{
    uint32_t place = s->groups.places.items[slot];
    uint32_t index = (place & PLACE_ROW) / GROUP_SIZE;
    if (!(place & PLACE_GROUPED))
        return;
    if (!(place & PLACE_MOVES))
        groups_make_moving(s, slot);
    else if (scene_group(s, index)->moved != (uint32_t)s->frame)
        note_moved_group(s, index);
}

void groups_mark_move(scene *s, uint32_t slot, uint64_t *bits)
{
    enum { GROUPED_AS_MOVING = PLACE_GROUPED | PLACE_MOVES };
    uint32_t place = s->groups.places.items[slot];
    uint32_t index = (place & PLACE_ROW) / GROUP_SIZE;
    if ((place & GROUPED_AS_MOVING) == GROUPED_AS_MOVING)
        bits[index / 64] |= (uint64_t)1 << index % 64;
    else
        groups_note_move(s, slot);
}

void groups_note_marked(scene *s, const key_array *bits)
{
    for (uint32_t word = 0; word < bits->count; word++)
        for (uint64_t left = bits->items[word]; left; left &= left - 1)
            note_moved_group(s, word * 64 + lowest_bit(left));
}

bool groups_hold(const scene *s, uint32_t slot)
{
    return s->groups.places.items[slot] & PLACE_GROUPED;
}

bool groups_hold_as_moving(const scene *s, uint32_t slot)
{
    return groups_hold(s, slot) && (s->groups.places.items[slot] & PLACE_MOVES);
}

uint32_t groups_lane_row(const scene *s, uint32_t slot)
{
    return s->groups.places.items[slot] & PLACE_ROW;
}

void groups_note_birth(scene *s, uint32_t slot)
{
    uint32_t index = groups_lane_row(s, slot) / GROUP_SIZE;
    scene_group(s, index)->born = (uint32_t)s->frame;
    table_mark(&s->tables[TABLE_GROUPS], index);
}

void groups_note_new_shadow(scene *s, uint32_t slot)
{
    if (groups_hold(s, slot))
        *(groups_hold_as_moving(s, slot) ? &s->moving_changed : &s->still_changed) = s->frame;
}

// Once half of all lanes are holes, as many edits have been made as starting afresh costs.
bool groups_are_sparse(const scene *s)
{
    uint32_t needed = slots_in_use(&s->instances.slots) / GROUP_SIZE + 2 * s->worlds.grouped;
    return s->groups.count > 2 * needed + SPARSE_GROUPS_IGNORED;
}

static culet_result dissolve(scene *s)
{
    group_set *set = &s->groups;
    TRY(ARRAY_RESERVE_MORE(s->ctx, &set->waiting, slots_in_use(&s->instances.slots)));
    for (uint32_t index = 0; index < set->count; index++) {
        group_record *group = scene_group(s, index);
        uint32_t slot = 0;
        for (uint64_t lanes = group_lanes(group); lanes; lanes &= lanes - 1) {
            slot = scene_lanes(s, index)[lowest_bit(lanes)];
            wait_for_group(set, slot, set->places.items[slot] & PLACE_MOVES);
        }
        if (group_lanes(group)) {
            worlds_note_group(s, world_of(s, slot), false);
            filling_of(s, world_of(s, slot))[group->moves] = 0;
        }
        *group = (group_record){0};
    }
    set->count = 0;
    set->empty.count = set->moving.count = 0;
    s->extent.departures += slots_in_use(&s->instances.slots);
    return CULET_OK;
}

// Drops from the list those that have died or been placed since.
static void prune_waiting(scene *s)
{
    index_array *waiting = &s->groups.waiting;
    size_t kept = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        uint32_t slot = waiting->items[i];
        if (!slots_live(&s->instances.slots, slot))
            s->groups.places.items[slot] = 0;
        else if (!groups_hold(s, slot))
            waiting->items[kept++] = slot;
    }
    waiting->count = kept;
}

static void center_of(const scene *s, uint32_t slot, double center[3])
{
    const instance_record *instance = scene_instance(s, slot);
    float3 c = scene_mesh(s, mesh_of(instance->mesh_and_pipeline))->center;
    for (int axis = 0; axis < 3; axis++) {
        float4 row = instance->rows[axis];
        center[axis] = (double)row.x * c.x + (double)row.y * c.y + (double)row.z * c.z + row.w;
    }
}

// Puts two zeros after each bit.
static uint64_t spread_bits(uint64_t bits)
{
    bits = (bits | bits << 16) & 0xFF0000FFU;
    bits = (bits | bits << 8) & 0xF00F00F00FU;
    bits = (bits | bits << 4) & 0xC30C30C30C3U;
    return (bits | bits << 2) & 0x249249249249U;
}

// Keys are whether the instance moves, its cell in Morton order, and its slot.
static culet_result sort_waiting(const scene *s, key_array *keys)
{
    const index_array *waiting = &s->groups.waiting;
    double low[3] = {DBL_MAX, DBL_MAX, DBL_MAX};
    double high[3] = {-DBL_MAX, -DBL_MAX, -DBL_MAX};
    double center[3];
    for (size_t i = 0; i < waiting->count; i++) {
        center_of(s, waiting->items[i], center);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], center[axis]);
            high[axis] = MAX(high[axis], center[axis]);
        }
    }
    double side = fmax(fmax(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    double cells_per_unit = side > 0 ? ((1 << CELL_BITS) - 1) / side : 0;

    TRY(ARRAY_RESERVE(s->ctx, keys, waiting->count));
    for (size_t i = 0; i < waiting->count; i++) {
        uint32_t slot = waiting->items[i];
        center_of(s, slot, center);
        uint64_t cell = 0;
        for (int axis = 0; axis < 3; axis++)
            cell |= spread_bits((uint32_t)((center[axis] - low[axis]) * cells_per_unit)) << axis;
        uint64_t moves = (s->groups.places.items[slot] & PLACE_MOVES) != 0;
        ARRAY_NEXT(keys) = moves << MOVES_BIT | cell << SLOT_BITS | slot;
    }
    return sort_keys(s->ctx, keys, SLOT_BITS);
}

static uint32_t group_with_room(scene *s, uint32_t world, bool moves)
{
    group_set *set = &s->groups;
    uint32_t *filling = &filling_of(s, world)[moves];
    if (!*filling) {
        uint32_t index = set->empty.count ? set->empty.items[--set->empty.count] : set->count++;
        *scene_group(s, index) = (group_record){.moves = moves};
        if (moves)
            ARRAY_NEXT(&set->moving) = index;
        worlds_note_group(s, world, true);
        *filling = index + 1;
    }
    return *filling - 1;
}

void groups_place(scene *s, uint32_t slot, bool moves)
{
    uint32_t frame = (uint32_t)s->frame;
    uint32_t world = world_of(s, slot);
    uint32_t index = group_with_room(s, world, moves);
    group_record *group = scene_group(s, index);
    uint32_t lane = lowest_bit(~group_lanes(group));
    set_lanes(s, index, group_lanes(group) | (uint64_t)1 << lane);
    if (group_lanes(group) == UINT64_MAX)
        filling_of(s, world)[moves] = 0;
    if (moves)
        group->moved = frame;
    if (group->born != frame &&
        birth_of(scene_detail(s, slot)->material_and_birth) == (frame & BIRTH_MASK))
        group->born = frame;

    uint32_t row = index * GROUP_SIZE + lane;
    scene_lanes(s, index)[lane] = slot;
    table_mark(&s->tables[TABLE_LANES], row);
    s->groups.places.items[slot] = PLACE_GROUPED | (moves ? PLACE_MOVES : 0) | row;
    extent_add(s, slot);
}

static culet_result reserve_groups(scene *s, size_t wanted)
{
    group_set *set = &s->groups;
    size_t most = set->count + wanted - MIN(wanted, set->empty.count);
    TRY(table_extend(s->gpu, &s->tables[TABLE_GROUPS], most));
    TRY(table_extend(s->gpu, &s->tables[TABLE_LANES], most * GROUP_SIZE));
    TRY(ARRAY_RESERVE(s->ctx, &set->moving, most));
    return ARRAY_RESERVE(s->ctx, &set->empty, most);
}

culet_result groups_start(scene *s, uint32_t world)
{
    filling_of(s, world)[0] = filling_of(s, world)[1] = 0;
    return reserve_groups(s, 1);
}

static culet_result place_waiting(scene *s)
{
    group_set *set = &s->groups;
    TRY(reserve_groups(s, set->waiting.count / GROUP_SIZE +
                              2 * MIN(s->worlds.states.count, set->waiting.count)));
    key_array keys = {0};
    culet_result result = sort_waiting(s, &keys);
    if (result == CULET_OK) {
        for (size_t i = 0; i < keys.count; i++)
            groups_place(s, keys.items[i] & ((1U << SLOT_BITS) - 1), keys.items[i] >> MOVES_BIT);
        set->waiting.count = 0;
    }
    ARRAY_FREE(s->ctx, &keys);
    return result;
}

static culet_result list_changes(scene *s)
{
    group_set *set = &s->groups;
    set->changed.count = set->moved.count = 0;
    TRY(table_list_changes(s->ctx, &s->tables[TABLE_GROUPS], &set->changed));
    TRY(ARRAY_RESERVE(s->ctx, &set->moved, set->changed.count));
    for (size_t i = 0; i < set->changed.count; i++) {
        group_record *group = scene_group(s, set->changed.items[i]);
        if (group->moved == (uint32_t)s->frame) {
            group->previous = (uint32_t)set->moved.count;
            ARRAY_NEXT(&set->moved) = set->changed.items[i];
        }
    }
    return CULET_OK;
}

// Forgets the moving groups that have emptied. Any of the rest may hold a mesh that has been posed.
static void review_moving(scene *s)
{
    index_array *moving = &s->groups.moving;
    if (s->meshes.posed.count > 0)
        s->moving_changed = s->frame;
    if (s->moving_changed != s->frame)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < moving->count; i++) {
        uint32_t index = moving->items[i];
        if (group_lanes(scene_group(s, index)))
            moving->items[kept++] = index;
        if (s->meshes.posed.count > 0)
            table_mark(&s->tables[TABLE_GROUPS], index);
    }
    moving->count = kept;
}

culet_result groups_seal(scene *s)
{
    review_moving(s);
    if (groups_are_sparse(s))
        TRY(dissolve(s));
    prune_waiting(s);
    if (s->groups.waiting.count > 0)
        TRY(place_waiting(s));
    return list_changes(s);
}
