#include "scene/side_tables.h"

#define FIELD(kind, name, tag) {kind, offsetof(culet_instance_desc, name), tag},
static const side_field fields[] = {SIDE_TABLES(FIELD)};

#define ASSERT_ONE_WORD(kind, name, tag)                                                           \
    _Static_assert(sizeof((culet_instance_desc){0}.name) == sizeof(uint32_t), #name " is one "     \
                                                                                    "word");
SIDE_TABLES(ASSERT_ONE_WORD)

_Static_assert((int)FLAG_HIDDEN == CULET_HIDDEN && (int)FLAG_SELECTED == CULET_SELECTED,
               "the flags are stored as they are given");

const side_field *side_field_at(size_t index)
{
    return index < COUNT_OF(fields) ? &fields[index] : NULL;
}

const side_field *side_field_of(table_kind kind)
{
    return &fields[kind - fields[0].kind];
}

static uint32_t word_in(const culet_instance_desc *desc, const side_field *field)
{
    uint32_t word;
    memcpy(&word, (const char *)desc + field->offset, sizeof word);
    return word;
}

culet_result side_table_reserve(scene *s, const side_field *field, size_t slot_end)
{
    return table_extend(s->gpu, &s->tables[field->kind], slot_end);
}

culet_result side_tables_reserve(scene *s, const culet_instance_desc *descs, size_t count,
                                 size_t slot_end)
{
    for (size_t k = 0; k < COUNT_OF(fields); k++) {
        size_t i = 0;
        while (i < count && word_in(&descs[i], &fields[k]) == 0)
            i++;
        if (i < count)
            TRY(side_table_reserve(s, &fields[k], slot_end));
    }
    return CULET_OK;
}

uint32_t side_table_word(const scene *s, const side_field *field, uint32_t slot)
{
    const table *t = &s->tables[field->kind];
    return slot < t->count ? *TABLE_ROW(uint32_t, t, slot) : 0;
}

void side_table_store(scene *s, const side_field *field, uint32_t slot, uint32_t word)
{
    uint32_t old = side_table_word(s, field, slot);
    if (word == old)
        return;
    if (field->kind == TABLE_FLAGS)
        s->instances.selected += ((word & FLAG_SELECTED) != 0) - ((old & FLAG_SELECTED) != 0);
    if (field->kind == TABLE_WORLDS)
        worlds_note_instance(s, old, word);
    if (field->kind == TABLE_LAYERS || (field->kind == TABLE_FLAGS && ((word ^ old) & FLAG_HIDDEN)))
        groups_note_new_shadow(s, slot);
    *TABLE_ROW(uint32_t, &s->tables[field->kind], slot) = word;
    table_mark(&s->tables[field->kind], slot);
}

void side_tables_store(scene *s, uint32_t slot, const culet_instance_desc *desc)
{
    for (size_t k = 0; k < COUNT_OF(fields); k++)
        side_table_store(s, &fields[k], slot, word_in(desc, &fields[k]));
}

bool side_tables_show(const scene *s, uint32_t slot, const options_record *options)
{
    return is_shown(side_table_word(s, side_field_of(TABLE_LAYERS), slot),
                    side_table_word(s, side_field_of(TABLE_FLAGS), slot), world_of(s, slot),
                    options->layers, options->world);
}
