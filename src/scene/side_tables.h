// The fields that few instances use: see SIDE_TABLES. Each costs nothing until one has it.
#ifndef CULET_SCENE_SIDE_TABLES_H
#define CULET_SCENE_SIDE_TABLES_H

#include "scene/scene.h"

#include "shared/options.h"

typedef struct side_field {
    table_kind kind;
    size_t offset; // in culet_instance_desc
    const char *tag;
} side_field;

// NULL past the last.
const side_field *side_field_at(size_t index);

// Lets the descs be stored in slots below `slot_end`.
culet_result side_tables_reserve(scene *s, const culet_instance_desc *descs, size_t count,
                                 size_t slot_end);
void side_tables_store(scene *s, uint32_t slot, const culet_instance_desc *desc);

// The same for one field's word.
culet_result side_table_reserve(scene *s, const side_field *field, size_t slot_end);
void side_table_store(scene *s, const side_field *field, uint32_t slot, uint32_t word);
uint32_t side_table_word(const scene *s, const side_field *field, uint32_t slot);

const side_field *side_field_of(table_kind kind);

// Whether an instance is not hidden, and is in a layer and a world that are drawn.
bool side_tables_show(const scene *s, uint32_t slot, const options_record *options);

#endif
