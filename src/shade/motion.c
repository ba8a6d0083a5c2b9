#include "shade/motion.h"

#include "frame/copy.h"
#include "shade/shade.h"
#include "view/temporal.h"

#include "shared/motion.h"

enum { LIGHT = 2, UNLIT_SHARE = 3, MOTION = 4, TRACKS = 5, LIGHT_HASHES = 6 };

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

// Whether the rows that have changed are all in groups that tell of it.
static bool only_moves_follow(const scene *s, const kept_scene *earlier, const kept_scene *now)
{
    return earlier->frame != 0 && earlier->frame >= s->still_changed &&
           earlier->slots == now->slots && earlier->instances == now->instances && now->slots > 0;
}

static void keep_moved(frame *f, const view_targets *targets, uint64_t since)
{
    keep_args args = {
        .scene = constant_address(f, 0),
        .instances = graph_use_all(&f->graph, targets->kept_instances, USE_COMPUTE_UPDATE),
        .details = graph_use_all(&f->graph, targets->kept_details, USE_COMPUTE_UPDATE),
        .frame = (uint32_t)since,
    };
    add_dispatch(f, "outputs", CALL(f, KERNEL(keep, keep_moved), args),
                 divide_up((uint64_t)f->scene->groups.count * GROUP_SIZE, WIDE_GROUP));
}

// A view may sleep while others are drawn, so it has its own copy of all that can move.
culet_result add_keep_scene(frame *f, view *v, kept_scene *kept)
{
    const scene *s = f->scene;
    view_targets *targets = &v->targets;
    const kept_scene earlier = *kept = view_kept_scene(v);
    if (v->batch.goes_on ||
        (earlier.frame != 0 && earlier.frame >= MAX(s->still_changed, s->moving_changed)))
        return CULET_OK;
    *kept = kept_scene_of(s, s->frame);
    if (only_moves_follow(s, &earlier, kept)) {
        gpu_retire(f->gpu, &targets->grown_instances); // of a frame that failed
        gpu_retire(f->gpu, &targets->grown_details);
        keep_moved(f, targets, earlier.frame);
    } else {
        TRY(keep_rows(f, TABLE_INSTANCES, 0, kept->slots, targets->kept_instances,
                      &targets->grown_instances));
        TRY(keep_rows(f, TABLE_DETAILS, 0, kept->slots, targets->kept_details,
                      &targets->grown_details));
    }
    return keep_rows(f, TABLE_POSITIONS, kept->first_vertex, kept->vertices,
                     targets->kept_positions, &targets->grown_positions);
}

static motion_args use_earlier_scene(frame *f, const view *v, pictures_args pictures)
{
    const view_targets *targets = &v->targets;
    const kept_scene kept = view_kept_scene(v);
    return (motion_args){
        .pictures = pictures,
        .earlier_camera = pictures.first.view.camera + offsetof(job_record, previous_camera),
        .instances = use_kept(f, targets->kept_instances, kept.slots, TABLE_INSTANCES),
        .details = use_kept(f, targets->kept_details, kept.slots, TABLE_DETAILS),
        .positions = use_kept(f, targets->kept_positions, kept.vertices, TABLE_POSITIONS),
        .slots = kept.slots,
        .first_vertex = kept.first_vertex,
        .vertices = kept.vertices,
        .frame = (uint32_t)kept.frame,
        .has_earlier = kept.frame != 0 || v->batch.has_earlier_cameras,
    };
}

void add_motion(frame *f, const view *v, pictures_args pictures)
{
    motion_args args = use_earlier_scene(f, v, pictures);
    shader_call call = CALL(f, specialized(f, KERNEL(motion, write_motion)), args);
    use_visibility(f, &call, &v->targets);
    bind_image(f, &call, MOTION, v->targets.outputs[CULET_MOTION], USE_COMPUTE_WRITE);
    add_dispatch(f, "outputs", call, grid_tiles(pictures.grid));
}

void add_tracks(frame *f, const view *v, pictures_args pictures, uint32_t age)
{
    const view_targets *sampler = &v->targets.sampler->targets;
    pictures.grid = sampler->grid;
    motion_args args = use_earlier_scene(f, v, pictures);
    args.age = age;
    args.offset = temporal_offset(age);
    shader_call call = CALL(f, specialized(f, KERNEL(motion, write_tracks)), args);
    use_visibility(f, &call, sampler);
    bind_image(f, &call, LIGHT, sampler->outputs[CULET_LINEAR], USE_COMPUTE_SAMPLE);
    bind_image(f, &call, UNLIT_SHARE, sampler->unlit_share, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, TRACKS, sampler->tracks, USE_COMPUTE_WRITE);
    bind_image(f, &call, LIGHT_HASHES, sampler->light_hashes,
               age > 0 ? USE_COMPUTE_UPDATE : USE_COMPUTE_WRITE);
    add_dispatch(f, "tracks", call, grid_tiles(pictures.grid));
}
