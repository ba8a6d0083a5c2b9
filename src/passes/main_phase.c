// What a view and each of its shadow maps both begin with: Init, MainCull and MainRaster.
#include "passes/passes.h"

#include "passes/diagnostics.h"

culet_result add_main_phase(frame *f, view_frame *v)
{
    if (f->gpu->checks_memory)
        add_junk(f);
    for (work_buffer which = WORK_VIEW; which < WORK_COUNT; which++)
        graph_discard(&f->graph, f->work.buffers[which]);

    if (culls_on_gpu(v->next.settings.mode)) {
        add_init(f, v);
        add_main_cull(f, v);
        add_bins(f, v, PHASE_MAIN);
    } else {
        TRY(add_cpu_cull(f, v));
        add_init(f, v);
    }
    add_raster(f, v, PHASE_MAIN);
    return CULET_OK;
}
