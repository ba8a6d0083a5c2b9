// What a material hides, and so how it is drawn.
#ifndef CULET_SCENE_OPACITY_H
#define CULET_SCENE_OPACITY_H

#include <culet/culet.h>

typedef struct scene scene;

// Where a source of alpha is 1. That of a product is the greater of its factors'.
typedef enum opacity { SOLID_EVERYWHERE, SOLID_IN_PARTS, SOLID_NOWHERE } opacity;

opacity opacity_of_texels(const uint8_t *pixels, size_t count);
opacity opacity_of_vertices(const culet_mesh_desc *desc);

float opacity_cutoff(const culet_material_desc *desc);
bool opacity_uses_alpha(const culet_material_desc *desc, int map);

// A kind is an instance_record's mesh_and_pipeline without the mesh. This is that of a material's
// instances, if they are of triangles, have no alpha of their own and are not mirrored.
uint32_t opacity_kind(const scene *s, const culet_material_desc *desc);

// That of its instances of a mesh.
uint32_t opacity_kind_with(const scene *s, uint32_t material, uint32_t mesh);

// Whether the shadows of that kind depend on alpha.
bool opacity_shapes_shadows(uint32_t kind);

// After the texels of a material's base colour have changed. If their opacity has, leaving must
// have been reserved for all instances.
void opacity_follow_texture(scene *s, uint32_t material);

#endif
