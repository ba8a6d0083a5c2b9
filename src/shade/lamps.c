#include "shade/lamps.h"

#include "shade/shade.h"

#include "shared/list_lamps.h"

enum {
    SLAB_PIXELS = 16,
    FEWEST_SLICES = 32,
    MOST_MASK_WORDS = 1 << 24, // of a view or a batch; with more lights than that, slabs are wider
};

lamps_record lamps_describe(const scene *s, const view_settings *settings)
{
    return (lamps_record){.seen = worlds_span(s, WORLD_LIGHTS, settings->camera.world)};
}

static bool has_lamps(const scene *s, const view_settings *settings)
{
    return slots_in_use(&s->lights.slots) > 0 && !settings->no_scene;
}

uint32_t most_lamp_maps(const scene *s, const view_settings *settings)
{
    bool has_any = !settings->look.no_shadows && !settings->no_scene;
    return has_any ? lamp_maps_most(s, settings->look.lamp_shadows) : 0;
}

uint64_t most_lamp_texels(const scene *s, const view_settings *settings)
{
    return most_lamp_maps(s, settings) > 0
               ? lamp_maps_most_texels(s, settings->look.lamp_shadows, settings->height)
               : 0;
}

uint32_t lamps_flags(const scene *s, const view_settings *settings)
{
    if (!has_lamps(s, settings))
        return 0;
    return LIT_BY_LAMPS | (most_lamp_maps(s, settings) > 0 ? LIT_WITH_LAMP_SHADOWS : 0);
}

static uint32_t slab_count(uint3 slabs)
{
    return slabs.x + slabs.y + slabs.z;
}

// `words` are those of one mask of each picture.
static uint3 choose_slabs(uint2 size, uint64_t words)
{
    uint3 slabs = {MIN(divide_up(size.x, SLAB_PIXELS), MOST_SLABS),
                   MIN(divide_up(size.y, SLAB_PIXELS), MOST_SLABS), FEWEST_SLICES};
    while (slabs.z < MAX(slabs.x, slabs.y))
        slabs.z *= 2;
    while (slabs.z > 1 && words * slab_count(slabs) > MOST_MASK_WORDS)
        slabs = (uint3){divide_up(slabs.x, 2), divide_up(slabs.y, 2), slabs.z / 2};
    return slabs;
}

culet_result lamps_prepare(const scene *s, const view_settings *settings, view_targets *targets,
                           lighting_record *lightings)
{
    if (!has_lamps(s, settings))
        return CULET_OK;
    uint64_t words = 0;
    for (uint32_t i = 0; i < targets->grid.count; i++)
        words += lamp_mask_words(lightings[i].lamps.seen.count);
    uint3 slabs = choose_slabs(targets->grid.size, words);
    uint64_t word_bytes = slab_count(slabs) * sizeof(uint32_t);
    // One more, as llvmpipe follows the addresses of idle threads.
    TRY(gpu_reserve_buffer(s->gpu, "light masks", MEMORY_DEVICE, (words + 1) * word_bytes,
                           &targets->lamps[LAMP_MASKS]));
    VkDeviceAddress masks = targets->lamps[LAMP_MASKS]->address;
    for (uint32_t i = 0; i < targets->grid.count; i++) {
        lamps_record *own = &lightings[i].lamps;
        own->slabs = slabs;
        own->masks = masks;
        masks += lamp_mask_words(own->seen.count) * word_bytes;
    }
    return CULET_OK;
}

void add_lamp_lists(frame *f, const view_settings *settings, const view_targets *targets,
                    pictures_args pictures)
{
    if (!has_lamps(f->scene, settings))
        return;
    list_lamps_args args = {pictures, .blocks = lamp_blocks(worlds_most_lights(f->scene))};
    graph_use_all(&f->graph, targets->lamps[LAMP_MASKS], USE_COMPUTE_WRITE);
    add_dispatch(f, "lights", CALL(f, KERNEL(list_lamps, list_lamps), args),
                 args.blocks * pictures.grid.count);
}

void use_lamps(frame *f, shader_call *call, const view_targets *targets, use_kind read,
               use_kind sample)
{
    if (targets->shadows && targets->shadows->image)
        bind_image(f, call, SHADOW_BINDING, targets->shadows, sample);
    else if (targets->shadows)
        graph_use_all(&f->graph, targets->shadows, read);
    if (f->lighting & LIT_BY_LAMPS)
        graph_use_all(&f->graph, targets->lamps[LAMP_MASKS], read);
    if ((f->lighting & LIT_WITH_LAMP_SHADOWS) && targets->lamps[LAMP_MAPS])
        graph_use_all(&f->graph, targets->lamps[LAMP_MAPS], read);
}
