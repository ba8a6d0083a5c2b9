// The capture format, as docs/captures.md gives it. Its records are its own and not the renderer's,
// so that the renderer's can change.
#ifndef CULET_CAPTURE_FORMAT_H
#define CULET_CAPTURE_FORMAT_H

#include "base/checksum.h"
#include "renderer/capture/stream.h"
#include "scene/geometry.h"
#include "view/view.h"

#include <culet/culet_diagnostics.h>

enum { CAPTURE_VERSION = 1 };

// All that a file holds, but for the scene.
typedef struct captured_frame {
    const char *culet_version, *device, *driver;
    const char *label;
    view_settings settings;

    bool has_previous, was_cut, has_history;
    view_settings previous;
    lod_anchors anchors;
    const void *history; // the HZB's finest mip

    culet_stats stats;
    const char *transitions;
    const void *color, *depth, *ids; // of the viewport
} captured_frame;

typedef struct captured_level {
    uint32_t index_count;
    float error;
} captured_level;

typedef struct captured_mesh {
    const char *label;
    uint32_t vertex_count, level_count;
    uint32_t attributes, corners;
    deformation_layout deformation; // its counts
    captured_level levels[CULET_MAX_LEVELS];
    const void *positions, *attribute_words, *indices, *deformation_words;
} captured_mesh;

enum { CAPTURED_IS_NEW = 1 };                                              // of an instance
enum { CAPTURED_HAS_NEW = 1, CAPTURED_HAS_MOVED = 2, CAPTURED_MOVES = 4 }; // of a group

typedef struct captured_instance {
    uint32_t mesh, material; // indices among the capture's own
    uint32_t id;
    uint32_t order; // among the instances of its bin
    uint32_t flags;
    culet_transform transform;
} captured_instance;

typedef struct captured_group {
    uint32_t flags, count;
    uint32_t members[GROUP_SIZE];         // indices among the capture's instances
    culet_transform previous[GROUP_SIZE]; // if it has moved
} captured_group;

// A transform's bytes in a file.
enum { CAPTURED_TRANSFORM_BYTES = 3 * sizeof(double) + 9 * sizeof(float) };

typedef struct scene_summary {
    uint32_t textures, meshes, materials, instances, groups, lights, canvases;
    bool has_new_meshes;
    culet_environment environment;
    world_box extent;
} scene_summary;

// A file is its head, its frame, then the scene: a summary, then as many as it counts of each kind
// of record. Its last 8 bytes are a checksum.
void stream_head(stream *s, uint32_t *version);
void stream_frame(stream *s, captured_frame *frame);
void stream_scene_summary(stream *s, scene_summary *summary);
// In a record, a texture's handle has its index plus 1 for a generation, or is null.
void stream_texture(stream *s, culet_texture_desc *texture);
void stream_mesh(stream *s, captured_mesh *mesh);
void stream_material(stream *s, culet_material_desc *material);
void stream_instance(stream *s, captured_instance *instance);
void stream_group(stream *s, captured_group *group);
void stream_light(stream *s, culet_light_desc *light);
void stream_canvas(stream *s, culet_canvas_camera *lens, uint32_t *sprites); // they follow it
void stream_sprite(stream *s, culet_sprite_desc *sprite);

struct culet_capture {
    context ctx;
    byte_array bytes;
    captured_frame frame;
    size_t scene_offset;
    culet_capture_info info;
};

// Takes over `bytes`, which the C library has allocated, whether or not it succeeds.
culet_result capture_adopt(context *ctx, byte_array bytes, culet_capture **capture);

#endif
