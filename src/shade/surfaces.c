// The outputs that describe the visible surface and not its light.
#include "shade/shade.h"

enum { FIRST_OUTPUT_BINDING = 4 };

static void add_output(frame *f, const view_targets *targets, shader_call call, uint32_t binding,
                       culet_output output)
{
    use_visibility(f, &call, targets);
    bind_image(f, &call, binding, targets->outputs[output], USE_COMPUTE_WRITE);
    add_dispatch(f, "outputs", call, grid_tiles(targets->grid));
}

void add_surface_output(frame *f, const view_targets *targets, pictures_args pictures,
                        culet_output output)
{
    const struct {
        gpu_pipeline_desc kernel;
        uint32_t binding;
    } writers[] = {
        [CULET_IDS] = {KERNEL(outputs, write_ids), FIRST_OUTPUT_BINDING},
        [CULET_NORMALS] = {specialized(f, KERNEL(outputs, write_normals)),
                           FIRST_OUTPUT_BINDING + 1},
        [CULET_BASE_COLOR] = {specialized(f, KERNEL(outputs, write_base_colors)),
                              FIRST_OUTPUT_BINDING + 2},
    };
    add_output(f, targets, CALL(f, writers[output].kernel, pictures), writers[output].binding,
               output);
}
