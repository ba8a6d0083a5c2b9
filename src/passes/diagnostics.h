// The passes that run only when asked for.
#ifndef CULET_PASSES_DIAGNOSTICS_H
#define CULET_PASSES_DIAGNOSTICS_H

#include "passes/frame.h"

#include <culet/culet_diagnostics.h>

// Replaces the view's colours.
void add_paint(frame *f, const view_frame *v, culet_paint paint, uint32_t hzb_mip);

// Uploads an explanation for each of the instances that is live, and retires the buffer that it
// gives, which so lasts for this frame. Add it before the view's HZB is rebuilt.
culet_result add_explain_previous(frame *f, const view_frame *v, const culet_instance *instances,
                                  size_t count, gpu_resource **explanations);

// Completes the explanations, once the view has been drawn.
void add_explain_current(frame *f, const view_frame *v, gpu_resource *explanations);

// Fills `*fates`, which it makes or enlarges, with each slot's fate, once the view has been drawn.
culet_result add_record_fates(frame *f, const view_frame *v, gpu_resource **fates);

// See culet_renderer_desc::check_memory.
enum { GUARDED_BUFFERS = TABLE_COUNT + WORK_COUNT };

typedef struct canaries {
    gpu_resource *copies;
    const char *names[GUARDED_BUFFERS];
} canaries;

void add_junk(frame *f);
void add_canaries(frame *f);
culet_result add_canary_readback(frame *f, canaries *found);

// The name of a buffer whose canaries were broken in a finished frame, or NULL.
const char *canaries_broken(const canaries *found);

#endif
