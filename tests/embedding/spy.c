#include "spy.h"

#include <pthread.h>
#include <string.h>

spy_counts spied;

static pthread_mutex_t queue_mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool holds_lock;

void spy_lock(void *user)
{
    (void)user;
    pthread_mutex_lock(&queue_mutex);
    holds_lock = true;
    spied.locks++;
}

void spy_unlock(void *user)
{
    (void)user;
    spied.unlocks++;
    holds_lock = false;
    pthread_mutex_unlock(&queue_mutex);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo2 *infos, VkFence fence)
{
    spied.submits++;
    spied.unlocked_submits += !holds_lock;
    return vkQueueSubmit2(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_queue(VkQueue queue)
{
    spied.idle_waits++;
    return vkQueueWaitIdle(queue);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_device(VkDevice device)
{
    spied.idle_waits++;
    return vkDeviceWaitIdle(device);
}

static PFN_vkVoidFunction replace(const char *name, PFN_vkVoidFunction original);

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc(VkDevice device, const char *name)
{
    return replace(name, vkGetDeviceProcAddr(device, name));
}

static PFN_vkVoidFunction replace(const char *name, PFN_vkVoidFunction original)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_proc;
    if (strcmp(name, "vkQueueSubmit2") == 0)
        return (PFN_vkVoidFunction)submit;
    if (strcmp(name, "vkQueueWaitIdle") == 0)
        return (PFN_vkVoidFunction)wait_for_queue;
    if (strcmp(name, "vkDeviceWaitIdle") == 0)
        return (PFN_vkVoidFunction)wait_for_device;
    return original;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL spy_get_proc(VkInstance instance, const char *name)
{
    return replace(name, vkGetInstanceProcAddr(instance, name));
}
