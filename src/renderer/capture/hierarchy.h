// A mesh's hierarchy in a capture: all of its pages' bounds, and the contents of those in memory.
#ifndef CULET_CAPTURE_HIERARCHY_H
#define CULET_CAPTURE_HIERARCHY_H

#include "renderer/capture/format.h"

culet_result capture_write_hierarchy(stream *out, const scene *s, uint32_t slot);

// `whole` has been read from `in`, and is there.
culet_result capture_restore_hierarchy(stream *in, scene *s, captured_hierarchy whole,
                                       const char *label, culet_mesh *made);

#endif
