#include "specialize.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, DECORATION_SPEC_ID = 1 };
enum {
    OP_ENTRY_POINT = 15,
    OP_EXECUTION_MODE = 16,
    OP_SPEC_TRUE = 48,
    OP_SPEC_FALSE = 49,
    OP_SPEC_CONSTANT = 50,
    OP_DECORATE = 71,
    OP_EXECUTION_MODE_ID = 331,
};

static uint32_t opcode(const uint32_t *instruction)
{
    return *instruction & 0xffff;
}

static uint32_t length(const uint32_t *instruction)
{
    return *instruction >> 16;
}

// Leaves `*value` alone unless the stage gives one for the constant with this SpecId.
static void find_value(const VkSpecializationInfo *values, uint32_t number, uint32_t *value)
{
    for (uint32_t i = 0; values && i < values->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &values->pMapEntries[i];
        if (entry->constantID == number && entry->size == sizeof *value)
            memcpy(value, (const char *)values->pData + entry->offset, sizeof *value);
    }
}

static void set_default(uint32_t *constant, const uint32_t *first,
                        const VkSpecializationInfo *values)
{
    bool is_number = opcode(constant) == OP_SPEC_CONSTANT;
    uint32_t value = is_number ? constant[3] : opcode(constant) == OP_SPEC_TRUE;
    for (const uint32_t *mark = first; mark < constant; mark += length(mark))
        if (opcode(mark) == OP_DECORATE && mark[1] == constant[2] && mark[2] == DECORATION_SPEC_ID)
            find_value(values, mark[3], &value);
    if (is_number)
        constant[3] = value;
    else
        constant[0] = length(constant) << 16 | (value ? OP_SPEC_TRUE : OP_SPEC_FALSE);
}

spirv_code select_stage(spirv_code module, const VkPipelineShaderStageCreateInfo *stage)
{
    uint32_t *words = malloc(module.count * sizeof *words), entry = 0;
    if (!words)
        return (spirv_code){0};
    memcpy(words, module.words, HEADER_WORDS * sizeof *words);
    uint32_t *out = words + HEADER_WORDS;
    const uint32_t *end = module.words + module.count;
    for (const uint32_t *at = module.words + HEADER_WORDS; at < end; at += length(at)) {
        uint32_t op = opcode(at);
        if (op == OP_ENTRY_POINT && strcmp((const char *)(at + 3), stage->pName) == 0)
            entry = at[2];
        else if (op == OP_ENTRY_POINT ||
                 ((op == OP_EXECUTION_MODE || op == OP_EXECUTION_MODE_ID) && at[1] != entry))
            continue;
        memcpy(out, at, length(at) * sizeof *at);
        if (op >= OP_SPEC_TRUE && op <= OP_SPEC_CONSTANT)
            set_default(out, words + HEADER_WORDS, stage->pSpecializationInfo);
        out += length(at);
    }
    return (spirv_code){words, (size_t)(out - words)};
}

spirv_code drop_dead_code(spirv_code module)
{
    const char *passes[] = {
        "--eliminate-dead-functions",
        "--freeze-spec-const",
        "--fold-spec-const-op-composite",
        "--ccp",
        "--eliminate-dead-branches",
        "--eliminate-dead-code-aggressive",
        "--merge-blocks",
    };
    spv_optimizer_t *optimizer = spvOptimizerCreate(SPV_ENV_VULKAN_1_3);
    spv_optimizer_options options = spvOptimizerOptionsCreate();
    spvOptimizerOptionsSetRunValidator(options, false); // the build has validated it
    spv_binary binary = NULL;
    spirv_code lean = {0};
    if (spvOptimizerRegisterPassesFromFlagsWhilePreservingTheInterface(
            optimizer, passes, sizeof passes / sizeof *passes) &&
        spvOptimizerRun(optimizer, module.words, module.count, &binary, options) == SPV_SUCCESS)
        lean = (spirv_code){malloc(binary->wordCount * sizeof *lean.words), binary->wordCount};
    if (lean.words)
        memcpy(lean.words, binary->code, lean.count * sizeof *lean.words);
    spvBinaryDestroy(binary);
    spvOptimizerOptionsDestroy(options);
    spvOptimizerDestroy(optimizer);
    return lean;
}
