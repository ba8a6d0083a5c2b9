#ifndef TESTS_SPECIALIZE_H
#define TESTS_SPECIALIZE_H

#include <vulkan/vulkan_core.h>

// Copies a SPIR-V module of `count` words to `out`, with its Boolean specialization constants and
// their negations made ordinary constants. `values` may be NULL. Returns the new count, which is
// no greater, or 0 if memory ran out.
size_t specialize(const uint32_t *words, size_t count, const VkSpecializationInfo *values,
                  uint32_t *out);

#endif
