#include "shade/occlusion.h"

#include "shade/shade.h"

#include "shared/occlusion_passes.h"

// The targets' buffers, as in occlusion_record. Each has a word for each node.
enum { DISTANCES, FACES, NORMALS, AMOUNTS, ROW_MEANS, BUFFER_COUNT };

enum { USUAL_NODES = 540 }; // along a large picture's shorter side

static uint32_t spacing_of(uint2 size)
{
    return MAX((MIN(size.x, size.y) + USUAL_NODES / 2) / USUAL_NODES, 2);
}

static picture_grid nodes_of(picture_grid grid)
{
    uint32_t spacing = spacing_of(grid.size);
    grid.size = (uint2){divide_up(grid.size.x, spacing), divide_up(grid.size.y, spacing)};
    return grid;
}

uint32_t occlusion_flags(const view_settings *settings)
{
    return settings->look.no_ambient_occlusion || settings->no_scene ? 0 : LIT_WITH_OCCLUSION;
}

culet_result occlusion_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                               lighting_record *lightings)
{
    gpu_resource **buffers = targets->occlusion;
    if (!occlusion_flags(settings)) {
        for (size_t i = 0; i < BUFFER_COUNT; i++)
            gpu_retire(s->gpu, &buffers[i]);
        return CULET_OK;
    }
    picture_grid nodes = nodes_of(targets->grid);
    uint64_t bytes = (uint64_t)nodes.size.x * nodes.size.y * sizeof(uint32_t);
    for (size_t i = 0; i < BUFFER_COUNT; i++)
        TRY(gpu_reserve_buffer(s->gpu, "ambient occlusion", MEMORY_DEVICE, bytes * nodes.count,
                               &buffers[i]));
    for (uint32_t i = 0; i < nodes.count; i++)
        lightings[i].occlusion = (occlusion_record){
            .distances = buffers[DISTANCES]->address + i * bytes,
            .faces = buffers[FACES]->address + i * bytes,
            .normals = buffers[NORMALS]->address + i * bytes,
            .amounts = buffers[AMOUNTS]->address + i * bytes,
            .row_means = buffers[ROW_MEANS]->address + i * bytes,
            .size = nodes.size,
            .spacing = spacing_of(targets->grid.size),
            .has_seams = settings->is_face,
        };
    return CULET_OK;
}

// Declares a read of the nodes' surfaces, and of one more buffer.
static void read_nodes(frame *f, const view_targets *targets, size_t buffer)
{
    graph_use_all(&f->graph, targets->occlusion[DISTANCES], USE_COMPUTE_READ);
    graph_use_all(&f->graph, targets->occlusion[FACES], USE_COMPUTE_READ);
    graph_use_all(&f->graph, targets->occlusion[buffer], USE_COMPUTE_READ);
}

static void add_step(frame *f, const char *name, const view_targets *targets, shader_call call,
                     size_t from, size_t to)
{
    read_nodes(f, targets, from);
    graph_use_all(&f->graph, targets->occlusion[to], USE_COMPUTE_WRITE);
    add_dispatch(f, name, call, grid_tiles(nodes_of(targets->grid)));
}

void add_occlusion(frame *f, const view_settings *settings, const view_targets *targets,
                   pictures_args pictures)
{
    if (!occlusion_flags(settings))
        return;
    occlusion_args args = {pictures, .nodes = nodes_of(targets->grid)};
    shader_call call = CALL(f, specialized(f, KERNEL(occlusion, place_nodes)), args);
    use_visibility(f, &call, targets);
    for (size_t i = DISTANCES; i <= NORMALS; i++)
        graph_use_all(&f->graph, targets->occlusion[i], USE_COMPUTE_WRITE);
    add_dispatch(f, "ambient.nodes", call, grid_tiles(args.nodes));

    call = CALL(f, KERNEL(occlusion, search_horizons), args);
    add_step(f, "ambient.horizons", targets, call, NORMALS, AMOUNTS);
    call = CALL(f, KERNEL(occlusion, filter_amounts), args);
    add_step(f, "ambient.filter", targets, call, AMOUNTS, ROW_MEANS);
    args.filters_columns = true;
    call = CALL(f, KERNEL(occlusion, filter_amounts), args);
    add_step(f, "ambient.filter", targets, call, ROW_MEANS, AMOUNTS);
}

void use_occlusion(frame *f, const view_targets *targets)
{
    if (f->lighting & LIT_WITH_OCCLUSION)
        read_nodes(f, targets, AMOUNTS);
}
