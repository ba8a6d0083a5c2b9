#include "scene/opacity.h"

#include "shared/scene.h"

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
