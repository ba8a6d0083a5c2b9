// The capture format, as docs/captures.md gives it. No field of a section ever changes: what is new
// goes into a new section.
#ifndef CULET_CAPTURE_FORMAT_H
#define CULET_CAPTURE_FORMAT_H

#include "base/checksum.h"
#include "renderer/capture/stream.h"
#include "scene/scene.h"
#include "view/view.h"

#include <culet/culet_diagnostics.h>

enum { CAPTURE_VERSION = 2 };

// All that a file holds, but for the scene.
typedef struct captured_frame {
    const char *culet_version, *device, *driver;
    culet_raster raster;
    const char *label;
    view_settings settings;

    bool was_cut, has_previous;
    view_settings previous;
    lod_hysteresis hysteresis;
    const void *history; // the HZB's finest mip, or NULL

    culet_stats stats;
    const char *transitions;
    const void *pictures[MAX_OUTPUTS]; // the viewport's texels, or NULL
} captured_frame;

typedef struct captured_mesh {
    const char *label;
    culet_topology topology;
    uint32_t vertex_count;
    const void *positions;
    strided normals, tangents, colors, uvs[2]; // all but the UVs are encoded
    uint32_t level_count;                      // the full mesh included
    culet_level_desc levels[CULET_MAX_LEVELS];
    uint32_t joint_count, influences;
    strided joints, weights;
    const void *joint_pose;
    uint32_t target_count;
    const void *target_weights;
} captured_mesh;

typedef struct captured_target {
    uint32_t vertex_count;
    const void *vertices; // unless it moves all of the mesh's
    strided positions, normals, tangents;
} captured_target;

typedef struct captured_clusters {
    uint32_t count; // 0 if the mesh was given none
    const void *sizes;
} captured_clusters;

// Its pages follow it, and then the contents of those that are present.
typedef struct captured_hierarchy {
    bool is_there; // else the mesh is an ordinary one
    culet_hierarchy desc;
    uint32_t parent_count;
    const void *present; // a byte for each page
} captured_hierarchy;

typedef struct captured_page {
    captured_mesh mesh;
    captured_clusters clusters;
    const void *sources;
} captured_page;

typedef struct captured_instance {
    uint32_t mesh, material; // indices among the capture's own
    uint32_t id;
    uint32_t order; // among the instances that it may tie with in depth
    bool is_new;    // to the history
    culet_transform transform;
} captured_instance;

typedef struct captured_group {
    bool has_new, moves;
    uint32_t count;
    const void *members; // indices among the capture's instances
} captured_group;

// A file is its head, its sections, and 8 bytes of checksum.
void stream_head(stream *s, uint32_t *version);

// These three are whole sections.
void stream_frame(stream *s, captured_frame *frame);
void stream_environment(stream *s, culet_environment *environment, culet_environment_image *image);
void stream_scale(stream *s, scene_scale *scale);

// Begins a section of records, and gives their count. Writing takes it.
uint32_t stream_begin_list(stream *s, const char *tag, uint32_t count);

// In a record, a texture's handle has its index plus 1 for a generation, or is null.
void stream_texture(stream *s, culet_texture_desc *texture);
void stream_mesh(stream *s, captured_mesh *mesh); // its targets follow it
void stream_target(stream *s, const captured_mesh *mesh, captured_target *target);
void stream_clusters(stream *s, captured_clusters *clusters);
void stream_hierarchy(stream *s, captured_hierarchy *whole);
void stream_page_info(stream *s, culet_page_info *info);
void stream_page(stream *s, captured_page *page);
void stream_material(stream *s, culet_material_desc *material);
void stream_lobes(stream *s, culet_material_desc *material, bool has_any); // when it writes
void stream_transform(stream *s, culet_transform *transform);
void stream_instance(stream *s, captured_instance *instance);
void stream_group(stream *s, captured_group *group);
void stream_light(stream *s, culet_light_desc *light);
void stream_canvas(stream *s, culet_canvas_camera *lens, uint32_t *sprites); // they follow it
void stream_sprite(stream *s, culet_sprite_desc *sprite);

// Fails if a section that a replay needs is not one of ours.
culet_result format_check_sections(context *ctx, byte_span sections);

struct culet_capture {
    context ctx;
    byte_array bytes;
    byte_array upgraded; // the sections, if the file is of an earlier version
    byte_span sections;
    captured_frame frame;
    culet_capture_info info;
};

// Takes over `bytes`, which the C library has allocated, whether or not it succeeds.
culet_result capture_adopt(context *ctx, byte_array bytes, culet_capture **capture);

#endif
