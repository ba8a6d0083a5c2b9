// The pixels of each object as COCO's compressed run lengths, column after column.
#ifndef CULET_RLE_MASKS_H
#define CULET_RLE_MASKS_H

#include "picture.h"

// Starts zeroed but for its `id`.
typedef struct rle_mask {
    uint32_t id;
    char *text; // escaped as within a JSON string, and for the caller to free

    size_t length, capacity;
    uint32_t count;     // of the runs so far, which lie outside and inside it by turns
    uint32_t latest[2]; // the lengths of the last two
    uint32_t end;       // of the last
} rle_mask;

// Takes one pass over the picture. The masks are in rising order of id. False when out of memory.
bool encode_masks(const picture *ids, rle_mask *masks, size_t count);

#endif
