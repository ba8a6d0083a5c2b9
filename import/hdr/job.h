// The reading of one picture of light from memory.
#ifndef CULET_IMPORT_HDR_JOB_H
#define CULET_IMPORT_HDR_JOB_H

#include "base/message.h"

typedef struct hdr_job {
    const uint8_t *bytes;
    size_t length;
    uint32_t width, height;
    float *pixels; // RGB, top row first; the caller frees them, after a failure too
    import_failure failure;
} hdr_job;

// Checks the size that a file gives, and makes room for its pixels.
bool hdr_allocate(hdr_job *job, int64_t width, int64_t height);

bool hdr_read_exr(hdr_job *job);
bool hdr_read_radiance(hdr_job *job);

#endif
