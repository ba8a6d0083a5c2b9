// Spreads independent jobs over the cores.
#ifndef CULET_IMPORT_WORKERS_H
#define CULET_IMPORT_WORKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef bool gltf_job(void *user, size_t index);

// Calls `job` for each index below `count`, on up to `threads` threads (0: one for each core), of
// which the caller's is one. Once a job returns false no more are begun, and the result is false.
bool gltf_run_jobs(gltf_job *job, void *user, size_t count, uint32_t threads);

#endif
