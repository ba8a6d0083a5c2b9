// Threads and their locks. Those of C11 are missing in MinGW and on macOS.
#ifndef APPS_THREADING_H
#define APPS_THREADING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
// A HANDLE, an SRWLOCK and a CONDITION_VARIABLE, without all the names of windows.h.
typedef void *thread_handle, *thread_lock, *thread_condition;
#define THREAD_LOCK_INITIALIZER NULL
#define THREAD_CONDITION_INITIALIZER NULL
#else
#include <pthread.h>
typedef pthread_t thread_handle;
typedef pthread_mutex_t thread_lock;
typedef pthread_cond_t thread_condition;
#define THREAD_LOCK_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define THREAD_CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
#endif

// Those that this process may run on; at least 1.
uint32_t usable_core_count(void);

// It must stay in its place until it is joined.
typedef struct started_thread {
    void (*run)(void *user);
    void *user;
    thread_handle handle;
} started_thread;

// Set `run` and `user` first.
bool thread_start(started_thread *thread);
void thread_join(started_thread *thread);

void thread_acquire(thread_lock *lock);
void thread_release(thread_lock *lock);

// Gives up the lock while it waits, and may return for no reason.
void thread_wait(thread_condition *condition, thread_lock *lock);
void thread_wake_one(thread_condition *condition);
void thread_wake_all(thread_condition *condition);

#endif
