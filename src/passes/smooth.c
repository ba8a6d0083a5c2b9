// Smooths the edges of the shaded picture into the view's colours.
#include "passes/passes.h"

enum { JAGGED_BINDING = 0, COLOR_BINDING = 4 };

void add_smooth(frame *f, const view_frame *v)
{
    const view_targets *targets = &v->view->targets;
    smooth_args args = {{targets->color->width, targets->color->height}};
    use_sampled(f, JAGGED_BINDING, targets->jagged);
    use_mip(f, COLOR_BINDING, targets->color, 0, USE_COMPUTE_WRITE);
    add_dispatch(f, "smooth", CALL(f, PROGRAM_SMOOTH, args), tile_count(args.size.x, args.size.y));
}
