// The table of outputs: the image of each, who writes it, and how it becomes the user's picture.
#ifndef CULET_VIEW_OUTPUTS_H
#define CULET_VIEW_OUTPUTS_H

#include "gpu/resource.h"

enum { MAX_OUTPUTS = 16 };

#define USAGE(name) VK_IMAGE_USAGE_##name##_BIT

struct view_settings;

typedef enum output_writer { BY_RASTER, BY_SHADE, BY_RESOLVE, ON_REQUEST } output_writer;

// How the GPU turns texels into pixels, for a batch.
typedef enum output_packing {
    PACK_COLORS,
    PACK_DISTANCES,
    PACK_INTEGERS,
    PACK_FLOATS,
    PACK_VECTORS,
} output_packing;

typedef struct output_desc {
    const char *name;
    culet_output image; // whose image it is read from: its own, unless it only converts another's
    VkFormat format, attachment_format;
    VkImageUsageFlags usage;
    output_writer writer;
    uint32_t binding; // in shade.slang, if that writes it
    uint32_t texel_bytes, pixel_bytes;
    // Turns packed texels into pixels where they lie, or is NULL if each starts with its pixel.
    void (*convert)(const struct view_settings *settings, unsigned char *bytes, size_t count);
    output_packing packing;
} output_desc;

// NULL past the last.
const output_desc *output_desc_of(culet_output output);

culet_result output_check(context *ctx, culet_output output);
culet_result output_check_room(context *ctx, const struct view_settings *settings,
                               culet_output output, size_t bytes);

static inline bool output_may_be_translucent(const culet_look *look)
{
    return look->plain_background && look->background[3] < 1;
}

// One sRGB channel, from premultiplied to straight.
unsigned char output_straighten(unsigned char channel, unsigned char alpha);

// From the viewport's texels, which may be NULL if it is empty, to the whole picture.
void output_unpack(const struct view_settings *settings, culet_output output, const void *texels,
                   void *pixels);

#endif
