// Pages on their way into memory. Threads read them at once, and they leave in the order of asking.
#ifndef CULET_SCENE_PAGE_QUEUE_H
#define CULET_SCENE_PAGE_QUEUE_H

#include "scene/page.h"

enum { PAGE_QUEUE_ROOM = 192 }; // and so the most that one interactive frame uploads

typedef struct queued_page {
    const hierarchy *hierarchy;
    uint32_t page;
    page_target target;
    bool is_done;
    culet_error error;
} queued_page;

typedef struct page_queue page_queue;

culet_result page_queue_create(context *ctx, page_queue **queue);

// NULL is allowed.
void page_queue_destroy(context *ctx, page_queue *queue);

uint32_t page_queue_count(const page_queue *queue);

// There must be room.
void page_queue_push(page_queue *queue, const hierarchy *h, uint32_t page, page_target target);

// Takes out the oldest once it has been read, or else gives NULL. Valid until the next push.
const queued_page *page_queue_pop(page_queue *queue, culet_wait wait);

// Waits until no thread has anything left to read.
void page_queue_settle(page_queue *queue);

// Takes out the newest of a queue that has settled.
const queued_page *page_queue_cancel(page_queue *queue);

#endif
