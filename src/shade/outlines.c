// Edges, and the outline of what is selected.
#include "shade/shade.h"

static void add_outline(frame *f, const char *name, const view_targets *targets, shader_call call)
{
    use_visibility(f, &call, targets);
    bind_image(f, &call, UNLIT_BINDING, targets->unlit_share, USE_COMPUTE_UPDATE);
    bind_image(f, &call, output_desc_of(CULET_LINEAR)->binding, targets->outputs[CULET_LINEAR],
               USE_COMPUTE_UPDATE);
    add_dispatch(f, name, call, grid_tiles(targets->grid));
}

void add_edges(frame *f, const view_targets *targets, pictures_args pictures)
{
    add_outline(f, "edges", targets, CALL(f, specialized(f, KERNEL(edges, draw_edges)), pictures));
}

void add_selection(frame *f, const view_targets *targets, const culet_look *look)
{
    const float *color = look->selection_color;
    selection_args args = {constant_address(f, 0), targets->grid,
                           .color = {color[0], color[1], color[2]}};
    if (all_within(color, 3, 0, 0))
        args.color = (float3){1, 0.3F, 0.01F};
    add_outline(f, "selection", targets, CALL(f, KERNEL(selection, outline_selection), args));
}
