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
    CULET_ALPHA_BLEND, // drawn last, far to near; not in depth or IDs; hides and shadows nothing
    CULET_ALPHA_MASK,  // opaque where alpha reaches the cutoff, and absent elsewhere
} culet_alpha_mode;

// Each multiplies its factor in the material, with channels as in glTF.
typedef enum culet_map_kind {
    CULET_MAP_BASE_COLOR,
    CULET_MAP_METALLIC_ROUGHNESS, // roughness in green, metalness in blue
    CULET_MAP_NORMAL,
    CULET_MAP_OCCLUSION, // in red; it dims the sky's light alone
    CULET_MAP_EMISSIVE,
    CULET_MAP_COUNT,
} culet_map_kind;

typedef struct culet_map {
    culet_texture texture; // null for none
    culet_sampler sampler;
    uint32_t uv_set;    // 0 or 1
    float transform[6]; // where U and V point, then an offset
} culet_map;

// The metallic-roughness model of glTF. Zero is a value like any other here, so start from
// culet_material_defaults().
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
} culet_material_desc;

// White, fairly rough, not metal, opaque and single-sided, with maps that change nothing.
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
