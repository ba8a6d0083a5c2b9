// Spreads independent jobs over the cores.
#ifndef CULET_IMPORT_BASE_WORKERS_H
#define CULET_IMPORT_BASE_WORKERS_H

#include <culet/culet_import.h>

typedef struct import_workers {
    uint32_t threads; // at most, the caller's included; 0: one for each core
    culet_progress progress;
} import_workers;

// How many run at once, if there are jobs enough.
uint32_t import_thread_count(const import_workers *workers);

typedef bool import_job(void *user, size_t index);

// Calls `job` for each index below `count`. They begin in order, so the first to fail is the same
// for any number of threads. Once a job returns false no more are begun, and the result is false.
bool import_run_jobs(const import_workers *workers, const char *stage, import_job *job, void *user,
                     size_t count);

#endif
