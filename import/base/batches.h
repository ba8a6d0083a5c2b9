// Takes items through reading, working and writing, with only so many in memory at once. No batch
// waits for another to be worked on, so the cores stay busy whatever the sizes of the items.
#ifndef CULET_IMPORT_BASE_BATCHES_H
#define CULET_IMPORT_BASE_BATCHES_H

#include "base/arena.h"
#include "base/workers.h"

typedef struct import_batch {
    uint32_t first, end; // items
    uint32_t horizon;    // the end of a run of batches that may be in memory together
    import_arena memory; // freed once it is written
} import_batch;

// Batches are read and written in their order, on the caller's thread. Each is worked on with
// threads of its own.
typedef struct import_batch_steps {
    uint64_t (*weigh)(void *user, uint32_t item); // its work, which is what progress counts
    bool (*read)(void *user, import_batch *batch);
    bool (*work)(void *user, import_batch *batch, const import_workers *workers);
    bool (*write)(void *user, import_batch *batch);
    void *user;
} import_batch_steps;

// It begins no batch while each thread has `at_once` of work. False if a step has failed, or for
// want of memory.
bool import_run_batches(const import_workers *workers, const char *stage,
                        const import_batch_steps *steps, uint32_t count, uint64_t at_once);

#endif
