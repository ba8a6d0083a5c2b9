#include "scene/opacity.h"

#include "base/maths.h"
#include "scene/scene.h"

// All that rounds to 1 in a byte, so that neither filtering nor interpolation makes holes.
#define SOLID_ALPHA (254.5F / 255)

static opacity opacity_of(size_t solid, size_t count)
{
    return solid == count ? SOLID_EVERYWHERE : solid > 0 ? SOLID_IN_PARTS : SOLID_NOWHERE;
}

opacity opacity_of_texels(const uint8_t *pixels, size_t count)
{
    size_t solid = 0;
    for (size_t i = 0; i < count; i++)
        solid += pixels[4 * i + 3] == 0xFF;
    return opacity_of(solid, count);
}

opacity opacity_of_vertices(const culet_mesh_desc *desc)
{
    const culet_hierarchy *paged = desc->hierarchy;
    if (paged && paged->has_colors)
        return opacity_of((size_t)(paged->alpha_range[0] >= SOLID_ALPHA) +
                              (paged->alpha_range[1] >= SOLID_ALPHA),
                          2);
    size_t count = desc->colors && !paged ? desc->vertex_count : 0;
    size_t solid = 0;
    for (size_t i = 0; i < count; i++)
        solid += desc->colors[4 * i + 3] >= SOLID_ALPHA;
    return opacity_of(solid, count);
}

float opacity_cutoff(const culet_material_desc *desc)
{
    if (desc->alpha_mode == CULET_ALPHA_BLEND)
        return SOLID_ALPHA;
    return desc->alpha_mode == CULET_ALPHA_MASK ? desc->alpha_cutoff : 0;
}

bool opacity_uses_alpha(const culet_material_desc *desc, int map)
{
    return map == CULET_MAP_BASE_COLOR && opacity_cutoff(desc) > 0;
}

static uint32_t kind_of(uint32_t pipeline, uint32_t traits)
{
    return pipeline << MESH_BITS | traits;
}

// Of a material whose alpha mode is BLEND.
static uint32_t blended_kind(const scene *s, const culet_material_desc *desc, opacity vertices)
{
    static const uint32_t pipelines[] = {[SOLID_EVERYWHERE] = PIPELINE_OPAQUE,
                                         [SOLID_IN_PARTS] = PIPELINE_MASKED,
                                         [SOLID_NOWHERE] = PIPELINE_BLENDED};
    culet_texture texture = desc->maps[CULET_MAP_BASE_COLOR].texture;
    opacity all = desc->base_color[3] < 1 ? SOLID_NOWHERE : vertices;
    if (!CULET_IS_NULL(texture))
        all = MAX(all, s->textures.states.items[texture.slot].opacity);
    return kind_of(pipelines[all],
                   INSTANCE_BLENDS | (all != SOLID_EVERYWHERE ? INSTANCE_TRANSLUCENT : 0));
}

static uint32_t transmissive_kind(const culet_material_desc *desc)
{
    bool refracts = desc->roughness > 0 || desc->thickness > 0;
    return kind_of(PIPELINE_BLENDED,
                   INSTANCE_TRANSLUCENT | (refracts ? INSTANCE_REFRACTS : 0) |
                       (desc->alpha_mode == CULET_ALPHA_BLEND ? INSTANCE_BLENDS : 0));
}

static uint32_t kind_with(const scene *s, const culet_material_desc *desc, opacity vertices)
{
    uint32_t sides = kind_of(desc->double_sided ? SIDES_BOTH : SIDES_FRONT, 0);
    if (desc->transmission > 0 && !desc->unlit) // a volume is entered once, and has no inner side
        return transmissive_kind(desc) + (desc->thickness > 0 ? 0 : sides);
    if (desc->alpha_mode == CULET_ALPHA_BLEND)
        return blended_kind(s, desc, vertices) + sides;
    return kind_of(desc->alpha_mode == CULET_ALPHA_MASK ? PIPELINE_MASKED : PIPELINE_OPAQUE, 0) +
           sides;
}

uint32_t opacity_kind(const scene *s, const culet_material_desc *desc)
{
    return kind_with(s, desc, SOLID_EVERYWHERE);
}

uint32_t opacity_kind_with(const scene *s, uint32_t material, uint32_t mesh)
{
    const material_state *state = &s->materials.states.items[material];
    if (!(state->pipeline & INSTANCE_BLENDS))
        return state->pipeline;
    return kind_with(s, &state->desc, s->meshes.states.items[mesh].opacity);
}

bool opacity_shapes_shadows(uint32_t kind)
{
    return is_masked(pipeline_of(kind)) ||
           ((kind & INSTANCE_BLENDS) && pipeline_of(kind) < PIPELINE_MASKED); // by its vertices
}

void opacity_follow_texture(scene *s, uint32_t material)
{
    material_state *state = &s->materials.states.items[material];
    uint32_t old = state->pipeline;
    state->pipeline = opacity_kind(s, &state->desc);
    if (state->pipeline != old || is_masked(pipeline_of(old)))
        s->still_changed = s->moving_changed = s->frame;
    if (state->pipeline != old)
        instances_follow_material(s, material);
}
