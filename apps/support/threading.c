#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity()

#include "threading.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

uint32_t usable_core_count(void)
{
    DWORD_PTR own = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    uint32_t count = 0;
    for (; own; own &= own - 1)
        count++;
    return count ? count : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static unsigned enter(void *argument)
{
    const started_thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

bool thread_start(started_thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != NULL;
}

void thread_join(started_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void thread_acquire(thread_lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void thread_release(thread_lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void thread_wait(thread_condition *condition, thread_lock *lock)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void thread_wake_one(thread_condition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void thread_wake_all(thread_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

#else

#include <sched.h>
#include <unistd.h>

uint32_t usable_core_count(void)
{
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (uint32_t)CPU_COUNT(&cores);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}

static void *enter(void *argument)
{
    const started_thread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

bool thread_start(started_thread *thread)
{
    return pthread_create(&thread->handle, NULL, enter, thread) == 0;
}

void thread_join(started_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void thread_acquire(thread_lock *lock)
{
    pthread_mutex_lock(lock);
}

void thread_release(thread_lock *lock)
{
    pthread_mutex_unlock(lock);
}

void thread_wait(thread_condition *condition, thread_lock *lock)
{
    pthread_cond_wait(condition, lock);
}

void thread_wake_one(thread_condition *condition)
{
    pthread_cond_signal(condition);
}

void thread_wake_all(thread_condition *condition)
{
    pthread_cond_broadcast(condition);
}

#endif
