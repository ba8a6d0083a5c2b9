#include "base/threads.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#define ON_PLATFORM(windows, posix) windows
#else
#include <pthread.h>
#define ON_PLATFORM(windows, posix) posix
#endif

struct worker {
    void (*run)(void *user);
    void *user;
    ON_PLATFORM(HANDLE, pthread_t) handle;
};

struct monitor {
    ON_PLATFORM(SRWLOCK, pthread_mutex_t) lock;
    ON_PLATFORM(CONDITION_VARIABLE, pthread_cond_t) signals[SIGNAL_COUNT];
};

static ON_PLATFORM(DWORD WINAPI, void *) enter(void *argument)
{
    const worker *t = argument;
    t->run(t->user);
    return 0;
}

worker *worker_start(context *ctx, void (*run)(void *user), void *user)
{
    worker *t = memory_zeroed(ctx, 1, sizeof *t);
    if (!t)
        return NULL;
    *t = (worker){.run = run, .user = user};
    if (ON_PLATFORM((t->handle = CreateThread(NULL, 0, enter, t, 0, NULL)),
                    pthread_create(&t->handle, NULL, enter, t) == 0))
        return t;
    memory_free(ctx, t);
    context_report(ctx, CULET_ERROR_MEMORY, "a thread cannot be started");
    return NULL;
}

void worker_join(context *ctx, worker *t)
{
    if (!t)
        return;
    ON_PLATFORM((WaitForSingleObject(t->handle, INFINITE), CloseHandle(t->handle)),
                pthread_join(t->handle, NULL));
    memory_free(ctx, t);
}

monitor *monitor_create(context *ctx)
{
    monitor *m = memory_zeroed(ctx, 1, sizeof *m);
    if (m)
        *m = (monitor){ON_PLATFORM(SRWLOCK_INIT, PTHREAD_MUTEX_INITIALIZER),
                       {ON_PLATFORM(CONDITION_VARIABLE_INIT, PTHREAD_COND_INITIALIZER),
                        ON_PLATFORM(CONDITION_VARIABLE_INIT, PTHREAD_COND_INITIALIZER)}};
    return m;
}

void monitor_destroy(context *ctx, monitor *m)
{
#ifndef _WIN32
    for (monitor_signal signal = 0; m && signal < SIGNAL_COUNT; signal++)
        pthread_cond_destroy(&m->signals[signal]);
    if (m)
        pthread_mutex_destroy(&m->lock);
#endif
    memory_free(ctx, m);
}

void monitor_lock(monitor *m)
{
    ON_PLATFORM(AcquireSRWLockExclusive, pthread_mutex_lock)(&m->lock);
}

void monitor_unlock(monitor *m)
{
    ON_PLATFORM(ReleaseSRWLockExclusive, pthread_mutex_unlock)(&m->lock);
}

void monitor_wait(monitor *m, monitor_signal signal)
{
    ON_PLATFORM(SleepConditionVariableSRW(&m->signals[signal], &m->lock, INFINITE, 0),
                pthread_cond_wait(&m->signals[signal], &m->lock));
}

void monitor_wake_all(monitor *m, monitor_signal signal)
{
    ON_PLATFORM(WakeAllConditionVariable, pthread_cond_broadcast)(&m->signals[signal]);
}
