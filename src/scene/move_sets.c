#include "scene/move_sets.h"

#include "scene/scene.h"
#include "scene/transform.h"

enum {
    FEWEST_STREAMED = 1024, // fewer are not worth a dispatch, and are never attached
    CHUNK = 256, // transforms, which stay in the nearest cache between checking and copying
    DETACHED = 0xFF,
};

static void free_set(scene *s, move_set *set)
{
    ARRAY_FREE(s->ctx, &set->members);
    ARRAY_FREE(s->ctx, &set->rows);
    ARRAY_FREE(s->ctx, &set->meshes);
    ARRAY_FREE(s->ctx, &set->handedness);
    ARRAY_FREE(s->ctx, &set->groups);
    gpu_retire(s->gpu, &set->transforms);
    *set = (move_set){0};
}

void move_sets_free(scene *s)
{
    move_set_pool *pool = &s->move_sets;
    for (size_t i = 0; i < pool->sets.count; i++)
        free_set(s, &pool->sets.items[i]);
    slots_free(s->ctx, &pool->slots);
    ARRAY_FREE(s->ctx, &pool->sets);
    ARRAY_FREE(s->ctx, &pool->memberships);
}

// NULL if it is in none. A membership may be left over from a set or an instance that has gone.
static move_set *set_of(const scene *s, uint32_t slot, uint32_t *index)
{
    const move_set_pool *pool = &s->move_sets;
    if (slot >= pool->memberships.count || pool->memberships.items[slot].set == 0)
        return NULL;
    move_set *set = &pool->sets.items[pool->memberships.items[slot].set - 1];
    *index = pool->memberships.items[slot].index;
    bool is_member = *index < set->members.count && set->members.items[*index].slot == slot &&
                     SLOTS_HOLD(&s->instances.slots, set->members.items[*index]);
    return is_member ? set : NULL;
}

static culet_result add_members(scene *s, uint32_t set_slot, const culet_instance *instances,
                                size_t count)
{
    move_set_pool *pool = &s->move_sets;
    move_set *set = &pool->sets.items[set_slot];
    TRY(ARRAY_EXTEND(s->ctx, &pool->memberships, slots_end(&s->instances.slots)));
    TRY(ARRAY_RESERVE(s->ctx, &set->members, count));
    TRY(ARRAY_RESERVE(s->ctx, &set->rows, count));
    TRY(ARRAY_EXTEND(s->ctx, &set->meshes, count));
    TRY(ARRAY_RESERVE(s->ctx, &set->handedness, count));
    for (uint32_t i = 0, index; i < count; i++) {
        if (set_of(s, instances[i].slot, &index))
            return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                        "instance %u of the move set is in another, or is listed twice", i);
        pool->memberships.items[instances[i].slot] = (set_membership){set_slot + 1, i};
        ARRAY_NEXT(&set->members) = instances[i];
        ARRAY_NEXT(&set->rows) = (uint32_t)NO_ROW;
        ARRAY_NEXT(&set->handedness) = DETACHED;
    }
    return CULET_OK;
}

static void release(scene *s, uint32_t slot)
{
    free_set(s, &s->move_sets.sets.items[slot]);
    slots_revoke(&s->move_sets.slots, slot);
    slots_vacate(&s->move_sets.slots, slot);
}

culet_result move_sets_create(scene *s, const culet_instance *instances, size_t count,
                              culet_move_set *handle)
{
    move_set_pool *pool = &s->move_sets;
    size_t end;
    TRY(instances_check(s, instances, count));
    TRY(slots_reserve(s->ctx, &pool->slots, 1, &end));
    TRY(ARRAY_EXTEND(s->ctx, &pool->sets, end));
    uint32_t slot = slots_take(&pool->slots);
    culet_result result = add_members(s, slot, instances, count);
    if (result == CULET_OK)
        *handle = SLOTS_HANDLE(culet_move_set, &pool->slots, slot);
    else
        release(s, slot);
    return result;
}

static void sync_member(scene *s, const move_set *set, size_t index)
{
    uint32_t row = set->rows.items[index];
    if (!set->is_ahead || row == (uint32_t)NO_ROW)
        return;
    const culet_transform *t = (const culet_transform *)set->transforms->mapped + index;
    store_transform(scene_instance(s, row), t->position, t->basis);
}

static void detach_member(scene *s, move_set *set, size_t index)
{
    uint32_t row = set->rows.items[index];
    if (row == (uint32_t)NO_ROW)
        return;
    sync_member(s, set, index);
    if (set->is_pending)
        table_mark(&s->tables[TABLE_INSTANCES], row);
    set->rows.items[index] = (uint32_t)NO_ROW;
    set->handedness.items[index] = DETACHED;
    set->has_stale_groups = true;
}

