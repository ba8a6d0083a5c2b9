#include "base/batches.h"

#include "base/platform.h"

#include <stdatomic.h>

enum { BATCHES_OF_THREAD = 16 }; // the most that make up its work

typedef struct task {
    import_batch batch;
    struct pipeline *all;
    uint64_t work, done;
    uint32_t threads;
    import_thread *thread;
    bool is_on_caller, has_succeeded;
    atomic_bool is_finished;
} task;

typedef struct pipeline {
    const import_workers *workers;
    const char *stage;
    const import_batch_steps *steps;
    import_event *news;
    uint32_t cores, threads;
    uint64_t at_once; // for all cores

    task *tasks;
    uint32_t count, begun, written;
    uint64_t work, work_begun, work_written;
    _Atomic uint64_t running, work_running, work_done;
} pipeline;

// Returns how many there are, and fills `tasks` unless that is NULL.
static uint32_t divide(pipeline *all, uint32_t items, task *tasks)
{
    uint64_t least = all->at_once / all->cores / BATCHES_OF_THREAD, in_run = 0;
    uint32_t count = 0, run = 0;
    all->work = 0;
    for (uint32_t first = 0, end = 0; first < items; first = end, count++) {
        uint64_t work = 0;
        while (end < items && work <= least)
            work += all->steps->weigh(all->steps->user, end++);
        all->work += work;
        if (!tasks)
            continue;
        tasks[count] = (task){.batch = {.first = first, .end = end}, .all = all, .work = work};
        in_run += work;
        if (2 * in_run < all->at_once && end < items)
            continue;
        for (in_run = 0; run <= count; run++)
            tasks[run].batch.horizon = end;
    }
    return count;
}

static void report(const pipeline *all)
{
    const culet_progress *progress = &all->workers->progress;
    if (progress->report && all->work > 0)
        progress->report(progress->user, all->stage, (size_t)all->work_done, (size_t)all->work);
}

// ---- On a batch's thread ------------------------------------------------------------------------

static void note_progress(void *user, const char *stage, size_t done, size_t total)
{
    (void)stage;
    task *own = user;
    uint64_t work = (uint64_t)((double)done / (double)total * (double)own->work);
    if (work <= own->done)
        return;
    own->all->work_done += work - own->done;
    own->done = work;
    if (own->is_on_caller)
        report(own->all);
    else
        import_event_set(own->all->news);
}

static void run(void *user)
{
    task *own = user;
    pipeline *all = own->all;
    import_workers workers = {own->threads, {note_progress, own}};
    own->has_succeeded = all->steps->work(all->steps->user, &own->batch, &workers);
    all->work_done += own->work - own->done;
    all->work_running -= own->work;
    all->running--;
    own->is_finished = true;
    import_event_set(all->news);
}

// ---- On the caller's ----------------------------------------------------------------------------

// Those that are finished take less memory, but may have to wait for a slow one before them.
static bool may_begin(const pipeline *all)
{
    return all->begun < all->count && all->running < all->threads &&
           all->work_running < all->at_once &&
           all->work_begun - all->work_written < 4 * all->at_once;
}

// A batch has threads by its share of the work. If there are threads to spare, the last batches
// take more, so that all end together.
static uint32_t threads_for(const pipeline *all, const task *next)
{
    uint64_t left =
        all->work - all->work_begun + (all->threads > all->cores ? 0 : all->work_running);
    uint64_t whole = left < all->at_once ? left : all->at_once;
    uint64_t threads =
        whole > next->work ? (all->threads * next->work + whole - 1) / whole : all->cores;
    return threads < 1 ? 1 : threads > all->cores ? all->cores : (uint32_t)threads;
}

static bool begin_next(pipeline *all)
{
    task *next = &all->tasks[all->begun];
    if (!all->steps->read(all->steps->user, &next->batch))
        return false;
    next->threads = threads_for(all, next);
    all->begun++;
    all->work_begun += next->work;
    all->work_running += next->work;
    all->running++;
    next->thread = all->cores > 1 ? import_thread_start(run, next) : NULL;
    if (!next->thread) {
        next->is_on_caller = true;
        run(next);
    }
    return true;
}

static void join(task *own)
{
    if (own->thread)
        import_thread_join(own->thread);
    own->thread = NULL;
}

static bool write_next(pipeline *all)
{
    task *next = &all->tasks[all->written++];
    join(next);
    bool is_written = next->has_succeeded && all->steps->write(all->steps->user, &next->batch);
    import_arena_free(&next->batch.memory);
    all->work_written += next->work;
    return is_written;
}

static bool run_all(pipeline *all)
{
    bool is_sound = true;
    report(all);
    while (is_sound && all->written < all->count) {
        if (all->tasks[all->written].is_finished)
            is_sound = write_next(all);
        else if (may_begin(all))
            is_sound = begin_next(all);
        else
            import_event_wait(all->news);
        if (is_sound)
            report(all);
    }
    for (uint32_t i = all->written; i < all->count; i++) {
        join(&all->tasks[i]);
        import_arena_free(&all->tasks[i].batch.memory);
    }
    return is_sound;
}

bool import_run_batches(const import_workers *workers, const char *stage,
                        const import_batch_steps *steps, uint32_t count, uint64_t at_once)
{
    // Parts of each batch's work have one thread. If the whole machine is ours, twice as many
    // threads as cores fill those gaps.
    uint32_t cores = import_thread_count(workers);
    pipeline all = {.workers = workers,
                    .stage = stage,
                    .steps = steps,
                    .news = import_event_create(),
                    .cores = cores,
                    .threads = cores > 1 && (long)cores >= import_core_count() ? 2 * cores : cores,
                    .at_once = at_once * cores};
    if (!all.news)
        return false;
    import_arena scratch = {0};
    all.count = divide(&all, count, NULL);
    all.tasks = import_arena_alloc(&scratch, all.count, sizeof *all.tasks);
    if (all.tasks)
        divide(&all, count, all.tasks);
    bool is_done = all.tasks && run_all(&all);
    import_arena_free(&scratch);
    import_event_destroy(all.news);
    return is_done;
}
