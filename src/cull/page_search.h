// Finds on the CPU the pages that stream and that some jobs may draw, by frustum and level alone.
#ifndef CULET_CULL_PAGE_SEARCH_H
#define CULET_CULL_PAGE_SEARCH_H

#include "scene/scene.h"

// `jobs` are indices into `records`. The list is as streaming_add() makes it.
culet_result search_pages(scene *s, const job_record *records, const index_array *jobs,
                          request_list *found);

#endif
