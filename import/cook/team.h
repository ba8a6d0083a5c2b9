// Shares the threads among meshes that are cooked side by side, and adds up their progress.
#ifndef CULET_IMPORT_COOK_TEAM_H
#define CULET_IMPORT_COOK_TEAM_H

#include "base/workers.h"

#include <stdatomic.h>

typedef struct cook_team {
    import_workers workers;
    const void *caller; // the thread that may report
    size_t steps;
    atomic_size_t steps_done;
    _Atomic uint64_t triangles_left; // of the meshes that are not finished
} cook_team;

// That of one mesh.
typedef struct cook_share {
    cook_team *team;
    uint32_t triangles;
    size_t steps_done;
} cook_share;

void cook_team_init(cook_team *team, const import_workers *workers);
void cook_team_add(cook_team *team, uint32_t triangles);

// As import_run_jobs(), with a job for each mesh that was added.
bool cook_team_run(cook_team *team, import_job *job, void *user, size_t count);

// Threads in proportion to the mesh's share of what is left to do.
import_workers cook_share_workers(cook_share *share);
void cook_share_finish(cook_share *share);

#endif
