// From images of what is visible to linear light. Nothing here knows of culling.
#ifndef CULET_SHADE_SHADE_H
#define CULET_SHADE_SHADE_H

#include "frame/frame.h"
#include "view/view.h"

// In all of the shaders.
enum { VISIBILITY_BINDING = 0, DEPTH_BINDING = 1, SHADOW_BINDING = 3, UNLIT_BINDING = 4 };

// All but its shadows.
lighting_record describe_lighting(const scene *s, const view_settings *settings);

// Completes the record of each of the targets' pictures, and makes room for lighting them.
culet_result prepare_lighting(const scene *s, const view_settings *settings, view_targets *targets,
                              lighting_record *lightings);

// Shades what is solid, and lays the rest over it. Returns how many draw calls it took.
uint32_t add_light(frame *f, const view_settings *settings, const view_targets *targets,
                   pictures_args pictures);

uint32_t material_flags(const scene *s);

// Writes the light, and each other output that the table gives to shading.
void add_shade(frame *f, const view_targets *targets, pictures_args args);

// Puts the nearest translucent surface into depth and visibility, and leaves the light alone.
// Returns how many draw calls it took.
uint32_t add_solid_glass(frame *f, const view_targets *targets, pictures_args pictures);

// Gives a panorama the light, depth, IDs and visibility of one of its faces, where that shows.
void add_panorama_face(frame *f, const view_targets *targets, gather_args args);

// Each draws over the light.
void add_edges(frame *f, const view_targets *targets, pictures_args pictures);
void add_selection(frame *f, const view_targets *targets, const culet_look *look);

// Writes the IDs, the normals or the base colour of what is visible.
void add_surface_output(frame *f, const view_targets *targets, pictures_args pictures,
                        culet_output output);

// For a kernel: gives it the visibility and depth buffers to read.
void use_visibility(frame *f, shader_call *call, const view_targets *targets);

// For a kernel: gives it all the images that shading writes.
void bind_shaded_images(frame *f, shader_call *call, const view_targets *targets, use_kind use);

#endif
