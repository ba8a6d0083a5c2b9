// Splits a row of a table into its fields.
#ifndef CULET_IMPORT_TRAJECTORY_FIELDS_H
#define CULET_IMPORT_TRAJECTORY_FIELDS_H

#include "trajectory/reader.h"

enum { TRAJECTORY_MAX_FIELDS = 256 };

typedef struct trajectory_fields {
    size_t count, width;               // without and with the empty ones at the end
    char *text[TRAJECTORY_MAX_FIELDS]; // of the first
} trajectory_fields;

// Whether `text` begins with a # that is not a spreadsheet's error, such as #N/A.
bool trajectory_begins_comment(const char *text);

// Splits in place, at semicolons, commas or else runs of blanks, up to a comment. Fields lose their
// quotes and the blanks around them.
void trajectory_split(char *row, trajectory_fields *fields);

// Whether it has `count` fields, of which the last may be empty, and then only empty ones.
static inline bool trajectory_has_fields(const trajectory_fields *fields, size_t count)
{
    return fields->count <= count && count <= fields->width;
}

// Refuses all but a finite number. `name` is the field's.
bool trajectory_field_number(trajectory_reader *reader, const char *name, const char *text,
                             double *value);

#endif
