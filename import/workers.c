// POSIX threads, since those of C11 are missing on macOS and cannot count the cores.
#include "workers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_THREADS = 64 };

typedef struct queue {
    gltf_job *job;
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

static void *work(void *jobs)
{
    while (take_job(jobs))
        continue;
    return NULL;
}

static void report(const gltf_crew *crew, const char *stage, const queue *jobs)
{
    if (crew->progress.report && jobs->count > 0 && !jobs->failed)
        crew->progress.report(crew->progress.user, stage, jobs->done, jobs->count);
}

bool gltf_run_jobs(const gltf_crew *crew, const char *stage, gltf_job *job, void *user,
                   size_t count)
{
    queue jobs = {.job = job, .user = user, .count = count};
    long wanted = crew->threads > 0 ? (long)crew->threads : sysconf(_SC_NPROCESSORS_ONLN);
    report(crew, stage, &jobs);

    // A thread that cannot start leaves its share to the others.
    pthread_t others[MOST_THREADS - 1];
    long running = 1;
    while (running < wanted && running < MOST_THREADS && (size_t)running < count &&
           pthread_create(&others[running - 1], NULL, work, &jobs) == 0)
        running++;
    while (take_job(&jobs))
        report(crew, stage, &jobs);
    for (long i = 1; i < running; i++)
        pthread_join(others[i - 1], NULL);
    report(crew, stage, &jobs);
    return !jobs.failed;
}
