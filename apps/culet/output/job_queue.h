// Runs jobs on other threads, in a bounded amount of memory that is used again and again. One
// thread owns the queue. It meets the jobs' results in the order in which it submitted them.
#ifndef CULET_JOB_QUEUE_H
#define CULET_JOB_QUEUE_H

#include <culet/culet.h>

typedef struct job_queue job_queue;

typedef struct job_steps {
    culet_result (*run)(void *job, culet_error *error); // on any thread
    // On the owner's, in order, after a run that succeeded. May be NULL.
    culet_result (*finish)(void *job, culet_error *error);
    void (*release)(void *job); // on the owner's, whatever became of the job. May be NULL.
} job_steps;

// Holds jobs of `most_bytes` in all, or a single larger one. NULL when out of memory.
job_queue *job_queue_create(uint32_t threads, size_t most_bytes);

// Gives the memory for the next job, once there is room. It fails as an earlier job did.
culet_result job_queue_reserve(job_queue *queue, size_t bytes, void **job, culet_error *error);

// Starts the job that was reserved last. `steps` must outlive it.
void job_queue_submit(job_queue *queue, const job_steps *steps);

// Waits for all jobs, and fails as the first of them did.
culet_result job_queue_drain(job_queue *queue, culet_error *error);

// Waits for the jobs that have begun, and drops the rest. NULL is allowed.
void job_queue_destroy(job_queue *queue);

#endif
