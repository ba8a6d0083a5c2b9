// BuildHZB: the pyramid of furthest depths, from the depth buffer as it now stands.
#include "cull/cull.h"

enum { SOURCE_BINDING = 0, COPY_BINDING = 4 }; // the mips that a dispatch makes follow the copy

static void add_mips(frame *f, const view_targets *targets, bool reads_keys)
{
    gpu_resource *hzb = targets->hzb;
    uint2 extent = grid_extent(targets->grid);
    gpu_pipeline_desc first = reads_keys ? KERNEL(hzb, reduce_keys) : KERNEL(hzb, reduce_depth);
    graph_discard(&f->graph, hzb);
    for (uint32_t source = 0; source + 1 < hzb->mips; source += HZB_MIPS_AT_ONCE) {
        hzb_args args = {
            .source_size = {hzb_mip_size(extent.x, source), hzb_mip_size(extent.y, source)},
            .mips = MIN(hzb->mips - 1 - source, HZB_MIPS_AT_ONCE),
        };
        if (source == 0 && reads_keys) {
            args.keys = use_work(f, WORK_FACE_KEYS, USE_COMPUTE_READ);
            args.grid = targets->grid;
        }
        shader_call call = CALL(f, source ? KERNEL(hzb, reduce_mips) : first, args);
        if (source == 0) {
            if (!reads_keys)
                bind_image(f, &call, SOURCE_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
            bind_mip(f, &call, COPY_BINDING, hzb, 0, USE_COMPUTE_WRITE);
        } else {
            bind_mip(f, &call, SOURCE_BINDING, hzb, source, USE_COMPUTE_SAMPLE);
        }
        // A binding that the kernel will not write must still hold an image.
        for (uint32_t i = 1; i <= HZB_MIPS_AT_ONCE; i++)
            bind_mip(f, &call, COPY_BINDING + i, hzb, source + MIN(i, args.mips),
                     USE_COMPUTE_WRITE);
        add_dispatch(f, "hzb", call,
                     divide_up(args.source_size.x, HZB_SQUARE) *
                         divide_up(args.source_size.y, HZB_SQUARE));
    }
}

void add_hzb(frame *f, const view_targets *targets)
{
    add_mips(f, targets, false);
}

void add_hzb_of_keys(frame *f, const view_targets *targets)
{
    add_mips(f, targets, true);
}
