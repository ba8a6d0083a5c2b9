#include "scene/worlds.h"

#include "scene/side_tables.h"

#define NO_WORLD UINT32_MAX

culet_result worlds_reserve(scene *s, uint32_t world)
{
    world_set *set = &s->worlds;
    if (world < set->states.count)
        return CULET_OK;
    if (world > CULET_MAX_WORLDS)
        return FAIL(s->ctx, CULET_ERROR_LIMIT, "world %u is past the limit of %d", world,
                    CULET_MAX_WORLDS);
    set->is_stale[WORLD_GROUPS] = set->is_stale[WORLD_LIGHTS] = true;
    return ARRAY_EXTEND(s->ctx, &set->states, (size_t)world + 1);
}

uint32_t world_of(const scene *s, uint32_t slot)
{
    const table *worlds = &s->tables[TABLE_WORLDS];
    return slot < worlds->count ? *TABLE_ROW(uint32_t, worlds, slot) : 0;
}

void worlds_note_instance(scene *s, uint32_t from, uint32_t to)
{
    world_set *set = &s->worlds;
    set->states.items[from].instances -= from != 0;
    set->states.items[to].instances += to != 0;
    set->instances += (to != 0) - (from != 0);
}

void worlds_note_group(scene *s, uint32_t world, bool is_new)
{
    world_set *set = &s->worlds;
    uint32_t *groups = &set->states.items[world].groups;
    set->grouped -= world != 0 && *groups > 0;
    *groups += is_new ? 1 : -1;
    set->grouped += world != 0 && *groups > 0;
    set->is_stale[WORLD_GROUPS] = true;
}

static uint32_t row_count(const scene *s, world_list list)
{
    return list == WORLD_GROUPS ? s->groups.count : slots_end(&s->lights.slots);
}

static uint32_t world_of_row(const scene *s, world_list list, uint32_t row)
{
    if (list == WORLD_LIGHTS)
        return slots_live(&s->lights.slots, row) ? s->lights.descs.items[row].world : NO_WORLD;
    uint64_t lanes = group_lanes(scene_group(s, row));
    return lanes ? world_of(s, scene_lanes(s, row)[lowest_bit(lanes)]) : NO_WORLD;
}

static table_kind table_of(world_list list)
{
    return list == WORLD_GROUPS ? TABLE_WORLD_GROUPS : TABLE_WORLD_LIGHTS;
}

// A counting sort, which keeps the order of each world's rows.
static culet_result fill_list(scene *s, world_list list)
{
    world_set *set = &s->worlds;
    table *rows = &s->tables[table_of(list)];
    TRY(table_extend(s->gpu, rows, row_count(s, list)));
    uint32_t total = set->most[list] = 0;
    for (size_t i = 0; i < set->states.count; i++) {
        world_state *state = &set->states.items[i];
        uint32_t own = list == WORLD_GROUPS ? state->groups : state->lights;
        state->ends[list] = total;
        total += own;
        set->most[list] = MAX(set->most[list], i > 0 ? own : 0);
    }
    for (uint32_t row = 0; row < row_count(s, list); row++) {
        uint32_t world = world_of_row(s, list, row);
        if (world != NO_WORLD)
            *TABLE_ROW(uint32_t, rows, set->states.items[world].ends[list]++) = row;
    }
    table_mark_range(rows, 0, total);
    set->is_stale[list] = false;
    return CULET_OK;
}

culet_result worlds_seal(scene *s)
{
    world_set *set = &s->worlds;
    for (world_list list = 0; set->states.count > 1 && list < WORLD_LISTS; list++)
        if (set->is_stale[list])
            TRY(fill_list(s, list));
    return CULET_OK;
}

world_span worlds_span(const scene *s, world_list list, uint32_t world)
{
    const world_state *states = s->worlds.states.items;
    if (s->worlds.states.count == 1)
        return (world_span){.count = row_count(s, list)};
    uint32_t shared = states[0].ends[list];
    if (world == 0 || world >= s->worlds.states.count)
        return (world_span){shared, shared, 0, true};
    uint32_t first = states[world - 1].ends[list];
    return (world_span){shared + states[world].ends[list] - first, shared, first - shared, true};
}

uint32_t worlds_row(const scene *s, world_list list, world_span seen, uint32_t index)
{
    uint32_t row = index < seen.shared ? index : index + seen.skipped;
    return seen.is_listed ? *TABLE_ROW(uint32_t, &s->tables[table_of(list)], row) : row;
}

uint32_t worlds_instances_seen(const scene *s, uint32_t world)
{
    const world_set *set = &s->worlds;
    return slots_in_use(&s->instances.slots) - set->instances +
           (world < set->states.count ? set->states.items[world].instances : 0);
}

uint32_t worlds_most_groups(const scene *s)
{
    return worlds_span(s, WORLD_GROUPS, 0).count + s->worlds.most[WORLD_GROUPS];
}

uint32_t worlds_most_lights(const scene *s)
{
    return worlds_span(s, WORLD_LIGHTS, 0).count + s->worlds.most[WORLD_LIGHTS];
}
