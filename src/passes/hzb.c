// BuildHZB: the pyramid of furthest depths, from the depth buffer as it now stands.
#include "passes/passes.h"

enum { DEPTH_BINDING = 0, TARGET_BINDING = 4, SOURCE_BINDING = 5 };

void add_hzb(frame *f, const view_frame *v)
{
    gpu_resource *depth = v->view->targets.depth;
    gpu_resource *hzb = v->view->targets.hzb;
    graph_discard(&f->graph, hzb);
    hzb_args args = {0};
    for (uint32_t mip = 0; mip < hzb->mips; mip++) {
        args.source_size = args.target_size;
        args.target_size =
            (uint2){hzb_mip_size(depth->width, mip), hzb_mip_size(depth->height, mip)};
        if (mip == 0)
            use_sampled(f, DEPTH_BINDING, depth);
        else
            use_stored(f, SOURCE_BINDING, hzb, mip - 1, USE_COMPUTE_READ);
        use_stored(f, TARGET_BINDING, hzb, mip, USE_COMPUTE_WRITE);
        add_dispatch(f, "hzb", CALL(f, mip == 0 ? PROGRAM_COPY_DEPTH : PROGRAM_REDUCE_MIP, args),
                     tile_count(args.target_size.x, args.target_size.y));
    }
}
