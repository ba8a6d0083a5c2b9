#include "job_queue.h"

#include "failure.h"
#include "threading.h"

#include <stdlib.h>

// Quick jobs keep their slots until the slow ones before them are done, so there are several.
enum { MOST_THREADS = 64, SLOTS_PER_THREAD = 4 };

typedef struct job_slot {
    void *job;
    size_t capacity;
    const job_steps *steps;
    bool is_done;
    culet_result result;
    culet_error error;
} job_slot;

struct job_queue {
    size_t most_bytes;
    uint32_t wanted_threads, thread_count;
    started_thread threads[MOST_THREADS];
    uint64_t finished; // jobs, as are `begun` and `submitted`

    thread_lock lock; // over all below, and the slots' `is_done`
    thread_condition has_job, has_result;
    uint64_t begun, submitted;
    bool is_ending;
    size_t slot_count;
    job_slot slots[]; // a ring
};

job_queue *job_queue_create(uint32_t threads, size_t most_bytes)
{
    threads = threads < MOST_THREADS ? threads : MOST_THREADS;
    size_t slot_count = (size_t)threads * SLOTS_PER_THREAD;
    job_queue *queue = calloc(1, sizeof *queue + slot_count * sizeof *queue->slots);
    if (queue)
        *queue = (job_queue){.most_bytes = most_bytes,
                             .wanted_threads = threads,
                             .lock = THREAD_LOCK_INITIALIZER,
                             .has_job = THREAD_CONDITION_INITIALIZER,
                             .has_result = THREAD_CONDITION_INITIALIZER,
                             .slot_count = slot_count};
    return queue;
}

static job_slot *slot_of(job_queue *queue, uint64_t job)
{
    return &queue->slots[job % queue->slot_count];
}

// Called with the lock, which it gives up meanwhile.
static void run_next(job_queue *queue)
{
    job_slot *slot = slot_of(queue, queue->begun++);
    thread_release(&queue->lock);
    slot->result = slot->steps->run(slot->job, &slot->error);
    thread_acquire(&queue->lock);
    slot->is_done = true;
}

static void work(void *user)
{
    job_queue *queue = user;
    thread_acquire(&queue->lock);
    while (!queue->is_ending) {
        if (queue->begun == queue->submitted) {
            thread_wait(&queue->has_job, &queue->lock);
        } else {
            run_next(queue);
            thread_wake_one(&queue->has_result);
        }
    }
    thread_release(&queue->lock);
}

static void release_oldest(job_queue *queue)
{
    job_slot *slot = slot_of(queue, queue->finished++);
    if (slot->steps->release)
        slot->steps->release(slot->job);
}

static culet_result finish_oldest(job_queue *queue, culet_error *error)
{
    job_slot *slot = slot_of(queue, queue->finished);
    thread_acquire(&queue->lock);
    if (queue->thread_count == 0) // none would start
        run_next(queue);
    while (!slot->is_done)
        thread_wait(&queue->has_result, &queue->lock);
    thread_release(&queue->lock);

    culet_result result = slot->result;
    if (result != CULET_OK)
        *error = slot->error;
    else if (slot->steps->finish)
        result = slot->steps->finish(slot->job, error);
    release_oldest(queue);
    return result;
}

culet_result job_queue_drain(job_queue *queue, culet_error *error)
{
    while (queue->finished < queue->submitted)
        RETURN_IF_FAILED(finish_oldest(queue, error));
    return CULET_OK;
}

// With no job in them.
static void keep_slots(job_queue *queue, size_t count)
{
    for (size_t i = count; i < queue->slot_count; i++)
        free(queue->slots[i].job);
    queue->slot_count = count;
}

culet_result job_queue_reserve(job_queue *queue, size_t bytes, void **job, culet_error *error)
{
    // Any slot may come to hold the largest job.
    size_t affordable = bytes < queue->most_bytes ? queue->most_bytes / bytes : 1;
    if (affordable < queue->slot_count) {
        RETURN_IF_FAILED(job_queue_drain(queue, error));
        keep_slots(queue, affordable);
    }
    if (queue->submitted - queue->finished == queue->slot_count)
        RETURN_IF_FAILED(finish_oldest(queue, error));

    job_slot *slot = slot_of(queue, queue->submitted);
    if (slot->capacity < bytes) {
        free(slot->job);
        slot->job = malloc(bytes);
        slot->capacity = slot->job ? bytes : 0;
    }
    *job = slot->job;
    return *job ? CULET_OK : fail_out_of_memory(error);
}

void job_queue_submit(job_queue *queue, const job_steps *steps)
{
    job_slot *slot = slot_of(queue, queue->submitted);
    slot->steps = steps;
    slot->is_done = false;
    thread_acquire(&queue->lock);
    queue->submitted++;
    thread_release(&queue->lock);
    thread_wake_one(&queue->has_job);

    if (queue->thread_count == queue->wanted_threads)
        return;
    started_thread *thread = &queue->threads[queue->thread_count];
    *thread = (started_thread){.run = work, .user = queue};
    if (thread_start(thread))
        queue->thread_count++;
    else
        queue->wanted_threads = queue->thread_count;
}

void job_queue_destroy(job_queue *queue)
{
    if (!queue)
        return;
    thread_acquire(&queue->lock);
    queue->is_ending = true;
    thread_release(&queue->lock);
    thread_wake_all(&queue->has_job);
    for (uint32_t i = 0; i < queue->thread_count; i++)
        thread_join(&queue->threads[i]);
    while (queue->finished < queue->submitted)
        release_oldest(queue);
    keep_slots(queue, 0);
    free(queue);
}
