// Finds a pose's columns in a table, by the names in its header.
#ifndef CULET_IMPORT_TRAJECTORY_COLUMNS_H
#define CULET_IMPORT_TRAJECTORY_COLUMNS_H

#include "trajectory/fields.h"

// In the order of a TUM trajectory.
enum { COLUMN_TIME, COLUMN_TX, COLUMN_QX = COLUMN_TX + 3, COLUMN_QW = COLUMN_QX + 3, COLUMNS };
enum { COLUMN_ABSENT = -1 };

// A later kind says more.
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

// What a comment, or a row that is no pose, says of the columns below it.
trajectory_columns trajectory_read_header(const trajectory_fields *fields, uint64_t line,
                                          bool is_comment);

// Settles the columns by the first pose below their header.
bool trajectory_settle_columns(trajectory_reader *reader, trajectory_columns *columns,
                               const trajectory_fields *pose);

#endif
