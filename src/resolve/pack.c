// Puts a grid's pictures into arrays, in the form in which users get them.
#include "resolve/resolve.h"

enum { FLOAT_BINDING = 0, INTEGER_BINDING = 1, PIXELS_A_THREAD = 4 };

void add_pack(frame *f, const view_targets *targets, pictures_args pictures,
              const picture_arrays *arrays)
{
    const gpu_pipeline_desc kernels[] = {
        [PACK_COLORS] = KERNEL(pack, pack_colors),
        [PACK_DISTANCES] = KERNEL(pack, pack_distances),
        [PACK_INTEGERS] = KERNEL(pack, pack_integers),
        [PACK_FLOATS] = KERNEL(pack, pack_floats),
        [PACK_VECTORS] = KERNEL(pack, pack_vectors),
    };
    const picture_grid grid = targets->grid;
    for (culet_output output = 0; output_desc_of(output); output++) {
        const output_desc *desc = output_desc_of(output);
        if (!arrays->outputs[output])
            continue;
        pack_args args = {
            .pixels = graph_use_all(&f->graph, arrays->outputs[output], USE_COMPUTE_WRITE) +
                      (uint64_t)arrays->first * grid.size.x * grid.size.y * desc->pixel_bytes,
            .first_camera = pictures.first.view.camera,
            .grid = grid,
            .camera_stride = pictures.camera_stride,
            .straightens = output == CULET_RGBA8 && arrays->straight_colors,
            .channels = desc->pixel_bytes / sizeof(float),
        };
        if (args.straightens)
            args.straight_colors =
                graph_use_all(&f->graph, arrays->straight_colors, USE_COMPUTE_READ);
        shader_call call = CALL(f, kernels[desc->packing], args);
        bind_image(f, &call, desc->packing == PACK_INTEGERS ? INTEGER_BINDING : FLOAT_BINDING,
                   targets->outputs[desc->image], USE_COMPUTE_SAMPLE);
        add_dispatch(f, "pack", call, divide_up(grid_pixels(grid), WIDE_GROUP * PIXELS_A_THREAD));
    }
}
