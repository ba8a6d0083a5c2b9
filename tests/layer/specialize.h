// Reduces a SPIR-V module to what one stage of a pipeline runs.
#ifndef TESTS_SPECIALIZE_H
#define TESTS_SPECIALIZE_H

#include <vulkan/vulkan.h>

typedef struct spirv_code {
    uint32_t *words; // for free(); NULL after a failure
    size_t count;
} spirv_code;

// Keeps the stage's entry point alone, and makes its values the defaults of the constants.
spirv_code select_stage(spirv_code module, const VkPipelineShaderStageCreateInfo *stage);

// Fixes the constants at their defaults, and drops the code that then never runs.
spirv_code drop_dead_code(spirv_code module);

#endif
