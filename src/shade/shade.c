// Shades each pixel of the visibility buffer once.
#include "shade/shade.h"

#include "base/maths.h"
#include "shade/lamps.h"
#include "shade/occlusion.h"

uint32_t material_flags(const scene *s)
{
    return slots_in_use(&s->materials.lobes) > 0 ? LIT_WITH_LOBES : 0;
}

void use_visibility(frame *f, shader_call *call, const view_targets *targets)
{
    bind_image(f, call, VISIBILITY_BINDING, targets->visibility[PHASE_MAIN], USE_COMPUTE_SAMPLE);
    bind_image(f, call, DEPTH_BINDING, depth_of(targets), USE_COMPUTE_SAMPLE);
}

void bind_shaded_images(frame *f, shader_call *call, const view_targets *targets, use_kind use)
{
    bind_image(f, call, UNLIT_BINDING, targets->unlit_share, use);
    for (culet_output output = 0; output_desc_of(output); output++)
        if (output_desc_of(output)->writer == BY_SHADE)
            bind_image(f, call, output_desc_of(output)->binding, targets->outputs[output], use);
}

typedef struct shade_pass {
    shader_call call;
    uint32_t columns, rows; // of work groups, one for each tile
} shade_pass;

static culet_result record_shade(gpu_batch *batch, const void *args)
{
    const shade_pass *pass = args;
    TRY(record_call(batch, VK_PIPELINE_BIND_POINT_COMPUTE, &pass->call));
    batch->gpu->vk.CmdDispatch(batch->commands, pass->columns, pass->rows, 1);
    return CULET_OK;
}

void add_shade(frame *f, const view_targets *targets, pictures_args args)
{
    shader_call call = CALL(f, lit(f, KERNEL(shade, shade_pixels)), args);
    use_visibility(f, &call, targets);
    use_lamps(f, &call, targets, USE_COMPUTE_READ, USE_COMPUTE_SAMPLE);
    use_occlusion(f, targets);
    bind_shaded_images(f, &call, targets, USE_COMPUTE_WRITE);
    uint32_t tiles = MAX(grid_tiles(targets->grid), 1),
             rows = divide_up(tiles, frame_work_groups(f));
    shade_pass pass = {call, divide_up(tiles, rows), rows};
    graph_add_pass(&f->graph, "shade", record_shade, &pass, sizeof pass);
}
