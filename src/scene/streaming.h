// Decides which pages are read, and which make room for them.
#ifndef CULET_SCENE_STREAMING_H
#define CULET_SCENE_STREAMING_H

#include "scene/residency.h"

#include "shared/pages.h"

typedef ARRAY(page_request) request_list;

typedef struct streaming {
    request_list wanted; // by interactive views, and absent
    uint32_t heard;      // the latest frame whose requests have come
    uint32_t missing;    // in that
    uint32_t stamp;      // of the latest search
    size_t next_mesh;    // to read ahead
} streaming;

// Takes note of what the interactive views of a frame have asked for. `*missing` grows by the pages
// that they may have lacked.
culet_result streaming_hear(scene *s, uint64_t frame_id, const page_request *requests, size_t count,
                            uint32_t *missing);

// Publishes what has been read and starts on what is wanted, without waiting.
culet_result streaming_advance(scene *s);

// Begins a list of pages. Adding one adds those of its ancestors that stream, and none twice.
void streaming_begin_search(scene *s);
culet_result streaming_add(scene *s, request_list *list, hierarchy *h, uint32_t page,
                           float urgency);

// Waits until all pages of the latest list are in memory. With CULET_NOT_READY they cannot fit, and
// would in `*budget`.
culet_result streaming_require(scene *s, const request_list *list, uint64_t *budget);

#endif
