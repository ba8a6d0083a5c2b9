// Stands between Culet and Vulkan, and watches what is done with the queue.
#ifndef SPY_H
#define SPY_H

#include <culet/culet_vulkan.h>

#include <stdatomic.h>

typedef struct spy_counts {
    atomic_int submits, unlocked_submits, locks, unlocks, idle_waits;
} spy_counts;

extern spy_counts spied;

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_proc(VkInstance instance, const char *name);
void spy_lock(void *user);
void spy_unlock(void *user);

#endif
