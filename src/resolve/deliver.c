#include "resolve/deliver.h"

#include "frame/drawing.h"
#include "view/pictures.h"

#include "shared/deliver.h"

enum { FLOAT_BINDING = 0, INTEGER_BINDING = 1, MOST_FORMATS = 3 };

#define ONE_OF(a) {VK_FORMAT_##a}, #a
#define TWO_OF(a, b) {VK_FORMAT_##a, VK_FORMAT_##b}, #a " or " #b
#define THREE_OF(a, b, c) {VK_FORMAT_##a, VK_FORMAT_##b, VK_FORMAT_##c}, #a ", " #b " or " #c

// The formats that each output may go to. Those that list none take any that holds colours.
static const struct {
    VkFormat formats[MOST_FORMATS];
    const char *names;
} suited[MAX_OUTPUTS] = {
    [CULET_DEPTH] = {ONE_OF(R32_SFLOAT)},
    [CULET_IDS] = {ONE_OF(R32_UINT)},
    [CULET_RAW_DEPTH] = {TWO_OF(R32_SFLOAT, D32_SFLOAT)},
    [CULET_LINEAR] = {THREE_OF(R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT, B10G11R11_UFLOAT_PACK32)},
    [CULET_NORMALS] = {THREE_OF(R32G32B32A32_SFLOAT, R16G16B16A16_SFLOAT, R16G16B16A16_SNORM)},
    [CULET_MOTION] = {TWO_OF(R32G32_SFLOAT, R16G16_SFLOAT)},
};

static bool is_listed(culet_output output, VkFormat format)
{
    for (size_t i = 0; i < MOST_FORMATS && suited[output].formats[i]; i++)
        if (suited[output].formats[i] == format)
            return true;
    return false;
}

culet_result deliver_check_format(gpu_device *gpu, culet_output output, VkFormat format)
{
    TRY(output_check(gpu->ctx, output));
    const char *name = output_desc_of(output)->name;
    if (suited[output].names && !is_listed(output, format))
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED, "target: %s can go to %s, not to format %d",
                    name, suited[output].names, (int)format);
    // Blending is not used, but it tells formats that hold colours from those that hold integers.
    // 32-bit floats may lack it.
    VkFormatFeatureFlags needed = suited[output].names || format == VK_FORMAT_R32G32B32A32_SFLOAT
                                      ? VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT |
                                            VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
                                      : VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    VkFormatProperties properties;
    gpu->vk.GetPhysicalDeviceFormatProperties(gpu->physical, format, &properties);
    if (!(properties.optimalTilingFeatures & needed))
        return FAIL(gpu->ctx, CULET_ERROR_UNSUPPORTED, "target: %s cannot be drawn to format %d",
                    name, (int)format);
    return CULET_OK;
}

// These encode what they are given.
static bool is_srgb(VkFormat format)
{
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
           format == VK_FORMAT_A8B8G8R8_SRGB_PACK32;
}

static bool is_depth(delivery to)
{
    return to.target->aspect == VK_IMAGE_ASPECT_DEPTH_BIT;
}

#define COPY(entry)                                                                                \
    DRAW(deliver, cover_viewport, entry, .color_formats = {to.format}, .is_flat = true)

static gpu_pipeline_desc pipeline_for(delivery to)
{
    if (is_depth(to))
        return DRAW(deliver, cover_viewport, copy_depth, .pulls_vertices = true);
    switch (to.output) {
    case CULET_IDS:
        return COPY(copy_integer);
    case CULET_DEPTH:
        return COPY(copy_distance);
    case CULET_NORMALS:
        return COPY(copy_vector);
    default:
        return COPY(copy_color);
    }
}

static void add_pass(frame *f, delivery to, bool keeps, shader_call call, culet_rect area)
{
    drawing d = {0};
    if (is_depth(to)) {
        // What a view replaces is cleared first, or the depth test would keep some of it.
        use_depth(f, &d, to.target, 0, keeps ? USE_DEPTH_UPDATE : USE_DEPTH_WRITE);
        d.depth.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
        d.area = keeps ? area : d.area;
    } else {
        use_color(f, &d, to.target, keeps ? USE_COLOR_UPDATE : USE_COLOR_WRITE);
        float *nothing = d.colors[0].clearValue.color.float32;
        nothing[0] = to.output == CULET_DEPTH ? INFINITY : 0;
        nothing[3] = to.output == CULET_RGBA8 || to.output == CULET_LINEAR ? 1 : 0;
    }
    add_fullscreen(f, "deliver", &d, call,
                   (VkRect2D){{(int32_t)area.x, (int32_t)area.y}, {area.width, area.height}});
}

void add_deliver(frame *f, const view *const *views, size_t count, delivery to)
{
    bool holds_light = is_listed(CULET_LINEAR, to.format);
    if (to.output == CULET_RGBA8 && holds_light)
        to.output = CULET_LINEAR;
    bool decodes_srgb = is_srgb(to.format) || (to.output == CULET_BASE_COLOR && holds_light);
    bool keeps = to.target->states[0].has_contents;
    for (size_t i = 0; i < count; i++) {
        const view_settings *settings = &views[i]->history.settings;
        culet_rect area = settings->viewport;
        gpu_resource *picture = picture_of(&views[i]->targets, to.output);
        // A window may have shrunk since the view was drawn.
        if (!picture || area.x >= to.target->width || area.y >= to.target->height)
            continue;
        area.width = MIN(area.width, to.target->width - area.x);
        area.height = MIN(area.height, to.target->height - area.y);
        deliver_args args = {
            view_projection(f->gpu, settings).depth, {area.x, area.y}, decodes_srgb};
        shader_call call = CALL(f, pipeline_for(to), args);
        bind_image(f, &call, to.output == CULET_IDS ? INTEGER_BINDING : FLOAT_BINDING, picture,
                   USE_FRAGMENT_SAMPLE);
        add_pass(f, to, keeps, call, area);
        keeps = true;
    }
    if (!keeps)
        add_pass(f, to, false, (shader_call){0}, (culet_rect){0});
}
