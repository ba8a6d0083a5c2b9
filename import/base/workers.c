#include "base/workers.h"

#include "base/platform.h"

#include <stdatomic.h>

enum { MOST_THREADS = 64 };

typedef struct queue {
    import_job *job;
    void *user;
    size_t count;
    atomic_size_t next, done;
    atomic_bool failed;
} queue;

// Returns false once there is no job to take.
static bool take_job(queue *jobs)
{
    if (jobs->failed)
        return false;
    size_t index = jobs->next++;
    if (index >= jobs->count)
        return false;
    if (!jobs->job(jobs->user, index))
        jobs->failed = true;
    jobs->done++;
    return true;
}

static void work(void *jobs)
{
    while (take_job(jobs))
        continue;
}

static void report(const import_workers *workers, const char *stage, const queue *jobs)
{
    if (workers->progress.report && jobs->count > 0 && !jobs->failed)
        workers->progress.report(workers->progress.user, stage, jobs->done, jobs->count);
}

uint32_t import_thread_count(const import_workers *workers)
{
    int64_t wanted = workers->threads > 0 ? (int64_t)workers->threads : import_core_count();
    return wanted < 1 ? 1 : wanted > MOST_THREADS ? MOST_THREADS : (uint32_t)wanted;
}

bool import_run_jobs(const import_workers *workers, const char *stage, import_job *job, void *user,
                     size_t count)
{
    queue jobs = {.job = job, .user = user, .count = count};
    size_t wanted = import_thread_count(workers);
    report(workers, stage, &jobs);

    // A thread that cannot start leaves its share to the others.
    import_thread *others[MOST_THREADS - 1];
    size_t running = 1;
    for (; running < wanted && running < count; running++) {
        others[running - 1] = import_thread_start(work, &jobs);
        if (!others[running - 1])
            break;
    }
    while (take_job(&jobs))
        report(workers, stage, &jobs);
    for (size_t i = 1; i < running; i++)
        import_thread_join(others[i - 1]);
    report(workers, stage, &jobs);
    return !jobs.failed;
}
