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
    atomic_size_t next;
    atomic_bool failed;
} queue;

static void *work(void *user)
{
    queue *jobs = user;
    for (size_t index = jobs->next++; index < jobs->count && !jobs->failed; index = jobs->next++)
        if (!jobs->job(jobs->user, index))
            jobs->failed = true;
    return NULL;
}

bool gltf_run_jobs(gltf_job *job, void *user, size_t count, uint32_t threads)
{
    queue jobs = {.job = job, .user = user, .count = count};
    long wanted = threads > 0 ? (long)threads : sysconf(_SC_NPROCESSORS_ONLN);

    // A thread that cannot start leaves its share to the others.
    pthread_t others[MOST_THREADS - 1];
    long running = 1;
    while (running < wanted && running < MOST_THREADS && (size_t)running < count &&
           pthread_create(&others[running - 1], NULL, work, &jobs) == 0)
        running++;
    work(&jobs);
    for (long i = 1; i < running; i++)
        pthread_join(others[i - 1], NULL);
    return !jobs.failed;
}
