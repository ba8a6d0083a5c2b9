// The writer of cooked files, which docs/cooked.md describes.
#ifndef CULET_IMPORT_COOKED_WRITER_H
#define CULET_IMPORT_COOKED_WRITER_H

#include "base/output.h"
#include "cook/cook.h"
#include "cooked/image.h"
#include "cooked/tables.h"

// After a failure of any call, `error` has its cause, and only closing is of use.
typedef struct cooked_writer {
    culet_model *model;
    const char *path;
    import_output output;
    culet_error error;

    import_arena memory;
    cooked_contents contents;
    cooked_stream *packed; // by block, until it is written
    cooked_band *bands;
    const cook_job *jobs;
} cooked_writer;

// Needs nothing of the model yet but its path.
bool cooked_open_writer(cooked_writer *w, culet_model *model, const char *path);

// Once the model has been read. There is a job for each geometry.
bool cooked_begin_model(cooked_writer *w, const cook_job *jobs);

// Geometries are first packed, once their jobs are done, and then written in their order. Packing
// some may go on while others are written.
void cooked_pack_geometries(cooked_writer *w, uint32_t first, uint32_t end, uint32_t threads);
bool cooked_write_geometries(cooked_writer *w, uint32_t first, uint32_t end);

// Writes all else, and puts the file in its place.
bool cooked_finish_model(cooked_writer *w, const import_workers *workers);

void cooked_close_writer(cooked_writer *w);

#endif
