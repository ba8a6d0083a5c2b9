// Finds a pose's columns in a table, by the names in its header.
#ifndef CULET_IMPORT_TRAJECTORY_COLUMNS_H
#define CULET_IMPORT_TRAJECTORY_COLUMNS_H

#include "trajectory/fields.h"

// In the order of a TUM trajectory.
enum { COLUMN_TIME, COLUMN_TX, COLUMN_QX = COLUMN_TX + 3, COLUMN_QW = COLUMN_QX + 3, COLUMNS };
enum { COLUMN_ABSENT = -1 };

typedef enum trajectory_header_kind {
    HEADER_NONE,
    HEADER_UNCLEAR, // its names may stand for another order than TUM's
    HEADER_NAMED,
    HEADER_COLMAP,
} trajectory_header_kind;

typedef struct trajectory_columns {
    trajectory_header_kind kind;
    uint64_t line; // of the header
    size_t count;
    int index[COLUMNS];
    double ticks_a_second; // 0 if the header gives no unit
} trajectory_columns;

// Takes a row from above the first pose as the header, if it is more of one than any before it.
void trajectory_consider_header(trajectory_columns *columns, const trajectory_fields *fields,
                                uint64_t line, bool is_comment);

// Settles the columns, given how many the first pose has.
bool trajectory_settle_columns(trajectory_reader *reader, trajectory_columns *columns,
                               size_t count);

#endif
