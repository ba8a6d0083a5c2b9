#include "scene/page_queue.h"

#include "base/threads.h"

enum { READERS = 8 }; // enough to keep a disk busy

typedef struct reader {
    page_queue *queue;
    worker *thread;
    page_scratch scratch;
} reader;

struct page_queue {
    monitor *monitor;
    uint64_t oldest, unread, end; // only the owner changes the first and the last
    uint32_t reading;
    bool is_closed;
    queued_page pages[PAGE_QUEUE_ROOM];
    reader readers[READERS];
};

static queued_page *page_at(page_queue *queue, uint64_t number)
{
    return &queue->pages[number % PAGE_QUEUE_ROOM];
}

static void read_pages(void *user)
{
    reader *self = user;
    page_queue *queue = self->queue;
    monitor_lock(queue->monitor);
    while (!queue->is_closed) {
        if (queue->unread == queue->end) {
            monitor_wait(queue->monitor, SIGNAL_WORK);
            continue;
        }
        queued_page *own = page_at(queue, queue->unread++);
        queue->reading++;
        monitor_unlock(queue->monitor);
        // The renderer's allocator and logger need not be safe on other threads.
        context ctx = context_make((culet_allocator){0}, (culet_logger){0});
        if (page_read(&ctx, own->hierarchy, own->page, own->target, &self->scratch) != CULET_OK)
            own->error = ctx.error;
        monitor_lock(queue->monitor);
        own->is_done = true;
        queue->reading--;
        monitor_wake_all(queue->monitor, SIGNAL_DONE);
    }
    monitor_unlock(queue->monitor);
}

culet_result page_queue_create(context *ctx, page_queue **queue)
{
    page_queue *made = memory_zeroed(ctx, 1, sizeof *made);
    if (made)
        made->monitor = monitor_create(ctx);
    bool is_whole = made && made->monitor;
    for (size_t i = 0; is_whole && i < READERS; i++) {
        made->readers[i].queue = made;
        made->readers[i].thread = worker_start(ctx, read_pages, &made->readers[i]);
        is_whole = made->readers[i].thread != NULL;
    }
    if (!is_whole) {
        page_queue_destroy(ctx, made);
        return CULET_ERROR_MEMORY;
    }
    *queue = made;
    return CULET_OK;
}

void page_queue_destroy(context *ctx, page_queue *queue)
{
    if (queue && queue->monitor) {
        monitor_lock(queue->monitor);
        queue->is_closed = true;
        monitor_wake_all(queue->monitor, SIGNAL_WORK);
        monitor_unlock(queue->monitor);
        for (size_t i = 0; i < READERS; i++)
            worker_join(ctx, queue->readers[i].thread);
        monitor_destroy(ctx, queue->monitor);
    }
    memory_free(ctx, queue);
}

uint32_t page_queue_count(const page_queue *queue)
{
    return queue ? (uint32_t)(queue->end - queue->oldest) : 0;
}

void page_queue_push(page_queue *queue, const hierarchy *h, uint32_t page, page_target target)
{
    *page_at(queue, queue->end) = (queued_page){h, page, .target = target};
    monitor_lock(queue->monitor);
    queue->end++;
    monitor_wake_all(queue->monitor, SIGNAL_WORK);
    monitor_unlock(queue->monitor);
}

const queued_page *page_queue_pop(page_queue *queue, culet_wait wait)
{
    if (page_queue_count(queue) == 0)
        return NULL;
    const queued_page *own = page_at(queue, queue->oldest);
    monitor_lock(queue->monitor);
    while (wait == CULET_WAIT && !own->is_done)
        monitor_wait(queue->monitor, SIGNAL_DONE);
    bool is_done = own->is_done;
    monitor_unlock(queue->monitor);
    queue->oldest += is_done;
    return is_done ? own : NULL;
}

void page_queue_settle(page_queue *queue)
{
    if (page_queue_count(queue) == 0)
        return;
    monitor_lock(queue->monitor);
    while (queue->unread < queue->end || queue->reading > 0)
        monitor_wait(queue->monitor, SIGNAL_DONE);
    monitor_unlock(queue->monitor);
}

const queued_page *page_queue_cancel(page_queue *queue)
{
    if (page_queue_count(queue) == 0)
        return NULL;
    monitor_lock(queue->monitor);
    queue->unread = --queue->end;
    monitor_unlock(queue->monitor);
    return page_at(queue, queue->end);
}
