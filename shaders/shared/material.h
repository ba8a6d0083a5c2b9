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

SHARED_CONSTANT(MATERIAL_IS_UNLIT, 1);
SHARED_CONSTANT(MATERIAL_HAS_MAPS, 2); // of those above

SHARED_STRUCT(material_record)
{
    float4 base_color;
    float3 emissive;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff; // 0 unless it is masked
    uint flags;
    uint lobes; // the index of its lobes_record plus 1, or 0 if it is plain
    map_record maps[MAP_COUNT];
};

// The rest of culet_map_kind.
SHARED_CONSTANT(MAP_TRANSMISSION, 0);
SHARED_CONSTANT(MAP_THICKNESS, 1);
SHARED_CONSTANT(MAP_SPECULAR, 2);
SHARED_CONSTANT(MAP_SPECULAR_COLOR, 3);
SHARED_CONSTANT(MAP_GLOSSINESS, 4);
SHARED_CONSTANT(MAP_CLEARCOAT, 5);
SHARED_CONSTANT(MAP_CLEARCOAT_ROUGHNESS, 6);
SHARED_CONSTANT(MAP_CLEARCOAT_NORMAL, 7);
SHARED_CONSTANT(MAP_SHEEN_COLOR, 8);
SHARED_CONSTANT(MAP_SHEEN_ROUGHNESS, 9);
SHARED_CONSTANT(MAP_IRIDESCENCE, 10);
SHARED_CONSTANT(MAP_IRIDESCENCE_THICKNESS, 11);
SHARED_CONSTANT(MAP_ANISOTROPY, 12);
SHARED_CONSTANT(LOBE_MAP_COUNT, 13);

SHARED_CONSTANT(LOBE_SPECULAR, 1);
SHARED_CONSTANT(LOBE_TRANSMISSION, 2);
SHARED_CONSTANT(LOBE_CLEARCOAT, 4);
SHARED_CONSTANT(LOBE_SHEEN, 8);
SHARED_CONSTANT(LOBE_IRIDESCENCE, 16);
SHARED_CONSTANT(LOBE_ANISOTROPY, 32);

SHARED_STRUCT(lobes_record)
{
    uint kinds;
    float transmission;
    float thickness;
    float3 attenuation; // for each unit of distance
    float ior;
    float specular;
    float3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float3 sheen_color;
    float sheen_roughness;
    float iridescence;
    float iridescence_ior;
    float2 iridescence_thickness;
    float anisotropy;
    float2 anisotropy_turn; // a cosine and a sine
    map_record maps[LOBE_MAP_COUNT];
};

SHARED_CONSTANT(LOBES_WORDS, 25 + 7 * LOBE_MAP_COUNT);

// What surfaces reflect of even light. The table's parts are each SIDE by SIDE, with columns by the
// root of N . V and rows by roughness. Under Schlick's Fresnel, GGX reflects F0 SCALE + F90 BIAS.
SHARED_CONSTANT(REFLECTANCE_SIDE, 32);
SHARED_CONSTANT(REFLECTANCE_SCALE, 0);
SHARED_CONSTANT(REFLECTANCE_BIAS, 1);
SHARED_CONSTANT(REFLECTANCE_SHEEN, 2);
SHARED_CONSTANT(REFLECTANCE_PARTS, 3);

#endif
