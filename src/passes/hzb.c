// BuildHZB: the pyramid of furthest depths, from the depth buffer as it now stands.
#include "passes/passes.h"

enum { SOURCE_BINDING = 0, COPY_BINDING = 4 }; // the mips that a dispatch makes follow the copy

void add_hzb(frame *f, const view_frame *v)
{
    gpu_resource *depth = v->view->targets.depth;
    gpu_resource *hzb = v->view->targets.hzb;
    graph_discard(&f->graph, hzb);
    for (uint32_t source = 0; source + 1 < hzb->mips; source += HZB_MIPS_AT_ONCE) {
        hzb_args args = {
            .source_size = {hzb_mip_size(depth->width, source),
                            hzb_mip_size(depth->height, source)},
            .mips = MIN(hzb->mips - 1 - source, HZB_MIPS_AT_ONCE),
        };
        if (source == 0) {
            use_sampled(f, SOURCE_BINDING, depth);
            use_mip(f, COPY_BINDING, hzb, 0, USE_COMPUTE_WRITE);
        } else {
            use_mip(f, SOURCE_BINDING, hzb, source, USE_COMPUTE_SAMPLE);
        }
        // A binding that the kernel will not write must still hold an image.
        for (uint32_t i = 1; i <= HZB_MIPS_AT_ONCE; i++)
            use_mip(f, COPY_BINDING + i, hzb, source + MIN(i, args.mips), USE_COMPUTE_WRITE);
        add_dispatch(f, "hzb", CALL(f, source ? PROGRAM_REDUCE_MIPS : PROGRAM_REDUCE_DEPTH, args),
                     divide_up(args.source_size.x, HZB_SQUARE) *
                         divide_up(args.source_size.y, HZB_SQUARE));
    }
}
