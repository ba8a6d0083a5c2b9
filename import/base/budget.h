// The memory that a model may take. Counts in a file cost nothing to write, so all that is decoded
// must stay in proportion to all that was read.
#ifndef CULET_IMPORT_BASE_BUDGET_H
#define CULET_IMPORT_BASE_BUDGET_H

#include "base/message.h"

typedef struct import_budget {
    uint64_t bytes_read, bytes_unpacked, bytes_decoded, image_bytes;
    bool reads_parts; // so files may be of any size
} import_budget;

// Each counts `bytes` before they are taken, and fails if that passes a limit.

// Only the first reading of a file earns room to decode; any other is itself a copy.
bool import_charge_reading(import_budget *budget, uint64_t bytes, bool is_first,
                           import_failure *failure);

bool import_charge_decoding(import_budget *budget, uint64_t bytes, import_failure *failure);

// Decompressing may grow more, and earns room to decode its result.
bool import_charge_unpacking(import_budget *budget, uint64_t bytes, import_failure *failure);

bool import_charge_image(import_budget *budget, uint64_t bytes, import_failure *failure);

#endif
