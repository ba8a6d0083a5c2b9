#include "cooked/shared.h"

#include "model/values.h"

#include <jansson.h>
#include <stdlib.h>

enum { JOINT_SIZE = 100 };

typedef struct cooked_known_list {
    void *items;
    uint64_t length;
} known_list;

static uint32_t number_of(cooked_stream *s, cooked_lists *lists, const void *items)
{
    if (!lists->numbers)
        lists->numbers = json_object();
    const char *key = (const char *)&items;
    json_t *number = json_object_getn(lists->numbers, key, sizeof items);
    if (number)
        return (uint32_t)json_integer_value(number);
    cooked_expect_memory(s, json_object_setn_new_nocheck(lists->numbers, key, sizeof items,
                                                         json_integer(lists->count)) == 0);
    return lists->count;
}

static bool make_room(cooked_stream *s, cooked_lists *lists)
{
    if (lists->count < lists->capacity)
        return true;
    uint32_t capacity = 2 * lists->count + 16;
    known_list *known =
        capacity > lists->count ? realloc(lists->known, capacity * sizeof *known) : NULL;
    if (known) {
        lists->known = known;
        lists->capacity = capacity;
    }
    return cooked_expect_memory(s, known != NULL);
}

// Passes the list's number. Returns where to put the list if it follows; or else NULL, having set
// `*items`.
static void **refer(cooked_stream *s, cooked_lists *lists, void **items, uint64_t length)
{
    uint32_t number = cooked_reads(s) ? 0 : number_of(s, lists, *items);
    cooked_index(s, &number, lists->count + 1);
    if (!cooked_is_sound(s) || !make_room(s, lists))
        return NULL;
    if (number == lists->count) {
        lists->known[lists->count++] = (known_list){*items, length};
        return &lists->known[number].items;
    }
    if (cooked_expect(s, lists->known[number].length == length,
                      "refers to a list of another length"))
        *items = lists->known[number].items;
    return NULL;
}

model_values *cooked_values(cooked_tables *t, const model_values *values, uint32_t count)
{
    cooked_stream *s = t->s;
    void *items = (void *)values, **place = refer(s, &t->values, &items, count);
    if (!place)
        return items;
    if (cooked_reads(s) && cooked_expect_bytes(s, count, sizeof(double)))
        *place = model_make_values(t->model, count);
    model_values *own = *place;
    if (!cooked_expect_memory(s, own != NULL))
        return items;
    cooked_f64(s, own->rest, count);
    return own;
}

void cooked_affine(cooked_stream *s, model_affine *affine)
{
    for (int i = 0; i < 3; i++)
        cooked_f64(s, affine->axes[i], 3);
    cooked_f64(s, affine->origin, 3);
}

model_joint *cooked_joints(cooked_tables *t, const model_joint *joints, uint32_t count)
{
    cooked_stream *s = t->s;
    void *items = (void *)joints, **place = refer(s, &t->joints, &items, count);
    if (!place)
        return items;
    model_joint *own = *place = cooked_room(s, joints, count, sizeof *joints, JOINT_SIZE);
    for (uint32_t i = 0; own && i < count; i++) {
        cooked_index(s, &own[i].node, t->model->node_count);
        cooked_affine(s, &own[i].inverse_bind);
    }
    return own;
}

const float *cooked_times(cooked_tables *t, const float *times, uint32_t count)
{
    cooked_stream *s = t->s;
    void *items = (void *)times, **place = refer(s, &t->times, &items, count);
    if (!place)
        return items;
    times = *place = (void *)cooked_floats(s, times, count, 1);
    for (uint32_t i = 1; cooked_is_sound(s) && i < count; i++)
        cooked_expect(s, times[i] >= times[i - 1], "has times that run backwards");
    return times;
}

const float *cooked_shared_floats(cooked_tables *t, const float *floats, uint32_t count,
                                  uint32_t width)
{
    void *items = (void *)floats,
         **place = refer(t->s, &t->floats, &items, (uint64_t)count * width);
    return place ? (*place = (void *)cooked_floats(t->s, floats, count, width)) : items;
}

void cooked_free_lists(cooked_tables *t)
{
    cooked_lists *kinds[] = {&t->values, &t->joints, &t->times, &t->floats};
    for (size_t i = 0; i < sizeof kinds / sizeof(cooked_lists *); i++) {
        free(kinds[i]->known);
        json_decref(kinds[i]->numbers);
    }
}
