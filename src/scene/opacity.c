#include "scene/opacity.h"

#include "scene/scene.h"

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

float opacity_cutoff(const culet_material_desc *desc)
{
    return desc->alpha_mode == CULET_ALPHA_MASK ? desc->alpha_cutoff : 0;
}

bool opacity_uses_alpha(const culet_material_desc *desc, int map)
{
    return map == CULET_MAP_BASE_COLOR &&
           (desc->alpha_mode == CULET_ALPHA_BLEND || opacity_cutoff(desc) > 0);
}

uint32_t opacity_pipeline(const culet_material_desc *desc)
{
    static const uint32_t kinds[] = {[CULET_ALPHA_OPAQUE] = PIPELINE_OPAQUE,
                                     [CULET_ALPHA_BLEND] = PIPELINE_BLENDED,
                                     [CULET_ALPHA_MASK] = PIPELINE_MASKED};
    return kinds[desc->alpha_mode] + (desc->double_sided ? SIDES_BOTH : SIDES_FRONT);
}

uint32_t opacity_kind(const scene *s, const culet_material_desc *desc)
{
    (void)s;
    return opacity_pipeline(desc);
}

bool opacity_shapes_shadows(uint32_t kind)
{
    return is_masked(kind);
}

void opacity_follow_texture(scene *s, uint32_t material)
{
    if (opacity_shapes_shadows(s->materials.states.items[material].pipeline))
        s->still_changed = s->moving_changed = s->frame;
}
