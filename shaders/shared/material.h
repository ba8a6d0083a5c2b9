// Materials, as shading reads them.
#ifndef CULET_SHARED_MATERIAL_H
#define CULET_SHARED_MATERIAL_H

#include "scene.h"

// As culet_map_kind.
SHARED_CONSTANT(MAP_BASE_COLOR, 0);
SHARED_CONSTANT(MAP_METALLIC_ROUGHNESS, 1);
SHARED_CONSTANT(MAP_NORMAL, 2);
SHARED_CONSTANT(MAP_OCCLUSION, 3);
SHARED_CONSTANT(MAP_EMISSIVE, 4);
SHARED_CONSTANT(MAP_COUNT, 5);

SHARED_STRUCT(material_record)
{
    float4 base_color;
    float3 emissive;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff; // 0 unless it is masked
    uint is_unlit;
    uint has_maps;
    map_record maps[MAP_COUNT];
};

#endif
