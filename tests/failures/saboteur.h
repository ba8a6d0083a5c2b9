// Stands between Culet and both the allocator and Vulkan. It counts what is held, and fails calls.
#ifndef TESTS_SABOTEUR_H
#define TESTS_SABOTEUR_H

#include "fixture.h"

typedef struct holdings {
    int64_t host_blocks, host_bytes;
    int64_t objects; // of Vulkan, device memory among them
} holdings;

culet_allocator saboteur_allocator(void);
const culet_vulkan_desc *saboteur_vulkan(void);
const culet_vulkan_desc *saboteur_vulkan_with_window(void); // a headless one
holdings saboteur_holdings(void);

// A call that was made to fail, and the result that Culet owes for it.
typedef struct sabotage {
    const char *call; // NULL if none was
    culet_result expected;
} sabotage;

// Once armed, it fails the first call that it has not failed since it last forgot. Calls are told
// apart by their stacks: counting them would skip some, as a retry finds part of its work done.
void saboteur_arm(void);
sabotage saboteur_disarm(void);
void saboteur_forget(void);

// Has the next call of this Vulkan function, and that call alone, give this error.
void saboteur_plant(const char *call, VkResult error);

#endif
