// From the visibility buffer to colours and ids.
#include "passes/passes.h"

enum { VISIBILITY_BINDING = 0, DEPTH_BINDING = 1, COLOR_BINDING = 4, ID_BINDING = 5 };

void add_shade(frame *f, const view_frame *v)
{
    const view_targets *targets = &v->view->targets;
    surface_tables args = use_surface_tables(f, USE_COMPUTE_READ);
    use_sampled(f, VISIBILITY_BINDING, targets->visibility);
    use_sampled(f, DEPTH_BINDING, targets->depth);
    use_shadows(f, v, USE_COMPUTE_SAMPLE);
    use_mip(f, COLOR_BINDING, shaded_target(v), 0, USE_COMPUTE_WRITE);
    use_mip(f, ID_BINDING, targets->ids, 0, USE_COMPUTE_WRITE);
    add_dispatch(f, "shade", CALL(f, PROGRAM_SHADE, args),
                 tile_count(targets->color->width, targets->color->height));
}