void move_sets_sync(scene *s)
{
    for (size_t slot = 0; slot < s->move_sets.sets.count; slot++) {
        move_set *set = &s->move_sets.sets.items[slot];
        for (size_t i = 0; set->is_ahead && i < set->members.count; i++)
            sync_member(s, set, i);
        set->is_ahead = false;
    }
}

void move_sets_sync_instance(scene *s, uint32_t slot)
{
    uint32_t index;
    const move_set *set = set_of(s, slot, &index);
    if (set)
        sync_member(s, set, index);
}

void move_sets_detach(scene *s, uint32_t slot)
{
    uint32_t index;
    move_set *set = set_of(s, slot, &index);
    if (set)
        detach_member(s, set, index);
}

static void detach_all(scene *s, move_set *set)
{
    for (size_t i = 0; i < set->members.count; i++)
        detach_member(s, set, i);
}

void move_sets_forget_groups(scene *s)
{
    for (size_t slot = 0; slot < s->move_sets.sets.count; slot++)
        detach_all(s, &s->move_sets.sets.items[slot]);
}

// Moves a member as any other instance, and attaches it if it can be streamed from now on.
static void move_alone(scene *s, move_set *set, size_t index, const culet_transform *transform)
{
    culet_instance member = set->members.items[index];
    if (!SLOTS_HOLD(&s->instances.slots, member))
        return;
    moves_apply_one(s, member.slot, transform);
    handedness hand = handedness_of(transform->position, transform->basis);
    if (set->members.count < FEWEST_STREAMED || hand == NOT_FINITE ||
        !groups_hold_as_moving(s, member.slot))
        return;
    set->rows.items[index] = member.slot;
    set->meshes.items[index] = mesh_of(scene_instance(s, member.slot)->mesh_and_pipeline);
    set->handedness.items[index] = (unsigned char)hand;
    set->has_stale_groups = true;
}

static void note_moved_groups(scene *s, move_set *set)
{
    uint64_t *bits = set->groups.items;
    if (set->has_stale_groups) {
        memset(bits, 0, set->groups.count * sizeof *bits);
        for (size_t i = 0; i < set->rows.count; i++)
            if (set->rows.items[i] != (uint32_t)NO_ROW)
                groups_mark_move(s, set->rows.items[i], bits);
        set->has_stale_groups = false;
    }
    groups_note_marked(s, &set->groups);
}

static culet_result stream(scene *s, move_set *set, const culet_transform *transforms)
{
    size_t count = set->members.count;
    TRY(ARRAY_EXTEND(s->ctx, &set->groups, s->groups.count / 64 + 1));
    gpu_resource *buffer = set->transforms;
    if (!set->is_pending) // a frame may still be reading the last
        TRY(gpu_create_buffer(s->gpu, "moves", MEMORY_UPLOAD, count * sizeof *transforms, &buffer));
    for (size_t first = 0; first < count; first += CHUNK) {
        size_t end = MIN(first + CHUNK, count);
        for (size_t i = first; i < end; i++)
            if (handedness_of(transforms[i].position, transforms[i].basis) !=
                set->handedness.items[i])
                move_alone(s, set, i, &transforms[i]);
        for (size_t i = first; extent_is_kept(&s->extent) && i < end; i++)
            if (set->rows.items[i] != (uint32_t)NO_ROW)
                extent_note_transform(s, set->rows.items[i], &transforms[i], set->meshes.items[i]);
        memcpy((culet_transform *)buffer->mapped + first, transforms + first,
               (end - first) * sizeof *transforms);
    }
    if (buffer != set->transforms)
        gpu_retire(s->gpu, &set->transforms);
    set->transforms = buffer;
    set->is_ahead = set->is_pending = true;
    note_moved_groups(s, set);
    return CULET_OK;
}

culet_result move_sets_apply(scene *s, culet_move_set handle, const culet_transform *transforms,
                             size_t count)
{
    TRY(SLOTS_CHECK(s->ctx, &s->move_sets.slots, handle));
    move_set *set = &s->move_sets.sets.items[handle.slot];
    if (count != set->members.count)
        return FAIL(s->ctx, CULET_ERROR_ARGUMENT,
                    "the move set was made of %zu instances, and is given %zu transforms",
                    set->members.count, count);
    TRY(instances_reserve_edit(s, count));
    if (count >= FEWEST_STREAMED)
        return stream(s, set, transforms);
    for (size_t i = 0; i < count; i++)
        move_alone(s, set, i, &transforms[i]);
    return CULET_OK;
}

culet_result move_sets_destroy(scene *s, culet_move_set handle)
{
    TRY(SLOTS_CHECK(s->ctx, &s->move_sets.slots, handle));
    detach_all(s, &s->move_sets.sets.items[handle.slot]);
    release(s, handle.slot);
    return CULET_OK;
}

void move_sets_commit(scene *s)
{
    for (size_t slot = 0; slot < s->move_sets.sets.count; slot++)
        s->move_sets.sets.items[slot].is_pending = false;
}
