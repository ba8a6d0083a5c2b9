// The outputs that describe the visible surface and not its light.
#include "shade/shade.h"

#include "frame/copy.h"

#include "shared/motion.h"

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

// The table stands in for a copy of no rows, as llvmpipe follows the addresses of idle threads.
static VkDeviceAddress use_kept(frame *f, gpu_resource *kept, uint32_t rows, table_kind kind)
{
    return rows > 0 ? graph_use_all(&f->graph, kept, USE_COMPUTE_READ)
                    : f->scene->tables[kind].buffer->address;
}

static culet_result keep_rows(frame *f, table_kind kind, uint32_t first, uint32_t count,
                              gpu_resource *kept, gpu_resource **grown)
{
    const table *t = &f->scene->tables[kind];
    uint64_t bytes = (uint64_t)count * t->stride;
    gpu_retire(f->gpu, grown);
    if (!kept || bytes > kept->bytes)
        TRY(gpu_create_buffer(f->gpu, "kept for motion", MEMORY_DEVICE,
                              gpu_grown_size(f->gpu, kept, bytes), grown));
    if (count == 0)
        return CULET_OK;
    return add_copy(f, "outputs", t->buffer, *grown ? *grown : kept,
                    (VkBufferCopy){(uint64_t)first * t->stride, 0, bytes});
}

// A view may sleep while others are drawn, so it has its own copy of all that can move.
static culet_result keep_scene(frame *f, view_targets *targets, kept_scene *kept)
{
    const scene *s = f->scene;
    if (kept->frame != 0 && kept->frame >= MAX(s->still_changed, s->moving_changed))
        return CULET_OK;
    *kept = kept_scene_of(s, s->frame);
    TRY(keep_rows(f, TABLE_INSTANCES, 0, kept->slots, targets->kept_instances,
                  &targets->grown_instances));
    TRY(keep_rows(f, TABLE_DETAILS, 0, kept->slots, targets->kept_details,
                  &targets->grown_details));
    return keep_rows(f, TABLE_POSITIONS, kept->first_vertex, kept->vertices,
                     targets->kept_positions, &targets->grown_positions);
}

culet_result add_motion(frame *f, view *v, pictures_args pictures, kept_scene *kept)
{
    view_targets *targets = &v->targets;
    *kept = view_kept_scene(v);
    motion_args args = {
        .pictures = pictures,
        .earlier_camera = pictures.first.view.camera + offsetof(job_record, previous_camera),
        .instances = use_kept(f, targets->kept_instances, kept->slots, TABLE_INSTANCES),
        .details = use_kept(f, targets->kept_details, kept->slots, TABLE_DETAILS),
        .positions = use_kept(f, targets->kept_positions, kept->vertices, TABLE_POSITIONS),
        .slots = kept->slots,
        .first_vertex = kept->first_vertex,
        .vertices = kept->vertices,
        .frame = (uint32_t)kept->frame,
        .has_earlier = kept->frame != 0 || v->batch.has_earlier_cameras,
    };
    add_output(f, targets, CALL(f, specialized(f, KERNEL(motion, write_motion)), args),
               FIRST_OUTPUT_BINDING, CULET_MOTION);
    return v->batch.goes_on ? CULET_OK : keep_scene(f, targets, kept);
}
