// The bytes of a page, as docs/cooked.md gives them. Positions are kept exactly.
#ifndef CULET_IMPORT_COOK_PAGE_H
#define CULET_IMPORT_COOK_PAGE_H

#include "base/arena.h"

#include <culet/culet.h>

enum { COOK_MOST_PAGE_BYTES = 1 << 20 };

typedef struct cook_encoded_page {
    const uint8_t *bytes;
    uint32_t size;
} cook_encoded_page;

// Its pages lie encoded in memory, and `desc` reads them from there.
typedef struct cook_hierarchy {
    culet_hierarchy desc;
    const cook_encoded_page *pages;
} cook_hierarchy;

// The bytes lie in `memory`, and are NULL for want of it.
cook_encoded_page cook_encode_page(const culet_page_info *info, const culet_page *contents,
                                   import_arena *memory);

// Pages are numbered from the coarsest level, so their sources are known only when all are made.
void cook_set_page_sources(const culet_page_info *info, cook_encoded_page page,
                           const uint32_t *sources);

// Takes any bytes, on any thread. Fails with CULET_ERROR_FORMAT or CULET_ERROR_MEMORY.
culet_result cook_decode_page(const culet_page_info *info, cook_encoded_page page,
                              culet_page *contents);

#endif
