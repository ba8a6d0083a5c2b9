#include "cook/team.h"

enum { TRIANGLES_A_STEP = 1 << 16 };

static const void *this_thread(void)
{
    static _Thread_local char mark; // only its address counts
    return &mark;
}

static size_t steps_for(uint32_t triangles)
{
    return 1 + triangles / TRIANGLES_A_STEP;
}

void cook_team_init(cook_team *team, const import_workers *workers)
{
    *team = (cook_team){.workers = *workers, .caller = this_thread()};
    team->workers.threads = import_thread_count(workers);
}

void cook_team_add(cook_team *team, uint32_t triangles)
{
    team->steps += steps_for(triangles);
    team->triangles_left += triangles;
}

static void report_all(void *user, const char *stage, size_t done, size_t total)
{
    (void)done, (void)total;
    const cook_team *team = user;
    const culet_progress *progress = &team->workers.progress;
    if (progress->report && this_thread() == team->caller)
        progress->report(progress->user, stage, team->steps_done, team->steps);
}

bool cook_team_run(cook_team *team, import_job *job, void *user, size_t count)
{
    import_workers workers = {team->workers.threads, {report_all, team}};
    return import_run_jobs(&workers, "cooking", job, user, count);
}

// The last step is left for the end.
static void report_share(void *user, const char *stage, size_t done, size_t total)
{
    cook_share *share = user;
    size_t steps = (size_t)((uint64_t)(steps_for(share->triangles) - 1) * done / total);
    if (steps <= share->steps_done)
        return;
    share->team->steps_done += steps - share->steps_done;
    share->steps_done = steps;
    report_all(share->team, stage, 0, 0);
}

import_workers cook_share_workers(cook_share *share)
{
    uint64_t left = share->team->triangles_left;
    uint64_t threads =
        ((uint64_t)share->team->workers.threads * share->triangles + left - 1) / left;
    return (import_workers){(uint32_t)threads, {report_share, share}};
}

void cook_share_finish(cook_share *share)
{
    share->team->steps_done += steps_for(share->triangles) - share->steps_done;
    share->team->triangles_left -= share->triangles;
}
