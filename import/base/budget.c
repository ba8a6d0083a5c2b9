#include "base/budget.h"

#include <inttypes.h>

#define MAX_BYTES_READ (UINT64_C(16) << 30)
#define MAX_IMAGE_BYTES (UINT64_C(16) << 30)

enum {
    DECODED_FREELY = 64 << 20,
    DECODED_PER_BYTE_READ = 64,
    UNPACKED_PER_BYTE_READ = 1024,
    DECODED_PER_BYTE_UNPACKED = 8
};

// A header costs nothing to write. The best that a PNG can grow is about half of this.
enum { FREE_IMAGE_BYTES = 256 << 20, MAX_IMAGE_GROWTH = 1 << 16 };

static bool in_proportion(const import_budget *budget, uint64_t bytes, int per_byte_read,
                          uint64_t extra, import_failure *failure)
{
    return bytes <= DECODED_FREELY + (uint64_t)per_byte_read * budget->bytes_read + extra ||
           import_fail(failure, CULET_ERROR_LIMIT,
                       "%" PRIu64 " bytes would decode to %" PRIu64
                       "; the limit is %d MiB plus %d times the bytes read",
                       budget->bytes_read, bytes, DECODED_FREELY >> 20, per_byte_read);
}

bool import_charge_reading(import_budget *budget, uint64_t bytes, bool is_first,
                           import_failure *failure)
{
    if (is_first)
        budget->bytes_read += bytes;
    else if (!import_charge_decoding(budget, bytes, failure))
        return false;
    return budget->reads_parts ||
           (budget->bytes_read <= MAX_BYTES_READ && bytes == (size_t)bytes) ||
           import_fail(failure, CULET_ERROR_LIMIT,
                       "the model's files have %" PRIu64 " bytes; the limit is 16 GiB",
                       budget->bytes_read);
}

bool import_charge_decoding(import_budget *budget, uint64_t bytes, import_failure *failure)
{
    budget->bytes_decoded += bytes;
    return in_proportion(budget, budget->bytes_decoded, DECODED_PER_BYTE_READ,
                         DECODED_PER_BYTE_UNPACKED * budget->bytes_unpacked, failure);
}

bool import_charge_unpacking(import_budget *budget, uint64_t bytes, import_failure *failure)
{
    budget->bytes_unpacked += bytes;
    return in_proportion(budget, budget->bytes_unpacked, UNPACKED_PER_BYTE_READ, 0, failure);
}

bool import_charge_image(import_budget *budget, uint64_t bytes, import_failure *failure)
{
    budget->image_bytes += bytes;
    if (budget->image_bytes > MAX_IMAGE_BYTES)
        return import_fail(failure, CULET_ERROR_LIMIT,
                           "the images decode to %" PRIu64 " bytes; the limit is 16 GiB",
                           budget->image_bytes);
    return budget->image_bytes <= FREE_IMAGE_BYTES + MAX_IMAGE_GROWTH * budget->bytes_read ||
           import_fail(failure, CULET_ERROR_LIMIT,
                       "the images decode to %" PRIu64
                       " bytes; the limit is 256 MiB plus %d times the bytes read",
                       budget->image_bytes, MAX_IMAGE_GROWTH);
}
