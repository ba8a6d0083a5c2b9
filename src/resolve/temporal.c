// From a frame's samples and a view's history to its pictures.
#include "resolve/resolve.h"

#include "frame/drawing.h"
#include "gpu/texture_set.h"
#include "view/temporal.h"

static temporal_args describe(const frame *f, const view *v, uint32_t age)
{
    return (temporal_args){
        .size = v->targets.grid.size,
        .samples = v->targets.sampler->targets.grid.size,
        .offset = temporal_offset(age),
        .slots = slots_end(&f->scene->instances.slots),
        .sampler = gpu_sampler_index(&HISTORY_FILTER),
        .maps_tones = !v->settings.look.no_tone_mapping,
        .has_history = age > 0,
    };
}

void add_temporal(frame *f, const view *v, scene_view seen, uint32_t age)
{
    enum { TRACKS, SAMPLED_LIGHT, EARLIER_COLORS, EARLIER_LIGHT, UNLIT_SHARE, EARLIER_NOTES };
    enum { LATER_COLORS = EARLIER_NOTES + 1, LATER_LIGHT, LATER_NOTES, COLORS, LIGHT };
    const view_targets *targets = &v->targets, *sampler = &targets->sampler->targets;
    temporal_args args = describe(f, v, age);
    args.scene = seen.scene;
    args.camera = seen.camera;
    args.earlier_camera = seen.camera + offsetof(job_record, previous_camera);
    shader_call call = CALL(f, specialized(f, KERNEL(temporal, reconstruct)), args);

    // A binding that the kernel will not read must still hold an image.
    gpu_resource *light = sampler->outputs[CULET_LINEAR];
    const temporal_images *later = &targets->temporal[age % 2];
    const temporal_images earlier = age > 0
                                        ? targets->temporal[1 - age % 2]
                                        : (temporal_images){light, light, sampler->light_hashes};
    bind_image(f, &call, TRACKS, sampler->tracks, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, SAMPLED_LIGHT, light, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, UNLIT_SHARE, sampler->unlit_share, USE_COMPUTE_READ);
    bind_image(f, &call, EARLIER_COLORS, earlier.colors, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, EARLIER_LIGHT, earlier.light, USE_COMPUTE_SAMPLE);
    bind_image(f, &call, EARLIER_NOTES, earlier.notes, USE_COMPUTE_READ);
    bind_image(f, &call, LATER_COLORS, later->colors, USE_COMPUTE_WRITE);
    bind_image(f, &call, LATER_LIGHT, later->light, USE_COMPUTE_WRITE);
    bind_image(f, &call, LATER_NOTES, later->notes, USE_COMPUTE_WRITE);
    bind_image(f, &call, COLORS, targets->outputs[CULET_RGBA8], USE_COMPUTE_WRITE);
    bind_image(f, &call, LIGHT, targets->outputs[CULET_LINEAR], USE_COMPUTE_WRITE);
    add_dispatch(f, "temporal", call, grid_tiles(targets->grid));
}

// No kernel may write the hardware's depth buffer.
static void add_depths(frame *f, const view_targets *targets)
{
    drawing clearing = {0};
    use_depth(f, &clearing, depth_of(targets), 0, USE_DEPTH_WRITE);
    add_fullscreen(f, "temporal", &clearing, (shader_call){0}, (VkRect2D){.extent = clearing.size});
    add_depth_copy(f, "temporal", targets->cap_depth, depth_of(targets));
}

void add_nearest_samples(frame *f, const view *v, uint32_t age)
{
    enum { SAMPLED_DEPTH = 0, SAMPLED_IDS = 1, DEPTH = 4, IDS = 5 };
    const view_targets *targets = &v->targets, *sampler = &targets->sampler->targets;
    temporal_args args = describe(f, v, age);
    shader_call call = CALL(f, KERNEL(nearest_samples, take_nearest), args);
    bind_image(f, &call, SAMPLED_DEPTH, depth_of(sampler), USE_COMPUTE_SAMPLE);
    bind_image(f, &call, SAMPLED_IDS, sampler->outputs[CULET_IDS], USE_COMPUTE_SAMPLE);
    bind_image(f, &call, DEPTH, targets->has_stored_depth ? depth_of(targets) : targets->cap_depth,
               USE_COMPUTE_WRITE);
    bind_image(f, &call, IDS, targets->outputs[CULET_IDS], USE_COMPUTE_WRITE);
    add_dispatch(f, "temporal", call, grid_tiles(targets->grid) / TILES_A_WORK_GROUP);
    if (!targets->has_stored_depth)
        add_depths(f, targets);
}
