// Textures and materials. A part of culet.h, whose conventions hold here.
#ifndef CULET_CORE_MATERIALS_H
#define CULET_CORE_MATERIALS_H

#include <culet/core/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Textures -----------------------------------------------------------------------------------

typedef struct culet_texture_desc {
    const char *label;
    uint32_t width, height;
    const uint8_t *pixels; // RGBA, top row first, with no padding; alpha is not premultiplied
    bool linear;           // data such as normals or roughness, rather than sRGB colour
} culet_texture_desc;

// Its mips are made on the GPU. Pixels go there 32 MiB at a time, so this may submit and wait.
CULET_API culet_texture culet_texture_create(culet_renderer *renderer,
                                             const culet_texture_desc *desc);

// Replaces all of its pixels, as with the frames of a video. `bytes` must hold them, at the size
// that it was created with.
CULET_API culet_result culet_texture_update(culet_renderer *renderer, culet_texture texture,
                                            const uint8_t *pixels, size_t bytes);

// The handle dies at once. Materials and sprites that use the texture keep it until the last goes.
CULET_API culet_result culet_texture_destroy(culet_renderer *renderer, culet_texture texture);

typedef enum culet_wrap { CULET_REPEAT, CULET_CLAMP, CULET_MIRROR } culet_wrap;
typedef enum culet_mips { CULET_MIPS_BLENDED, CULET_MIPS_NEAREST, CULET_MIPS_NONE } culet_mips;

// The default is trilinear, and anisotropic where the device can do that.
typedef struct culet_sampler {
    culet_wrap wrap_u, wrap_v;
    bool nearest_when_magnified, nearest_when_minified;
    culet_mips mips;
} culet_sampler;

// ---- Materials ----------------------------------------------------------------------------------

typedef enum culet_alpha_mode {
    CULET_ALPHA_OPAQUE,
    CULET_ALPHA_BLEND, // solid where alpha is 1; elsewhere blended, not in depth, IDs or shadows
    CULET_ALPHA_MASK,  // opaque where alpha reaches the cutoff, and absent elsewhere
} culet_alpha_mode;

// Each multiplies its factor in the material, with channels as in glTF.
typedef enum culet_map_kind {
    CULET_MAP_BASE_COLOR,
    CULET_MAP_METALLIC_ROUGHNESS, // roughness in green, metalness in blue
    CULET_MAP_NORMAL,
    CULET_MAP_OCCLUSION, // in red; it dims the light all around, and not that of lamps or the sun
    CULET_MAP_EMISSIVE,
    CULET_MAP_TRANSMISSION, // in red
    CULET_MAP_THICKNESS,    // in green
    CULET_MAP_SPECULAR,     // in alpha
    CULET_MAP_SPECULAR_COLOR,
    CULET_MAP_GLOSSINESS,          // in alpha; it multiplies 1 - roughness
    CULET_MAP_CLEARCOAT,           // in red
    CULET_MAP_CLEARCOAT_ROUGHNESS, // in green
    CULET_MAP_CLEARCOAT_NORMAL,
    CULET_MAP_SHEEN_COLOR,
    CULET_MAP_SHEEN_ROUGHNESS,       // in alpha
    CULET_MAP_IRIDESCENCE,           // in red
    CULET_MAP_IRIDESCENCE_THICKNESS, // in green, from the first thickness to the second
    CULET_MAP_ANISOTROPY,            // a direction in red and green, and the strength in blue
    CULET_MAP_COUNT,
} culet_map_kind;

typedef struct culet_map {
    culet_texture texture; // null for none
    culet_sampler sampler;
    uint32_t uv_set;    // 0 or 1
    float transform[6]; // where U and V point, then an offset
} culet_map;

#define CULET_MAX_IOR 1000

// The metallic-roughness model of glTF, and its KHR_materials extensions. Zero is a value like any
// other here, so start from culet_material_defaults().
typedef struct culet_material_desc {
    float base_color[4]; // linear RGBA
    float metallic, roughness;
    float emissive[3]; // linear, and not limited to 1
    float normal_scale, occlusion_strength;
    culet_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool unlit; // shows its base colour as it is, without exposure or tone mapping
    culet_map maps[CULET_MAP_COUNT];

    // These cost nothing while they are as the defaults have them.
    float transmission; // the share of the diffuse light that passes through instead, as in glass
    float thickness;    // of the volume behind the surface, in the mesh's units; 0 for a thin wall
    float attenuation_color[3]; // what white light turns into within the volume,
    float attenuation_distance; // over this distance in the world; 0 if nothing is absorbed
    float ior;                  // the index of refraction: at least 1, or 0 for an infinite one
    float specular, specular_color[3]; // scale and tint the reflection of what is not metal
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale; // a varnish over all the rest
    float sheen_color[3], sheen_roughness;                        // the fibres of cloth
    float iridescence, iridescence_ior;                           // a thin film,
    float iridescence_thickness[2]; // in nanometres; without a map, it has the second
    float anisotropy;               // stretches highlights along the tangent,
    float anisotropy_rotation;      // turned by this many radians towards the bitangent
} culet_material_desc;

// White, fairly rough, not metal, opaque and single-sided, with maps that change nothing. The
// extensions' fields have the defaults of glTF.
CULET_API culet_material_desc culet_material_defaults(void);

// Start from culet_material_defaults(). Its textures must be alive.
CULET_API culet_material culet_material_create(culet_renderer *renderer,
                                               const culet_material_desc *desc);

// Creates all of the materials, or none.
CULET_API culet_result culet_materials_create(culet_renderer *renderer,
                                              const culet_material_desc *descs, size_t count,
                                              culet_material *materials);

// A change of `alpha_mode` or `double_sided` visits every instance; other changes cost little.
CULET_API culet_result culet_material_update(culet_renderer *renderer, culet_material material,
                                             const culet_material_desc *desc);

// As it was last given. The handles of its textures may since have died.
CULET_API culet_result culet_material_get(culet_renderer *renderer, culet_material material,
                                          culet_material_desc *desc);

// The handle dies at once. Instances that use the material keep it until the last of them goes.
CULET_API culet_result culet_material_destroy(culet_renderer *renderer, culet_material material);
CULET_API culet_result culet_materials_destroy(culet_renderer *renderer,
                                               const culet_material *materials, size_t count);

#ifdef __cplusplus
}
#endif

#endif
