// The caps of the solids that clip planes cut.
#include "raster/raster.h"

void add_caps(frame *f, const view_targets *targets, const cull_job *job)
{
    enum { VISIBILITY_BINDING = 4, DEPTH_BINDING = 5 };
    const picture_grid grid = targets->grid;
    cap_args args = {use_job(f, job), use_work(f, WORK_CAP_RECTANGLES, USE_COMPUTE_WRITE), grid};
    add_dispatch(f, "caps", CALL(f, KERNEL(caps, bound_solids), args),
                 grid.count * divide_up(f->scene->solids.count, CAP_ROWS));

    bool is_compute = job->record.lists_runs;
    args = (cap_args){use_job(f, job), use_work(f, WORK_CAP_RECTANGLES, USE_COMPUTE_READ), grid};
    shader_call call = CALL(f, KERNEL(caps, fill_caps), args);
    bind_image(f, &call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_UPDATE);
    bind_image(f, &call, DEPTH_BINDING, is_compute ? depth_of(targets) : targets->cap_depth,
               is_compute ? USE_COMPUTE_UPDATE : USE_COMPUTE_WRITE);
    add_dispatch(f, "caps", call,
                 grid.count * divide_up(grid.size.x, CAP_COLUMNS) *
                     divide_up(grid.size.y, CAP_ROWS));
    if (!is_compute)
        add_depth_copy(f, "caps", targets->cap_depth, depth_of(targets));
}
