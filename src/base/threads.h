// Threads, and a lock on which they can wait for each other.
#ifndef CULET_BASE_THREADS_H
#define CULET_BASE_THREADS_H

#include "base/context.h"

typedef struct worker worker;
typedef struct monitor monitor;

typedef enum monitor_signal { SIGNAL_WORK, SIGNAL_DONE, SIGNAL_COUNT } monitor_signal;

// Each reports its failure, and then returns NULL.
worker *worker_start(context *ctx, void (*run)(void *user), void *user);
monitor *monitor_create(context *ctx);

// Each frees it, and allows NULL.
void worker_join(context *ctx, worker *t);
void monitor_destroy(context *ctx, monitor *m);

void monitor_lock(monitor *m);
void monitor_unlock(monitor *m);

// Waiting lets go of the lock meanwhile, and may end without cause.
void monitor_wait(monitor *m, monitor_signal signal);
void monitor_wake_all(monitor *m, monitor_signal signal);

#endif
