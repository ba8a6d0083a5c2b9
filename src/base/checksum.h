#ifndef CULET_BASE_CHECKSUM_H
#define CULET_BASE_CHECKSUM_H

#include <stdint.h>
#include <string.h>

// FNV-1a, by 32-bit words in place of bytes. A last short word is padded with zeros.
static inline uint64_t checksum(const void *bytes, size_t size)
{
    uint64_t sum = 0xCBF29CE484222325U;
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word = 0;
        if (size - i >= sizeof word)
            memcpy(&word, (const char *)bytes + i, sizeof word);
        else
            memcpy(&word, (const char *)bytes + i, size - i);
        sum = (sum ^ word) * 0x100000001B3U;
    }
    return sum;
}

#endif
