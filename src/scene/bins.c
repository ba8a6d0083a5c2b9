#include "scene/bins.h"

#include "base/maths.h"
#include "scene/scene.h"

culet_result bins_init(scene *s)
{
    return ranges_init(s->ctx, &s->bins.bits, "places in bins", 3U << 30);
}

void bins_free(scene *s)
{
    ranges_free(&s->bins.bits);
    ARRAY_FREE(s->ctx, &s->bins.stale_meshes);
    ARRAY_FREE(s->ctx, &s->bins.vacancies);
}

culet_result bins_reserve_leaving(scene *s, size_t count)
{
    bin_set *set = &s->bins;
    return ARRAY_RESERVE_MORE(s->ctx, &set->vacancies, count - MIN(count, set->spares));
}

void bins_touch(scene *s, uint32_t mesh)
{
    mesh_state *state = &s->meshes.states.items[mesh];
    if (!state->is_stale)
        ARRAY_NEXT(&s->bins.stale_meshes) = mesh;
    state->is_stale = true;
}

// Moves the first link of one list to the front of another.
static vacancy *move_link(bin_set *set, uint32_t *from, uint32_t *to)
{
    uint32_t link = *from;
    vacancy *moved = &set->vacancies.items[link - 1];
    *from = moved->next;
    moved->next = *to;
    *to = link;
    return moved;
}

static uint32_t take_vacancy(bin_set *set, bin_state *bin)
{
    set->spares++;
    return move_link(set, &bin->first_vacancy, &set->first_spare)->member;
}

static void add_vacancy(bin_set *set, bin_state *bin, uint32_t member)
{
    if (set->spares > 0) {
        set->spares--;
    } else {
        ARRAY_NEXT(&set->vacancies) = (vacancy){0};
        set->first_spare = (uint32_t)set->vacancies.count;
    }
    move_link(set, &set->first_spare, &bin->first_vacancy)->member = member;
}

static void count_traits(bin_set *set, uint32_t key, int step)
{
    if (!(key & INSTANCE_TRAITS) || pipeline_of(key) == PIPELINE_NONE)
        return;
    set->blended += step;
    set->blended_lines += is_lines_or_points(pipeline_of(key)) ? step : 0;
    set->translucent += key & INSTANCE_TRANSLUCENT ? step : 0;
    set->refracting += key & INSTANCE_REFRACTS ? step : 0;
}

void bins_join(scene *s, uint32_t slot, uint32_t mesh, uint32_t pipeline)
{
    uint32_t *key = &scene_instance(s, slot)->mesh_and_pipeline;
    *key = (*key & INSTANCE_TRAITS) | mesh | pipeline << MESH_BITS;
    table_mark(&s->tables[TABLE_INSTANCES], slot);
    count_traits(&s->bins, *key, 1);
    if (pipeline >= BIN_PIPELINES)
        return;
    bin_state *bin = &s->meshes.states.items[mesh].bins[pipeline];
    if (!bin->first_vacancy)
        bins_touch(s, mesh);
    scene_detail(s, slot)->member =
        bin->first_vacancy ? take_vacancy(&s->bins, bin) : bin->member_end++;
    table_mark(&s->tables[TABLE_DETAILS], slot);
    bin->members++;
}

void bins_leave(scene *s, uint32_t slot)
{
    uint32_t key = scene_instance(s, slot)->mesh_and_pipeline;
    count_traits(&s->bins, key, -1);
    if (pipeline_of(key) >= BIN_PIPELINES)
        return;
    bin_state *bin = &s->meshes.states.items[mesh_of(key)].bins[pipeline_of(key)];
    if (--bin->members > 0) {
        add_vacancy(&s->bins, bin, scene_detail(s, slot)->member);
        return;
    }
    while (bin->first_vacancy)
        take_vacancy(&s->bins, bin);
    bin->member_end = 0;
    bins_touch(s, mesh_of(key));
}

// Rounded up by at most an eighth, so that a growing bin leaves few holes behind.
static uint32_t capacity_for(uint32_t members)
{
    uint32_t step = 1;
    while (members / step >= 16)
        step *= 2;
    return (uint32_t)round_up(members, step);
}

static void count_draws(bin_set *set, const bin_state *bin, int step)
{
    for (uint32_t lists = bin->lists; lists; lists &= lists - 1)
        set->draw_room[lowest_bit(lists)] += step * bin->draws;
}

// Takes back the bin's old share of each room, and gives it its new one.
static void reserve_draws(scene *s, bin_state *bin, const mesh_record *mesh, uint32_t pipeline,
                          uint32_t capacity)
{
    bin_set *set = &s->bins;
    count_draws(set, bin, -1);
    set->large_instances -= bin->large_members;
    set->items -= (uint64_t)bin->large_members * bin->clusters;
    bin->draws = bin->lists = bin->large_members = bin->clusters = 0;
    if (capacity == 0)
        return;
    const level_record *levels = scene_level(s, mesh->first_level);
    bin->draws = MIN(capacity, mesh->level_count);
    for (uint32_t i = 0; i < mesh->level_count; i++) {
        uint32_t list = list_for(pipeline, mesh_kind_of(levels[i]));
        bin->lists |= 1U << list;
        if (!is_clustered(list))
            continue;
        bin->large_members = capacity;
        bin->clusters = MAX(bin->clusters, levels[i].cluster_count);
    }
    count_draws(set, bin, 1);
    set->large_instances += bin->large_members;
    set->items += (uint64_t)bin->large_members * bin->clusters;
}

static culet_result lay_out_bin(scene *s, uint32_t mesh, uint32_t pipeline)
{
    bin_state *bin = &s->meshes.states.items[mesh].bins[pipeline];
    mesh_record *record = scene_mesh(s, mesh);
    uint32_t capacity = capacity_for(bin->member_end);
    uint64_t bits = (uint64_t)capacity * record->level_count;
    if (bits != bin->bits.count) {
        // The bits hold nothing from one frame to the next, so a bin moves for free.
        ranges_return(&s->bins.bits, &bin->bits);
        TRY(ranges_take(s->ctx, &s->bins.bits, bits, &bin->bits));
    }
    reserve_draws(s, bin, record, pipeline, capacity);
    record->bins[pipeline] = (bin_record){bin->bits.first, capacity};
    return CULET_OK;
}

culet_result bins_seal(scene *s)
{
    index_array *stale = &s->bins.stale_meshes;
    for (size_t i = 0; i < stale->count; i++) {
        uint32_t mesh = stale->items[i];
        table_mark(&s->tables[TABLE_MESHES], mesh);
        for (uint32_t pipeline = 0; pipeline < BIN_PIPELINES; pipeline++)
            TRY(lay_out_bin(s, mesh, pipeline));
    }
    while (stale->count > 0)
        s->meshes.states.items[stale->items[--stale->count]].is_stale = false;
    return CULET_OK;
}
