#include "specialize.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_WORDS = 5, ID_BOUND_WORD = 3, DECORATION_SPEC_ID = 1 };
enum {
    OP_TRUE = 41,
    OP_FALSE = 42,
    OP_SPEC_TRUE = 48,
    OP_SPEC_FALSE = 49,
    OP_SPEC_OP = 52,
    OP_DECORATE = 71,
    OP_LOGICAL_NOT = 168
};

static uint32_t opcode(const uint32_t *instruction)
{
    return *instruction & 0xffff;
}

static uint32_t length(const uint32_t *instruction)
{
    return *instruction >> 16;
}

static bool is_spec_id(const uint32_t *instruction)
{
    return opcode(instruction) == OP_DECORATE && instruction[2] == DECORATION_SPEC_ID;
}

// OP_TRUE or OP_FALSE, or 0 if there is no such value.
static uint8_t given(const VkSpecializationInfo *values, uint32_t number)
{
    for (uint32_t i = 0; values && i < values->mapEntryCount; i++) {
        const VkSpecializationMapEntry *entry = &values->pMapEntries[i];
        VkBool32 value;
        if (entry->constantID == number && entry->size == sizeof value) {
            memcpy(&value, (const char *)values->pData + entry->offset, sizeof value);
            return value ? OP_TRUE : OP_FALSE;
        }
    }
    return 0;
}

// Sets fixed[id] to OP_TRUE or OP_FALSE for each constant that is to become one.
static void evaluate(const uint32_t *first, const uint32_t *end, const VkSpecializationInfo *values,
                     uint8_t *fixed)
{
    for (const uint32_t *at = first; at < end; at += length(at)) {
        if (opcode(at) == OP_SPEC_TRUE || opcode(at) == OP_SPEC_FALSE) {
            fixed[at[2]] = opcode(at) == OP_SPEC_TRUE ? OP_TRUE : OP_FALSE;
            for (const uint32_t *mark = first; mark < at; mark += length(mark))
                if (is_spec_id(mark) && mark[1] == at[2] && given(values, mark[3]))
                    fixed[at[2]] = given(values, mark[3]);
        } else if (opcode(at) == OP_SPEC_OP && at[3] == OP_LOGICAL_NOT && fixed[at[4]]) {
            fixed[at[2]] = fixed[at[4]] == OP_TRUE ? OP_FALSE : OP_TRUE;
        }
    }
}

size_t specialize(const uint32_t *words, size_t count, const VkSpecializationInfo *values,
                  uint32_t *out)
{
    const uint32_t *first = words + HEADER_WORDS, *end = words + count;
    uint8_t *fixed = calloc(words[ID_BOUND_WORD], 1);
    if (!fixed)
        return 0;
    evaluate(first, end, values, fixed);

    memcpy(out, words, HEADER_WORDS * sizeof *words);
    size_t written = HEADER_WORDS;
    for (const uint32_t *at = first; at < end; at += length(at)) {
        if (opcode(at) >= OP_SPEC_TRUE && opcode(at) <= OP_SPEC_OP && fixed[at[2]]) {
            out[written++] = 3U << 16 | fixed[at[2]];
            out[written++] = at[1];
            out[written++] = at[2];
        } else if (!(is_spec_id(at) && fixed[at[1]])) {
            memcpy(out + written, at, length(at) * sizeof *at);
            written += length(at);
        }
    }
    free(fixed);
    return written;
}
